from typing import Any

import click

import goed
from goed.cli import options
from goed.cli.output import print_json, print_notes, print_table


def _settings(assignments: tuple[str, ...]) -> dict[str, str]:
    pairs = [each.partition("=") for each in assignments]
    for key, equals, _ in pairs:
        if not equals:
            raise goed.GoedError(f"--set {key} gives no value. Write it as in mdl.noise=0.02.")
    return {key.strip(): value.strip() for key, _, value in pairs}


def print_run(result: "goed.Run", as_json: bool) -> None:
    from goed.analysis import wording

    about = result.about["input"]
    print_notes(about)
    if as_json:
        tables = {
            name: getattr(result, name) for name in ("landmarks", "crossovers", "accuracy", "wugs")
        }
        return print_json(
            {
                "report": result.report,
                "synthetic": about["synthetic"],
                "citations": about["citations"],
                **tables,
            }
        )
    for name, phenomenon in result.phenomena.items():
        table = wording.landmark_table(result, name).drop(
            columns=["Peak", "Same verbs"], errors="ignore"
        )
        unit = "synthetic " * about["synthetic"] + result.unit
        print_table(table, f"{phenomenon['title']}, in {unit} (95% interval)")
    if not result.accuracy.empty:
        print_table(wording.accuracy_table(result), "Minimal sets, at the end (a tie counts half)")
        for note in wording.identical_notes(result):
            click.echo(note)
    if not result.wugs.empty:
        print_table(wording.wug_table(result), "Wugs, at the end (95% interval)")
    if about["citations"]:
        click.echo("The report and run.json list the citations that these data require.")
    return click.echo(f"Report: {result.report}")


@click.command()
@options.inputs
@click.option(
    "--learner",
    "learners",
    multiple=True,
    metavar="NAME",
    help="Repeat for several.  [default: gpt, mdl, competition]",
)
@click.option(
    "--set", "settings", multiple=True, metavar="LEARNER.KEY=VALUE", help="See goed learners."
)
@options.hearing
@options.frequencies
@options.further_tests
@options.out
@options.as_json
def run(
    inputs: tuple[str, ...],
    learners: tuple[str, ...],
    settings: tuple[str, ...],
    as_json: bool,
    **more: Any,
) -> None:
    """Compare theories on the same speech, and write a report.

    INPUT is a transcript, a folder or an archive. With none, the built-in synthetic input is used.
    The same command continues a run that was cut short.
    """
    result = goed.run(
        inputs, learners=learners, settings=_settings(settings), **options.given(more)
    )
    print_run(result, as_json)


@click.command()
@options.as_json
def learners(as_json: bool) -> None:
    """List the theories and their settings."""
    theories = goed.theories()
    if as_json:
        return print_json(theories)
    for theory in theories.itertuples():
        print_table(theory.settings, f"{theory.name}: {theory.title}, {theory.source}")
    return None
