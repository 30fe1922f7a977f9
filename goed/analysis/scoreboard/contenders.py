"""Who is on the board: each learner of a run, or each theory of a fit with all its trials."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np
import pandas as pd

from goed.analysis.measure import Array, Rates, missing_allowed
from goed.analysis.run import INPUT, Run
from goed.analysis.scoreboard import baselines
from goed.analysis.scoreboard.counts import Counts
from goed.errors import GoedError
from goed.simulations.folder import RunFolder

PAST = "past"
OBSERVED = "children"  # the name of the real children's rows
TIMESCALE = ("start_age", "uptake")


@missing_allowed()
def lifetime(run: Run, values: Array) -> Array:
    """From (children, checkpoints, verbs) to each verb's mean over all the speech."""
    weights = np.diff(run.words, prepend=0)[:, None] * np.isfinite(values)
    return (np.nan_to_num(values) * weights).sum(axis=(0, 1)) / weights.sum(axis=(0, 1))


@dataclass(frozen=True, eq=False)
class Trial:
    """One learner of one run, and the values that a fit gave it."""

    run: Run
    learner: str
    values: dict[str, Any] = field(default_factory=dict)

    @property
    def drawn(self) -> bool:
        """Whether its settings were drawn, and are not the default ones."""
        return len(self.values) > len(TIMESCALE)

    def setting(self, name: str) -> Any:
        return (self.run.learners[self.learner]["settings"] | self.values)[name]

    @cached_property
    def rates(self) -> Rates | None:
        return self.run.rates.get((self.learner, PAST))

    @missing_allowed()
    def predict(
        self, counts: Counts, part: str = "", by_age: bool = True, children: slice = slice(None)
    ) -> Array:
        """Each cell's error rate, or a part of it, as the mean of these simulated children.

        As in its curves, only verbs in use count, and a control faces no foils.
        """
        assert self.rates
        is_control = self.run.learners[self.learner]["control"]
        counted = self.rates.heard_enough if is_control else self.rates.in_use
        values = self.rates.parts[part] if part else self.rates.error
        values = np.where(counted, values, np.nan)[children]
        verb = self.rates.verbs.index.get_indexer(counts.lemmas)[counts.verb]
        if not by_age:
            return lifetime(self.run, values)[verb]
        means, ages = np.nanmean(values, axis=0), self.run.ages
        place = np.interp(counts.age, ages, np.arange(len(ages)))
        before, after = (means[f(place).astype(int), verb] for f in (np.floor, np.ceil))
        return np.where(counts.age >= ages[0], before + place % 1 * (after - before), np.nan)


@dataclass(frozen=True, eq=False)
class Contender:
    learner: str
    kind: Literal["as run", "default", "fitted", "control"]
    trials: list[Trial]
    free: tuple[str, ...] = ()  # the settings that its trials differ in

    @property
    def theory(self) -> str:
        """A user's class may be called what one of the board's own rows is."""
        return self.learner + " (learner)" * (self.learner in (*baselines.NAMES, OBSERVED))

    @property
    def name(self) -> str:
        return self.theory + ", fitted" * (self.kind == "fitted")


def of_run(run: Run) -> list[Contender]:
    return [
        Contender(name, "control" if about["control"] else "as run", [Trial(run, name)])
        for name, about in run.learners.items()
        if name != INPUT
    ]


def of_fit(folder: RunFolder) -> list[Contender]:
    """Each theory with default settings and with fitted ones. Both have a fitted timescale."""
    about, controls = folder.finished("fit", "fit"), []
    trials: dict[str, list[Trial]] = {name: [] for name in about["free"]}
    for condition in about["conditions"]:
        if not RunFolder(path := folder.file(condition["folder"])).about()["complete"]:
            continue  # every trial failed
        run = Run(path)
        controls += [each for each in of_run(run) if each.kind == "control"]
        for label in run.theories:
            values = condition["timescale"] | condition["drawn"][label]
            trials[label.partition("#")[0]].append(Trial(run, label, values))
    contenders = []
    for name, own in trials.items():
        default = [each for each in own if not each.drawn]
        if default:
            contenders.append(Contender(name, "default", default, TIMESCALE))
        if len(own) > len(default):
            contenders.append(Contender(name, "fitted", own, (*TIMESCALE, *about["free"][name])))
    return contenders + controls


def pasts_heard(run: Run) -> pd.Series:
    """By a simulated child of the run, for each verb that it tests."""
    if (INPUT, PAST) not in run.rates:
        raise GoedError(
            f"The run in {run.folder.path} does not test the past tense, which is what is counted "
            "in children. Run it with --phenomenon past."
        )
    rates = run.rates[INPUT, PAST]
    return pd.Series(rates.tokens[:, -1].mean(axis=0), rates.verbs.index)
