"""Minimal sets of whole sentences: those of Haga et al. (2024), and any in BLiMP's format."""

import json
import os
import random
from collections.abc import Container, Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from goed import spelling, tables
from goed.errors import GoedError, naming
from goed.phenomena.past import irregulars
from goed.phenomena.phenomenon import Item

Set: TypeAlias = dict[str, str]  # field -> sentence
ROLES = {
    "sentence_good": "right",
    "sentence_bad": "wrong",
    "sentence_base_ed": "base+ed",
    "sentence_past_ed": "past+ed",
    "sentence_copy": "copy",
}

NAMES = (
    "Adam Amy Anna Ben David Emma Eve Jack John Mary Nina Paul Peter Sam Sarah Susan Tom".split()
)
PEOPLE = (
    "baby boy brother child doctor driver farmer friend girl lady man sister teacher woman".split()
)
DETERMINERS = "the this that a every".split()
# The paper's 65 verbs, by the objects that suit them.
OBJECTS = {
    "apple banana carrot cookie sandwich": "bite eat freeze",
    "drink juice soup": "drink",
    "book card letter note story": "read understand write forget",
    "ball basket bottle box cup spoon toy": "break bring buy catch choose find get have hide hold "
    "keep leave lose make sell shake sink spin steal take throw win",
    "boat bridge car house tower": "build draw",
    "bus car tractor train truck": "drive ride",
    "coat dress hat shirt sock": "shrink tear wear",
    "boy doctor friend girl lady man": "fight flee forgive hear hurt know lead meet shoot strike "
    "teach upset wake",
    "box door gate window": "shut",
    "candle fire lamp": "light",
    "floor kitchen path room": "sweep",
    "flower plant tree": "grow",
    "cat dog horse rabbit": "breed",
    "dollar hour penny": "spend",
    "song tune": "sing",
    "spoon stick straw": "bend",
    "": "come fall go sit speak stand weep",
}
HAGA_VERBS = {verb: nouns.split() for nouns, verbs in OBJECTS.items() for verb in verbs.split()}


def _phrase(nouns: list[str], rng: random.Random) -> str:
    determiner, noun = rng.choice(DETERMINERS), rng.choice(nouns)
    before_vowel = determiner == "a" and noun.startswith((*"aeiou", "hour"))
    return f"{'an' if before_vowel else determiner} {noun}"


def generate(vocabulary: Container[str], seed: int = 0, count: int = 1000) -> list[Set]:
    """Sets as the paper makes them: a subject, each form of the verb, and a suitable object.

    Names and nouns are words of the corpus. The verbs take turns, and no set comes twice.
    """
    rng = random.Random(seed)
    names, people = (
        [word for word in words if word.lower() in vocabulary] for words in (NAMES, PEOPLE)
    )
    if len(names) + len(people) * len(DETERMINERS) < 2 * count / len(HAGA_VERBS):
        raise GoedError("The corpus has too few common nouns to make test sentences. Give --items.")
    made: dict[str, Set] = {}
    for base in islice(cycle(sorted(HAGA_VERBS)), count):
        verb, nouns = irregulars()[base], [noun for noun in HAGA_VERBS[base] if noun in vocabulary]
        forms = {"good": verb.past, "base_ed": verb.base_ed, "past_ed": verb.past_ed, "copy": base}
        sentence = ""
        while not sentence or sentence.format(verb.past) in made:
            named = names and (not people or rng.random() < 0.4)
            subject = rng.choice(names) if named else _phrase(people, rng).capitalize()
            sentence = f"{subject} {{}} {_phrase(nouns, rng)}." if nouns else f"{subject} {{}}."
        made[sentence.format(verb.past)] = {
            f"sentence_{k}": sentence.format(form) for k, form in forms.items()
        }
    return list(made.values())


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    if not text.lstrip().startswith("{"):
        yield from tables.rows(
            text, {"sentence_good"}, {"good": "sentence_good", "bad": "sentence_bad"}
        )
        return
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield (
                    number,
                    {
                        key.lower().replace("-", "_"): value
                        for key, value in json.loads(line).items()
                    },
                )
            except (ValueError, AttributeError):
                raise GoedError(f"line {number} is not one JSON object") from None


def read(path: str | os.PathLike[str]) -> list[Set]:
    """JSON lines or a table, with `sentence_good` and at least one wrong sentence."""
    sets = []
    with naming(path):
        for line, record in _records(tables.read_text(path)):
            members = {
                k: " ".join(v.split())
                for k in ROLES
                if isinstance(v := record.get(k), str) and spelling.words(v)
            }
            if "sentence_good" not in members or not members.keys() - {
                "sentence_good",
                "sentence_copy",
            }:
                raise GoedError(f"line {line} needs both sentence_good and sentence_bad")
            sets.append(members)
        if not sets:
            raise GoedError("it holds no sentences")
    return sets


def items(sets: list[Set], name: str) -> pd.DataFrame:
    by_error = {verb.base_ed: verb for verb in irregulars().values()}
    rows = []
    for number, members in enumerate(sets):
        good, wrong = (
            set(spelling.words(members.get(k, "").lower()))
            for k in ("sentence_good", "sentence_base_ed")
        )
        verb = next(filter(None, map(by_error.get, sorted(wrong - good))), None)
        lemma, verb_class = (verb.base, verb.verb_class) if verb else ("", "")
        for field, sentence in sorted(members.items(), key=lambda member: member[1]):
            rows.append(Item(lemma, sentence, "", sentence, "", number, ROLES[field], verb_class))
    return pd.DataFrame(rows).assign(phenomenon="sentences", kind="sentences", test=name)


def from_file(path: str | os.PathLike[str]) -> pd.DataFrame:
    return items(read(path), Path(path).name.partition(".")[0])


def as_json_lines(sets: list[Set]) -> str:
    """In the authors' format, which `read` takes back."""
    renamed = ({field.replace("_ed", "-ed"): text for field, text in each.items()} for each in sets)
    return "".join(json.dumps(each) + "\n" for each in renamed)
