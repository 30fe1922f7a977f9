"""How many sentences of an artificial language it takes until its exceptions pay."""

import math
from typing import Any, NamedTuple

from goed.analysis import formula
from goed.corpora.language import Language
from goed.errors import validated


class Crossover(NamedTuple):
    sentences: int | None  # the first corpus size at which exceptions are shorter; None if never
    break_even: float | None  # where the two code lengths are equal, in expectation
    rule_bits: float
    exception_bits: float
    sentence_bits_without: float
    sentence_bits_with: float
    language: Language


def crossover(*, blocked: int | None = None, **settings: Any) -> Crossover:
    """The crossover of Onnis, Roberts & Chater (2002), by default for their own language.

    settings: `nouns`, `verbs`, `frequencies` (uniform, table2 or zipf), and the numbers of verbs
        that are `intransitive_only` and `transitive_only`. `blocked` sets both of those.
    """
    if blocked is not None:
        settings = {"intransitive_only": blocked, "transitive_only": blocked} | settings
    language = validated(Language, settings, "language")
    sizes = (language.nouns, language.verbs, language.intransitive_only, language.transitive_only)
    rules, exceptions, sentence, saving = formula.bits(*sizes, language.shares[:, 1].sum())
    even = exceptions / saving if saving > 0 else None
    # Rounded first, so that an exact tie is not taken for a win.
    first = None if even is None else math.floor(round(even, 9)) + 1
    return Crossover(first, even, rules, exceptions, sentence, sentence - saving, language)
