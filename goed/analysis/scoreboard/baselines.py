"""The floors and the ceiling: logistic regressions on all children but the one predicted."""

import numpy as np
from scipy import sparse
from scipy.optimize import minimize
from scipy.special import expit

from goed.analysis.measure import Array
from goed.analysis.scoreboard.counts import Counts

CONSTANT, FREQUENCY, CEILING = NAMES = ("constant", "frequency", "ceiling")
# The priors' standard deviations, in log-odds: for a slope, and for a child's or a verb's effect.
VAGUE, SPREAD = 10.0, 1.0


def regress(
    design: sparse.csr_array, offset: Array, errors: Array, tokens: Array, spreads: Array
) -> Array:
    """The most probable weights, under normal priors around 0."""

    def cost(weights: Array) -> tuple[float, Array]:
        odds, scaled = offset + design @ weights, weights / spreads**2
        value = tokens @ np.logaddexp(0, odds) - errors @ odds + weights @ scaled / 2
        return value, design.T @ (tokens * expit(odds) - errors) + scaled

    def curvature(weights: Array) -> Array:
        rates = expit(offset + design @ weights)
        weighted = design * (tokens * rates * (1 - rates))[:, None]
        return (design.T @ weighted).toarray() + np.diag(spreads**-2)

    return minimize(cost, 0 * spreads, jac=True, hess=curvature, method="trust-exact").x


def predict(counts: Counts, heard: Array, errors: Array, tokens: Array) -> dict[str, Array]:
    """Each cell's rate for a typical child. heard: how often adults said each verb's past.

    The frequency floor starts from odds in inverse proportion to that, and fits the slope. The
    ceiling adds a parabola in age, and an effect for each verb.
    """
    rarity = (np.log1p(heard).mean() - np.log1p(heard))[counts.verb]
    years, one = (counts.age - 36) / 12, np.ones(len(rarity))
    verbs, children = (
        sparse.csr_array((one, (np.arange(len(one)), each))) for each in (counts.verb, counts.child)
    )
    models = {
        CONSTANT: (0 * rarity, [one], []),
        FREQUENCY: (rarity, [one, rarity], []),
        CEILING: (rarity, [one, rarity, years, years**2], [verbs]),
    }
    predicted = {}
    for name, (offset, slopes, effects) in models.items():
        design = sparse.hstack([sparse.csr_array(np.array(slopes).T), *effects, children], "csr")
        spreads = np.where(np.arange(design.shape[1]) < len(slopes), VAGUE, SPREAD)
        predicted[name] = np.empty(len(one))
        for child, span in enumerate(counts.spans):
            others = counts.child != child  # so this child's own effect stays at 0
            weights = regress(design, offset, errors * others, tokens * others, spreads)
            predicted[name][span] = expit(offset[span] + design[span] @ weights)
    return predicted
