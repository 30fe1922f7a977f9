"""Pictures of a learner's state for one verb."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from goed.analysis.figures.curves import words_label
from goed.analysis.figures.style import (
    BLUE,
    GREEN,
    ORANGE,
    PURPLE,
    VERMILION,
    WIDTH,
    styled,
    words_axis,
)
from goed.analysis.run import Run


def _panels(
    run: Run, table: pd.DataFrame, verb: str
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    names = [name for name in run.phenomena if name in set(table["phenomenon"])]
    figure = Figure((WIDTH, 3.2))
    panels = figure.subplots(1, len(names), squeeze=False)[0]
    for axes, name in zip(panels, names, strict=True):
        axes.set_title(f"{run.phenomena[name]['title']}: {verb}")
    return figure, [
        (axes, table[table["phenomenon"] == name]) for axes, name in zip(panels, names, strict=True)
    ]


@styled
def entries(run: Run, history: pd.DataFrame, verb: str, at: int) -> Figure:
    """Each entry's bits over time, beyond those of the shortest."""
    figure, panels = _panels(run, history, verb)
    for axes, rows in panels:
        rows = rows.assign(behind=rows["bits"] - rows.groupby("words")["bits"].transform("min"))
        axes.set_prop_cycle(
            color=["black", VERMILION, BLUE, ORANGE], linestyle=["-", "--", "-.", ":"]
        )
        for entry, own in rows.groupby("entry", sort=False):
            axes.plot(own["words"], own["behind"], label=entry, clip_on=False)
        axes.axvline(at, color=PURPLE, lw=0.8, clip_on=False)
        words_axis(axes, run.words[0], run.words[-1])
        axes.set_yscale("symlog", linthresh=1, linscale=0.4)
        axes.yaxis.set_major_formatter("{x:,.0f}")
        axes.set(
            xlabel=words_label(run), ylabel="Bits more than the shortest entry", ylim=(0, None)
        )
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2)
    return figure


@styled
def cues(run: Run, history: pd.DataFrame, verb: str, at: int) -> Figure:
    """The network of cues and the forms that they support."""
    import networkx as nx

    figure, panels = _panels(run, history[history["words"] == at], verb)
    for axes, rows in panels:
        network = nx.from_pandas_edgelist(rows, "cue", "outcome", "strength", nx.DiGraph)
        layers = {0: list(rows["cue"].unique()), 1: list(rows["outcome"].unique())}
        places = nx.multipartite_layout(network, subset_key=layers)
        places = {node: (float(node in layers[1]), y) for node, (_, y) in places.items()}
        strengths = nx.get_edge_attributes(network, "strength")
        widths = [0.4 + 4 * (each / rows["strength"].max()) ** 0.5 for each in strengths.values()]
        nx.draw_networkx_edges(
            network, places, ax=axes, width=widths, edge_color=GREEN, arrows=False
        )
        labels = {
            edge: f"{each:,.0f}" if each >= 100 else f"{each:.2g}"
            for edge, each in strengths.items()
        }
        for (cue, form), label in labels.items():
            height = 0.7 * places[cue][1] + 0.3 * places[form][1]
            axes.text(
                0.3,
                height,
                label,
                size=7,
                ha="center",
                va="center",
                bbox={"fc": "white", "lw": 0, "pad": 1},
            )
        shares = rows.groupby("outcome")["strength"].sum() / rows["strength"].sum()
        for node, (x, y) in places.items():
            label = f" {node}\n {shares[node]:.1%}" if x else f"{node} "
            axes.text(
                x,
                y,
                label,
                ha="left" if x else "right",
                va="center",
                weight="bold" if x else "normal",
            )
        axes.set_xlim(-0.9, 1.6)
        axes.set_axis_off()
    figure.supxlabel(f"Strength of support after {at:,} words", size=8)
    return figure


DRAWINGS = {"entries": entries, "cues": cues}
