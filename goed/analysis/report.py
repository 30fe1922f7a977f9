"""The report: one self-contained page, with its figures and tables as files beside it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import jinja2
from joblib import Parallel, cpu_count, delayed
from matplotlib.figure import Figure

from goed.analysis import children_wording, explanation, wording
from goed.analysis.figures import children, curves, many, scoreboard, style, verbs
from goed.analysis.run import Run
from goed.analysis.scoreboard import contenders, counts
from goed.analysis.scoreboard import wording as scoreboard_wording
from goed.analysis.scoreboard.board import Board
from goed.errors import GoedError
from goed.simulations.folder import RunFolder

MOST_THEORIES = 50
FEW = 3  # figures, which are not worth starting processes for
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("goed.analysis"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    wording=wording,
    children_wording=children_wording,
    scoreboard_wording=scoreboard_wording,
    explanation=explanation,
    line=style.line,
)


def _scoreboard(run: Run) -> Figure | None:
    """For a childhood in English that reaches the ages of the children who come with goed."""
    about = run.about["input"]
    if about["stream"] != "childhood" or about.get("own_verbs") or not run.speaking_to("past"):
        return None
    board = Board(contenders.of_run(run), counts.shipped())
    return scoreboard.scoreboard(board.scoreboard) if board.by_age else None


def _drawings(run: Run) -> dict[str, Callable[[], Figure | None]]:
    pooled, by_verb = (many, many.by_verb) if many.crowded(run) else (curves, verbs.by_verb)
    drawings: dict[str, Callable[[], Figure | None]] = {"overlay": partial(pooled.overlay, run)}
    for name, about in run.phenomena.items():
        if many.crowded(run):
            drawings[f"{name}-by-theory"] = partial(many.by_theory, run, name)
        drawings[f"{name}-by-verb"] = partial(by_verb, run, name)
        drawings[f"{name}-by-class"] = partial(pooled.by_class, run, name)
        if about["kind"] == "inflection":
            drawings[f"{name}-apart"] = partial(by_verb, run, name, pooled=False)
            drawings[f"{name}-by-error"] = partial(pooled.by_error, run, name)
    if run.children:
        drawings["children"] = partial(
            children.by_child, run.children["curves"], run.children["landmarks"]
        )
    drawings["scoreboard"] = partial(_scoreboard, run)
    drawings["accuracy"] = partial(curves.accuracy, run)
    drawings["controls"] = partial(pooled.controls, run)
    if not many.crowded(run):
        drawings["verbs-in-use"] = partial(curves.verbs_in_use, run)
    return drawings


def _render(template: str, run: Run, images: dict[str, Any]) -> str:
    return TEMPLATES.get_template(template).render(
        run=run, input=run.about["input"], images=images, crowded=many.crowded(run)
    )


def headline(run: Run) -> str:
    return _render(
        "headline.html",
        run,
        {"overlay": style.embedded((many if many.crowded(run) else curves).overlay(run))},
    )


def save_figures(
    drawings: Mapping[str, Callable[[], Figure | None]],
    folder: RunFolder,
    advance: Callable[[float], None] = lambda share: None,
    embed: bool = True,
    workers: int | None = None,
) -> dict[str, str]:
    """Write each figure that has something to show, and return them ready for a page."""
    figures = {name: figure for name, draw in drawings.items() if (figure := draw())}
    parallel = Parallel(
        min(workers or cpu_count(), len(figures)) if len(figures) > FEW else 1,
        return_as="generator",
        batch_size=1,
    )
    saved = parallel(
        delayed(style.save)(figure, folder.file(f"figures/{name}"), embed)
        for name, figure in figures.items()
    )
    images = {}
    for name, image in zip(figures, saved, strict=True):
        images[name] = image
        advance(len(images) / len(figures))
    return images


def write(
    run: Run, advance: Callable[[float], None] = lambda share: None, workers: int | None = None
) -> None:
    if len(run.theories) > MOST_THEORIES:
        raise GoedError(
            f"A report holds {MOST_THEORIES} learners, and {run.folder.path} has "
            f"{len(run.theories):,}."
        )
    for name in ("curves", "landmarks", "crossovers"):
        run.folder.save_csv(name, getattr(run, name))
    for name in ("accuracy", "wugs", "datives"):
        if not getattr(run, name).empty:
            run.folder.save_csv(name, getattr(run, name))
            if name != "accuracy":
                run.folder.save_csv(f"{name}_by_item", run.judged(name))
    run.folder.save_table("verb_curves", run.verb_curves)
    images = save_figures(_drawings(run), run.folder, advance, workers=workers)
    run.folder.save_text("report.html", _render("report.html", run, images))
