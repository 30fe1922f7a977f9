"""Options that several commands share. Defaults live in the Python API."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from goed import typed
from goed.errors import GoedError

F = TypeVar("F", bound=Callable[..., Any])


class Typed(click.ParamType):
    def __init__(self, name: str, parse: Callable[[str], Any]) -> None:
        self.name, self.parse = name, parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self.parse(str(value))
        except GoedError as error:
            self.fail(str(error), param, ctx)


COUNT, AGE, AGES = (
    Typed("count", typed.count),
    Typed("age", typed.age),
    Typed("from-to", typed.ages),
)


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def given(options: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value not in (None, ())}


def assignments(written: tuple[str, ...], option: str, example: str) -> dict[str, str]:
    pairs = [each.partition("=") for each in written]
    for key, equals, _ in pairs:
        if not equals:
            raise GoedError(f"{option} {key} gives no value. Write it as in {example}.")
    return {key.strip(): value.strip() for key, _, value in pairs}


def of_jobs(
    settings: tuple[str, ...], slurm: bool, slurm_option: tuple[str, ...], **more: Any
) -> dict[str, Any]:
    """The keywords of a command that runs learners."""
    return given(more) | {
        "settings": assignments(settings, "--set", "mdl.noise=0.02"),
        "slurm": assignments(slurm_option, "--slurm-option", "time=60") or slurm,
    }


learners = together(
    click.option(
        "--learner",
        "learners",
        multiple=True,
        metavar="NAME",
        help="A name, all, or FILE.py:CLASS. Repeatable.  "
        "[default: mdl, competition; in a run, gpt too]",
    ),
    click.option(
        "--set", "settings", multiple=True, metavar="LEARNER.KEY=VALUE", help="See goed learners."
    ),
)
jobs = together(
    click.option("--workers", type=int, help="Processes.  [default: one for each core]"),
    click.option(
        "--slurm", is_flag=True, help="Send the jobs to a Slurm cluster, and wait for them."
    ),
    click.option(
        "--slurm-option", multiple=True, metavar="KEY=VALUE", help="Such as partition=gpu."
    ),
    click.option(
        "--dry-run", is_flag=True, help="Show the jobs and about how long they would take."
    ),
)
phenomena = click.option(
    "--phenomenon",
    "phenomena",
    multiple=True,
    metavar="NAME",
    help="past, causative, dative or FILE.py:NAME. Repeatable.  [default: the three]",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
inputs = click.argument("inputs", nargs=-1, metavar="[INPUT]...")
out = click.option("--out", metavar="DIR", help="The folder to write.  [default: under runs/]")
frequencies = click.option(
    "--frequencies",
    type=click.Choice(["uniform", "table2", "zipf"], case_sensitive=False),
    help="Of the artificial language's verbs.  [default: uniform]",
)
judgments = together(
    click.option("--wugs", metavar="CSV", help="Made-up verbs with speakers' judgments."),
    click.option("--datives", metavar="CSV", help="Speakers' preferences between the datives."),
)
further_tests = together(
    click.option(
        "--items", multiple=True, metavar="FILE", help="Minimal sets in BLiMP's format. Repeatable."
    ),
    judgments,
)
simulated = together(
    click.option("--children", type=int, help="Simulated children.  [default: 4; in a fit, 16]"),
    click.option("--seed", type=int, help="[default: 0]"),
    click.option("--words-per-year", type=COUNT, help="Of a childhood.  [default: 5M]"),
)
selection = together(
    click.option("--corpus", multiple=True, metavar="NAME", help="Only this corpus. Repeatable."),
    click.option("--child", multiple=True, metavar="NAME", help="Only this child. Repeatable."),
    click.option("--ages", type=AGES, help="Only these ages, such as '1;6-3;0'."),
    click.option("--language", metavar="CODE", help="Only this language.  [default: eng]"),
    click.option("--verb-table", metavar="CSV", help="Your own verbs, in any language."),
)
hearing = together(
    selection,
    click.option(
        "--role",
        multiple=True,
        metavar="ROLE",
        help="Hear this role in place of all adults. Repeatable.",
    ),
    click.option("--min-words", type=int, help="Hear no shorter utterance."),
    click.option(
        "--stream",
        type=click.Choice(
            ["recorded", "childhood", "given", "shuffled", "artificial"], case_sensitive=False
        ),
        help="How speech is drawn from the input.",
    ),
    click.option("--words", type=COUNT, help="Stop after this many words, such as 500k."),
    simulated,
    click.option("--start-age", type=AGE, help="Of a childhood, in months.  [default: 12]"),
    click.option("--uptake", type=float, help="The share of utterances taken in.  [default: 1]"),
)
