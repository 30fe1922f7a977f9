"""What real children said: right and wrong pasts, by child, day and verb.

`counts.csv` is the table of that name that `goed children` writes for twelve CHILDES corpora.
"""

from functools import cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd

from goed.analysis.children import BIN_TOKENS, CHILD, MIN_BINS
from goed.analysis.measure import Array
from goed.analysis.pooling import resamples

MIN_TOKENS = 30  # pasts, for a child to be scored


def shipped() -> pd.DataFrame:
    return pd.read_csv(Path(__file__).with_name("counts.csv"), keep_default_na=False)


def whole_and_resamples(*sizes: int) -> list[Array]:
    """Weights for a score's draws. The first takes each member once, and gives its value."""
    return [np.vstack([np.ones(each.shape[1]), each]) for each in resamples(*sizes)]


class Counts:
    """A cell is one child's tokens of one verb on one day. Cells run by child, then by age."""

    def __init__(self, table: pd.DataFrame) -> None:
        table = table.assign(tokens=table["errors"] + table["correct"])
        table = table[table.groupby(CHILD)["tokens"].transform("sum") >= MIN_TOKENS]
        self.table = table = table.sort_values([*CHILD, "age_months", "lemma"], ignore_index=True)
        self.child = table.groupby(CHILD).ngroup().to_numpy()
        self.verb, self.lemmas = pd.factorize(table["lemma"], sort=True)
        self.classes = table.groupby("lemma")["verb_class"].first().to_numpy()
        self.age, self.errors, self.past_ed, self.tokens = (
            table[name].to_numpy(float) for name in ("age_months", "errors", "past_ed", "tokens")
        )
        who = table[CHILD].drop_duplicates()
        namesakes = who["name"].duplicated(keep=False)
        self.names = who["name"].mask(namesakes, who["name"] + ", " + who["corpus"]).tolist()
        edges = self.child.searchsorted(np.arange(len(who) + 1))
        self.spans = [slice(*ends) for ends in pairwise(edges)]

    def by_child(self, values: Array) -> Array:
        """Sums over the last axis, from cells to children."""
        return np.add.reduceat(values, [span.start for span in self.spans], axis=-1)

    def by_child_and_verb(self, values: Array) -> Array:
        sums = np.zeros((len(self.names), len(self.lemmas)))
        np.add.at(sums, (self.child, self.verb), values)
        return sums

    @cached_property
    def resamples(self) -> list[Array]:
        """How often each draw takes each child, and each verb."""
        return whole_and_resamples(len(self.names), len(self.lemmas))

    @cached_property
    def with_curves(self) -> list[int]:
        """The children who say enough for landmarks."""
        return np.flatnonzero(self.by_child(self.tokens) >= MIN_BINS * BIN_TOKENS).tolist()

    def binned(self, child: int, values: Array) -> Array:
        """Means per token over bins of 100 tokens. A day that spans two bins is shared out."""
        span = self.spans[child]
        ends = np.flatnonzero(np.diff(self.age[span], append=np.inf))
        tokens, sums = (np.r_[0, each[span].cumsum()[ends]] for each in (self.tokens, values))
        edges = np.r_[np.arange(tokens[-1] // BIN_TOKENS) * BIN_TOKENS, tokens[-1]]
        return np.diff(np.interp(edges, tokens, sums)) / np.diff(edges)

    def bin_ages(self, child: int) -> Array:
        return self.binned(child, self.age * self.tokens)
