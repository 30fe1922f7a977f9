"""A study: a comparison for each way of hearing the input, with every choice of settings."""

import os
from collections.abc import Mapping
from functools import partial
from typing import Any

from goed.analysis import study_report
from goed.analysis.study import Study
from goed.corpora.inputs import Inputs
from goed.simulations.entrant import software
from goed.simulations.folder import RunFolder, key_of
from goed.simulations.shelf import Shelf
from goed.simulations.workshop import scratch_space
from goed.studies import carrying_out, entrants, estimates, planning, study_file
from goed.studies.planning import Plan
from goed.studies.progress import bars
from goed.studies.study_file import Design


def _plans(design: Design, shelf: Shelf, advance: Any) -> list[Plan]:
    tests = planning.further_tests(**design.tests)
    plans: list[Plan] = []
    inputs = Inputs(design.inputs, partial(advance, "reading"))
    for condition in design.conditions:
        source = inputs.open(condition.hearing)
        contrasts = [each.contrast for each in source.phenomena]
        chosen = {
            label: entrant
            for label, (name, _, values) in design.variants.items()
            if (entrant := entrants.entrant(name, design.theories[name], values, contrasts))
        }

        def drawn(share: float) -> None:
            advance("streams", (len(plans) + share) / len(design.conditions))

        plans.append(
            planning.plan(
                source,
                condition.hearing,
                entrants.with_controls(chosen),
                tests,
                shelf,
                drawn,
                explains=False,
            )
        )
        for label in chosen:
            swept = ", ".join(
                f"{key.partition('.')[2]}={value}"
                for key, value in design.variants[label].swept.items()
            )
            plans[-1].about["learners"][label]["title"] += f", {swept}" * bool(swept)
    return plans


def _about(design: Design, plans: list[Plan]) -> dict[str, Any]:
    conditions = [
        {"folder": f"conditions/{number}", "intervention": each.intervention, "swept": each.swept}
        for number, each in enumerate(design.conditions, 1)
    ]
    identity = {
        "swept": design.swept,
        "conditions": conditions,
        "variants": {
            label: {"learner": v.learner, "swept": v.swept} for label, v in design.variants.items()
        },
        **carrying_out.job_keys(plans),
    }
    about = {"study": "study", "name": design.name, "input": plans[0].about["input"]}
    return about | {"key": key_of(identity), **identity, **software()}


def run_study(
    paths: list[Any],
    given: Mapping[str, Any],
    out: str | os.PathLike[str] | None,
    workers: int | None,
    slurm: bool | Mapping[str, Any],
    dry_run: bool,
    progress: bool,
) -> Study | estimates.DryRun:
    """paths: one study file, and any transcripts that are to take the place of its inputs."""
    file, others = study_file.among(paths)
    design = study_file.read(file, {**given, **({"inputs": others} if others else {})})
    if slurm is not False and slurm is not None:
        slurm = design.slurm | (dict(slurm) if isinstance(slurm, Mapping) else {})
    executor = carrying_out.executor(workers, slurm)
    variants = (entrants.entrant(n, design.theories[n], v) for n, _, v in design.variants.values())
    carrying_out.check(filter(None, variants), executor)
    if out:
        RunFolder.at(out).check_free()
    with bars(progress) as advance, scratch_space() as scratch:
        plans = _plans(design, Shelf(scratch), advance)
        about = _about(design, plans)
        folder = RunFolder.for_run(about, out)
        held = carrying_out.held(folder, about, out)
        if dry_run:
            rows = []
            for condition, plan in zip(design.conditions, plans, strict=True):
                labels = {"intervention": condition.intervention, **condition.swept}
                for job in plan.jobs:
                    variant = design.variants.get(job.learner)
                    own = {"learner": variant.learner, **variant.swept} if variant else {}
                    rows.append((labels | own, job))
            return estimates.dry_run(rows, held, workers)
        with folder.claim(about):
            carrying_out.conditions(folder, about, plans, held, executor, scratch, advance)
            folder.save_text("study.toml", design.text)
            study = Study(folder.path, workers, partial(advance, "measuring"))
            study_report.write(study)
    carrying_out.raise_failures(study.failed_by_settings, folder)
    return study
