"""The comparison: feed several theories the same speech, and report on them."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any

from goed.analysis import report
from goed.analysis.run import Run
from goed.corpora.inputs import Hearing, Inputs, Paths, as_list
from goed.errors import validated
from goed.simulations.folder import RunFolder
from goed.simulations.shelf import Shelf
from goed.simulations.workshop import scratch_space
from goed.studies import (
    carrying_out,
    entrants,
    estimates,
    planning,
    real_children,
    study_file,
    sweeps,
)
from goed.studies.progress import bars

CHILDREN_TABLES = ("children", "curves", "landmarks", "left_out")


def run(
    inputs: Paths | None = None,
    *,
    learners: Any = (),
    settings: Mapping[str, Any] | None = None,
    items: Paths | None = None,
    wugs: str | os.PathLike[str] | None = None,
    datives: str | os.PathLike[str] | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    slurm: bool | Mapping[str, Any] = False,
    dry_run: bool = False,
    progress: bool = True,
    **hearing: Any,
) -> Any:
    """Compare theories on transcripts, or with none on the built-in input, and write a run folder.

    Returns a `Run`; for a study file among the inputs, a `Study`; or with `dry_run`, a `DryRun`.
    If a learner fails, the others' results are written and then `GoedError` is raised.

    learners: names from `goed.theories()`, `all`, `file.py:Class` or classes. By default gpt, mdl
        and competition.
    settings: such as `{"gpt.size": "small", "mdl.noise": 0.02}`.
    items, wugs, datives: files of minimal sets and of speakers' judgments, as further tests.
    workers: processes, by default one for each core. slurm: true or its options, to use a cluster.
    hearing: the command's other options, such as `stream`, `words`, `children` and `phenomena`.
    """
    if study_file.among(as_list(inputs))[0]:
        given = {
            "learners": learners,
            "settings": settings,
            "items": items,
            "wugs": wugs,
            "datives": datives,
        }
        given = {key: value for key, value in given.items() if value} | hearing
        return sweeps.run_study(as_list(inputs), given, out, workers, slurm, dry_run, progress)
    executor, found = carrying_out.executor(workers, slurm), entrants.find(learners)
    # Before the input is read, so that a misspelling costs no wait.
    carrying_out.check(entrants.choose(found, settings or {}).values(), executor)
    how, tests = validated(Hearing, hearing, "stream"), planning.further_tests(items, wugs, datives)
    if out:
        RunFolder.at(out).check_free()
    with bars(progress) as advance, scratch_space() as scratch:
        source = Inputs(inputs, partial(advance, "reading")).open(how)
        chosen = entrants.choose(
            found, settings or {}, [each.contrast for each in source.phenomena]
        )
        has_past = source.selected and any(each.name == "past" for each in source.phenomena)
        counted = real_children.count(source.selected) if source.selected and has_past else {}
        children = {f"children/{name}": counted[name] for name in CHILDREN_TABLES if counted}
        plan = planning.plan(
            source,
            how,
            entrants.with_controls(chosen),
            tests,
            Shelf(scratch),
            partial(advance, "streams"),
            children,
        )
        del source  # the corpus is large, and the workers need the memory
        folder = RunFolder.for_run(plan.about, out)
        held = carrying_out.held(folder, plan.about, out)
        if dry_run:
            return estimates.dry_run([({}, job) for job in plan.jobs], held, workers)
        with folder.claim(plan.about):
            if not folder.holds(plan.about):
                folder.results.borrow(plan.about["jobs"], held)
                plan.finish(
                    folder,
                    folder.results,
                    executor.run(plan.jobs, folder.results, scratch, advance),
                )
            failed = folder.about()["failed"]
            if any_left := bool(chosen.keys() - failed.keys()):
                report.write(result := Run(folder.path), partial(advance, "report"), workers)
    carrying_out.raise_failures(failed, folder if any_left else None)
    return result
