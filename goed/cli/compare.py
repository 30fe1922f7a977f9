from dataclasses import replace
from typing import Any

import click

import goed
from goed.cli import options
from goed.cli.results import print_result

against = click.option(
    "--against",
    multiple=True,
    metavar="INPUT",
    help="Transcripts of children. Repeatable.  [default: the counts that come with goed]",
)


@click.command()
@click.argument("run")
@against
@options.selection
@options.out
@options.as_json
def compare(run: str, out: str | None, as_json: bool, **more: Any) -> None:
    """Score the learners of a run or a fit against real children.

    Scores by age need a run with --stream childhood. --corpus and the options after it choose
    among the children of --against.
    """
    found = goed.compare(run, **options.given(more))
    print_result(replace(found, about=found.about | {"folder": found.save(out)}), as_json)


@click.command()
@options.inputs
@options.learners
@click.option(
    "--free", multiple=True, metavar="LEARNER.KEY=LOW:HIGH", help="Fit this setting. Repeatable."
)
@against
@click.option("--timescales", type=int, help="Pairs of starting age and uptake.  [default: 12]")
@click.option("--draws", type=int, help="Settings drawn at each timescale.  [default: 1]")
@click.option("--uptakes", metavar="LOW:HIGH", help="[default: 0.0003:0.1]")
@click.option("--start-ages", metavar="LOW:HIGH", help="In months.  [default: 6:24]")
@click.option("--end-age", type=options.AGE, help="In months.  [default: 60]")
@options.simulated
@options.selection
@options.judgments
@options.out
@options.jobs
@options.as_json
def fit(inputs: tuple[str, ...], free: tuple[str, ...], as_json: bool, **more: Any) -> None:
    """Fit theories on some children, and score them on the others.

    INPUT is the speech that the learners hear, or a study file (.toml). With none, the built-in
    synthetic input is used. The same command continues a fit that was cut short.
    """
    ranges = options.assignments(free, "--free", "mdl.noise=0.001:0.1")
    print_result(goed.fit(inputs, free=ranges, **options.of_jobs(**more)), as_json)
