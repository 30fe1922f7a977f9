"""A job is one cohort of one theory. Jobs run in processes, on all cores."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, cpu_count, delayed
from numpy.typing import NDArray

from goed.learners import Settings, Theory
from goed.learners.interface import Separately
from goed.simulations.folder import RunFolder
from goed.simulations.loop import simulate
from goed.speech import Probes, Stream


@dataclass(frozen=True, eq=False)
class Job:
    learner: str
    theory: type[Theory]
    settings: Settings
    seeds: dict[int, int]  # child -> seed
    probes: Probes  # indexed by item
    checkpoints: NDArray[np.int64]

    @property
    def name(self) -> str:
        return f"{self.learner}-{min(self.seeds)}"

    def run(self, streams: Path, folder: RunFolder, advance: Callable[[float], None]) -> None:
        speech = [Stream.load(streams / str(child)) for child in self.seeds]
        if hasattr(self.theory, "cohort"):
            cohort = self.theory.cohort(self.settings, list(self.seeds.values()))
            explain = None
        else:
            cohort = Separately(self.theory(self.settings, seed) for seed in self.seeds.values())
            explain = getattr(cohort[0], "explain", None) if 0 in self.seeds else None
        probes = self.probes.reset_index(drop=True)
        answers = simulate(cohort, speech, probes, self.checkpoints, explain, advance)
        index = pd.MultiIndex.from_product(
            [self.seeds, self.checkpoints, self.probes.index], names=["child", "words", "item"]
        )
        scores = pd.DataFrame({"log_weight": answers.scores.ravel()}, index).reset_index()
        scores.insert(0, "learner", self.learner)
        scores.attrs["streams"] = [stream.hash for stream in speech]
        folder.save_job(self.name, self.learner, scores, answers.explanations)


def plan(
    learner: str,
    theory: type[Theory],
    settings: Settings,
    seeds: Sequence[int],
    probes: Probes,
    checkpoints: NDArray[np.int64],
) -> list[Job]:
    """One job for each child, unless the theory trains its children together."""
    together = hasattr(theory, "cohort")
    cohorts = [dict(enumerate(seeds))] if together else [{k: s} for k, s in enumerate(seeds)]
    return [Job(learner, theory, settings, each, probes, checkpoints) for each in cohorts]


def _work(job: Job, streams: Path, folder: RunFolder, shares: NDArray, place: int) -> None:
    job.run(streams, folder, lambda share: shares.put(place, share))


def run_jobs(
    jobs: Sequence[Job], streams: Path, folder: RunFolder, advance: Callable[[str, float], None]
) -> None:
    """Run the jobs that the folder lacks. `advance` is told each learner's share done."""
    # Workers write their progress into one small mapped file.
    shares = np.memmap(streams / "progress", dtype=float, mode="w+", shape=len(jobs))
    shares[:] = [folder.has_job(job.name) for job in jobs]
    waiting = [
        delayed(_work)(job, streams, folder, shares, i)
        for i, job in enumerate(jobs)
        if not shares[i]
    ]
    learners = np.array([job.learner for job in jobs])
    finished = threading.Event()

    def report() -> None:
        for learner in dict.fromkeys(learners):
            advance(str(learner), float(shares[learners == learner].mean()))

    def watch() -> None:
        while not finished.wait(0.25):
            report()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        Parallel(n_jobs=max(min(cpu_count(), len(waiting)), 1), batch_size=1)(waiting)
    finally:
        finished.set()
        watcher.join()
    report()
