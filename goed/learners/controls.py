"""Controls: scorers that hold no theory. A curve that one of them also draws shows nothing."""

import math

import numpy as np
from numpy.typing import NDArray

from goed.learners.interface import Theory
from goed.learners.text import TextTheory
from goed.speech import Probes, Stream


class Untrained:
    """A language model that hears nothing, and so always gives its first answers."""

    def __init__(self, learner: TextTheory) -> None:
        self.learner, self.count_tokens = learner, learner.count_tokens
        self.first: NDArray[np.float64] | None = None

    def hear(self, speech: Stream) -> None:
        pass

    def score(self, probes: Probes) -> NDArray[np.float64]:
        if self.first is None:
            self.first = self.learner.score(probes)
        return self.first


class Length(Theory):
    """Every letter costs the same, so the shortest candidate wins."""

    title = "Length only"

    def hear(self, speech: Stream) -> None:
        pass

    def count_tokens(self, probes: Probes) -> NDArray[np.int64]:
        return probes["target"].str.len().to_numpy(dtype=np.int64) + 1

    def score(self, probes: Probes) -> NDArray[np.float64]:
        return -math.log(27) * self.count_tokens(probes).astype(np.float64)
