"""Does a network learn like a child: right first, then wrong, then right again on the same verbs?

The pooled verbs are dealt alternately, in alphabetical order, into two halves. The search looks at
the first half alone, and the preset that it chose is judged on the second.
"""

from typing import Any

import numpy as np
import pandas as pd

import goed
from goed.analysis import landmarks
from goed.analysis.pooling import Curve

HALVES = ("search", "held out")
MOST_BY_TOKEN, MOST_BY_VERB = 0.02, 0.08


def curves(run: goed.Run, learner: str, half: str, foil_test: bool = True) -> list[Curve]:
    """Each seed's curve over one half of the verbs."""
    rates = run.rates[learner, "past"]
    verbs = np.flatnonzero(rates.verbs["apart"] == "")[HALVES.index(half) :: 2]
    weights = rates.tokens * (rates.in_use if foil_test else rates.heard_enough)
    return [
        Curve(run.words, error[None, :, verbs], own[None, :, verbs])
        for error, own in zip(rates.error, weights, strict=True)
    ]


def verdict(curve: Curve) -> dict[str, Any]:
    """The same verbs are those in use when the curve is first measured, weighted as they were then.

    They get worse if their peak is at least 1% and twice their first rate, and better if they end
    at half of it or less.
    """
    rates, weights = curve.rates[0, curve.measured], curve.weights[0, curve.measured]
    same = landmarks.smooth(np.nan_to_num(rates) @ weights[0] / weights[0].sum())
    onset, peak, *_ = landmarks.table(curve)
    row = {
        "first": same[0],
        "peak": same.max(),
        "last": same[-1],
        "onset": onset["words"],
        "pooled_peak": peak["rate"],
        "by_token": curve.mean[-1],
        "by_verb": rates[-1, weights[-1] > 0].mean(),
        "verbs": np.count_nonzero(weights[-1]),
        "worse_then_better": same.max() >= max(2 * same[0], 2 * same[-1], landmarks.NEGLIGIBLE),
    }
    low = row["by_token"] <= MOST_BY_TOKEN and row["by_verb"] <= MOST_BY_VERB
    return row | {"met": bool(low and row["worse_then_better"] and onset["status"] == "reached")}


def verdicts(run: goed.Run, half: str) -> pd.DataFrame:
    """A row for each network and seed."""
    return pd.DataFrame(
        {"learner": learner, **run.learners[learner]["settings"], "seed": seed, **verdict(curve)}
        for learner in run.theories
        for seed, curve in enumerate(curves(run, learner, half), 1)
    )
