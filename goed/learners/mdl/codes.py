"""Code lengths, in bits, for the incremental learner. The paper leaves it as future work."""

from math import log, log2

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import betaln

LETTER = log2(27)  # 26 letters and an end mark


def verb_price(verbs: ArrayLike) -> NDArray[np.float64]:
    """An exception names one of the verbs heard, and one of three kinds of exception."""
    return np.log2(verbs) + log2(3)


def frame_bits(first: NDArray, second: NDArray, price: ArrayLike, noise: float) -> NDArray:
    """Bits for a verb's tokens in two frames under each entry, along a new last axis.

    The entries: follows the rule, blocked in the first frame, blocked in the second, own rate.
    """
    slip, usual = -log2(noise), -log2(1 - noise)
    own_rate = (betaln(0.5, 0.5) - betaln(first + 0.5, second + 0.5)) / log(2)
    blocked = (first * slip + second * usual, first * usual + second * slip)
    return np.stack([first + second, *(price + bits for bits in (*blocked, own_rate))], axis=-1)


def frame_shares(first: NDArray, second: NDArray, noise: float) -> NDArray:
    """The probability of the first frame under each of those entries."""
    own_rate = (first + 0.5) / (first + second + 1)
    return np.stack(np.broadcast_arrays(0.5, noise, 1 - noise, own_rate), axis=-1)


def spelling_bits(letters: str) -> float:
    return (len(letters) + 1) * LETTER


def listing_bits(form: str, verbs: int) -> float:
    """To list a form is to name its verb and spell it."""
    return log2(verbs) + spelling_bits(form)


def token_bits(heard: dict[str, float], expected: set[str], noise: float) -> float:
    """A verb's past tokens, given the forms expected. Any other form is noise, spelled out."""
    return sum(
        count * (-log2(1 - noise) if form in expected else spelling_bits(form) - log2(noise))
        for form, count in heard.items()
    )
