"""What all text learners share: a tokenizer, and which symbols of a probe are scored."""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from goed.learners import tokenizers
from goed.learners.interface import Settings, Theory
from goed.speech import Probes

WORD_END = -1  # stands for any symbol that shows a word to be over


class TextSettings(Settings):
    tokenizer: tokenizers.Name = Field(
        "characters", description="characters, bytes, phonemes, bpe or divided"
    )
    subwords: int = Field(
        tokenizers.SUBWORDS, ge=300, le=65_536, description="the most pieces, for the last two"
    )


class Sentence(NamedTuple):
    symbols: tuple[int, ...]  # from the start symbol on
    scored: range


def _sentence(
    tokenizer: tokenizers.Scoreable, before: str, target: str, after: str, masked: bool
) -> Sentence:
    """Left to right, the target is scored with its closing boundary. Masked, in place."""
    first = len(tokenizer.start) + len(tokenizer.encode(before.rstrip()))
    symbols = [*tokenizer.start, *tokenizer.encode(before + target)]
    if masked:
        whole = [*tokenizer.start, *tokenizer.close((before + target + after).rstrip(), masked)]
        return Sentence(tuple(whole), range(first, len(symbols)))
    symbols = (
        [*symbols, WORD_END]
        if after
        else [*tokenizer.start, *tokenizer.close(before + target, masked)]
    )
    return Sentence(tuple(symbols), range(first, len(symbols)))


@lru_cache(maxsize=2)
def _sentences(
    tokenizer: tokenizers.Scoreable, rows: tuple[Any, ...], masked: bool
) -> tuple[Sentence, ...]:
    return tuple(
        _sentence(tokenizer, before, target, after, masked) for before, target, after in rows
    )


def sentences(
    tokenizer: tokenizers.Scoreable, probes: Probes, masked: bool = False
) -> tuple[Sentence, ...]:
    columns = (probes[name].tolist() for name in ("before", "target", "after"))
    return _sentences(tokenizer, tuple(zip(*columns, strict=True)), masked)  # type: ignore[arg-type]


def count_tokens(
    tokenizer: tokenizers.Scoreable, probes: Probes, masked: bool
) -> NDArray[np.int64]:
    """How many symbols each row's score is a sum over."""
    return np.array([len(each.scored) for each in sentences(tokenizer, probes, masked)])


class TextTheory(Theory):
    """A subword vocabulary is the one look ahead allowed. The harness fits it and records it."""

    masked = False

    def __init__(self, settings: Any = None, seed: int = 0, vocabulary: str | None = None) -> None:
        super().__init__(settings, seed)
        self.tokenizer = tokenizers.build(self.settings.tokenizer, vocabulary)

    def count_tokens(self, probes: Probes) -> NDArray[np.int64]:
        return count_tokens(self.tokenizer, probes, self.masked)
