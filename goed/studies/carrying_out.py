"""What a single run, a study and a fit share in carrying out their jobs."""

import shutil
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from goed.errors import GoedError
from goed.simulations.entrant import Entrant
from goed.simulations.folder import RunFolder
from goed.simulations.results import Results
from goed.simulations.workshop import Executor
from goed.studies.planning import Plan

FAILURES_SHOWN = 5


def executor(workers: int | None, slurm: bool | Mapping[str, Any]) -> Executor:
    return Executor(workers, slurm if isinstance(slurm, Mapping) else {} if slurm else None)


def check(entrants: Iterable[Entrant], executor: Executor) -> None:
    """That this machine can run them, if it is to. A cluster's login node has no GPU."""
    for entrant in entrants if executor.slurm is None else ():
        entrant.theory.check(entrant.settings)


def held(folder: RunFolder, about: dict[str, Any], out: Any) -> list[Results]:
    """Where finished jobs may be found. Folders that goed itself names share theirs."""
    folder.check_continued(about)
    beside = [] if out else sorted(folder.path.parent.glob("*/jobs"))
    return [folder.results, *map(Results, beside)]


def job_keys(plans: list[Plan]) -> dict[str, list[str]]:
    names = ("jobs", "control_jobs")
    return {name: [key for plan in plans for key in plan.about[name]] for name in names}


def conditions(
    folder: RunFolder,
    about: dict[str, Any],
    plans: list[Plan],
    held: list[Results],
    executor: Executor,
    scratch: Path,
    advance: Callable[[str, float], None],
) -> None:
    """Run what the folder lacks, and give each of its conditions a run folder inside it."""
    if folder.holds(about):
        return
    folder.results.borrow(about["jobs"], held)
    jobs = [job for plan in plans for job in plan.jobs]
    causes = executor.run(jobs, folder.results, scratch, advance)
    folder.save_about(about | {"complete": False})
    shutil.rmtree(folder.file("conditions"), ignore_errors=True)  # they may be renumbered
    failed: dict[str, str] = {}
    lost: list[str] = []
    for number, (condition, plan) in enumerate(zip(about["conditions"], plans, strict=True), 1):
        done = plan.finish(RunFolder(folder.file(condition["folder"])), folder.results, causes)
        failed, lost = failed | done["failed"], lost + done["failed_jobs"]
        advance("gathering", number / len(plans))
    folder.save_about(about | {"failed": failed, "failed_jobs": lost, "complete": True})


def raise_failures(failed: Mapping[str, str], kept: RunFolder | None) -> None:
    if failed:
        causes = [f"{name} failed: {cause}." for name, cause in failed.items()]
        more = [f"{len(causes) - FAILURES_SHOWN:,} more failed."] * (len(causes) > FAILURES_SHOWN)
        rest = [f"The other results are in {kept.path / 'report.html'}."] if kept else []
        again = "Given again, the command runs only what is missing."
        raise GoedError(" ".join([*causes[:FAILURES_SHOWN], *more, *rest, again]))
