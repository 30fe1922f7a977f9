"""When a verb leaves the rule, token by token. It agrees with the learner, without checkpoints."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goed.learners.mdl import codes

HORIZON = 100_000  # tokens: a verb that keeps to the rule for so many more is taken never to leave


class Timing(NamedTuple):
    tokens: int | None  # from this token on, the rule is never again the shortest entry
    entry: int  # the shortest entry at the end, or where extrapolated, on leaving
    blocked: NDArray[np.int64]  # the tokens (counted from 0) after which a frame was blocked


def leaves_rule(in_first: NDArray[np.bool_], prices: NDArray[np.float64], noise: float) -> Timing:
    """in_first: each token's frame. prices: the cost of an exception at each token, and at the end.

    A verb still under the rule at the end is extrapolated, in the mix of frames heard so far.
    """
    first, second = in_first.cumsum(), (~in_first).cumsum()
    on_hearing = codes.frame_bits(first, second, prices[:-1], noise).argmin(axis=-1)
    # The price rises as verbs are met, so an exception must also hold until the next token.
    shortest = codes.frame_bits(first, second, prices[1:], noise).argmin(axis=-1)
    blocked = np.flatnonzero((on_hearing == 1) | (on_hearing == 2))
    if shortest[-1]:
        return Timing(int(np.flatnonzero(shortest == 0).max(initial=-1)) + 2, shortest[-1], blocked)
    later = len(in_first) + np.arange(1, HORIZON)
    share = in_first.mean()
    future = codes.frame_bits(later * share, later * (1 - share), prices[-1], noise).argmin(axis=-1)
    leaving = (future > 0).argmax()
    return Timing(int(later[leaving]) if future.any() else None, future[leaving], blocked)
