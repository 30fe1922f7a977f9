"""The published model of Onnis, Roberts & Chater (2002): their equations 1 to 8.

A grammar has two word classes, the sentence types NV and VN, and a list of sentences that are
not allowed. Everything is coded by choosing among equally likely options (equations 1 and 2).
"""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from math import log2
from typing import TypeAlias

Sentence: TypeAlias = tuple[str, str]


class Grammar:
    def __init__(
        self, nouns: Iterable[str], verbs: Iterable[str], exceptions: Iterable[Sentence] = ()
    ) -> None:
        self.nouns, self.verbs = frozenset(nouns), frozenset(verbs)
        self.exceptions: set[Sentence] = set()
        self.blocked_after: Counter[str] = Counter()  # T_e2|1, by first word
        self.blocked_first = 0  # T_e1
        self.exception_bits = 0.0
        for sentence in exceptions:
            self._forbid(sentence)

    def _followers(self, first: str) -> frozenset[str]:
        return self.verbs if first in self.nouns else self.nouns

    def _forbid(self, sentence: Sentence) -> None:
        """An exception is coded as a sentence, given the exceptions before it."""
        first, _ = sentence
        self.exception_bits += self.sentence_bits(sentence)
        self.exceptions.add(sentence)
        self.blocked_after[first] += 1
        self.blocked_first += self.blocked_after[first] == len(self._followers(first))

    def allows(self, sentence: Sentence) -> bool:
        first, second = sentence
        known = first in self.nouns or first in self.verbs
        return known and second in self._followers(first) and sentence not in self.exceptions

    def sentence_bits(self, sentence: Sentence) -> float:
        """Equations 6 to 8: any word that may come first, then any word that may follow it."""
        if not self.allows(sentence):
            raise ValueError(f"the grammar has no code for {' '.join(sentence)!r}")
        first, _ = sentence
        first_words = len(self.nouns) + len(self.verbs) - self.blocked_first
        return log2(first_words) + log2(len(self._followers(first)) - self.blocked_after[first])

    @property
    def rule_bits(self) -> float:
        """Equations 3 to 5: dividing words into two classes, and two sentence types of four."""
        from sympy.functions.combinatorial.numbers import stirling

        divisions = int(stirling(len(self.nouns) + len(self.verbs), 2))
        return log2(divisions) + log2(4) + log2(3)

    @property
    def bits(self) -> float:
        return self.rule_bits + self.exception_bits


def blocking(
    nouns: list[str], verbs: list[str], never_first: list[str], never_last: list[str]
) -> Grammar:
    """The grammar that blocks these verbs with every noun: the VN sentences first, verb by verb.

    The cost depends a little on the order, which the paper does not give. This one matches Table 3.
    """
    verb_first = [(verb, noun) for verb in never_first for noun in nouns]
    noun_first = [(noun, verb) for verb in never_last for noun in nouns]
    return Grammar(nouns, verbs, verb_first + noun_first)


@cache
def block_price() -> float:
    """What the paper pays to block one verb: a twentieth of its 720 listed sentences."""
    nouns, verbs = ([f"{kind}{i}" for i in range(36)] for kind in "nv")
    return blocking(nouns, verbs, verbs[:10], verbs[10:20]).exception_bits / 20
