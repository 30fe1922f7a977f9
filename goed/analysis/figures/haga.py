"""The equivalents of Figures 2 to 13 of Haga et al. (2024)."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from goed.analysis.figures.multiples import multiples
from goed.analysis.figures.style import (
    BLUE,
    ORANGE,
    PURPLE,
    SCORINGS,
    WIDTH,
    line,
    share_axis,
    styled,
)
from goed.analysis.haga import CHECKED, CHILDREN, PHASES

Tables: TypeAlias = dict[str, pd.DataFrame]
MODELS = {"gpt-small": BLUE, "gpt-large": ORANGE, "babyberta": PURPLE}
CORPORA = {"speech": "-", "wikipedia": "--", "mixture": "-."}
SCORING_LINES: dict[str, dict[str, Any]] = {
    "sum": {"color": BLUE, "linestyle": "-"},
    "mean": {"color": ORANGE, "linestyle": "-"},
}


def _of(tables: Tables, name: str, learner: str) -> pd.DataFrame:
    return tables[name][tables[name]["learner"] == learner]


def _scoring_legend(figure: Figure, learner: str) -> None:
    keys = [Line2D([], [], label=SCORINGS[name], **style) for name, style in SCORING_LINES.items()]
    figure.legend(handles=keys, loc="outside lower center", ncols=4)
    figure.suptitle(learner.replace(".", ", "), size=9, weight="bold")


@styled
def by_condition(tables: Tables, column: str, label: str) -> Figure:
    """Every condition's mean over seeds: a row for each scoring, a column for each tokenizer."""
    curves, controls = (
        tables["overall"],
        tables["controls"].set_index(["learner", "scoring"])[column],
    )
    tokenizers = curves["tokenizer"].unique()
    figure = Figure((WIDTH, 4.6))
    panels = figure.subplots(2, len(tokenizers), squeeze=False, sharey=True)
    for row, (scoring, title) in zip(panels, SCORINGS.items(), strict=True):
        for axes, tokenizer in zip(row, tokenizers, strict=True):
            shown = curves[(curves["scoring"] == scoring) & (curves["tokenizer"] == tokenizer)]
            for (learner, model, corpus), own in shown.groupby(["learner", "model", "corpus"]):
                axes.plot(
                    own.groupby("step")[column].mean(),
                    color=MODELS[model],
                    ls=CORPORA[corpus],
                    lw=1.1,
                )
                axes.plot(
                    0,
                    controls[learner, scoring],
                    "o",
                    ms=4,
                    mfc="white",
                    color=MODELS[model],
                    clip_on=False,
                    zorder=5,
                )
            axes.axhline(controls["length", scoring], lw=0.9, **line("length") | {"linestyle": ":"})
            share_axis(axes)
            axes.set(
                title=tokenizer * (scoring == "sum"),
                xlabel="Step" * (scoring == "mean"),
                xlim=(0, None),
            )
        row[0].set_ylabel(f"{label}\n({title.lower()})")
    keys = [
        Line2D([], [], color=colour, label=m)
        for m, colour in MODELS.items()
        if m in set(curves["model"])
    ]
    keys += [
        Line2D([], [], color="black", ls=ls, label=c)
        for c, ls in CORPORA.items()
        if c in set(curves["corpus"])
    ]
    keys += [
        Line2D([], [], color="black", marker="o", mfc="white", ls="", label="untrained"),
        Line2D([], [], color="#777777", ls=":", label="length only"),
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=4)
    return figure


@styled
def phases(tables: Tables, learner: str) -> Figure:
    figure = Figure((WIDTH, 3.6))
    panels = figure.subplots(2, 4, sharey=True, sharex=True)
    own = _of(tables, "phases", learner)
    classes = sorted(set(own["verb_class"]) | CHILDREN.keys())
    for (children, *thirds), (scoring, title) in zip(panels, SCORINGS.items(), strict=True):
        for place, name in enumerate(classes):
            look = (
                {"color": "#444444"}
                if name in CHECKED
                else {"fc": "white", "ec": "#444444", "hatch": "////"}
            )
            children.bar(place, CHILDREN.get(name, np.nan), **look)
        children.set(ylabel=f"Error rate\n({title.lower()})", title="children" * (scoring == "sum"))
        for axes, phase in zip(thirds, PHASES, strict=True):
            rows = own[(own["scoring"] == scoring) & (own["phase"] == phase)].set_index(
                "verb_class"
            )
            axes.bar(
                range(len(classes)),
                1 - rows["accuracy"].reindex(classes),
                color=SCORING_LINES[scoring]["color"],
            )
            axes.set_title(phase * (scoring == "sum"))
        share_axis(children)
    panels[0, 0].set_xticks(range(len(classes)), classes)
    for axes in panels[1]:
        axes.tick_params("x", labelsize=6)
    keys = [
        Patch(color="#444444", label="Bybee & Slobin (1982), as the paper quotes it"),
        Patch(fc="white", ec="#444444", hatch="////", label="the same, recalled and unchecked"),
    ]
    figure.legend(handles=keys, loc="outside lower center", ncols=2)
    figure.suptitle(learner.replace(".", ", "), size=9, weight="bold")
    return figure


