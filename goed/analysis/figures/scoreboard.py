"""The scoreboard's figures. Each is drawn from its tables alone."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FuncFormatter, MultipleLocator

from goed.analysis import units
from goed.analysis.figures.style import (
    BLUE,
    GREEN,
    VERMILION,
    WIDTH,
    line,
    rate_axis,
    styled,
)
from goed.analysis.landmarks import smooth
from goed.analysis.scoreboard import wording
from goed.analysis.scoreboard.board import THEORIES
from goed.analysis.scoreboard.contenders import OBSERVED
from goed.analysis.scoreboard.findings import FINDINGS
from goed.analysis.scoreboard.scores import SCORES

HEADLINE = ("deviance_explained", "by_verb_correlation", "by_class_correlation", "peak_factor")
LOWEST = -0.5  # of the deviance explained. Worse theories are marked at the edge
SHOWN = 3  # theories beside the children's curves
GREY, DARK = "#888888", "#222222"
CHILDREN: dict[str, Any] = {"color": "black", "lw": 1.6}
BASELINES: dict[str, dict[str, Any]] = {
    "constant": {"color": GREY, "ls": ":"},
    "frequency": {"color": VERMILION, "ls": "--"},
    "ceiling": {"color": GREEN, "ls": "-"},
}


def _tick(score: str, value: float) -> str:
    if score.endswith("correlation"):
        return f"{value:zg}".replace("-", "−")
    return wording.written(score, value).removesuffix(".0")


def _colour(row: Mapping[str, Any], score: str) -> str:
    if row["kind"] in THEORIES:
        return BLUE if row[f"{score}_rank"] == 1 else DARK
    return BASELINES.get(row["name"], {"color": GREY})["color"]


def _score(axes: Axes, board: pd.DataFrame, score: str, names: list[str]) -> None:
    least = LOWEST if score.endswith("explained") else -np.inf
    paired = board["theory"][board["kind"] == "fitted"].tolist()
    for row in board.dropna(subset=score).to_dict("records"):
        value, low, high = np.maximum([row[score + end] for end in ("", "_low", "_high")], least)
        if row["name"] in BASELINES:
            axes.axvline(value, lw=0.8, **BASELINES[row["name"]])
        shift = (row["theory"] in paired) * (0.2 if row["kind"] == "fitted" else -0.2)
        y, colour = names.index(row["theory"]) + shift, _colour(row, score)
        axes.plot([low, high], [y, y], color=colour, lw=0.8)
        face = "white" if row["kind"] == "default" else colour
        marker = "<" if value == least else "o"
        axes.plot(value, y, marker, ms=3.6, mew=0.8, color=colour, mfc=face, zorder=4)
    if score.endswith("factor"):
        axes.set_xscale("log")
        most = axes.get_xlim()[1]
        axes.set_xticks(
            [1, 2, 5, 10] if most < 20 else [1, 3, 10, 30] if most < 200 else [1, 10, 100]
        )
        axes.set_xlim(most, 0.9)  # better to the right, as elsewhere
    else:
        axes.locator_params("x", nbins=4)
    for y in range(1, len(names), 2):
        axes.axhspan(y - 0.5, y + 0.5, color="#000000", alpha=0.04, lw=0)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _tick(score, value)))
    axes.minorticks_off()
    axes.tick_params(axis="y", length=0)
    axes.tick_params(axis="x", labelsize=7)
    axes.set_title(SCORES[score].title, size=8)


@styled
def scoreboard(board: pd.DataFrame, scores: Sequence[str] = HEADLINE) -> Figure | None:
    if not (scores := [score for score in scores if board[score].notna().any()]):
        return None
    board = board.dropna(subset=scores, how="all")
    names = list(board["theory"].unique())
    free = board[board["free_settings"] > 0].sort_values("free_settings", kind="stable")
    labels = {
        name: f"{name} ({', '.join(map(str, own))})"
        for name, own in free.groupby("theory")["free_settings"]
    }
    labels |= {
        row.name: f"{row.kind}: {row.name.replace('ceiling', 'other people')}"
        for row in board[~board["kind"].isin(THEORIES)].itertuples()
    }
    figure = Figure((WIDTH, 0.8 + (0.21 if len(free) else 0.16) * len(names)))
    panels = figure.subplots(1, len(scores), sharey=True, squeeze=False)[0]
    for axes, score in zip(panels, scores, strict=True):
        _score(axes, board, score, names)
    panels[0].set_yticks(range(len(names)), [labels.get(name, name) for name in names])
    panels[0].set_ylim(len(names) - 0.5, -0.5)
    dots: dict[str, dict[str, Any]] = {"tied for best": {"c": BLUE}, "clearly beaten": {"c": DARK}}
    if len(free):
        dots |= {"default settings": {"c": GREY, "mfc": "white"}, "fitted settings": {"c": GREY}}
    keys = [Line2D([], [], marker="o", ms=4, lw=0.8, label=k, **v) for k, v in dots.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=4)
    return figure


@styled
def confusion(check: pd.DataFrame) -> Figure:
    names = list(check["true"].unique())
    picked = check.pivot(index="true", columns="rival", values="picked").loc[names, names]
    side = min(1.9 + 0.3 * len(names), WIDTH)
    figure = Figure((WIDTH, 0.8 * side))
    axes = figure.subplots()
    axes.pcolormesh(picked, cmap="Blues", vmin=0, vmax=1.15, edgecolors="white", lw=0.5)
    for (y, x), share in np.ndenumerate(picked):
        if round(share, 3) > 0.005:
            colour = "white" if share > 0.6 else "black"
            axes.text(x + 0.5, y + 0.5, f"{share:.0%}", ha="center", va="center", size=7, c=colour)
    middles = np.arange(len(names)) + 0.5
    axes.set_xticks(middles, names, rotation=35, ha="right", rotation_mode="anchor")
    axes.set_yticks(middles, names)
    axes.set(xlabel="The scoreboard picks", ylabel="Children simulated from", ylim=(len(names), 0))
    axes.set_aspect(0.8)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return figure


@styled
def findings(verdicts: pd.DataFrame) -> Figure:
    names, present = list(verdicts["name"].unique()), set(verdicts["finding"])
    tested = [name for name in FINDINGS if name in present]
    figure = Figure((WIDTH, 1.4 + 0.15 * len(names)))
    axes = figure.subplots()
    marks: dict[str, dict[str, Any]] = {
        "shown": {"marker": "o", "color": BLUE, "ms": 5},
        "not shown": {"marker": "x", "color": VERMILION, "ms": 4},
        "not tested": {"marker": "_", "color": GREY},
    }
    for verdict, style in marks.items():
        own = verdicts[verdicts["verdict"] == verdict]
        places = own["finding"].map(tested.index), own["name"].map(names.index)
        axes.plot(*places, ls="", label=verdict, **style)
    axes.set_xticks(range(len(tested)), tested, rotation=30, ha="left", rotation_mode="anchor")
    axes.set_yticks(range(len(names)), names)
    axes.set(xlim=(-0.5, len(tested) - 0.5), ylim=(len(names) - 0.5, -0.5))
    axes.xaxis.tick_top()
    axes.grid(axis="y", color="#eeeeee")
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    figure.legend(loc="outside lower center", ncols=3)
    return figure


def _leaders(board: pd.DataFrame, score: str) -> pd.DataFrame:
    theories = board[board["kind"].isin(THEORIES)].dropna(subset=score)
    return theories.sort_values(score, ascending=False).drop_duplicates("theory").head(SHOWN)


@styled
def curves(table: pd.DataFrame, board: pd.DataFrame) -> Figure:
    styles = {OBSERVED: CHILDREN}
    styles |= {r.name: line(r.theory) for r in _leaders(board, HEADLINE[0]).itertuples()}
    children = list(table.groupby("child", sort=False))
    rows = math.ceil(len(children) / 4)
    figure = Figure((WIDTH, 0.6 + 1.6 * rows))
    for place, (child, own) in enumerate(children, 1):
        axes = figure.add_subplot(rows, min(len(children), 4), place, title=child)
        for name, style in styles.items():
            points = own[own["name"] == name]
            rates = smooth(points["error_rate"].to_numpy())
            axes.plot(points["age_months"], rates, label=name, **style)
        rate_axis(axes)
        axes.xaxis.set_major_locator(MultipleLocator(12))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda months, _: units.age(months)))
        axes.set(xlabel="Age", ylabel="Error rate" * (place % 4 == 1))
    figure.legend(handles=axes.lines, loc="outside lower center", ncols=len(styles))
    return figure


@styled
def error_kinds(table: pd.DataFrame, board: pd.DataFrame) -> Figure:
    styles: dict[str, dict[str, Any]] = {OBSERVED: CHILDREN | {"marker": "o", "ms": 3}}
    leaders = _leaders(board, "error_kinds_explained")
    styles |= {row.name: line(row.theory) for row in leaders.itertuples()}
    figure = Figure((WIDTH, 2.2))
    axes = figure.subplots()
    for name, style in styles.items():
        own = table[table["name"] == name]
        axes.plot(own["age_years"], own["past_ed_share"], label=name, **style)
    labels = [f"{row.age_years} ({row.errors:,})" for row in own.itertuples()]
    axes.set_xticks(own["age_years"], labels)
    axes.set(xlabel="Age in years (errors)", ylabel="Share that is past+ed")
    rate_axis(axes)
    figure.legend(loc="outside right center")
    return figure


@styled
def uptakes(trials: pd.DataFrame, children: pd.DataFrame) -> Figure:
    """What each trial expects of the children's tokens, against what it takes in."""
    theories, errors = list(trials.groupby("theory", sort=False)), children["errors"].sum()
    columns = min(len(theories), 5)
    rows = math.ceil(len(theories) / columns)
    figure = Figure((WIDTH, 0.8 + 1.15 * rows))
    panels = figure.subplots(rows, columns, sharex=True, sharey=True, squeeze=False).ravel()
    for axes, (theory, own) in zip(panels, theories, strict=False):
        points = ["uptake", "error_rate"]
        own = own[own["error_rate"] > 0]  # or no verb is in use
        usual, drawn = own[~own["drawn"]], own[own["drawn"]]
        axes.axhline(errors / (errors + children["correct"].sum()), c="k", lw=0.8, label="children")
        axes.plot(*usual[points].values.T, "o-", c=BLUE, ms=2, lw=1, label="default settings")
        axes.plot(*drawn[points].values.T, ".", c=GREY, ms=3, label="drawn settings")
        best = own.nsmallest(1, "misfit")[points].values.T
        axes.plot(*best, "o", c=VERMILION, mfc="none", ms=7, label="best fit")
        axes.set(xscale="log", yscale="log", ylim=(0.001, 1))
        axes.set_title(theory, size=8)
        axes.minorticks_off()
        axes.tick_params(labelbottom=True, labelsize=7)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:g}%"))
    for spare in panels[len(theories) :]:
        spare.remove()
    for axes in panels[: len(theories)][-columns:]:
        axes.set_xlabel("Uptake")
    for axes in panels[: len(theories) : columns]:
        axes.set_ylabel("Errors expected")
    figure.legend(handles=panels[0].lines, loc="outside lower center", ncols=4)
    return figure


def drawings(tables: Mapping[str, pd.DataFrame]) -> dict[str, Callable[[], Figure | None]]:
    others = [score for score in SCORES if score not in HEADLINE]
    needs: dict[str, tuple[Callable[..., Figure | None], list[str]]] = {
        "scoreboard": (scoreboard, ["scoreboard"]),
        "course": (partial(scoreboard, scores=others[:3]), ["scoreboard"]),
        "adults": (partial(scoreboard, scores=others[3:]), ["scoreboard"]),
        "method-check": (confusion, ["method_check"]),
        "findings": (findings, ["findings"]),
        "curves": (curves, ["curves", "scoreboard"]),
        "error-kinds": (error_kinds, ["error_kinds", "scoreboard"]),
        "uptakes": (uptakes, ["trials", "children"]),
    }
    return {
        name: partial(draw, *(tables[each] for each in given))
        for name, (draw, given) in needs.items()
        if given[0] in tables
    }
