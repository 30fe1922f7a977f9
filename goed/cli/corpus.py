from functools import partial
from pathlib import Path
from typing import Any

import click

import goed
from goed.cli import options
from goed.cli.output import print_json, print_notes, print_table

SKIPPED_SHOWN = 20


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@options.hearing
@options.as_json
def corpus(inputs: tuple[str, ...], as_json: bool, **hearing: Any) -> None:
    """Say what was read, what was skipped and why.

    With --stream, also say what a simulated child would hear of it.
    """
    import pandas as pd

    from goed.analysis import units
    from goed.studies.progress import bars

    with bars() as advance:
        summary = goed.corpus_summary(inputs, partial(advance, "reading"), **options.given(hearing))
    if as_json:
        return print_json(summary)
    frames = sum(sum(each.values()) for each in summary["frames_heard"].values())
    ages = [summary["age_months"], summary["oldest_age_months"]]
    facts = {
        "Transcripts": summary["transcripts"],
        "Corpora": ", ".join(summary["corpora"]),
        "Languages": ", ".join(summary["languages"]),
        "Target children": len(summary["children"])
        if len(summary["children"]) > 12
        else ", ".join(summary["children"]),
        "Roles": ", ".join(summary["roles"]),
        "Ages": "not given" if None in ages else " to ".join(map(units.age, ages)),
        "Adult utterances": summary["adult_utterances"],
        "Adult words": summary["adult_words"],
        "Pasts heard": sum(summary["past_heard"].values()),
        "Frames heard": frames,
        "Target child's words": summary["child_words"],
        **{f"Stream: {k.replace('_', ' ')}": v for k, v in summary.get("stream", {}).items()},
    }
    print_table(pd.DataFrame(facts.items(), columns=["Read", ""], dtype=object))
    if summary["skipped"]:
        skipped = pd.DataFrame(summary["skipped"]).sort_values(
            "failed", ascending=False, kind="stable"
        )
        shown = skipped["failed"] | (skipped.groupby("failed").cumcount() < SKIPPED_SHOWN)
        more = "" if shown.all() else " (--json lists all)"
        print_table(skipped.loc[shown, ["file", "reason"]], f"Skipped: {len(skipped):,}{more}")
    return print_notes({"corpus": summary})


@click.command()
@click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")
@click.option("--out", required=True, metavar="DIR", help="The folder for the tables.")
def derive(inputs: tuple[str, ...], out: str) -> None:
    """Derive the built-in input's tables of counts from transcripts."""
    from goed.corpora import builtin
    from goed.studies.progress import bars

    with bars() as advance:
        counts = builtin.derive(goed.read(*inputs, advance=partial(advance, "reading")))
    counts.save(Path(out))
    click.echo(f"{len(counts.uses):,} uses of verbs and {len(counts.phrases):,} phrases: {out}")
