"""Scoring the learners of a run or a fit against real children."""

import os
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from goed.analysis.figures import scoreboard as figures
from goed.analysis.run import Run
from goed.analysis.scoreboard import contenders, counts, findings, wording
from goed.analysis.scoreboard.board import Board
from goed.corpora.citations import citations
from goed.corpora.inputs import Paths, as_list, describe
from goed.corpora.reading import read
from goed.corpora.selection import Selection, select
from goed.errors import GoedError, validated
from goed.simulations.folder import RunFolder
from goed.studies.findings import Findings
from goed.studies.progress import bars
from goed.studies.real_children import count


class Real(NamedTuple):
    name: str
    counts: pd.DataFrame


def real_children(
    against: Paths | None, advance: Callable[[float], None], **selection: Any
) -> Real:
    chosen = validated(Selection, selection, "selection")
    if not (paths := as_list(against)):
        for name in chosen.model_dump(exclude_defaults=True):
            raise GoedError(
                f"With {name}, the children must come from transcripts. Name them with --against."
            )
        return Real("the corpora whose counts come with goed", counts.shipped())
    selected = select(read(*paths, advance=advance), chosen)
    real = Real(describe(paths, selected)["name"], count(selected)["counts"])
    if not counts.Counts(real.counts).names:
        raise GoedError(
            f"No target child in {real.name} says {counts.MIN_TOKENS} irregular pasts at known "
            "ages. goed children shows what each one says."
        )
    return real


def scored(folder: RunFolder, real: Real, advance: Callable[[float], None]) -> Findings:
    source = folder.about()
    if source.get("study") == "study":
        raise GoedError(
            f"{folder.path} holds a study. Name one of its conditions, such as "
            f"{folder.path / 'conditions' / '1'}."
        )
    is_fit = source.get("study") == "fit"
    rivals = contenders.of_fit(folder) if is_fit else contenders.of_run(Run(folder.path))
    board = Board(rivals, real.counts)
    makers = {"scoreboard": lambda: board.scoreboard, "findings": board.findings}
    makers |= {"criteria": findings.described, "children": board.children}
    if board.by_age:
        makers |= {"method_check": board.method_check}
    if board.by_age and not board.alone:
        makers |= {name: getattr(board, name) for name in ("curves", "landmarks", "error_kinds")}
    if is_fit:
        makers |= {"fits": board.fits, "trials": board.trials}
    tables = {}
    for done, (name, make) in enumerate(makers.items(), 1):
        if len(table := make()):
            tables[name] = table
        advance(done / len(makers))
    corpora = filter(None, tables["children"]["corpus"].unique())
    about = {
        "study": "scoreboard",
        "name": f"scoreboard {source['name']}",
        "title": f"Theories against children: {source['input']['name']}",
        "run": source["key"],
        "against": int(pd.util.hash_pandas_object(real.counts).sum()),
        "assumptions": wording.assumptions(board, source, real.name),
        "citations": list(dict.fromkeys([*citations(corpora), *source["input"]["citations"]])),
    }
    return Findings(about, tables, figures.drawings(tables), ("children",), "scoreboard.html")


def compare(
    run: Run | str | os.PathLike[str],
    against: Paths | None = None,
    *,
    progress: bool = True,
    **selection: Any,
) -> Findings:
    """The scoreboard of a run's learners, or of a fit's, in the table `scoreboard`.

    against: transcripts of children, in place of the counts that come with goed.
    selection: `corpus`, `child`, `ages`, `language` and `verb_table`, for those transcripts.
    """
    folder = run.folder if isinstance(run, Run) else RunFolder.at(run)
    folder.about()  # before transcripts are read, so that a wrong name costs no wait
    with bars(progress) as advance:
        real = real_children(against, partial(advance, "reading"), **selection)
        return scored(folder, real, partial(advance, "scoring"))
