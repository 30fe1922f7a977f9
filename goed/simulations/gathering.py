"""From jobs' results to a run folder's one table of scores."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from goed.files import copy_whole
from goed.simulations.folder import RunFolder
from goed.simulations.jobs import Job, Test
from goed.simulations.results import Results

LABELS = ["phenomenon", "lemma", "outcome", "context"]


def labels(items: pd.DataFrame, asked: pd.Index, checkpoints: NDArray[np.int64]) -> dict[str, Any]:
    """For scores that run checkpoint by checkpoint: the words heard, and what was asked."""
    rows = np.tile(asked, len(checkpoints))
    columns = {name: pa.array(items[name]).take(rows) for name in LABELS}
    return {"words": checkpoints.repeat(len(asked)), "item": rows, **columns}


def labelled(
    learner: str, child: int, asked: dict[str, Any], log_weight: Any, tokens: Any
) -> pa.Table:
    who = {"learner": pa.repeat(learner, len(log_weight)), "child": np.full(len(log_weight), child)}
    when = {name: asked[name] for name in ("words", "item")}
    return pa.table(who | when | {"log_weight": log_weight, "tokens": tokens} | asked)


def gather(folder: RunFolder, jobs: Sequence[Job], results: Results, items: pd.DataFrame) -> None:
    @lru_cache(maxsize=1)
    def asked(test: Test) -> dict[str, Any]:
        return labels(items, test.probes.index, test.checkpoints)

    folder.save_scores(
        labelled(job.learner, child.number, asked(job.test), *results.scores(child.key).columns)
        for job in jobs
        for child in job.children
    )
    for job in jobs:
        if job.entrant.vocabulary:
            folder.save_text(f"vocabularies/{job.learner}.json", job.entrant.vocabulary)
        for file in results.explanations(job.children[0].key):
            copy_whole(file, folder.file(f"explanations/{job.learner}/{file.name}"))
