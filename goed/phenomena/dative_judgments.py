"""Speakers' preferences between the two datives, verb by verb, as in DAIS (Hawkins et al. 2020)."""

import os
import re

import pandas as pd

from goed import tables
from goed.errors import GoedError, naming
from goed.lexicon import VOWELS, dictionary, pronounce
from goed.phenomena import dative
from goed.phenomena.frames import frame_items
from goed.phenomena.past_events import past_of
from goed.spelling import words

JUDGMENTS = ("do_preference", "do_preference_pronoun")


def _lemma(past: str) -> str | None:
    """With no tagger to ask, names in the dictionary pass for stems: *Barke*, *Rowe*, *Buse*."""
    if past.endswith(("paid", "laid")):
        return past[:-2] + "y"
    lemma = past_of(past, "")
    if lemma and lemma + "d" == past and lemma[:-1] in dictionary():
        unsounded = re.search("[^aeiou]ke$|.[aeiou]we$", lemma)
        vowels = [VOWELS.intersection(pronounce(each)) for each in (lemma, lemma[:-1], past)]
        return lemma[:-1] if unsounded or vowels[0] != vowels[1] == vowels[2] else lemma
    return lemma


def from_file(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Each verb's items. The judgments stand in the rows of the double object."""
    rows = []
    lines: dict[str, int] = {}
    with naming(path):
        for line, row in tables.rows(tables.read_text(path), {"verb_past", JUDGMENTS[0]}):
            past = row["verb_past"].lower()
            if words(past) != [past]:
                raise GoedError(f"line {line} has {past!r} where one word should be")
            if not (lemma := row.get("lemma", "").lower() or _lemma(past)):
                raise GoedError(
                    f"line {line} has {past!r}, which is no past that goed knows. Add a column "
                    "called lemma"
                )
            if lines.setdefault(lemma, line) != line:
                raise GoedError(f"line {line} gives {lemma!r} again. Give each verb one row")
            judged = {name: tables.number(line, row, name) for name in JUDGMENTS if name in row}
            spread, raters = (tables.number(line, row, name) for name in ("sd", "n"))
            judged["standard_error"] = (
                spread / raters**0.5 if spread and raters and raters > 0 else None
            )
            pairs = {lemma: dative.sentences(lemma, past)}
            for item in frame_items(dative.FRAMES, {lemma: "alternating"}, pairs.__getitem__):
                about = {
                    "role": "judged",
                    "verb_class": row.get("classification", "").lower() or "unclassified",
                }
                rows.append(
                    item._asdict() | about | (judged if item.outcome == dative.FRAMES[0] else {})
                )
        table = pd.DataFrame(rows).dropna(axis=1, how="all")
        if JUDGMENTS[0] not in table:
            raise GoedError(f"it has no numbers in the column {JUDGMENTS[0]}")
    return table.sort_values(["lemma", "context", "outcome"]).assign(
        phenomenon="dative", kind="frames", test="datives"
    )
