"""The scores. Each comes as draws: its value first, then its value in each resample.

All rows get the same resamples, so that differences between them are paired.
"""

from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import betaincinv, ndtri, stdtrit

from goed.analysis import landmarks
from goed.analysis.measure import SHARE_LIMITS, Array, missing_allowed
from goed.analysis.pooling import RESAMPLES, resamples
from goed.analysis.scoreboard.counts import Counts
from goed.analysis.scoreboard.forecasts import Forecast, deviance

MIN_GROUP_TOKENS = 5  # of a verb or a class, for a child's rate on it to be ranked
MIN_VERBS, MIN_CLASSES = 8, 4
TOLERANCE = 6  # months, within which two landmarks agree


class Score(NamedTuple):
    title: str
    better: int = 1  # the sign of an improvement


SCORES = {
    "deviance_explained": Score("Deviance explained"),
    "by_verb_correlation": Score("By verb, ρ"),
    "by_class_correlation": Score("By class, ρ"),
    "onset_agreement": Score("Onset agrees"),
    "recovery_agreement": Score("Recovery agrees"),
    "peak_factor": Score("Peak off by", -1),
    "error_kinds_explained": Score("Kinds of error explained"),
    "regular_wug_correlation": Score("Regular wugs, r"),
    "irregular_wug_correlation": Score("Irregular wugs, r"),
    "dative_correlation": Score("Datives, r"),
}


@missing_allowed()
def explained(counts: Counts, deviances: Array, floor: Array) -> Array:
    """The share of the floor's deviance that is saved. Both are by cell."""
    children, verbs = counts.resamples
    own, most = (
        (children @ counts.by_child_and_verb(each) * verbs).sum(axis=1)
        for each in (deviances, floor)
    )
    return np.where(most > 1e-3, 1 - own / most, np.nan)  # with no errors, nothing is to explain


def error_deviance(forecast: Forecast) -> Array:
    return deviance(forecast.counts.errors, forecast.counts.tokens, forecast.levelled)


def kind_deviance(counts: Counts, shares: Array) -> Array:
    """Of each error's being past+ed and not base+ed. Here a child has no level of its own."""
    return deviance(counts.past_ed, counts.errors, np.clip(shares, *SHARE_LIMITS))


@missing_allowed()
def correlation(x: Array, y: Array, weights: Array) -> Array:
    """Pearson's r along the last axis. It is 0 if x does not vary, and NaN if y does not."""
    weights = weights / weights.sum(axis=-1, keepdims=True)
    x, y = (each - (each * weights).sum(axis=-1, keepdims=True) for each in (x, y))
    xx, yy, xy = ((weights * each).sum(axis=-1) for each in (x * x, y * y, x * y))
    return np.where(yy > 1e-18, np.where(xx > 1e-18, xy / np.sqrt(xx * yy), 0), np.nan)


def _ranks(values: Array, weights: Array) -> Array:
    """Mid-ranks when each value occurs so many times. Values that differ by rounding alone tie."""
    first, second = values[..., :, None], values[..., None, :]
    below = np.sign(first - second) * (abs(first - second) > 1e-9 * abs(second))
    return (below @ weights[..., None])[..., 0]


@missing_allowed()
def rank_correlation(counts: Counts, rates: Array, by_class: bool = False) -> Array:
    """Spearman's ρ within each child, averaged by the number of verbs or classes ranked."""
    children, verbs = counts.resamples
    tables = (counts.tokens, rates * counts.tokens, counts.errors)
    members = pd.get_dummies(counts.classes).drop(columns="other", errors="ignore").to_numpy(float)
    rhos, sizes = np.zeros((2, *children.shape))
    for child, own in enumerate(zip(*map(counts.by_child_and_verb, tables), strict=True)):
        ranked = (own[0] @ members if by_class else own[0]) >= MIN_GROUP_TOKENS
        if ranked.sum() < (MIN_CLASSES if by_class else MIN_VERBS):
            continue
        if by_class:
            tokens, *errors = ((verbs * each) @ members[:, ranked] for each in own)
            weights = np.sign(tokens)
        else:
            tokens, *errors = (each[ranked] for each in own)
            weights = verbs[:, ranked]
        x, y = (_ranks(np.nan_to_num(each / tokens), weights) for each in errors)
        rho = correlation(x, y, weights)
        rhos[:, child], sizes[:, child] = np.nan_to_num(rho), ranked.sum() * np.isfinite(rho)
    return (children * sizes * rhos).sum(axis=1) / (children * sizes).sum(axis=1)


def timing(counts: Counts, child: int, errors: Array) -> landmarks.Landmarks:
    """In months, of the curve that these errors, real or expected, make on the child's tokens."""
    found = landmarks.find(counts.bin_ages(child), counts.binned(child, errors)[None])
    return landmarks.Landmarks(*(each[0] for each in found))


def _share(hits: list[bool], rng: np.random.Generator) -> Array:
    """Jeffreys' interval, since resampling a few children who all agree would show no doubt."""
    quantiles = (rng.permutation(RESAMPLES) + 0.5) / RESAMPLES
    return np.r_[np.mean(hits), betaincinv(sum(hits) + 0.5, hits.count(False) + 0.5, quantiles)]


def _mean(values: Array) -> Array:
    """Resamples of a few children are too narrow, and are widened as Student's t would be."""
    size, mean = len(values), values.mean()
    widening = stdtrit(size - 1, 0.975) / ndtri(0.975) * np.sqrt(size / max(size - 1, 1))
    return np.r_[mean, mean + widening * (resamples(size)[0] @ values / size - mean)]


def timing_scores(counts: Counts, rates: Array, rng: np.random.Generator) -> dict[str, Array]:
    """A landmark before or after the recordings agrees with any near that end of them."""
    hits: dict[str, list[bool]] = {"onset": [], "recovery": []}
    gaps = []
    for child in counts.with_curves:
        both = [timing(counts, child, each) for each in (counts.errors, rates * counts.tokens)]
        for name, agrees in hits.items():
            ages = np.clip([getattr(each, name) for each in both], *counts.bin_ages(child)[[0, -1]])
            agrees.append(bool(np.isclose(ages[0], ages[1], 0, TOLERANCE, equal_nan=True)))
        gaps.append(np.ptp(np.log(np.clip([each.height for each in both], *SHARE_LIMITS))))
    if not gaps:
        return {}
    agreements = {f"{name}_agreement": _share(each, rng) for name, each in hits.items()}
    return agreements | {"peak_factor": np.exp(np.maximum(_mean(np.array(gaps)), 0))}


@missing_allowed()
def interval(draws: Array) -> tuple[float, float]:
    low, high = np.nanquantile(draws[1:], [0.025, 0.975])
    return np.minimum(low, draws[0]), np.maximum(high, draws[0])


@missing_allowed()
def clearly_better(score: str, first: Array, second: Array) -> bool:
    return bool(interval(SCORES[score].better * (first - second))[0] > 1e-9)
