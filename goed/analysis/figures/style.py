"""The look that all figures share, and saving them."""

import base64
import io
import zlib
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

from goed.analysis.units import amount
from goed.files import whole

P = ParamSpec("P")
R = TypeVar("R")

WIDTH = 7.2  # inches: two journal columns
# Okabe & Ito's palette, and Tol's. Lines differ in dash too, for print in grey.
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9",
)  # fmt: skip
COLOURS = (VERMILION, BLUE, GREEN, PURPLE, ORANGE, SKY)
OTHERS = (PURPLE, ORANGE, "#332288", "#882255", "#999933", "#AA4499", "#663333")
LINES: dict[str, dict[str, Any]] = {
    "gpt": {"color": BLUE, "linestyle": "-"},
    "mdl": {"color": VERMILION, "linestyle": (0, (4, 1))},
    "competition": {"color": GREEN, "linestyle": (0, (6, 1, 1, 1))},
    "child-gpt": {"color": "#33BBEE", "linestyle": (0, (5, 1))},
    "nanogpt": {"color": ORANGE, "linestyle": "-"},
    "babyberta": {"color": PURPLE, "linestyle": (0, (5, 2))},
    "lstm": {"color": "#332288", "linestyle": (0, (2, 1))},
    "ngram": {"color": "#999933", "linestyle": (0, (3, 1, 1, 1, 1, 1))},
    "tolerance": {"color": "#882255", "linestyle": "-"},
    "words-and-rules": {"color": "#AA4499", "linestyle": (0, (4, 1))},
    "rescorla-wagner": {"color": "#44AA99", "linestyle": (0, (2, 1))},
    "entrenchment": {"color": "#CC6677", "linestyle": (0, (5, 2))},
    "preemption": {"color": "#117733", "linestyle": "-"},
    "bayes": {"color": "#6699CC", "linestyle": (0, (6, 1, 1, 1))},
    "mgl": {"color": "#997700", "linestyle": (0, (5, 2))},
    "act-r": {"color": "#EE3377", "linestyle": (0, (2, 1))},
    "associator": {"color": "#004488", "linestyle": (0, (6, 1, 1, 1))},
    "encoder-decoder": {"color": "#663333", "linestyle": (0, (4, 1))},
    "input": {"color": "#000000", "linestyle": (0, (1, 1.5))},
    "untrained": {"color": SKY, "linestyle": "-"},
    "length": {"color": "#777777", "linestyle": (0, (3, 3))},
}
CHILD_LINE: dict[str, Any] = {"color": "#444444", "lw": 0.7}
SCORINGS = {"sum": "Summed score", "mean": "Score per token"}
MARKERS = {"onset": "^", "recovery": "v"}
STYLE: dict[Any, Any] = {
    "font.size": 8,
    "axes.titlesize": 9,
    "axes.titleweight": "bold",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 0.6,
    "lines.linewidth": 1.4,
    "legend.frameon": False,
    "legend.handlelength": 2.8,
    "figure.constrained_layout.use": True,
    "pdf.fonttype": 42,  # journals refuse Type 3 fonts
    "svg.hashsalt": "goed",
    "text.parse_math": False,  # a $ in a folder's name is not mathematics
}


def styled(draw: Callable[P, R]) -> Callable[P, R]:
    """Draw in goed's style, whatever the user's own settings, and leave those as they were."""

    @wraps(draw)
    def wrapped(*args: P.args, **kwargs: P.kwargs) -> R:
        with matplotlib.style.context(["default", STYLE]):
            return draw(*args, **kwargs)

    return wrapped


def line(learner: str) -> dict[str, Any]:
    """Any other learner gets a colour and a dash by its name, and so keeps them in every run."""
    draw = zlib.crc32(learner.encode())
    dashes = (1 + draw // 7 % 5, 1, *(1, 1) * (draw // 35 % 3))
    return LINES.get(learner, {"color": OTHERS[draw % 7], "linestyle": (0, dashes)})


def words_axis(axes: Axes, first: float, last: float) -> None:
    axes.set_xscale("log")
    axes.set_xlim(*((first / 2, last * 2) if first == last else (first, last)))
    if last < 10 * first:  # there may be no power of ten to label
        axes.set_xticks(sorted({first, last}))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda words, _: amount(words)))
    axes.xaxis.set_minor_locator(NullLocator())  # they would take half of the time to draw


def rate_axis(axes: Axes) -> None:
    axes.set_ylim(0, min(max(axes.get_ylim()[1], 0.02), 1.02))
    axes.yaxis.set_major_formatter(FuncFormatter(lambda rate, _: f"{100 * rate:g}%"))


def share_axis(axes: Axes) -> None:
    axes.set_ylim(0, 1)
    rate_axis(axes)


@styled
def embedded(figure: Figure) -> str:
    """The figure as an SVG image's address, for a page."""
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(buffer.getvalue()).decode()}"


@styled
def save(figure: Figure, stem: Path, embed: bool = False) -> str:
    """Write the figure as PDF and PNG, and if asked return it for a page."""
    for suffix in ("pdf", "png"):
        with whole(stem.with_name(f"{stem.name}.{suffix}")) as scratch:
            figure.savefig(scratch, dpi=200)
        figure.set_layout_engine("none")  # laid out once is enough
    return embedded(figure) if embed else ""
