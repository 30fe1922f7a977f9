"""Thin commands over the Python API. Each imports what it needs only once it is called."""

from typing import Any

import click

from goed.cli.checkpoints import checkpoints
from goed.cli.children import children
from goed.cli.compare import compare, fit
from goed.cli.corpus import corpus, derive
from goed.cli.crossover import crossover
from goed.cli.explain import explain
from goed.cli.report import report
from goed.cli.reproduce import reproduce
from goed.cli.run import learners, run
from goed.errors import GoedError


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except GoedError as error:
            raise click.ClickException(str(error)) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise
            raise click.ClickException(f"{error}. Finished work is kept.") from error


@click.group(
    cls=Commands,
    commands=[
        run,
        report,
        corpus,
        children,
        compare,
        fit,
        crossover,
        explain,
        reproduce,
        checkpoints,
        learners,
        derive,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="goed")
def main() -> None:
    """Compare theories of how children overgeneralize and recover, on the same speech."""
