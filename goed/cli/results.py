"""Printing what a run, a study, a scoreboard or a dry run found."""

from pathlib import Path
from typing import Any

import click

import goed
from goed.cli.output import print_json, print_notes, print_table

ROWS_SHOWN = 40


def print_run(result: "goed.Run", as_json: bool) -> None:
    from goed.analysis import wording

    about = result.about["input"]
    print_notes(about)
    if as_json:
        tables = {
            name: getattr(result, name)
            for name in ("landmarks", "crossovers", "accuracy", "wugs", "datives")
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
    for name in ("wugs", "datives"):
        if not (correlations := getattr(result, name)).empty:
            table = wording.correlation_table(result, correlations)
            print_table(table, f"{name.capitalize()}, at the end (95% interval)")
    if about["citations"]:
        click.echo("The report and run.json list the citations that these data require.")
    return click.echo(f"Report: {result.report}")


def _print_some(table: Any, title: str) -> None:
    if not table.empty:
        more = f": the first {ROWS_SHOWN} of {len(table):,}" * (len(table) > ROWS_SHOWN)
        print_table(table.head(ROWS_SHOWN), title + more)


def _print_study(study: "goed.Study", as_json: bool) -> None:
    from goed.analysis import study_report

    about = study.about["input"]
    print_notes(about)
    if as_json:
        tables = {"results": study.results, "shifts": study.shifts}
        credit = {key: about[key] for key in ("synthetic", "citations")}
        return print_json({"report": study.report, **credit, **tables})
    unit = "synthetic " * about["synthetic"] + "words"
    _print_some(study_report.landmark_table(study), f"Landmarks, in {unit} (95% interval)")
    _print_some(study_report.shift_table(study), "Shifts (95% interval; ? is no number)")
    return click.echo(f"Report: {study.report}")


def _print_scoreboard(found: Any, as_json: bool) -> None:
    from goed.analysis.scoreboard import wording

    for note in found.about["assumptions"]:
        click.echo(note, err=True)
    if as_json:
        return print_json(found.tables["scoreboard"])
    for title, table in wording.score_tables(found.tables["scoreboard"]).items():
        print_table(table, f"{title} (95% interval; * tied for best)")
    if "fits" in found.tables:
        print_table(wording.timescales(found.tables), "Timescales, fitted on all the children")
    click.echo(wording.headline(found.tables["scoreboard"]))
    return click.echo(f"Report: {Path(found.about['folder'], 'report.html')}")


def _print_dry_run(dry: Any, as_json: bool) -> None:
    if as_json:
        return print_json(vars(dry))
    _print_some(dry.jobs.round({"seconds": 1}), "Jobs")
    time = next(
        f"{dry.seconds / size:.0f} {unit}"
        for unit, size in (("hours", 3600), ("minutes", 60), ("seconds", 1))
        if dry.seconds > 2 * size or size == 1
    )
    counts = f"{dry.jobs['to_run'].sum():,} of {dry.jobs['children'].sum():,} jobs are still to run"
    return click.echo(f"{counts}. On this machine the learners would take about {time}.")


def print_result(result: Any, as_json: bool) -> None:
    printers: dict[str, Any] = {
        "Run": print_run,
        "Study": _print_study,
        "Findings": _print_scoreboard,
        "DryRun": _print_dry_run,
    }
    printers[type(result).__name__](result, as_json)
