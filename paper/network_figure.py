"""The preset's curve, beside its controls and beside children."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MultipleLocator

import goed
from goed.analysis import units
from goed.analysis.figures import style
from goed.analysis.landmarks import smooth
from goed.analysis.pooling import Curve
from goed.analysis.scoreboard.contenders import OBSERVED
from paper import network

PRESET = "child-gpt"
CONTROLS = {"untrained": "untrained", "length": "length only", "ngram": "n-gram model"}
LINES = {
    PRESET: {"color": style.BLUE, "ls": "-"},
    "untrained": {"color": style.ORANGE, "ls": "-"},
    "length": style.line("length"),
    "ngram": style.line("ngram"),
}


def _mean(curves: list[Curve]) -> Curve:
    parts = (np.concatenate([getattr(c, name) for c in curves]) for name in ("rates", "weights"))
    return Curve(curves[0].words, *parts)


def _plot(axes: Axes, curve: Curve, **look: object) -> None:
    axes.plot(curve.words[curve.measured], smooth(curve.mean[curve.measured]), **look)


@style.styled
def draw(run: goed.Run, shuffled: goed.Run, curves: pd.DataFrame) -> Figure:
    """curves: the scoreboard's, in which each child is predicted with the others' timescale."""
    figure = Figure((style.WIDTH, 2.9))
    left, right = figure.add_gridspec(1, 2, width_ratios=[1.15, 1])
    axes, seeds = figure.add_subplot(left), network.curves(run, PRESET, "held out")
    for curve in seeds:
        _plot(axes, curve, lw=0.5, alpha=0.5, **LINES[PRESET])
    _plot(axes, _mean(seeds), lw=1.8, label=PRESET, **LINES[PRESET])
    control = _mean(network.curves(shuffled, PRESET, "held out"))
    _plot(axes, control, lw=1, color=style.PURPLE, label="on shuffled speech")
    for name, label in CONTROLS.items():
        control = _mean(network.curves(run, name, "held out", foil_test=False))
        _plot(axes, control, lw=1, label=label, clip_on=False, **LINES[name])
    style.words_axis(axes, run.words[0], run.words[-1])
    style.rate_axis(axes)
    axes.set(xlabel="Words heard", ylabel="Error rate", title="Held-out verbs and seeds")
    keys = axes.get_legend_handles_labels()[0]

    children = list(curves.groupby("child", sort=False))
    for place, (child, own) in zip(right.subgridspec(2, 2), children, strict=True):
        axes = figure.add_subplot(place)
        for name, look in {OBSERVED: {"color": "black"}, **LINES}.items():
            if name == "untrained":  # the scoreboard's is another network
                continue
            points = own[own["name"] == name]
            rates = smooth(points["error_rate"].to_numpy())
            width = 1.5 if name in (OBSERVED, PRESET) else 0.8
            axes.plot(points["age_months"], rates, lw=width, label=name, **look)
        style.rate_axis(axes)
        axes.set_title(child, size=8)
        axes.xaxis.set_major_locator(MultipleLocator(12))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda months, _: units.age(months)))
    keys.append(axes.lines[0])
    figure.legend(
        handles=keys, loc="outside lower center", ncols=6, columnspacing=1, handlelength=2
    )
    return figure
