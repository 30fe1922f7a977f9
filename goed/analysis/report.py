"""The report: one self-contained page, with its figures and tables as files beside it."""

import base64
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import jinja2
from matplotlib.figure import Figure

from goed.analysis import children_wording, explanation, wording
from goed.analysis.figures import children, curves, style, verbs
from goed.analysis.run import Run
from goed.simulations.folder import RunFolder

TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("goed.analysis"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    wording=wording, children_wording=children_wording, explanation=explanation, line=style.line
)


def _drawings(run: Run) -> dict[str, Callable[[], Figure | None]]:
    drawings: dict[str, Callable[[], Figure | None]] = {"overlay": partial(curves.overlay, run)}
    for name, about in run.phenomena.items():
        drawings[f"{name}-by-verb"] = partial(verbs.by_verb, run, name)
        drawings[f"{name}-by-class"] = partial(curves.by_class, run, name)
        if about["kind"] == "inflection":
            drawings[f"{name}-apart"] = partial(verbs.by_verb, run, name, pooled=False)
            drawings[f"{name}-by-error"] = partial(curves.by_error, run, name)
    if run.children:
        drawings["children"] = partial(
            children.by_child, run.children["curves"], run.children["landmarks"]
        )
    drawings["accuracy"] = partial(curves.accuracy, run)
    drawings["controls"] = partial(curves.controls, run)
    drawings["verbs-in-use"] = partial(curves.verbs_in_use, run)
    return drawings


def _embedded(figure: Figure) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(style.svg(figure)).decode()}"


def _render(template: str, run: Run, images: dict[str, Any]) -> str:
    return TEMPLATES.get_template(template).render(run=run, input=run.about["input"], images=images)


def headline(run: Run) -> str:
    return _render("headline.html", run, {"overlay": _embedded(curves.overlay(run))})


def save_figures(
    drawings: Mapping[str, Callable[[], Figure | None]],
    folder: RunFolder,
    advance: Callable[[float], None] = lambda share: None,
) -> dict[str, str]:
    """Write each figure that has something to show, and return them ready for a page."""
    images = {}
    for done, (name, draw) in enumerate(drawings.items(), 1):
        if figure := draw():
            style.save(figure, folder.path / "figures" / name)
            images[name] = _embedded(figure)
        advance(done / len(drawings))
    return images


def write(run: Run, advance: Callable[[float], None] = lambda share: None) -> None:
    for name in ("curves", "landmarks", "crossovers"):
        run.folder.save_csv(name, getattr(run, name))
    for name in ("accuracy", "wugs"):
        if not getattr(run, name).empty:
            run.folder.save_csv(name, getattr(run, name))
    run.folder.save_table("verb_curves", run.verb_curves)
    images = save_figures(_drawings(run), run.folder, advance)
    run.folder.save_text("report.html", _render("report.html", run, images))
