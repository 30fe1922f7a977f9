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


@click.command()
@options.inputs
@click.option(
    "--learner",
    "learners",
    multiple=True,
    metavar="NAME",
    help="Repeat for several.  [default: all]",
)
@click.option(
    "--set", "settings", multiple=True, metavar="LEARNER.KEY=VALUE", help="See goed learners."
)
@options.hearing
@options.frequencies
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
    from goed.analysis import wording

    result = goed.run(
        inputs, learners=learners, settings=_settings(settings), **options.given(more)
    )
    about = result.about["input"]
    print_notes(about)
    if as_json:
        tables = {"landmarks": result.landmarks, "crossovers": result.crossovers}
        return print_json({"report": result.report, "synthetic": about["synthetic"], **tables})
    for name, phenomenon in result.phenomena.items():
        table = wording.landmark_table(result, name).drop(columns=["Peak", "Same verbs"])
        speech = "synthetic words" if about["synthetic"] else "words"
        print_table(table, f"{phenomenon['title']}, in {speech} heard (95% interval)")
    return click.echo(f"Report: {result.report}")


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
