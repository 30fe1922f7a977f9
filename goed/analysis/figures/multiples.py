"""Small multiples. All panels share one pair of axes, which draws many times faster."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from numpy.typing import NDArray

from goed.analysis.figures.style import WIDTH

PANEL = np.array([0.86, 0.62])  # of a cell's width and height
TICK = 0.03


def multiples(
    titles: list[str],
    across: NDArray,
    series: Iterable[tuple[NDArray, dict[str, Any]]],
    ticks: dict[float, str],
    **labels: str,
) -> Figure:
    """across, ticks: places from 0 to 1. series: (places, panels) rates, each with a style."""
    columns = 5 if len(titles) <= 25 else 8
    rows = math.ceil(len(titles) / columns)
    corners = np.array([(i % columns, -(i // columns)) for i in range(len(titles))], dtype=float)
    figure = Figure((WIDTH, 0.7 + rows * 0.8 * WIDTH / columns))
    axes = figure.subplots()

    def draw(parts: list[Any], **style: Any) -> None:
        axes.add_collection(
            LineCollection([c + PANEL * part for c in corners for part in parts], **style)
        )

    draw(
        [[(0, 1), (0, 0), (1, 0)], *([(x, 0), (x, -TICK)] for x in ticks)], color="#666666", lw=0.5
    )
    draw([[(0, 0.5), (1, 0.5)]], color="#dddddd", lw=0.5)
    for rates, style in series:
        points = corners[:, None] + PANEL * np.stack(np.broadcast_arrays(across, rates.T), axis=-1)
        axes.add_collection(LineCollection(list(points), lw=0.9, **style))
        # A rate known at one place alone makes no line.
        known = np.pad(np.isfinite(rates.T), ((0, 0), (1, 1)))
        axes.plot(
            *points[known[:, 1:-1] & ~known[:, :-2] & ~known[:, 2:]].T,
            ".",
            ms=2,
            color=style["color"],
        )
    for i, (title, (x, y)) in enumerate(zip(titles, corners, strict=True)):
        axes.text(x + 0.03, y + PANEL[1] + 0.04, title, size=6.5, style="italic")
        if i + columns >= len(titles):
            for place, label in list(ticks.items())[:: 1 if columns == 5 else 2]:
                axes.text(x + PANEL[0] * place, y - 0.06, label, size=5.5, ha="center", va="top")
    axes.set_yticks((-np.arange(rows)[:, None] + PANEL[1] * np.array([0, 0.5, 1])).ravel())
    axes.set_yticklabels(["0", "50%", "100%"] * rows, size=5.5)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set(xticks=[], xlim=(-0.02, columns), ylim=(0.78 - rows, 0.85), **labels)
    return figure
