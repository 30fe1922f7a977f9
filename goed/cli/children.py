from typing import Any

import click

import goed
from goed.cli import options
from goed.cli.output import print_json, print_notes, print_table

TABLES = (
    "by-age",
    "by-verb",
    "by-class",
    "landmarks",
    "errors",
    "causatives-to-review",
    "left-out",
)


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--show", type=click.Choice(TABLES), help="Print this table in place of the summary.")
@options.selection
@options.out
@options.as_json
def children(
    inputs: tuple[str, ...], show: str | None, out: str | None, as_json: bool, **selection: Any
) -> None:
    """Count the real children's overregularized pasts.

    --show errors lists each with its utterance, file and line. All tables are saved as CSV.
    """
    from goed.analysis import children_wording as wording

    found = goed.children(inputs, **options.given(selection))
    folder, tables = found.save(out), found.tables
    print_notes(found.about["input"], heard=False)
    if note := wording.left_out(tables["left_out"]):
        click.echo(f"Note: {note}", err=True)
    if (tables["children"]["identified_by"] == "whole file").any():
        click.echo("Note: A treebank or table that names no child is taken to be of one.", err=True)
    table = tables[(show or "children").replace("-", "_")]
    if as_json:
        return print_json(table)
    if show:
        return print_table(table)
    least = wording.fewest_shown(table)
    print_table(wording.rates(table, least), "Irregular pasts, with 95% intervals")
    if least:
        click.echo(
            f"Children with under {least} pasts are only in children.csv, which has {len(table)}.\n"
        )
    if len(tables["landmarks"]):
        print_table(
            wording.landmarks(tables["landmarks"]), "Landmarks, for children with 500 pasts"
        )
    if count := len(tables["causatives_to_review"]):
        click.echo(
            f"Possible causative errors, not counted: {count:,} (--show causatives-to-review)"
        )
    return click.echo(f"Tables and figure: {folder}")
