"""Would the scoreboard find the true theory? Simulate children from each, and see.

A simulated sample has the real children's ages, verbs, tokens and overall levels. Half of a
theory's simulated children make its errors, each standing for some of the real ones. The
scoreboard, fit included, works from the other half, and so cannot know a theory by its accidents.
"""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from goed.analysis.measure import Array
from goed.analysis.scoreboard import forecasts
from goed.analysis.scoreboard.contenders import Trial
from goed.analysis.scoreboard.counts import Counts
from goed.analysis.scoreboard.forecasts import Forecast

SAMPLES = 200
SURE = 0.95  # how often the true theory must beat a rival, for the two to be told apart
TIE = 1e-6


def _truth(counts: Counts, trial: Trial, half: int) -> Array:
    own = [trial.predict(counts, children=slice(child, child + 1)) for child in range(half)]
    return Forecast(counts, np.array(own)[counts.child % half, np.arange(len(counts.age))]).levelled


def confusion(
    counts: Counts, trials: Mapping[str, list[Trial]], best: Mapping[str, Trial]
) -> pd.DataFrame:
    """For each true theory and rival: how often the rival is `picked`, and how often `beaten`.

    trials: those that each theory's fit chooses from. best: the one that stands for its truth.
    """
    rng, tokens = np.random.default_rng(0), counts.tokens.astype(int)
    half, held_out = len(next(iter(best.values())).run.about["seeds"]) // 2, []
    truths = (_truth(counts, best[name], half) for name in trials)
    errors = np.array(
        [rng.binomial(tokens, each, (SAMPLES, len(tokens))) for each in truths], float
    )
    for own in trials.values():
        rivals = [
            Forecast(counts, each.predict(counts, children=slice(half, None))) for each in own
        ]
        scoring, fitting = forecasts.misfits(rivals, errors)
        chosen = forecasts.chosen_by_others(fitting)
        held_out.append(np.take_along_axis(scoring, chosen[None], axis=0)[0].sum(axis=-1))
    deviances = np.array(held_out)  # (rivals, true theories, samples)
    least = deviances <= deviances.min(axis=0) + TIE
    gaps = deviances - np.einsum("iis->is", deviances)
    shares = {
        "picked": least / least.sum(axis=0),  # a tie is shared out
        "beaten": np.where(abs(gaps) <= TIE, 0.5, gaps > 0),
    }
    pairs = pd.MultiIndex.from_product([list(trials)] * 2, names=["true", "rival"])
    table = pd.DataFrame({name: each.mean(-1).T.ravel() for name, each in shares.items()}, pairs)
    table = table.reset_index()
    return table.assign(beaten=table["beaten"].mask(table["true"] == table["rival"]))


def not_told_apart(table: pd.DataFrame) -> list[tuple[str, str]]:
    """The pairs in which either theory, when true, too often fails to beat the other."""
    beaten = table.set_index(["true", "rival"])["beaten"]
    pairs = combinations(table["true"].unique(), 2)
    return [(a, b) for a, b in pairs if min(beaten[a, b], beaten[b, a]) < SURE]
