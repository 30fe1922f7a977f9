"""Scores against adults' judgments of wugs and datives, for runs that were given those files."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from goed.analysis.measure import Array, missing_allowed
from goed.analysis.run import Run
from goed.analysis.scoreboard.baselines import CEILING, CONSTANT, FREQUENCY
from goed.analysis.scoreboard.contenders import Trial
from goed.analysis.scoreboard.counts import whole_and_resamples
from goed.analysis.scoreboard.scores import correlation

MIN_ITEMS = 4
RATINGS = ("mean_rating_phonotactic_adjusted", "mean_rating")  # the first that is given
PRODUCTION, PREFERENCE = "production_prob", "do_preference"


class Judged(NamedTuple):
    score: str
    test: str
    items: pd.DataFrame  # indexed by lemma and outcome
    judgment: str

    def draws(self, answers: pd.Series) -> Array:
        """Pearson's r, resampled over items. An item with no answer gets the mean of the rest."""
        own = answers.reindex(self.items.index)
        x = own.fillna(own.mean()).fillna(0).to_numpy(float)
        [weights] = whole_and_resamples(len(x))
        return correlation(x, self.items[self.judgment].to_numpy(float), weights)


def _judged(run: Run) -> Iterator[Judged]:
    items = run.items[(run.items["context"] == 0) & (run.items["kind"] != "sentences")]
    items = items[items.duplicated(["test", "lemma"], keep=False)]  # a lone form has no share
    items = items.set_index(["lemma", "outcome"])
    wugs = items[items["test"] == "wugs"]
    tests = {
        "regular_wug_correlation": wugs[wugs["verb_class"] == "regular"],
        "irregular_wug_correlation": wugs[wugs["verb_class"] == "irregular"],
        "dative_correlation": items[items["test"] == "datives"],
    }
    for score, own in tests.items():
        given = [n for n in (*RATINGS, PRODUCTION, PREFERENCE) if n in own and own[n].notna().any()]
        if given and len(own := own.dropna(subset=given[0])) >= MIN_ITEMS:
            yield Judged(score, own["test"].iloc[0], own.dropna(axis=1, how="all"), given[0])


@lru_cache(maxsize=8)
def _shares(run: Run, test: str) -> dict[str, pd.Series]:
    answers = run.judged(test).set_index(["lemma", "outcome"])
    return dict(list(answers.groupby("learner")["share"]))


def of_trial(trial: Trial) -> dict[str, Array]:
    return {
        judged.score: judged.draws(shares)
        for judged in _judged(trial.run)
        if (shares := _shares(trial.run, judged.test).get(trial.learner)) is not None
    }


@missing_allowed()
def _reliability(items: pd.DataFrame) -> Array:
    """The most that anything can correlate with means that have these standard errors."""
    weights = whole_and_resamples(len(items))[0] / len(items)
    means, noise = items[PREFERENCE].to_numpy(float), items["standard_error"] ** 2
    variance = weights @ means**2 - (weights @ means) ** 2
    return np.sqrt(np.maximum(1 - weights @ noise.fillna(noise.mean()).to_numpy() / variance, 0))


def of_baselines(run: Run) -> dict[str, dict[str, Array]]:
    """Wugs have no frequency, and their ceiling is how often other adults produce each form."""
    found: dict[str, dict[str, Array]] = {CONSTANT: {}, FREQUENCY: {}, CEILING: {}}
    for judged in _judged(run):
        items, score = judged.items, judged.score
        found[CONSTANT][score] = judged.draws(0 * items[judged.judgment])
        if judged.judgment in RATINGS and PRODUCTION in items:
            found[CEILING][score] = judged.draws(items[PRODUCTION])
        if "standard_error" in items:
            found[CEILING][score] = _reliability(items)
        if judged.test == "datives":
            heard = run.folder.table("heard").query("phenomenon == 'dative'")
            tokens = heard.groupby("lemma")["tokens"].sum()
            tokens = tokens.reindex(items.index.get_level_values("lemma"), fill_value=0)
            found[FREQUENCY][score] = judged.draws(np.log1p(tokens).set_axis(items.index))
    return found
