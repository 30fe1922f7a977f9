"""Controls: scorers that hold no theory. A curve that one of them also draws shows nothing."""

import math

import numpy as np
from numpy.typing import NDArray

from goed.learners.gpt import GPT
from goed.learners.interface import Theory
from goed.speech import Probes, Stream


class Untrained(GPT):
    title = "Untrained network"

    def hear(self, speech: Stream) -> None:
        pass


class Length(Theory):
    """Every letter costs the same, so the shortest candidate wins."""

    title = "Length only"

    def hear(self, speech: Stream) -> None:
        pass

    def score(self, probes: Probes) -> NDArray[np.float64]:
        return -math.log(27) * (probes["target"].str.len().to_numpy(dtype=np.float64) + 1)
