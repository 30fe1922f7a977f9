"""A comparison before it is run: its streams, its jobs, and what will go into its folder."""

import math
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import pandas as pd

from goed import phenomena
from goed.analysis import heard
from goed.corpora.inputs import Hearing, Input, Paths, as_list
from goed.errors import GoedError
from goed.phenomena import dative_judgments, minimal_sets
from goed.phenomena import wugs as wug_tests
from goed.simulations import loop
from goed.simulations.entrant import Entrant, software
from goed.simulations.folder import RunFolder, key_of
from goed.simulations.gathering import gather
from goed.simulations.jobs import Job, Test
from goed.simulations.results import Results
from goed.simulations.shelf import Shelf, take
from goed.studies import entrants

Path_ = str | os.PathLike[str] | None


def further_tests(items: Paths | None, wugs: Path_, datives: Path_) -> list[pd.DataFrame]:
    tests = [minimal_sets.from_file(path) for path in as_list(items)]
    tests += [wug_tests.from_file(wugs)] if wugs else []
    tests += [dative_judgments.from_file(datives)] if datives else []
    names = [each["test"].iloc[0] for each in tests]
    if len(set(names)) < len(names):
        raise GoedError(f"Two tests are called {max(names, key=names.count)}. Rename one file.")
    return tests


def all_items(source: Input, tests: list[pd.DataFrame]) -> pd.DataFrame:
    tested = [each.name for each in source.phenomena]
    for test, phenomenon, kind in (each[["test", "phenomenon", "kind"]].iloc[0] for each in tests):
        if kind != "sentences" and phenomenon not in tested:
            raise GoedError(
                f"The {test} test the phenomenon {phenomenon}, which this run does not have."
            )
    return pd.concat([phenomena.items(source.phenomena), *tests], ignore_index=True)


def identified(
    identity: dict[str, Any], items: pd.DataFrame, jobs: Sequence[Job] = ()
) -> dict[str, Any]:
    """What decides a run's scores, with its key."""
    keys = [child.key for job in jobs for child in job.children]
    controls = [child.key for job in jobs if job.entrant.control for child in job.children]
    identity = (
        identity
        | {"items": key_of(items.to_json()), "jobs": keys, "control_jobs": controls}
        | software()
    )
    return {"key": key_of(identity), **identity}


def described(source: Input) -> dict[str, Any]:
    kinds = {
        each.name: {"title": each.title, **each.contrast._asdict()} for each in source.phenomena
    }
    return {
        "study": "comparison",
        "name": source.about["name"],
        "input": source.about,
        "phenomena": kinds,
    }


def learners_about(jobs: Sequence[Job]) -> dict[str, Any]:
    return {
        job.learner: job.entrant.about() | {"stream_hashes": [c.stream.stem for c in job.children]}
        for job in jobs
    }


def failed_learners(jobs: Sequence[Job], causes: Mapping[str, str]) -> dict[str, str]:
    return {
        job.learner: causes[c.key] for job in jobs for c in job.children[::-1] if c.key in causes
    }


@dataclass(frozen=True, eq=False)
class Plan:
    about: dict[str, Any]
    tables: dict[str, pd.DataFrame]
    jobs: list[Job]  # one for each learner, with all its children

    def finish(
        self, folder: RunFolder, results: Results, causes: Mapping[str, str]
    ) -> dict[str, Any]:
        """Fill the folder. A learner with a failed child is left out, with the cause."""
        failed = failed_learners(self.jobs, causes)
        lost = [child.key for job in self.jobs if job.learner in failed for child in job.children]
        about = self.about | {"failed": failed, "failed_jobs": lost}
        folder.save_about(about | {"complete": False})
        if kept := [job for job in self.jobs if job.learner not in failed]:
            for name, table in self.tables.items():
                folder.save_table(name, table)
            gather(folder, kept, results, self.tables["items"])
            folder.save_about(about | {"complete": True})
        return about


def plan(
    source: Input,
    how: Hearing,
    chosen: dict[str, Entrant],
    tests: list[pd.DataFrame],
    shelf: Shelf,
    advance: Callable[[float], None],
    more_tables: Mapping[str, pd.DataFrame] = {},
    explains: bool = True,
    rounded: bool = True,
) -> Plan:
    streams, lengths = [], []
    for seed in how.seeds:
        streams.append(shelf.put(drawn := source.draw(seed)))
        lengths.append(drawn.words)
        advance(len(streams) / how.children)
    words = source.words
    if source.edits and not source.words >= min(lengths) > 0.999 * source.words - 50:
        # Edited streams differ in length. Rounded, the end seldom moves when a child is added.
        unit = 10 ** max(int(math.log10(min(lengths))) - 1, 0) if rounded else 1
        words = min(lengths) // unit * unit
    at, items = loop.checkpoints(source.first_checkpoint, words), all_items(source, tests)
    tables = {
        "items": items,
        "timeline": pd.concat(
            heard.timeline(take(s), at).assign(child=k) for k, s in enumerate(streams)
        ),
        "heard": pd.concat(
            heard.tokens(take(s), at, items).assign(child=k) for k, s in enumerate(streams)
        ),
    }

    @cache
    def test(reads: str, kinds: tuple[str, ...]) -> Test:
        return Test(
            entrants.probes_for(reads, kinds, items),
            at,
            {p.name: p.contrast for p in source.phenomena},
        )

    jobs = [
        Job.of(
            name,
            each.fitted(partial(take, streams[0])),
            how.seeds,
            streams,
            test(each.theory.reads, tuple(each.theory.kinds)),
            explains,
        )
        for name, each in chosen.items()
    ]
    identity = {
        "seeds": how.seeds,
        "stream_hashes": [file.stem for file in streams],
        "words": words,
        "learners": learners_about(jobs),
        "real_children": key_of([table.to_json() for table in more_tables.values()]),
    }
    about = described(source) | {"hearing": how.model_dump(mode="json")}
    return Plan(about | identified(identity, items, jobs), tables | dict(more_tables), jobs)
