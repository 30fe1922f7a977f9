"""Printing results. Users' text is never read as markup."""

import json
import math
from typing import TYPE_CHECKING, Any

import click

if TYPE_CHECKING:
    import pandas as pd


def _plain(value: Any) -> Any:
    """JSON has no NaN, and knows neither tables nor numpy."""
    if hasattr(value, "to_dict"):
        return _plain(value.to_dict("records"))
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(each) for each in value]
    value = value.item() if hasattr(value, "item") else value
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(value: Any) -> None:
    click.echo(json.dumps(_plain(value), indent=2, default=str))


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return (
            "" if math.isnan(value) else f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
        )
    return f"{value:,}" if isinstance(value, int) else "" if value is None else str(value)


def print_table(table: "pd.DataFrame", title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    shown = Table(
        title=title,
        title_justify="left",
        title_style="bold",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
        collapse_padding=True,
    )
    for name, kind in table.dtypes.items():
        heading = str(name).replace("_", " ")
        shown.add_column(heading, justify="right" if kind.kind in "if" else "left", overflow="fold")
    for row in table.itertuples(index=False):
        shown.add_row(*map(_cell, row))
    console = Console(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 200  # a file or a pipe has no edge to wrap at
    console.print(shown)


def print_notes(about: dict[str, Any], heard: bool = True) -> None:
    """What was left out of an input, if it is a corpus."""
    from goed.analysis.wording import reading_notes

    for note in reading_notes(about, heard):
        click.echo(f"Note: {note}", err=True)
