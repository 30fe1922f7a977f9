"""The scoreboard's tables."""

from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from goed.analysis import landmarks
from goed.analysis.measure import Array, missing_allowed
from goed.analysis.scoreboard import adults, baselines, findings, forecasts, method_check, scores
from goed.analysis.scoreboard.baselines import CEILING, CONSTANT, FREQUENCY
from goed.analysis.scoreboard.contenders import OBSERVED, Contender, Trial, pasts_heard
from goed.analysis.scoreboard.counts import MIN_TOKENS, Counts
from goed.analysis.scoreboard.forecasts import Forecast
from goed.analysis.scoreboard.scores import SCORES
from goed.errors import GoedError

THEORIES = ("as run", "default", "fitted")
VERDICT = ("", "_low", "_high", "_rank", "_against_floor")


class Row(NamedTuple):
    """Predictions for every cell, none of them chosen or fitted with that cell's child."""

    errors: Forecast
    past_ed: Array  # the share of the errors


class Board:
    def __init__(self, contenders: list[Contender], said: pd.DataFrame) -> None:
        """said: the real children's counts."""
        runs = list(dict.fromkeys(trial.run for each in contenders for trial in each.trials))
        self.run = max(runs, key=lambda run: run.words[-1])  # it speaks for the input
        heard = pasts_heard(self.run)
        said = said[said["lemma"].isin(heard.index)]
        self.last_age = min(run.ages[-1] for run in runs)
        young = Counts(said[said["age_months"] <= self.last_age])
        self.by_age = self.run.about["input"]["stream"] == "childhood" and bool(young.names)
        self.counts = young if self.by_age else Counts(said)
        if not self.counts.names:
            raise GoedError(
                f"No child says {MIN_TOKENS} pasts of the run's verbs at known ages. Name other "
                "transcripts with --against."
            )
        self.alone = len(self.counts.names) == 1  # then no others can fit a level or a ceiling
        if (self.alone or not self.by_age) and len(runs) > 1:
            raise GoedError(
                f"A fit needs two children who each say {MIN_TOKENS} pasts before "
                f"{self.last_age:.0f} months: one to fit on, and one to score on."
            )
        self.heard = heard[self.counts.lemmas].to_numpy()
        self.contenders = {each.name: each for each in contenders}
        self.on_past = {n: c for n, c in self.contenders.items() if c.trials[0].rates is not None}

    @cached_property
    def _forecasts(self) -> dict[Trial, Forecast]:
        trials = dict.fromkeys(trial for each in self.on_past.values() for trial in each.trials)
        return {
            t: Forecast(self.counts, t.predict(self.counts, by_age=self.by_age)) for t in trials
        }

    @cached_property
    def _fitting(self) -> dict[str, Array]:
        """How badly each of a contender's trials fits each child."""
        return {
            name: forecasts.misfits([self._forecasts[t] for t in each.trials], self.counts.errors)[
                1
            ]
            for name, each in self.on_past.items()
        }

    def best(self, name: str) -> Trial:
        """The trial that fits all the children. It is not what any of them is scored with."""
        trials = self.contenders[name].trials
        return trials[self._fitting[name].sum(axis=1).argmin() if name in self.on_past else 0]

    @missing_allowed()
    def _row(self, name: str) -> Row:
        counts, trials = self.counts, self.contenders[name].trials
        chosen = forecasts.chosen_by_others(self._fitting[name])[counts.child]
        errors, past_ed = np.zeros((2, len(chosen)))
        for place in np.unique(chosen):
            cells = chosen == place
            errors[cells] = self._forecasts[trials[place]].answers[cells]
            past_ed[cells] = trials[place].predict(counts, "past_ed", self.by_age)[cells]
        return Row(Forecast(counts, errors), forecasts.filled(counts, past_ed / errors))

    @cached_property
    def rows(self) -> dict[str, Row]:
        counts = self.counts
        errors = baselines.predict(counts, self.heard, counts.errors, counts.tokens)
        kinds = baselines.predict(counts, self.heard, counts.past_ed, counts.errors)
        names = [name for name in baselines.NAMES if not (self.alone and name == CEILING)]
        floors = {name: Row(Forecast(counts, errors[name]), kinds[name]) for name in names}
        return {name: self._row(name) for name in self.on_past} | floors

    def _scores(self, row: Row, rng: np.random.Generator) -> dict[str, Array]:
        counts, rates, floor = self.counts, row.errors.rates, self.rows[CONSTANT]
        draws = {
            "by_verb_correlation": scores.rank_correlation(counts, rates),
            "by_class_correlation": scores.rank_correlation(counts, rates, by_class=True),
        }
        if self.by_age:
            deviances = (scores.error_deviance(each.errors) for each in (row, floor))
            draws["deviance_explained"] = scores.explained(counts, *deviances)
        if self.by_age and not self.alone:
            deviances = (scores.kind_deviance(counts, each.past_ed) for each in (row, floor))
            draws["error_kinds_explained"] = scores.explained(counts, *deviances)
            draws |= scores.timing_scores(counts, rates, rng)
        return draws

    @cached_property
    def draws(self) -> dict[str, dict[str, Array]]:
        """By row, then by score."""
        rng = np.random.default_rng(0)
        draws = {name: adults.of_trial(self.best(name)) for name in self.contenders}
        draws |= adults.of_baselines(self.run)
        for name, row in self.rows.items():
            draws[name] |= self._scores(row, rng)
        return {
            name: {score: each for score, each in own.items() if np.isfinite(each[0])}
            for name, own in draws.items()
        }

    def _verdict(self, name: str, score: str) -> tuple[Any, ...]:
        """A rank is one more than the number of theories that are clearly better."""
        if (own := self.draws[name].get(score)) is None:
            return np.nan, np.nan, np.nan, None, None
        theories = [n for n, each in self.contenders.items() if each.kind in THEORIES]
        rivals = (self.draws[n][score] for n in theories if score in self.draws[n])
        rank = 1 + sum(scores.clearly_better(score, rival, own) for rival in rivals)
        floor = self.draws[FREQUENCY].get(score, self.draws[CONSTANT].get(score, np.nan * own))
        lead = scores.clearly_better(score, own, floor) - scores.clearly_better(score, floor, own)
        against = ("worse", "tied", "better")[1 + lead] if name in self.contenders else None
        return own[0], *scores.interval(own), rank if name in theories else None, against

    def _about(self, name: str) -> dict[str, Any]:
        contender, counts = self.contenders.get(name), self.counts
        about: dict[str, Any] = {
            "name": name,
            "theory": contender.theory if contender else name,
            "kind": contender.kind if contender else CEILING if name == CEILING else "floor",
            "free_settings": len(contender.free) if contender else None,
        }
        if name not in self.rows or not self.by_age:
            return about | dict.fromkeys(["deviance", "answered", "error_rate"], np.nan)
        forecast = self.rows[name].errors
        return about | {
            "deviance": scores.error_deviance(forecast).sum(),
            "answered": np.average(np.isfinite(forecast.answers), weights=counts.tokens),
            "error_rate": np.average(forecast.rates, weights=counts.tokens),
        }

    @cached_property
    def scoreboard(self) -> pd.DataFrame:
        """The theories from the best down, then the controls, the floors and the ceiling."""
        table = pd.DataFrame(
            self._about(name)
            | {
                score + part: value
                for score in SCORES
                for part, value in zip(VERDICT, self._verdict(name, score), strict=True)
            }
            for name in self.draws
        )
        table = table.astype({name: "Int64" for name in table if name.endswith(("rank", "ings"))})
        theories = table["kind"].isin(THEORIES)
        ranked = table[theories].sort_values(list(SCORES), ascending=False, kind="stable")
        return pd.concat([ranked, table[~theories]], ignore_index=True)

    def _expected(self) -> dict[str, Array]:
        expected = {name: row.errors.rates * self.counts.tokens for name, row in self.rows.items()}
        return {OBSERVED: self.counts.errors} | expected

    def curves(self) -> pd.DataFrame:
        """What each row expects on the tokens of each child who has a curve, at its own level."""
        counts = self.counts
        points = (
            (name, counts.names[child], *point)
            for name, errors in self._expected().items()
            for child in counts.with_curves
            for point in zip(counts.bin_ages(child), counts.binned(child, errors), strict=True)
        )
        return pd.DataFrame(points, columns=["name", "child", "age_months", "error_rate"])

    def landmarks(self) -> pd.DataFrame:
        rows = []
        for name, errors in self._expected().items():
            for child in self.counts.with_curves:
                found = scores.timing(self.counts, child, errors)
                rows.append(row := {"name": name, "child": self.counts.names[child]})
                for landmark in ("onset", "recovery"):
                    row[landmark] = status = landmarks.status(age := getattr(found, landmark))
                    row[f"{landmark}_months"] = age if status == "reached" else np.nan
                row["peak_rate"] = found.height
        return pd.DataFrame(rows)

    def error_kinds(self) -> pd.DataFrame:
        """In each year of age, the share of the children's errors that is past+ed."""
        counts = self.counts
        expected = {name: row.past_ed * counts.errors for name, row in self.rows.items()}
        table = pd.DataFrame({OBSERVED: counts.past_ed} | expected).groupby(counts.age // 12).sum()
        errors = pd.Series(counts.errors).groupby(counts.age // 12).sum().astype(int)
        shares = table.div(errors, axis=0)[errors > 0].rename_axis("age_years").reset_index()
        shares = shares.melt("age_years", var_name="name", value_name="past_ed_share")
        return shares.assign(errors=shares["age_years"].map(errors)).astype({"age_years": int})

    def findings(self) -> pd.DataFrame:
        return pd.DataFrame(
            [
                (name, *verdict)
                for name in self.scoreboard["name"]
                if name in self.contenders
                for verdict in findings.verdicts(self.best(name)).items()
            ],
            columns=["name", "finding", "verdict"],
        )

    def fits(self) -> pd.DataFrame:
        """Each fitted value, with its 95% interval from fitting again on resampled children."""
        rows = []
        for name in self.scoreboard["name"]:
            for setting in self.on_past[name].free if name in self.on_past else ():
                trials = self.on_past[name].trials
                values = np.array([each.setting(setting) for each in trials], dtype=float)
                chosen = values[(self._fitting[name] @ self.counts.resamples[0].T).argmin(axis=0)]
                ends = np.quantile(chosen[1:], [0.025, 0.975], method="nearest")
                rows.append((name, setting, chosen[0], *ends, values.min(), values.max()))
        columns = ["name", "setting", "value", "low", "high", "least_tried", "most_tried"]
        return pd.DataFrame(rows, columns=columns)

    def trials(self) -> pd.DataFrame:
        """Every trial of a fit, with how much worse than the theory's best it fits all children."""
        rows = []
        for name, contender in self._fullest.items():
            misfits = self._fitting[name].sum(axis=1)
            for trial, misfit in zip(contender.trials, misfits - misfits.min(), strict=True):
                rate = np.average(self._forecasts[trial].rates, weights=self.counts.tokens)
                about = {"theory": contender.theory, "drawn": trial.drawn, "misfit": misfit}
                rows.append(about | {"error_rate": rate} | trial.values)
        return pd.DataFrame(rows)

    @cached_property
    def _fullest(self) -> dict[str, Contender]:
        """Each theory once, fitted if it is, from the best down."""
        last = {each.theory: name for name, each in self.on_past.items() if each.kind in THEORIES}
        return {n: self.on_past[n] for n in self.scoreboard["name"] if n in last.values()}

    def method_check(self) -> pd.DataFrame:
        """Empty without two theories, each with two simulated children."""
        if len(self._fullest) < 2 or len(self.run.about["seeds"]) < 2:
            return pd.DataFrame()
        trials = {each.theory: each.trials for each in self._fullest.values()}
        best = {each.theory: self.best(name) for name, each in self._fullest.items()}
        return method_check.confusion(self.counts, trials, best)

    def children(self) -> pd.DataFrame:
        groups = self.counts.table.groupby(["corpus", "name"])
        ages = groups["age_months"].agg(from_months="min", to_months="max")
        return groups[["errors", "correct"]].sum().join(ages).reset_index()
