"""A job is one cohort of one theory. Each child's result is keyed by all that decides it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from goed.errors import GoedError
from goed.simulations import shelf
from goed.simulations.entrant import Entrant, software
from goed.simulations.folder import key_of
from goed.simulations.loop import Answers, simulate
from goed.simulations.results import Results
from goed.simulations.snapshots import Snapshot
from goed.speech import Probes


class Child(NamedTuple):
    number: int
    seed: int
    stream: Path  # on a shelf, and named by its hash
    key: str


@dataclass(frozen=True, eq=False)
class Test:
    """What a learner is asked, and when."""

    __test__ = False  # or pytest would collect it
    probes: Probes  # indexed by item
    checkpoints: NDArray[np.int64]
    contrasts: Any

    @cached_property
    def key(self) -> str:
        return key_of([self.probes.to_json(), self.checkpoints.tolist(), self.contrasts])


@dataclass(frozen=True, eq=False)
class Job:
    learner: str
    entrant: Entrant
    children: tuple[Child, ...]
    test: Test
    explains: bool  # its first child, if that is child 0

    @classmethod
    def of(
        cls,
        learner: str,
        entrant: Entrant,
        seeds: Sequence[int],
        streams: Sequence[Path],
        test: Test,
        explains: bool = True,
    ) -> "Job":
        """For all of a learner's children. `split` makes the jobs that are run."""
        explains = explains and hasattr(entrant.theory, "explain") and entrant.hears
        shared = key_of([entrant.about(), entrant.vocabulary, test.key, software()])
        children = (
            Child(n, seed, stream, key_of([shared, seed, stream.stem, explains and n == 0]))
            for n, (seed, stream) in enumerate(zip(seeds, streams, strict=False))
        )
        return cls(learner, entrant, tuple(children), test, explains)

    def is_done(self, results: Results) -> bool:
        return all(results.has(child.key) for child in self.children)

    def run(self, results: Results, advance: Callable[[float], None]) -> None:
        speech, at = [shelf.take(child.stream) for child in self.children], self.test.checkpoints
        cohort = self.entrant.cohort([child.seed for child in self.children])
        probes, first = self.test.probes.reset_index(drop=True), cohort[0]
        name = f"{key_of([child.key for child in self.children])}.npz"
        snapshot = Snapshot(results.folder / name, cohort) if self.entrant.trains_network else None

        def after_stretch(answers: Answers) -> None:
            advance((1 + answers.words) / (1 + at[-1]))
            if snapshot:
                snapshot.save(answers)

        explain = first.explain if self.explains and self.children[0].number == 0 else None
        earlier = snapshot.restore(speech) if snapshot else None
        answers = simulate(cohort, speech, probes, at, explain, after_stretch, earlier)
        tokens = first.count_tokens(probes) if hasattr(first, "count_tokens") else np.array(np.nan)
        if not all(re.fullmatch(r"\w[\w -]*", str(title)) for title in answers.explanations):
            raise GoedError("explain must name its tables with plain words")
        tables = {
            title: pd.concat(parts, ignore_index=True)
            for title, parts in answers.explanations.items()
        }
        for child, scores in zip(self.children, np.stack(answers.scores, axis=1), strict=True):
            results.save(child.key, scores, tokens, tables if child.number == 0 else {})
        if snapshot:
            snapshot.path.unlink(missing_ok=True)


def split(jobs: Iterable[Job], results: Results) -> list[Job]:
    """What is still to be done, once each, in cohorts of the best size and with networks first."""
    waiting: list[Job] = []
    seen: set[str] = set()
    for job in jobs:
        new = [each for each in job.children if each.key not in seen and not results.has(each.key)]
        seen.update(each.key for each in new)
        size = job.entrant.together if new else 1
        waiting += [
            replace(job, children=tuple(new[i : i + size])) for i in range(0, len(new), size)
        ]
    return sorted(waiting, key=lambda job: not job.entrant.trains_network)
