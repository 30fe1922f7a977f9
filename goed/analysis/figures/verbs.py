"""A run's curves, verb by verb."""

import math

import numpy as np
from matplotlib.figure import Figure

from goed.analysis import units
from goed.analysis.figures.curves import legend, words_label
from goed.analysis.figures.multiples import multiples
from goed.analysis.figures.style import line, styled
from goed.analysis.run import INPUT, Run


@styled
def by_verb(run: Run, phenomenon: str, pooled: bool = True) -> Figure | None:
    """The verbs of the pooled rate, or those reported apart, commonest first."""
    learners = [*run.speaking_to(phenomenon), INPUT]
    means = {learner: run.verb_means(learner, phenomenon) for learner in learners}
    rates = run.rates[INPUT, phenomenon]
    drawn = np.isfinite(list(means.values())).any(axis=(0, 1)) & (
        (rates.verbs["apart"] == "") == pooled
    )
    tokens = rates.tokens[:, -1].mean(axis=0)
    verbs = [verb for verb in np.argsort(-tokens, kind="stable") if drawn.iloc[verb]]
    if not verbs:
        return None
    low, high = np.log10(run.words[[0, -1]]) + np.array([-0.3, 0.3]) * (len(run.words) == 1)
    decades = [*range(math.ceil(low), math.floor(high) + 1)] or [np.log10(run.words[-1])]
    figure = multiples(
        titles=[f"{rates.verbs.index[verb]} ({tokens[verb]:,.0f})" for verb in verbs],
        across=(np.log10(run.words) - low) / (high - low),
        series=[(rate[:, verbs], line(learner)) for learner, rate in means.items()],
        ticks={(decade - low) / (high - low): units.amount(10**decade) for decade in decades},
        xlabel=words_label(run),
        ylabel="Error rate",
    )
    legend(figure, run, learners)
    return figure
