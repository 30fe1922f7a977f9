"""From each child's verbs to one curve, and to resampled curves for its intervals."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from goed.analysis.measure import USUAL, Array, Measure, missing_allowed

RESAMPLES = 1000


@lru_cache(maxsize=16)
def resamples(*sizes: int) -> list[Array]:
    """For sets of these sizes, how often each draw takes each member."""
    rng = np.random.default_rng(0)
    return [rng.multinomial(n, np.full(n, 1 / n), RESAMPLES).astype(float) for n in sizes]


@dataclass(frozen=True, eq=False)
class Curve:
    """Rates pooled over verbs by their weights, then averaged over children."""

    words: NDArray[np.int64]
    rates: Array  # (children, checkpoints, verbs)
    weights: Array  # the same shape; 0 for a verb that is left out
    min_verbs: int = USUAL.min_verbs
    measure: Measure = USUAL  # for its landmarks

    @cached_property
    def _weights(self) -> Array:
        weights = np.where(np.isnan(self.rates), 0, self.weights)
        return weights * (np.count_nonzero(weights, axis=-1, keepdims=True) >= self.min_verbs)

    @cached_property
    def verbs_in_use(self) -> NDArray[np.int64]:
        return np.count_nonzero(self.weights, axis=-1)

    @missing_allowed()
    def _pool(self, verb_counts: Array) -> Array:
        """(children, checkpoints, draws), given how often each draw takes each verb."""
        errors = np.nan_to_num(self.rates) * self._weights
        return (errors @ verb_counts.T) / (self._weights @ verb_counts.T)

    @cached_property
    def by_child(self) -> Array:
        return self._pool(np.ones((1, self.rates.shape[-1])))[..., 0]

    @cached_property
    def measured(self) -> NDArray[np.bool_]:
        """The checkpoints at which at least half of the children have a rate."""
        return np.isfinite(self.by_child).mean(axis=0) >= 0.5

    @cached_property
    @missing_allowed()
    def mean(self) -> Array:
        return np.where(self.measured, np.nanmean(self.by_child, axis=0), np.nan)

    @cached_property
    @missing_allowed()
    def resampled(self) -> Array:
        """(draws, checkpoints), with children and verbs both drawn with replacement.

        Curves of one shape get the same draws, so comparisons between theories are paired.
        """
        child_counts, verb_counts = resamples(len(self.rates), self.rates.shape[-1])
        pooled = self._pool(verb_counts)
        counts = child_counts.T[:, None, :] * np.isfinite(pooled)
        means = ((np.nan_to_num(pooled) * counts).sum(axis=0) / counts.sum(axis=0)).T
        # A draw that holds nothing in use at a checkpoint takes the curve's own value there.
        return np.where(np.isfinite(means) & self.measured, means, self.mean)

    @cached_property
    def band(self) -> Array:
        """The 95% interval at each checkpoint, (2, checkpoints)."""
        return np.quantile(self.resampled, [0.025, 0.975], axis=0)
