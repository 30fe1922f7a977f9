"""Small multiples by verb. All panels share one pair of axes, which draws many times faster."""

import math
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from goed.analysis import units
from goed.analysis.figures.curves import legend, words_label
from goed.analysis.figures.style import WIDTH, line, styled
from goed.analysis.run import INPUT, Run

PANEL = np.array([0.86, 0.62])  # of a cell's width and height
TICK = 0.03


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

    columns = 5 if len(verbs) <= 25 else 8
    rows = math.ceil(len(verbs) / columns)
    corners = np.array([(i % columns, -(i // columns)) for i in range(len(verbs))], dtype=float)
    figure = Figure((WIDTH, 0.7 + rows * 0.8 * WIDTH / columns))
    axes = figure.subplots()
    span = np.log10([min(run.words[0], run.words[-1] / 10), run.words[-1]])

    def across(words: np.ndarray) -> np.ndarray:
        return PANEL[0] * (np.log10(words) - span[0]) / (span[1] - span[0])

    def draw(lines: list, **style: Any) -> None:
        axes.add_collection(LineCollection(lines, **style))

    decades = 10.0 ** np.arange(math.ceil(span[0]), math.floor(span[1]) + 1)
    frame = [
        [(0, PANEL[1]), (0, 0), (PANEL[0], 0)],
        *([(x, 0), (x, -TICK)] for x in across(decades)),
    ]
    draw([corner + part for corner in corners for part in frame], color="#666666", lw=0.5)
    middle = np.array([(0, 0.5), (1, 0.5)]) * PANEL
    draw([corner + middle for corner in corners], color="#dddddd", lw=0.5)
    for learner, rate in means.items():
        points = [np.column_stack([across(run.words), PANEL[1] * rate[:, verb]]) for verb in verbs]
        draw([c + p for c, p in zip(corners, points, strict=True)], lw=0.9, **line(learner))
        # A verb in use at one checkpoint alone makes no line.
        known = np.pad(np.isfinite(rate[:, verbs]), ((1, 1), (0, 0)))
        when, panel = np.nonzero(known[1:-1] & ~known[:-2] & ~known[2:])
        dots = corners[panel] + np.array(points)[panel, when]
        axes.plot(*dots.T, ".", ms=2, color=line(learner)["color"])
    for i, (verb, (x, y)) in enumerate(zip(verbs, corners, strict=True)):
        label = f"{rates.verbs.index[verb]} ({tokens[verb]:,.0f})"
        axes.text(x + 0.03, y + PANEL[1] + 0.04, label, size=6.5, style="italic")
        if i + columns >= len(verbs):
            for words in decades[:: 1 if columns == 5 else 2]:
                axes.text(
                    x + across(words),
                    y - 0.06,
                    units.amount(words),
                    size=5.5,
                    ha="center",
                    va="top",
                )
    axes.set_yticks((-np.arange(rows)[:, None] + PANEL[1] * np.array([0, 0.5, 1])).ravel())
    axes.set_yticklabels(["0", "50%", "100%"] * rows, size=5.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set(xticks=[], xlim=(-0.02, columns), ylim=(0.78 - rows, 0.85))
    axes.set(xlabel=words_label(run), ylabel="Error rate")
    legend(figure, run, learners)
    return figure
