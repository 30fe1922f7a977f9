"""An n-gram model, with the interpolated smoothing of Witten & Bell (1991).

It knows only which symbols follow which, so what it does is no evidence of a rule.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.text import WORD_END, TextSettings, TextTheory, sentences
from goed.learners.tokenizers import END
from goed.speech import Probes, Stream

MIX = np.uint64(0x9E3779B97F4A7C15)  # sequences are keyed by a 64-bit hash


class NgramSettings(TextSettings):
    order: int = Field(6, ge=1, le=12, description="n: the symbol predicted and its history")


def _extend(keys: NDArray[np.uint64], symbols: NDArray) -> NDArray[np.uint64]:
    mixed = (keys + symbols.astype(np.uint64) + np.uint64(1)) * MIX
    return mixed ^ (mixed >> np.uint64(32))


def histories(symbols: NDArray, order: int) -> list[NDArray[np.uint64]]:
    """For each length from 0, the key of what precedes each symbol within its utterance."""
    keys, earlier = [np.zeros(len(symbols), np.uint64)], symbols
    previous = np.r_[END, symbols][:-1]
    for _ in range(order - 1):
        earlier = np.where(previous == END, END, np.r_[END, earlier][:-1])
        keys.append(_extend(keys[-1], earlier))
    return keys


def _distinct(keys: NDArray[np.uint64], tokens: NDArray) -> tuple[NDArray[np.int64], NDArray]:
    """A place for each distinct key, and its tokens in all."""
    kinds, distinct = pd.factorize(keys)
    places = np.empty(len(distinct), dtype=np.int64)
    places[kinds] = np.arange(len(keys))
    return places, np.bincount(kinds, tokens).astype(np.int64)


class Counts:
    """The n-grams of one length."""

    def __init__(self) -> None:
        self.table = pd.DataFrame()
        self.waiting: list[pd.DataFrame] = []

    def add(
        self,
        history: NDArray[np.uint64],
        symbols: NDArray,
        tokens: NDArray,
        ends_word: NDArray[np.bool_],
    ) -> None:
        grams = _extend(history, symbols)
        one, tokens = _distinct(grams, tokens)
        columns = {"history": history[one], "tokens": tokens, "ends": tokens * ends_word[one]}
        self.waiting.append(pd.DataFrame(columns, grams[one]))

    def smooth(self, history: NDArray[np.uint64], symbols: NDArray, lower: NDArray) -> NDArray:
        """P = (c(h, w) + T(h)·lower) / (c(h) + T(h)), where T(h) kinds have followed h."""
        if self.waiting:
            grams = pd.concat(
                [self.table, *self.waiting] if len(self.table) else self.waiting
            ).groupby(level=0, sort=False)
            self.table, self.waiting = (
                grams.agg({"history": "first", "tokens": "sum", "ends": "sum"}),
                [],
            )
        if self.table.empty:
            return lower
        asked = self.table[self.table["history"].isin(history)].groupby("history")
        seen = (
            asked[["tokens", "ends"]]
            .sum()
            .assign(kinds=asked.size())
            .reindex(history, fill_value=0)
        )
        exact = self.table["tokens"].reindex(_extend(history, symbols), fill_value=0)
        count = np.where(symbols == WORD_END, seen["ends"], exact)
        kinds = np.maximum(seen["kinds"].to_numpy(), 1)
        return (count + kinds * lower) / (seen["tokens"].to_numpy() + kinds)


class Ngram(TextTheory):
    title = "N-gram model"
    claim = "None: it knows only which symbols follow which, and so is a control for the networks."
    source = "Witten & Bell (1991)"
    Settings = NgramSettings
    free = {"order": (3, 9)}

    def __init__(self, *arguments: Any, **more: Any) -> None:
        super().__init__(*arguments, **more)
        self.counts = [Counts() for _ in range(self.settings.order)]

    def hear(self, speech: Stream) -> None:
        texts, times = speech.text.value_counts().flatten()
        symbols = self.tokenizer.utterances(texts)
        tokens = times.to_numpy().repeat(np.diff(np.flatnonzero(symbols == END), prepend=-1))
        before = histories(symbols, len(self.counts))
        # The longest n-gram at a place decides the shorter ones, so each is taken once.
        one, tokens = _distinct(_extend(before[-1], symbols), tokens)
        for counts, history in zip(self.counts, before, strict=True):
            counts.add(history[one], symbols[one], tokens, self.tokenizer.word_ends[symbols[one]])

    def score(self, probes: Probes) -> NDArray[np.float64]:
        asked = sentences(self.tokenizer, probes)
        symbols = np.concatenate([each.symbols for each in asked])
        starts = np.cumsum([0, *(len(each.symbols) for each in asked)])
        scored = np.concatenate(
            [start + np.array(each.scored) for start, each in zip(starts, asked, strict=False)]
        )
        p = (
            np.where(symbols[scored] == WORD_END, self.tokenizer.word_ends.sum(), 1)
            / self.tokenizer.size
        )
        for counts, history in zip(self.counts, histories(symbols, len(self.counts)), strict=True):
            p = counts.smooth(history[scored], symbols[scored], p)
        return np.bincount(starts.searchsorted(scored, "right") - 1, np.log(p)).astype(np.float64)
