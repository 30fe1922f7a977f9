"""Running jobs as a Slurm array. A task that is pre-empted is requeued, and goes on from there."""

import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from goed.errors import GoedError, unknown
from goed.simulations.executors import Advance, Failures, attempt
from goed.simulations.jobs import Job
from goed.simulations.results import Results

DEFAULTS = {"time": 60, "job_name": "goed", "array_parallelism": 256}
MOST_TASKS = 1000  # in one array, which is Slurm's usual limit
SHORT_JOBS = 16  # in one task, which spends seconds on starting
LONGEST_WAIT = 30  # seconds between questions to the scheduler, which others use too


def options(given: Mapping[str, Any]) -> dict[str, Any]:
    """Validated arguments for submitit."""
    try:
        import submitit
    except ImportError:
        raise GoedError("Slurm needs submitit. Install goed with its [slurm] extra.") from None
    if not isinstance(given, Mapping):
        raise GoedError(
            "Slurm's options are a table, written under [slurm]. --slurm sends the jobs."
        )
    known = submitit.SlurmExecutor._valid_parameters()
    chosen = DEFAULTS | {key.replace("-", "_"): value for key, value in given.items()}
    for key in chosen.keys() - known:
        raise unknown("Slurm option", key, sorted(known))
    for key, value in chosen.items():  # as typed on a command line, numbers are text
        chosen[key] = int(value) if isinstance(value, str) and value.isdecimal() else value
    return chosen


def check(given: Mapping[str, Any]) -> None:
    options(given)
    if not shutil.which("sbatch"):
        raise GoedError("There is no sbatch here. Give --slurm on a cluster's login node.")


@dataclass
class Task:
    jobs: dict[int, Job]
    results: Results

    def __call__(self) -> Failures:
        return {
            place: attempt(job, self.results, lambda _: None) for place, job in self.jobs.items()
        }

    def checkpoint(self) -> Any:
        """Called by submitit before pre-emption or the time limit. The work so far is on disk."""
        from submitit.helpers import DelayedSubmission

        return DelayedSubmission(self)


def _tasks(jobs: Sequence[Job], results: Results) -> list[Task]:
    long = [[place] for place, job in enumerate(jobs) if job.entrant.trains_network]
    short = [place for place, job in enumerate(jobs) if not job.entrant.trains_network]
    groups = long + [short[i : i + SHORT_JOBS] for i in range(0, len(short), SHORT_JOBS)]
    return [
        Task({place: jobs[place] for group in groups[i::MOST_TASKS] for place in group}, results)
        for i in range(min(len(groups), MOST_TASKS))
    ]


def _in_queue(array: str) -> bool:
    """submitit asks sacct, which a cluster without accounting cannot answer."""
    command = ["squeue", "--noheader", "--format=%i", f"--jobs={array}"]
    asked = subprocess.run(command, capture_output=True, text=True)
    return "Invalid job id" not in asked.stderr if asked.returncode else bool(asked.stdout.strip())


def may_be_running(folder: Path) -> bool:
    """Might the array that was sent from this folder still be in the queue?"""
    note = folder / "array"
    return note.exists() and (not shutil.which("squeue") or _in_queue(note.read_text()))


def _causes(task: Task, sent: Any) -> Failures:
    """For a task that has left the queue."""
    try:
        if sent.paths.result_pickle.exists():
            return sent.result()
        log = (sent.stderr() or "").strip().splitlines()
    except Exception as error:
        log = [line for line in str(error).splitlines() if "Error" in line]
    return dict.fromkeys(
        task.jobs, f"its Slurm task ended early ({log[-1] if log else 'with no log'})"
    )


def on_slurm(
    jobs: Sequence[Job], results: Results, folder: Path, advance: Advance, given: Mapping[str, Any]
) -> Failures:
    import submitit

    executor = submitit.SlurmExecutor(folder, max_num_timeout=100)
    executor.update_parameters(**options(given))
    tasks = _tasks(jobs, results)
    try:
        sent = executor.submit_array(tasks)
    except submitit.core.utils.FailedJobError as error:
        raise GoedError(f"Slurm refused the jobs: {str(error).strip()}") from error
    array = sent[0].job_id.partition("_")[0]
    (folder / "array").write_text(array)

    def done() -> np.ndarray:
        return np.array([job.is_done(results) for job in jobs])

    start = time.monotonic()
    try:
        while _in_queue(array):
            advance(done())
            time.sleep(min(1 + (time.monotonic() - start) / 30, LONGEST_WAIT))
    except BaseException:
        subprocess.run(["scancel", array], check=False)
        raise
    finished = done()
    unfinished = [
        (t, s) for t, s in zip(tasks, sent, strict=True) if not finished[list(t.jobs)].all()
    ]
    causes = {place: cause for pair in unfinished for place, cause in _causes(*pair).items()}
    return {
        place: cause or "its result is missing"
        for place, cause in causes.items()
        if not finished[place]
    }
