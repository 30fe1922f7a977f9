"""Wug tests: made-up verbs' pasts, with speakers' judgments as in Albright & Hayes (2003)."""

import os

import pandas as pd

from goed import tables
from goed.errors import GoedError, naming
from goed.phenomena.past import PREFIXES
from goed.phenomena.phenomenon import Item
from goed.spelling import suffixed

JUDGMENTS = ("production_prob", "mean_rating", "mean_rating_phonotactic_adjusted")


def _form(row: dict[str, str]) -> tuple[str, str]:
    """The form and its class. Where a spelling is at odds with its `past_type`, the type rules."""
    lemma, form, change = (
        row["lemma"].lower(),
        row["past_orth"].lower(),
        row.get("past_type", "").lower(),
    )
    if change == "no_change":
        return lemma, "irregular"
    if form in suffixed(lemma, "ed"):
        return form, "regular"
    return (
        (min(suffixed(lemma, "ed"), key=len), "regular")
        if change == "regular"
        else (form, "irregular")
    )


def from_file(path: str | os.PathLike[str]) -> pd.DataFrame:
    """Items with their judgments. Two forms of a verb that are spelled alike are left out."""
    rows = []
    with naming(path):
        for line, row in tables.rows(tables.read_text(path), {"lemma", "past_orth"}):
            judged = {name: tables.number(line, row, name) for name in JUDGMENTS if name in row}
            if not (row["lemma"] and row["past_orth"]):
                raise GoedError(f"line {line} lacks its lemma or its past_orth")
            form, verb_class = _form(row)
            for context, before in enumerate(PREFIXES):
                item = Item(
                    row["lemma"].lower(), form, before, form, " it", context, "wug", verb_class
                )
                rows.append(item._asdict() | judged)
        table = pd.DataFrame(rows).dropna(axis=1, how="all")
        if not set(JUDGMENTS) & set(table.columns):
            raise GoedError(
                f"it has no judgments. Add a column called {' or '.join(JUDGMENTS[:2])}"
            )
    table = table.drop_duplicates(["lemma", "outcome", "context"], keep=False)
    return table.sort_values(["lemma", "context", "outcome"]).assign(
        phenomenon="past", kind="inflection", test="wugs"
    )
