"""Fitting theories to children: simulate every trial once, and let the scoreboard choose."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from goed.corpora.inputs import Hearing, Inputs, Paths, as_list
from goed.errors import GoedError, unknown, validated
from goed.simulations.entrant import software
from goed.simulations.folder import RunFolder, key_of
from goed.simulations.shelf import Shelf
from goed.simulations.workshop import scratch_space
from goed.studies import carrying_out, entrants, estimates, planning, scoring, study_file, trials
from goed.studies.progress import bars
from goed.studies.trials import Budget

LEARNERS = ("mdl", "competition")  # a network would take most of an hour
CHILDREN = 16  # at low uptake they differ widely, and the mean of a few is noisy
FITTED = {"stream", "words", "uptake", "start_age", "edits", "frequencies"}  # or fixed by the fit
HEARING = [key for key in Hearing.model_fields if key not in FITTED]
KEYS = ["inputs", "learners", "settings", "against", "wugs", "datives"]
KEYS += [*Budget.model_fields, *HEARING]


def _hearings(budget: Budget, values: Mapping[str, Any]) -> list[Hearing]:
    shared: dict[str, Any] = {"stream": "childhood", "children": CHILDREN}
    shared["phenomena"] = ["past", *["dative"] * ("datives" in values)]
    shared |= {key: values[key] for key in HEARING if key in values}
    how = validated(Hearing, shared, "fit")
    if "past" not in [each.name for each in how.phenomena]:
        raise GoedError("A fit is to children's past tenses. Add --phenomenon past.")
    shared["phenomena"], hearings = how.phenomena, []
    for point in budget.points():
        words = round(how.words_per_year * (budget.end_age - point["start_age"]) / 12)
        hearings.append(validated(Hearing, shared | point | {"words": words}, "fit"))
    return hearings


class Design:
    """All that a fit is asked to do, checked before any input is read."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        own = {key: values[key] for key in Budget.model_fields if key in values}
        self.budget = budget = validated(Budget, own, "fit")
        self.hearings = _hearings(budget, values)
        self.tests = planning.further_tests(None, values.get("wugs"), values.get("datives"))
        found = entrants.find(values.get("learners") or LEARNERS)
        self.fixed = entrants.by_learner(values.get("settings", {}), found)
        past = [each.contrast for each in self.hearings[0].phenomena if each.name == "past"]
        self.usual = entrants.choose(found, values.get("settings", {}), past)
        self.theories = {name: found[name] for name in self.usual}
        self.free = trials.free_settings(self.theories, self.fixed, budget)
        jobs = len(self.usual) * budget.timescales * (1 + budget.draws) * self.hearings[0].children
        study_file.limit(jobs)

    def drawn(self, number: int) -> dict[str, dict[str, float]]:
        """The settings of each trial at one timescale, by its label."""
        drawn: dict[str, dict[str, float]] = {name: {} for name in self.theories}
        for name, named in self.theories.items():
            for draw in range(1, 1 + self.budget.draws * bool(self.free[name])):
                place = self.hearings[0].seed, number, draw
                drawn[f"{name}#{draw}"] = trials.drawn(name, named, self.free[name], *place)
        return drawn

    def plan(self, number: int, inputs: Inputs, shelf: Shelf, advance: Any) -> planning.Plan:
        source, chosen = inputs.open(how := self.hearings[number]), {}
        contrasts = [each.contrast for each in source.phenomena]
        for label, values in self.drawn(number).items():
            name = label.partition("#")[0]
            settings = self.fixed[name] | values
            if entrant := entrants.entrant(name, self.theories[name], settings, contrasts):
                chosen[label] = entrant
        if number == 0:  # the controls learn nothing, so one timescale does for them
            chosen = entrants.with_controls(chosen)

        def drawing(share: float) -> None:
            advance("streams", (number + share) / len(self.hearings))

        return planning.plan(
            source, how, chosen, self.tests, shelf, drawing, explains=False, rounded=False
        )

    def about(self, plans: list[planning.Plan]) -> dict[str, Any]:
        conditions = [
            {"folder": f"conditions/{n + 1}", "timescale": point, "drawn": self.drawn(n)}
            for n, point in enumerate(self.budget.points())
        ]
        identity = {
            "budget": self.budget.model_dump(mode="json"),
            "free": self.free,
            "conditions": conditions,
            **carrying_out.job_keys(plans),
        }
        source = plans[0].about["input"]
        about = {"study": "fit", "name": f"fit {source['name']}", "input": source}
        return about | {"key": key_of(identity), **identity, **software()}


def fit(
    inputs: Paths | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    slurm: bool | Mapping[str, Any] = False,
    dry_run: bool = False,
    progress: bool = True,
    **values: Any,
) -> Any:
    """Fit each theory's timescale and settings on some children, and score it on the others.

    Returns the `Findings` of `compare`, which are also written into the fit's folder; or with
    `dry_run`, a `DryRun`. A study file among the inputs may hold any of the values.

    values: `learners`, `settings`, `wugs`, `datives`, `children` and the like, as for `run`;
        `against`, as for `compare`; `timescales` and `draws`; the ranges `uptakes` and
        `start_ages`; `end_age`; and `free`, such as `{"mdl.noise": (0.001, 0.1)}`.
    """
    for key in values.keys() - KEYS:
        raise unknown("option of a fit", key, KEYS)
    file, paths = study_file.among(as_list(inputs))
    values = {key: each for key, each in values.items() if each is not None}
    values |= {"inputs": paths} if paths else {}
    values = study_file.keywords(file, KEYS, values) if file else values
    design, executor = Design(values), carrying_out.executor(workers, slurm)
    carrying_out.check(design.usual.values(), executor)
    if out:
        RunFolder.at(out).check_free()
    with bars(progress) as advance, scratch_space() as scratch:
        reading, shelf = partial(advance, "reading"), Shelf(scratch)
        chosen = design.hearings[0].model_dump(include={"language", "verb_table"})
        real = scoring.real_children(values.get("against"), reading, **chosen)
        speech = Inputs(values.get("inputs"), reading)
        plans = [design.plan(n, speech, shelf, advance) for n in range(len(design.hearings))]
        del speech  # the corpus is large, and the workers need the memory
        folder = RunFolder.for_run(about := design.about(plans), out)
        held = carrying_out.held(folder, about, out)
        if dry_run:
            jobs = [
                ({"learner": job.learner.partition("#")[0], **condition["timescale"]}, job)
                for condition, plan in zip(about["conditions"], plans, strict=True)
                for job in plan.jobs
            ]
            return estimates.dry_run(jobs, held, workers)
        with folder.claim(about):
            carrying_out.conditions(folder, about, plans, held, executor, scratch, advance)
            found = scoring.scored(folder, real, partial(advance, "scoring"))
            found.write(folder)
    carrying_out.raise_failures(folder.about()["failed"], folder)
    return replace(found, about=found.about | {"folder": str(folder.path)})
