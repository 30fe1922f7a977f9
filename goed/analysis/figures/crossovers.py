"""Figures of the corpus sizes at which exceptions pay for themselves."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, NullFormatter

from goed.analysis import units
from goed.analysis.figures.style import PURPLE, VERMILION, WIDTH, styled, words_axis

PRICES: dict[str, dict[str, Any]] = {
    "verb": {"marker": "o", "color": VERMILION},
    "sentences": {"marker": "s", "color": "#000000"},
}


@styled
def crossing_lines(lengths: pd.DataFrame, table_3: pd.DataFrame, sentences: int | None) -> Figure:
    figure = Figure((WIDTH, 3))
    total, gap = figure.subplots(1, 2)
    sampled = lengths.pivot(index="sentences", columns="model", values="sampled")
    printed = table_3.pivot(index="sentences", columns="model", values="printed")
    for model, look in {
        "no exceptions": {"color": "black", "ls": "--"},
        "exceptions": {"color": VERMILION},
    }.items():
        total.plot(sampled[model], label=f"Grammar with {model}", **look)
    total.plot(printed, "o", ms=3.5, mfc="white", mec="black", label=["Table 3 as printed", None])
    total.set(ylabel="Grammar and data (kilobits)", title="Code length")
    total.legend()
    gap.axhline(0, color="black", ls="--")
    gap.plot(sampled["exceptions"] - sampled["no exceptions"], color=VERMILION)
    gap.plot(
        printed["exceptions"] - printed["no exceptions"], "o", ms=3.5, mfc="white", mec="black"
    )
    if sentences:
        arrow = {"arrowstyle": "-", "lw": 0.6}
        gap.annotate(
            f"shorter from\n{sentences:,} sentences",
            (sentences, 0),
            (0, 40),
            textcoords="offset points",
            arrowprops=arrow,
        )
    gap.set(ylabel="With exceptions less without (kilobits)", title="The difference")
    for axes in (total, gap):
        axes.set_xlabel("Sentences heard")
        axes.xaxis.set_major_formatter("{x:,.0f}")
    return figure


@styled
def language_map(table: pd.DataFrame) -> Figure:
    across, up = table.columns[:2]
    grid = table.pivot(index=up, columns=across, values="sentences").astype(float)
    figure = Figure((WIDTH * 0.7, 3.8))
    axes = figure.subplots()
    known = grid.stack().dropna()
    norm = (
        LogNorm(known.min(), max(known.max(), 1.1 * known.min())) if len(known) else LogNorm(1, 10)
    )
    cells = axes.pcolormesh(grid, norm=norm, cmap="viridis")
    bar = figure.colorbar(cells, label="Sentences until exceptions are shorter")
    bar.set_ticks(np.geomspace(*cells.get_clim(), 6).tolist())
    bar.ax.yaxis.set_major_formatter(FuncFormatter(lambda n, _: units.amount(n)))
    bar.ax.minorticks_off()
    for axis, values in ((axes.xaxis, grid.columns), (axes.yaxis, grid.index)):
        step = -(-len(values) // 10)
        axis.set_ticks(np.arange(0.5, len(values), step), [f"{n:,}" for n in values[::step]])
        axis.set_label_text(
            str(values.name)
            .replace("_", " ")
            .replace("blocked", "verbs blocked in each order")
            .capitalize()
        )
    for status, marker in {"impossible": "x", "no crossover": "_"}.items():
        rows = table[table["status"] == status]
        if len(rows):
            x, y = grid.columns.get_indexer(rows[across]), grid.index.get_indexer(rows[up])
            axes.plot(x + 0.5, y + 0.5, marker, color="#777777", ms=4, label=status)
    if axes.lines:
        figure.legend(loc="outside lower center", ncols=2)
    return figure


def _verb_rows(axes: Axes, verbs: list[str], title: str) -> None:
    axes.set_yticks(range(len(verbs)), verbs, style="italic")
    axes.set(ylim=(len(verbs) - 0.4, -0.6), title=title)
    axes.grid(axis="y", color="#eeeeee")
    axes.set_axisbelow(True)


def _recoveries(axes: Axes, table: pd.DataFrame) -> None:
    verbs = list(table["verb"].unique())
    _verb_rows(axes, verbs, "When the exception pays for itself")
    for row in table.itertuples():
        look, y = PRICES[row.price], verbs.index(row.verb)
        axes.plot([row.words_low, row.words_high], [y, y], color=look["color"], lw=0.8)
        axes.plot(
            row.words, y, ms=4.5, mfc="white" if row.status == "extrapolated" else None, **look
        )
        if row.price == "verb" and np.isnan(row.words):
            axes.text(
                0.02,
                y,
                row.status,
                va="center",
                color="#777777",
                transform=axes.get_yaxis_transform(),
            )


def _wrong_blocks(axes: Axes, table: pd.DataFrame, words: int) -> None:
    verbs = list(table["verb"].unique())
    _verb_rows(axes, verbs, "While an alternating verb is wrongly blocked")
    for row in table.fillna({"blocked_until": words}).itertuples():
        y = verbs.index(row.verb) + (-0.17 if row.price == "verb" else 0.17)
        span = [row.blocked_from, row.blocked_until]
        axes.plot(
            span, [y, y], color=PRICES[row.price]["color"], lw=2.5, solid_capstyle="projecting"
        )


@styled
def by_verb(table: pd.DataFrame, words: int, age_at: Callable[[float], float]) -> Figure:
    one_frame = table[table["verb_class"] != "alternating"]
    wrong = table[table["wrongly_blocked"]].sort_values("blocked_from")
    heights = [n + 1 for part in (one_frame, wrong) if (n := part["verb"].nunique())]
    figure = Figure((WIDTH, 1.6 + 0.16 * sum(heights)))
    panels = figure.subplots(len(heights), sharex=True, squeeze=False, height_ratios=heights)[:, 0]
    _recoveries(panels[0], one_frame)
    if len(wrong):
        _wrong_blocks(panels[1], wrong, words)
    moments = np.r_[
        one_frame["words_low"],
        one_frame["words"],
        one_frame["words_high"],
        wrong["blocked_from"],
        words,
    ]
    low, high = np.nanmin(moments) / 1.5, np.nanmax(moments) * 1.5
    for axes in panels:
        axes.axvline(words, color=PURPLE, lw=0.8)
        words_axis(axes, low, high)
    panels[-1].set_xlabel("Words heard")
    if np.isfinite(age_at(words)):
        ticks = 10.0 ** np.arange(np.ceil(np.log10(low)), np.log10(high))
        top = panels[0].secondary_xaxis("top")
        top.set_xticks(ticks, [units.exact_age(age_at(tick)) for tick in ticks])
        top.xaxis.set_minor_formatter(NullFormatter())
        top.set_xlabel("Age assumed (years;months.days)")
    keys = [
        Line2D([], [], ls="", label="verb price", **PRICES["verb"]),
        Line2D([], [], ls="", label="sentence price", **PRICES["sentences"]),
        Line2D([], [], ls="", label="extrapolated", marker="s", color="black", mfc="white"),
        Line2D([], [], label="range over children", color="black", lw=0.8),
        Line2D([], [], label="end of the stream", color=PURPLE, lw=0.8),
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=5, columnspacing=1)
    return figure
