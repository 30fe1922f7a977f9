"""Running jobs on this machine's cores and GPUs. One that fails does not stop the rest."""

import errno
import math
import os
import signal
import threading
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from joblib import Parallel, cpu_count, delayed
from joblib.externals.loky.process_executor import TerminatedWorkerError
from numpy.typing import NDArray

from goed import plugins
from goed.simulations.jobs import Job
from goed.simulations.results import Results

Failures: TypeAlias = dict[int, str]  # a job's place in the list -> the cause
Advance: TypeAlias = Callable[[NDArray], None]  # takes the share of each job that is done
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
CRASHED = "its process was killed, perhaps for want of memory"


def attempt(job: Job, results: Results, advance: Callable[[float], None]) -> str:
    """Run a job unless it is done. Returns the cause if it fails. A full disk stops the run."""
    try:
        if not job.is_done(results):
            job.run(results, advance)
    except (Exception, SystemExit) as error:
        if isinstance(error, OSError) and error.errno in DISK_FULL:
            raise
        return plugins.cause(error)
    return ""


def worker_count(long_jobs: int) -> int:
    """Three long jobs on two cores end soonest if they share them, and none waits for a turn."""
    cores = cpu_count()
    return math.ceil(long_jobs / (long_jobs // cores)) if long_jobs > cores else cores


def _gpus(jobs: Sequence[Job]) -> int:
    if not any(job.entrant.may_use_gpu for job in jobs):
        return 0
    import torch

    return torch.cuda.device_count()


def lanes(jobs: dict[int, Job], gpus: int) -> list[tuple[int | None, dict[int, Job]]]:
    """What each task runs, and on which GPU. A GPU takes its jobs in turn, so that each fits."""
    on_gpu = [place for place, job in jobs.items() if gpus and job.entrant.may_use_gpu]
    queues = [
        (gpu, {p: jobs[p] for p in on_gpu[gpu::gpus]}) for gpu in range(min(gpus, len(on_gpu)))
    ]
    return [*queues, *((None, {p: job}) for p, job in jobs.items() if p not in on_gpu)]


def _work(
    gpu: int | None, jobs: dict[int, Job], results: Results, shares: NDArray, parent: int
) -> Failures:
    if parent != os.getpid():
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the run itself stops its workers
    if gpu is not None:
        import torch

        torch.cuda.set_device(gpu)

    def advance(place: int, share: float) -> None:
        if parent not in (os.getpid(), os.getppid()) and os.name == "posix":
            os._exit(1)  # the run was killed
        shares[place] = np.clip(share, 0.001, 0.999)  # under way

    failures = {}
    for place, job in jobs.items():
        advance(place, 0)
        failures[place] = attempt(job, results, partial(advance, place))
        shares[place] = 1
    return failures


def locally(
    jobs: Sequence[Job],
    results: Results,
    scratch: Path,
    advance: Advance,
    workers: int | None = None,
) -> Failures:
    # Workers write their progress into one small mapped file.
    (scratch / "progress").write_bytes(bytes(8 * len(jobs)))
    shares = np.memmap(scratch / "progress", dtype=float, mode="r+")
    gpus, finished, causes = _gpus(jobs), threading.Event(), {}
    long = 0 if gpus else sum(job.entrant.trains_network for job in jobs)

    def run(places: Any, count: int) -> None:
        tasks = lanes({place: jobs[place] for place in places}, gpus)
        # Two at least, unless one is asked for: then jobs run here, and a crash ends the run.
        parallel = Parallel(
            min(count, max(len(tasks), 2)), batch_size=1, return_as="generator_unordered"
        )
        for done in parallel(delayed(_work)(*task, results, shares, os.getpid()) for task in tasks):
            causes.update(done)

    def watch() -> None:
        while not finished.wait(0.25):
            advance(shares)

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        while waiting := [place for place in range(len(jobs)) if place not in causes]:
            try:
                run(waiting, workers or max(worker_count(long), gpus))
            except TerminatedWorkerError:
                # A crash takes every worker with it, so each job then under way is tried alone.
                left = [place for place in waiting if place not in causes]
                for place in [place for place in left if 0 < shares[place] < 1] or left[:1]:
                    try:
                        run([place], 2)
                    except TerminatedWorkerError:
                        causes[place] = CRASHED
    finally:
        finished.set()
        watcher.join()
    return {place: cause for place, cause in causes.items() if cause}
