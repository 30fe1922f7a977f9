"""Predicted error rates for the children's tokens, and how likely they make the errors.

A child has an overall level of its own, which is added to the predicted log-odds. Its best value
depends only on the child's total of errors, so one table serves real and simulated children alike.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.interpolate import CubicHermiteSpline
from scipy.special import expit, logit, rel_entr

from goed.analysis.measure import SHARE_LIMITS, Array
from goed.analysis.scoreboard.counts import Counts

LEVELS = np.arange(-24, 24.1, 0.25)


def deviance(errors: Array, tokens: Array, rates: Array) -> Array:
    """Binomial, cell by cell."""
    return 2 * (rel_entr(errors, tokens * rates) + rel_entr(tokens - errors, tokens * (1 - rates)))


def filled(counts: Counts, rates: Array) -> Array:
    """Where a learner has no answer, its mean over the child's other tokens stands."""
    answered = counts.tokens * np.isfinite(rates)
    sums, tokens = counts.by_child(np.nan_to_num(rates) * answered), counts.by_child(answered)
    return np.where(answered > 0, rates, (sums / np.maximum(tokens, 1))[counts.child])


class Forecast:
    def __init__(self, counts: Counts, rates: Array) -> None:
        self.counts, self.answers, self.rates = counts, rates, filled(counts, rates)
        self.odds = logit(np.clip(self.rates, *SHARE_LIMITS))

    @cached_property
    def _tables(self) -> tuple[Array, Array]:
        """For each child and level: Σ n·log(1 + odds), and its slope, the errors expected."""
        odds, tokens = np.exp(LEVELS)[:, None] * np.exp(self.odds), self.counts.tokens
        sums, expected = np.log1p(odds) * tokens, odds / (1 + odds) * tokens
        return self.counts.by_child(sums).T, self.counts.by_child(expected).T

    def levels(self, totals: Array) -> Array:
        """From each child's errors, (…, children)."""
        tables = enumerate(self._tables[1])
        return np.stack([np.interp(totals[..., c], each, LEVELS) for c, each in tables], axis=-1)

    def misfits(self, errors: Array, totals: Array) -> Array:
        """−2 log-likelihood of each child, (2, …, children): for scoring, and for fitting.

        Scoring allows the child its level. Fitting does not, or a theory could be given a timescale
        on which it hardly errs at all.
        """
        levels, misfits = np.stack([self.levels(totals), np.zeros_like(totals)]), []
        for child, span in enumerate(self.counts.spans):
            sums = CubicHermiteSpline(LEVELS, *(each[child] for each in self._tables))
            level, matched = levels[..., child], errors[..., span] @ self.odds[span]
            misfits.append(-2 * (matched + level * totals[..., child] - sums(level)))
        return np.stack(misfits, axis=-1)

    @cached_property
    def levelled(self) -> Array:
        """The rates at each real child's own level."""
        counts = self.counts
        return expit(self.odds + self.levels(counts.by_child(counts.errors))[counts.child])


def misfits(forecasts: Sequence[Forecast], errors: Array) -> Array:
    """(2, forecasts, …, children), from errors of shape (…, cells)."""
    totals = forecasts[0].counts.by_child(errors)
    return np.stack([each.misfits(errors, totals) for each in forecasts], axis=1)


def chosen_by_others(fitting: Array) -> NDArray[np.int64]:
    """For each child, the forecast that best fits all the other children."""
    others = 1 - np.eye(fitting.shape[-1])
    return (fitting @ others).argmin(axis=0)
