from typing import Any

import click

import goed
from goed.cli import options
from goed.cli.output import print_json, print_notes, print_table


@click.group()
def reproduce() -> None:
    """Reproduce a paper's tables and figures, beside the published values."""


@reproduce.command("onnis-2002")
@options.inputs
@options.hearing
@options.out
@options.as_json
def onnis(inputs: tuple[str, ...], out: str | None, as_json: bool, **hearing: Any) -> None:
    """Onnis, Roberts & Chater (2002): Table 3, and with transcripts Table 2."""
    found = goed.reproduce_onnis(inputs, **options.given(hearing))
    folder, about, table_3 = found.save(out), found.about, found.tables["table3"]
    print_notes(about.get("input", {}))
    if as_json:
        return print_json({"folder": folder, "sentences": about["sentences"], **found.tables})
    decimals = {"printed": "{:.1f}", "expected": "{:.3f}", "sampled": "{:.3f}"}
    shown = table_3.assign(
        **{name: table_3[name].map(each.format) for name, each in decimals.items()}
    )
    print_table(shown, "Table 3, in kilobits (the printed heading says bytes)")
    click.echo(
        f"{table_3['as_printed'].sum()} of {len(table_3)} expected values round as printed. "
        f"Exceptions are first shorter at {about['sentences']:,} sentences.\n"
    )
    if inputs:
        print_table(found.tables["table2"], f"Table 2, recounted in {about['words']:,} adult words")
    return click.echo(f"Tables and figure: {folder}")