@styled
def by_class(
    tables: Tables, learner: str, column: str = "accuracy", label: str = "Accuracy"
) -> Figure:
    """A line for each seed."""
    figure = Figure((WIDTH, 3.9))
    panels = figure.subplots(2, 4, sharex=True, sharey=True)
    classes = _of(tables, "by_class", learner).groupby("verb_class")
    for axes, (name, rows) in zip(panels.flat, classes, strict=False):
        for (scoring, _), own in rows.sort_values("step").groupby(["scoring", "child"]):
            axes.plot(own["step"], own[column], lw=0.9, marker=".", ms=2, **SCORING_LINES[scoring])
        axes.set_title(name)
        share_axis(axes)
    for axes in panels[1]:
        axes.set_xlabel("Step")
    for axes in panels[:, 0]:
        axes.set_ylabel(label)
    _scoring_legend(figure, learner)
    return figure


@styled
def by_verb(tables: Tables, learner: str) -> Figure:
    rows = _of(tables, "by_verb", learner)
    wide = rows.pivot(
        index="step", columns=["scoring", "child", "verb_class", "lemma"], values="accuracy"
    )
    verbs = rows[["verb_class", "lemma"]].drop_duplicates().sort_values(["verb_class", "lemma"])
    columns, last = pd.MultiIndex.from_frame(verbs), wide.index.max()
    wide = wide.sort_index(axis=1)
    figure = multiples(
        titles=[f"{lemma} ({verb_class})" for verb_class, lemma in columns],
        across=wide.index.to_numpy() / last,
        series=[
            (wide[scoring, child].reindex(columns=columns).to_numpy(), SCORING_LINES[scoring])
            for scoring, child in rows.groupby(["scoring", "child"]).groups
        ],
        ticks={share: f"{share * last:,.0f}" for share in (0, 0.4, 0.8)},
        xlabel="Step",
        ylabel="Accuracy",
    )
    _scoring_legend(figure, learner)
    return figure


def _scatter(axes: Axes, rows: pd.DataFrame, x: str, y: str) -> None:
    for shift, (scoring, own) in zip((0.08, -0.08), rows.groupby("scoring"), strict=False):
        places = own[x] + shift * (x == "edit_distance")
        axes.plot(
            places,
            own[y],
            "o",
            ms=3,
            alpha=0.6,
            mew=0,
            color=SCORING_LINES[scoring]["color"],
            clip_on=False,
        )


@styled
def predictors(tables: Tables, learner: str) -> Figure:
    """What a verb's last accuracy goes with, and how its curve is shaped."""
    figure = Figure((WIDTH, 2.8))
    frequency, distance, shape = figure.subplots(1, 3)
    rows = _of(tables, "verbs", learner)
    _scatter(frequency, rows, "frequency", "accuracy")
    _scatter(distance, rows, "edit_distance", "accuracy")
    frequency.set(xscale="log", xlabel="Past tokens in the corpus", ylabel="Accuracy at the end")
    frequency.xaxis.set_major_formatter("{x:,.0f}")
    distance.set(xlabel="Edit distance from stem to past")
    distance.locator_params("x", integer=True)
    shares = (
        rows.assign(micro=rows["micro_dips"] > 0).groupby("scoring")[["macro_u", "micro"]].mean()
    )
    for shift, scoring in zip((-0.2, 0.2), SCORINGS, strict=True):
        shape.bar(
            np.arange(2) + shift, shares.loc[scoring], 0.4, color=SCORING_LINES[scoring]["color"]
        )
    shape.set(xticks=[0, 1], xticklabels=["macro U", "micro U"], ylabel="Share of verbs")
    for axes in (frequency, distance, shape):
        share_axis(axes)
    _scoring_legend(figure, learner)
    return figure


def drawings(tables: Tables) -> dict[str, Callable[[], Figure]]:
    """Each model also gets figures of its own, by preference with characters on speech."""
    found: dict[str, Callable[[], Figure]] = {
        "figure-2-accuracy": partial(by_condition, tables, "accuracy", "Accuracy"),
        "figure-5-error-types": partial(
            by_condition, tables, "base_over_past", "base+ed beats past+ed"
        ),
        "copy-errors": partial(by_condition, tables, "copy_wins", "The bare stem wins"),
    }
    ranked = tables["overall"].assign(
        rank=lambda t: (t["corpus"] != "speech") * 2 + (t["tokenizer"] != "characters")
    )
    firsts = ranked.sort_values("rank", kind="stable").groupby("model")["learner"].first()
    for model, learner in firsts.reindex(MODELS).dropna().items():
        found[f"figure-3-phases-{model}"] = partial(phases, tables, learner)
        found[f"figures-4a-7-9-classes-{model}"] = partial(by_class, tables, learner)
        found[f"figure-4b-error-types-{model}"] = partial(
            by_class, tables, learner, "base_over_past", "base+ed beats past+ed"
        )
        found[f"figures-6-10-12-verbs-{model}"] = partial(by_verb, tables, learner)
        found[f"figure-13-predictors-{model}"] = partial(predictors, tables, learner)
    return found
