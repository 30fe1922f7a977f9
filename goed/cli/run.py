from typing import Any

import click

import goed
from goed.cli import options
from goed.cli.output import print_json, print_table
from goed.cli.results import print_result


@click.command()
@options.inputs
@options.learners
@options.phenomena
@options.hearing
@options.frequencies
@options.further_tests
@options.out
@options.jobs
@options.as_json
def run(inputs: tuple[str, ...], as_json: bool, **more: Any) -> None:
    """Compare theories on the same speech, and write a report.

    INPUT is a transcript, a folder, an archive or a study file (.toml). With none, the built-in
    synthetic input is used. The same command continues a run that was cut short.
    """
    print_result(goed.run(inputs, **options.of_jobs(**more)), as_json)


@click.command()
@click.argument("names", nargs=-1, metavar="[NAME]...")
@options.as_json
def learners(names: tuple[str, ...], as_json: bool) -> None:
    """List the theories: each one's claim, phenomena, source and settings."""
    theories = goed.theories(names)
    if as_json:
        return print_json(theories)
    for theory in theories.itertuples():
        click.secho(f"{theory.name}: {theory.title}", bold=True)
        facts = {
            "Claim": theory.claim,
            "Speaks to": ", ".join(theory.phenomena),
            "Source": theory.source,
            "Departures": theory.departures,
            "Note": "" if theory.in_all else "Too slow for --learner all, and so run only by name.",
        }
        click.echo("".join(f"  {name}: {fact}\n" for name, fact in facts.items() if fact), nl=False)
        print_table(theory.settings) if len(theory.settings) else click.echo("  No settings.\n")
    return None
