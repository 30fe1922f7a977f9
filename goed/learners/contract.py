"""The contract that every learner keeps, as a check that users can run on their own."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from goed.learners.interface import Learner
from goed.speech import Probes, Stream


class ContractError(AssertionError):
    pass


def check(
    build: Callable[[int], Learner], stream: Stream, probes: Probes, tolerance: float = 0
) -> None:
    """Raise `ContractError` unless the learners that `build(seed)` makes keep the contract."""

    def final(cuts: Iterable[int] = (), questioned: bool = False) -> NDArray[np.float64]:
        learner = build(0)
        for start, stop in pairwise([0, *cuts, len(stream)]):
            if questioned:
                learner.score(probes)
            learner.hear(stream.stretch(start, stop))
        return np.asarray(learner.score(probes))

    def require_same(scores: NDArray[np.float64], fault: str) -> None:
        if not np.allclose(scores, unbroken, rtol=0, atol=tolerance, equal_nan=True):
            raise ContractError(fault)

    unbroken = final()
    if unbroken.shape != (len(probes),) or np.isposinf(unbroken).any():
        raise ContractError("score must return one log-weight, below infinity, for each row")
    require_same(final(), "the same seed gave different scores")
    # The repeated cut makes an empty stretch, which a learner must also take.
    cuts = sorted([1, 1, *np.random.default_rng(0).integers(1, len(stream), 6).tolist()])
    require_same(final(cuts), "cutting the stream elsewhere changed the scores")
    require_same(final(cuts, questioned=True), "scoring changed what was learned")
    if np.array_equal(build(0).score(probes), unbroken, equal_nan=True):
        raise ContractError("hearing the stream changed nothing")
