"""A fixed alphabet, so that the network needs no look at the speech to come."""

import numpy as np
from numpy.typing import NDArray

LETTERS = "\n abcdefghijklmnopqrstuvwxyz'"
END, SPACE, OTHER = 0, 1, len(LETTERS)
SYMBOLS = 32

_CODES = np.full(256, OTHER, dtype=np.uint8)
_CODES[list(LETTERS.encode())] = range(len(LETTERS))
_CODES[list(b"_-")] = SPACE  # the joints of compounds are not heard


def encode(text: str) -> NDArray[np.uint8]:
    return _CODES[np.frombuffer(text.encode("ascii", "replace"), dtype=np.uint8)]
