"""The scoreboard's statistics, against plain oracles on made-up children."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, sparse, stats
from scipy.special import expit, logit

from goed.analysis.scoreboard import baselines, forecasts, method_check, scores
from goed.analysis.scoreboard.counts import Counts
from goed.analysis.scoreboard.forecasts import Forecast

VERBS = 20
DIFFICULTY = np.linspace(-4, -1, VERBS)


def children(seed=0, number=4, levels=(0, 1, -1, 0.5)):
    rng = np.random.default_rng(seed)
    cells = [(c, age, v) for c in range(number) for age in range(24, 60, 3) for v in range(VERBS)]
    child, age, verb = np.array(cells).T
    tokens = rng.integers(1, 6, len(cells))
    errors = rng.binomial(tokens, expit(DIFFICULTY[verb] + np.array(levels)[child]))
    table = {
        "corpus": "MadeUp",
        "name": [f"child {c}" for c in child],
        "age_months": age.astype(float),
        "lemma": [f"verb {v:02}" for v in verb],
        "verb_class": [f"class {v % 5}" for v in verb],
        "errors": errors,
        "correct": tokens - errors,
        "past_ed": rng.binomial(errors, 0.1),
    }
    return Counts(pd.DataFrame(table))


def truth(counts):
    return expit(DIFFICULTY[counts.verb])


@pytest.mark.parametrize("seed", range(3))
def test_deviance_is_the_binomial_one_at_each_childs_best_level(seed):
    counts = children(seed)
    rates = np.random.default_rng(seed).uniform(0.002, 0.9, len(counts.age))
    forecast = Forecast(counts, rates)
    free, fixed = forecasts.misfits([forecast], counts.errors)[:, 0]
    for child, span in enumerate(counts.spans):
        errors, tokens = counts.errors[span], counts.tokens[span]

        def deviance(level, errors=errors, tokens=tokens, odds=logit(rates[span])):  # noqa: B008
            fits = (errors / tokens, expit(odds + level))
            best, own = (stats.binom.logpmf(errors, tokens, p).sum() for p in fits)
            return 2 * (best - own)

        least = optimize.minimize_scalar(deviance).fun
        assert scores.error_deviance(forecast)[span].sum() == pytest.approx(least, abs=0.01)
        assert fixed[child] - free[child] == pytest.approx(deviance(0) - least, abs=0.02)


def test_a_forecast_that_is_off_only_in_level_scores_alike_and_fits_worse():
    counts = children()
    both = [Forecast(counts, expit(logit(truth(counts)) + shift)) for shift in (0, -2)]
    scoring, fitting = forecasts.misfits(both, counts.errors).sum(axis=-1)
    assert scoring[0] == pytest.approx(scoring[1], abs=0.05)
    assert fitting[0] + 100 < fitting[1]


def test_a_child_with_no_errors_adds_no_deviance():
    counts = children(levels=(0, 0, 0, -50))
    deviances = counts.by_child(scores.error_deviance(Forecast(counts, truth(counts))))
    assert deviances[3] == pytest.approx(0, abs=1e-6)


def test_tokens_without_an_answer_get_the_learners_mean_for_that_child():
    counts = children()
    rates = np.where(counts.verb < 10, truth(counts) * (1 + counts.child), np.nan)
    own = (counts.child == 1) & (counts.verb < 10)
    filled = Forecast(counts, rates).rates[(counts.child == 1) & (counts.verb >= 10)]
    assert filled == pytest.approx(np.average(rates[own], weights=counts.tokens[own]))


def test_a_childs_own_errors_do_not_choose_its_trial():
    fitting = np.array([[0, 5, 5], [99, 1, 1]], dtype=float)
    assert forecasts.chosen_by_others(fitting).tolist() == [1, 0, 0]


def test_a_childs_own_errors_do_not_move_its_floors_or_ceiling():
    counts, heard = children(), np.exp(-DIFFICULTY)
    own = counts.child == 2
    before, after = (
        baselines.predict(counts, heard, errors, counts.tokens)
        for errors in (counts.errors, np.where(own, counts.tokens, counts.errors))
    )
    for name in baselines.NAMES:
        assert after[name][own] == pytest.approx(before[name][own])
        assert not np.allclose(after[name][~own], before[name][~own], rtol=0.01)


def test_the_regression_recovers_two_groups_log_odds():
    design, tokens = sparse.csr_array([[1.0, 0], [1, 1]]), np.array([1e5, 1e5])
    weights = baselines.regress(design, np.zeros(2), tokens * [0.1, 0.5], tokens, np.full(2, 100.0))
    assert weights == pytest.approx([-np.log(9), np.log(9)], abs=1e-4)


@pytest.mark.parametrize("group", ["lemma", "verb_class"])
def test_rank_correlations_are_scipys_within_each_child(group):
    counts = children()
    rates = np.random.default_rng(0).choice([0.1, 0.2, 0.4], VERBS)[counts.verb]
    table = counts.table.assign(expected=rates * counts.tokens)
    sums = table.groupby(["name", group])[["errors", "expected", "tokens"]].sum()
    each = sums.div(sums["tokens"], axis=0).round(12).groupby("name")
    expected = np.mean([stats.spearmanr(own["errors"], own["expected"])[0] for _, own in each])
    found = scores.rank_correlation(counts, rates, by_class=group == "verb_class")
    assert found[0] == pytest.approx(expected)


def test_a_constant_rate_ranks_nothing():
    counts = children()
    assert not scores.rank_correlation(counts, np.full(len(counts.age), 0.1)).any()


def test_the_truth_clearly_beats_its_reverse_and_ties_with_a_near_copy():
    counts = children()
    floor = scores.error_deviance(Forecast(counts, np.full(len(counts.age), 0.1)))
    blur = np.random.default_rng(0).normal(0, 0.05, VERBS)
    true, near, reverse = (
        scores.explained(
            counts, scores.error_deviance(Forecast(counts, expit(odds[counts.verb]))), floor
        )
        for odds in (DIFFICULTY, DIFFICULTY + blur, DIFFICULTY[::-1])
    )
    assert scores.interval(true)[0] > 0 > scores.interval(reverse)[1]
    assert scores.clearly_better("deviance_explained", true, reverse)
    assert not scores.clearly_better("deviance_explained", true, near)
    assert not scores.clearly_better("deviance_explained", near, true)


def test_a_day_that_spans_two_bins_is_shared_out():
    table = children().table.iloc[:3].assign(age_months=[24, 30, 36.0])
    counts = Counts(table.assign(errors=[0, 20, 0], correct=[50, 80, 70]))
    assert counts.binned(0, counts.errors) == pytest.approx([10 / 100, 10 / 120])


def test_a_childs_own_curve_agrees_with_it_and_a_late_one_does_not():
    counts, rng = children(), np.random.default_rng(0)
    table = counts.table.assign(errors=np.where(counts.age >= 36, counts.tokens, 0))
    counts = Counts(table.assign(correct=counts.tokens - table["errors"]))
    same = scores.timing_scores(counts, counts.errors / counts.tokens, rng)
    late = scores.timing_scores(counts, (counts.age >= 48) / 4, rng)
    assert (same["onset_agreement"][0], same["peak_factor"][0]) == (1, 1)
    assert late["onset_agreement"][0] == 0
    assert late["peak_factor"][0] == pytest.approx(4, rel=0.01)
    jeffreys = stats.beta.ppf(0.025, 4.5, 0.5)
    assert scores.interval(same["onset_agreement"]) == pytest.approx((jeffreys, 1), abs=0.01)


def test_the_method_check_finds_distinct_theories_and_confuses_twins():
    counts = children()

    def trial(odds):
        run = SimpleNamespace(about={"seeds": [0, 1]})
        return SimpleNamespace(run=run, predict=lambda c, children: expit(odds[c.verb]))

    best = {"one": trial(DIFFICULTY), "twin": trial(DIFFICULTY), "other": trial(DIFFICULTY[::-1])}
    table = method_check.confusion(counts, {name: [t] for name, t in best.items()}, best)
    picked = table.pivot(index="true", columns="rival", values="picked").loc[list(best), list(best)]
    assert picked.to_numpy().tolist() == [[0.5, 0.5, 0], [0.5, 0.5, 0], [0, 0, 1]]
    assert method_check.not_told_apart(table) == [("one", "twin")]
