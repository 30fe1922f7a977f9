"""Real children's curves."""

import math

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MultipleLocator

from goed.analysis import units
from goed.analysis.children import CHILD
from goed.analysis.figures.style import CHILD_LINE, MARKERS, WIDTH, rate_axis, styled
from goed.analysis.landmarks import smooth

MAX_PANELS = 24


@styled
def by_child(curves: pd.DataFrame, landmarks: pd.DataFrame) -> Figure | None:
    """One panel for each child, those who say the most pasts first."""
    if curves.empty:
        return None
    children = curves.groupby(CHILD)["tokens"].sum().nlargest(MAX_PANELS).index
    columns = min(len(children), 4)
    rows = math.ceil(len(children) / columns)
    figure = Figure((WIDTH, 0.8 + (2.2 if columns < 3 else 1.6) * rows))
    panels = figure.subplots(rows, columns, squeeze=False, sharex=True, sharey=True).ravel()
    marked = landmarks[
        landmarks["landmark"].isin(MARKERS.keys()) & (landmarks["status"] == "reached")
    ]
    for axes, (corpus, name) in zip(panels, children, strict=False):
        own, marks = (
            each[(each["corpus"] == corpus) & (each["name"] == name)] for each in (curves, marked)
        )
        smoothed = smooth(own["rate"].to_numpy())
        axes.fill_between(
            own["age_months"], own["rate_low"], own["rate_high"], color="#dddddd", lw=0
        )
        axes.plot(own["age_months"], own["rate"], ".", ms=2.5, color="#777777")
        axes.plot(own["age_months"], smoothed, **CHILD_LINE | {"lw": 1.2})
        for mark in marks.itertuples():
            height = np.interp(mark.age_months, own["age_months"], smoothed)
            axes.plot(mark.age_months, height, MARKERS[mark.landmark], color="black", ms=6)
        axes.set_title(name if corpus in (name, "") else f"{name} ({corpus})", size=8)
        axes.tick_params(labelbottom=True)
    for spare in panels[len(children) :]:
        spare.remove()
    rate_axis(panels[0])
    span = np.ptp(panels[0].get_xlim())
    panels[0].xaxis.set_major_locator(
        MultipleLocator(12 if span > 24 else 6 if span > 12 else 3 if span > 5 else 1)
    )
    panels[0].xaxis.set_major_formatter(FuncFormatter(lambda months, _: units.age(months)))
    for axes in panels[: len(children)][-columns:]:
        axes.set_xlabel("Age (years;months)")
    for axes in panels[: len(children) : columns]:
        axes.set_ylabel("Error rate")
    keys = [
        Line2D([], [], ls="", marker=m, color="black", label=name) for name, m in MARKERS.items()
    ]
    dots = Line2D([], [], ls="", marker=".", color="#777777", label="100 pasts")
    figure.legend(
        handles=[dots, Line2D([], [], label="running median", **CHILD_LINE), *keys],
        loc="outside lower center",
        ncols=4,
    )
    return figure
