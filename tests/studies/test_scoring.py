"""goed compare and goed fit, from the command to the tables."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from made_up import write

import goed
from goed.analysis.scoreboard import contenders, counts, findings
from goed.analysis.scoreboard.board import Board
from goed.cli import main
from goed.corpora.selection import Selection, select
from goed.phenomena.past import irregulars
from goed.simulations.folder import RunFolder
from goed.studies import entrants, real_children, trials

SLOW = {"words_per_year": 1_000_000, "children": 2, "progress": False}


class Guesser(goed.Theory):
    """Errs with the odds guess / (guess + the times that it has heard the right form)."""

    reads, kinds = "events", ("inflection",)
    free = {"guess": (0.1, 10)}

    class Settings(goed.Settings):
        guess: float = 1

    def __init__(self, settings=None, seed=0):
        super().__init__(settings, seed)
        self.heard = pd.Series(dtype=float)

    def hear(self, speech):
        self.heard = self.heard.add(speech.events["outcome"].value_counts(), fill_value=0)

    def score(self, probes):
        heard = self.heard.reindex(probes["outcome"], fill_value=0).to_numpy()
        return np.log(heard + self.settings.guess)


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    out = tmp_path_factory.mktemp("fit") / "fit"
    budget = {"timescales": 3, "uptakes": (0.003, 0.1), "start_ages": (6, 12)}
    return goed.fit(learners=["preemption", Guesser], out=out, workers=1, **budget, **SLOW)


@pytest.fixture(scope="module")
def rivals(fitted):
    return contenders.of_fit(RunFolder.at(fitted.about["folder"]))


def test_a_fit_has_default_and_fitted_rows_between_floors_and_a_ceiling(fitted):
    board = fitted.tables["scoreboard"].set_index("name")
    free = {"guesser": 2, "guesser, fitted": 3, "preemption": 2, "length": 0}
    assert board["free_settings"].dropna().to_dict() == free
    explained = board["deviance_explained"]
    assert explained["constant"] == 0 < explained["frequency"] < explained["ceiling"]
    for score in ("deviance_explained", "by_verb_correlation", "peak_factor"):
        assert board[score].between(board[f"{score}_low"], board[f"{score}_high"]).all()
    assert board["deviance_explained_rank"].min() == 1
    assert fitted.tables["method_check"].groupby("true")["picked"].sum().round(9).eq(1).all()
    page = Path(fitted.about["folder"], "report.html").read_text()
    assert page.count("<img") == 7 and "synthetic" in page


def test_children_made_by_one_trial_are_fitted_to_that_trial(rivals):
    guesser = next(each for each in rivals if each.name == "guesser, fitted")
    real = Board(rivals, counts.shipped()).counts
    for trial in guesser.trials[1], guesser.trials[2]:
        rates = trial.predict(real)
        tokens = (10 * real.tokens * np.isfinite(rates)).astype(int)
        errors = np.random.default_rng(0).binomial(tokens, np.nan_to_num(rates))
        made = real.table.assign(errors=errors, correct=tokens - errors, past_ed=0)
        board = Board(rivals, made[tokens > 0])
        assert board.best("guesser, fitted") is trial
        assert board.scoreboard["name"][0].startswith("guesser")


def test_no_child_is_used_both_to_fit_and_to_score(rivals):
    said = counts.shipped()
    abe = said["name"] == "Abe"
    changed = said.assign(
        errors=said["errors"].mask(abe, said["errors"] + said["correct"]),
        correct=said["correct"].mask(abe, 0),
    )
    before, after = (Board(rivals, each) for each in (said, changed))
    own = before.counts.table["name"].eq("Abe").to_numpy()
    for name, row in before.rows.items():
        assert after.rows[name].errors.rates[own] == pytest.approx(row.errors.rates[own])
    others = (board.rows["guesser, fitted"].errors.rates[~own] for board in (before, after))
    assert not np.allclose(*others)


def test_a_learner_may_be_called_what_a_floor_is(rivals):
    namesake = contenders.Contender("frequency", "as run", rivals[0].trials[:1])
    rows = Board([namesake], counts.shipped()).rows
    assert list(rows) == ["frequency (learner)", "constant", "frequency", "ceiling"]


def test_a_prediction_is_the_learners_rate_for_that_verb_at_that_age(rivals):
    trial = rivals[0].trials[0]
    run, table = trial.run, trial.run.verb_curves
    go = table[(table["learner"] == trial.learner) & (table["lemma"] == "go") & table["in_use"]]
    expected = go.groupby("words")["error_rate"].mean().to_numpy()[-3:]
    ages = [1.0, *run.ages[-3:], run.ages[-2:].mean()]
    cells = counts.shipped().head(5).assign(name="A", corpus="", lemma="go", correct=30)
    found = trial.predict(counts.Counts(cells.assign(age_months=ages)))
    assert found == pytest.approx(
        [np.nan, *expected[:2], expected[1:].mean(), expected[2]], nan_ok=True
    )


def test_findings_that_follow_from_a_learners_equation(rivals):
    verdicts = findings.verdicts(next(r for r in rivals if r.name == "guesser").trials[0])
    assert verdicts["frequency"] == verdicts["frequency-dense"] == "shown"  # it only counts
    assert verdicts["correct-first"] == verdicts["neighbours"] == "not shown"
    assert verdicts["slow-recovery"] == "not shown"  # 2 / 203 is under 5%
    assert "entrenchment" not in verdicts


def test_the_finding_about_age_needs_a_childhood_that_reaches_it():
    def verdict(years):
        how = {"stream": "childhood", "words": 50_000 * years, "words_per_year": 50_000}
        run = goed.run(learners="entrenchment", phenomena="causative", children=1, workers=1, **how)
        return findings.verdicts(contenders.Trial(run, "entrenchment"))["age"]

    assert (verdict(4), verdict(9)) == ("not tested", "shown")  # tokens only ever add up


def test_every_published_finding_is_tested_or_has_a_reason(data):
    published = pd.read_csv(data / "reference/children/findings.csv")
    assert list(findings.FINDINGS) == published["id"].tolist()


def test_the_shipped_counts_are_those_of_the_corpora(real_speech):
    counted = real_children.count(select(real_speech, Selection()))["counts"]
    pd.testing.assert_frame_equal(counts.shipped(), counted)


def test_a_run_that_is_no_childhood_gets_only_the_scores_that_need_no_age(small_run):
    result = CliRunner().invoke(main, ["compare", str(small_run.folder.path), "--json"])
    rows = {row["name"]: row for row in json.loads(result.stdout)}
    assert {"gpt", "mdl", "competition", "frequency", "ceiling"} < rows.keys()
    assert rows["ceiling"]["by_verb_correlation"] > rows["frequency"]["by_verb_correlation"] > 0
    assert {row["deviance_explained"] for row in rows.values()} == {None}
    assert "--stream childhood" in result.stderr


def test_one_child_of_ones_own_is_scored_without_a_ceiling(fitted):
    verbs = [irregulars()[v] for v in "go come make take find break fall buy throw say".split()]
    lines = [
        f"*CHI:\tI {verb.base_ed if turn < place else verb.past} it ."
        for place, verb in enumerate(verbs)
        for turn in range(9)
    ]
    run, child = Path(fitted.about["folder"]), write("Ann/1.cha", *lines)
    found = goed.compare(run / "conditions/1", against=child, progress=False)
    assert found.tables["children"][["errors", "correct"]].values.tolist() == [[45, 45]]
    board = found.tables["scoreboard"].set_index("name")
    assert board["deviance_explained"].isna().to_dict() == {n: n == "ceiling" for n in board.index}
    assert found.save().joinpath("report.html").exists()
    with pytest.raises(goed.GoedError, match="one to fit on, and one to score on"):
        goed.compare(run, against=child, progress=False)
    with pytest.raises(goed.GoedError, match="No target child"):
        goed.compare(run, against=write("few.cha", lines[0], "hello ."), progress=False)


def test_adults_judgments_are_scored_as_the_run_scores_them(data):
    files = {"wugs": "albright-hayes-2003/wugs.csv", "datives": "dais/by_verb.csv"}
    given = {name: data / "reference" / file for name, file in files.items()}
    how = {"learners": "competition", "words": 300_000, "children": 1, "workers": 1}
    run = goed.run(**given, **how, progress=False)
    board = goed.compare(run, progress=False).tables["scoreboard"].set_index("name")
    own = run.wugs.set_index(["learner", "forms", "judgment"])["pearson"]
    expected = own["competition", "regular", "mean_rating_phonotactic_adjusted"]
    assert board.loc["competition", "regular_wug_correlation"] == pytest.approx(expected)
    dais = pd.read_csv(given["datives"])
    noise = (dais["sd"] ** 2 / dais["n"]).mean() / dais["do_preference"].var(ddof=0)
    assert board.loc["ceiling", "dative_correlation"] == pytest.approx(np.sqrt(1 - noise))


def test_drawn_settings_stay_in_range_and_whole_numbers_whole():
    for name, named in entrants.find("all").items():
        ranges = trials.free_settings({name: named}, {name: {}}, trials.Budget())[name]
        for draw in range(20):
            values = trials.drawn(name, named, ranges, draw)
            assert named.theory.Settings(**values).model_dump(include=set(values)) == values
            assert all(low <= values[key] <= high for key, (low, high) in ranges.items())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--uptakes 0.1:0.01", "lower end first"),
        ("--uptakes 0.1", "not a range"),
        ("--uptakes 0:2", "uptakes cannot be"),
        ("--start-ages 2;0:5;0", "at least a month after"),
        ("--free mdl.noize=0.1:0.2", "Did you mean 'noise'"),
        ("--free mdl.noise=0.1:0.9", "noise cannot be 0.9"),
        ("--free mdl.choice=1:2", "no number"),
        ("--free mdl.noise=0.1:0.2 --set mdl.noise=0.1", "both set and free"),
        ("--learner bayes", "speaks only to frames"),
        ("--timescales 1000 --draws 1000", "the limit is 100,000"),
    ],
)
def test_a_bad_fit_is_refused_before_anything_is_read(options, message):
    result = CliRunner().invoke(main, ["fit", "missing/", *options.split()])
    assert result.exit_code == 1 and message in result.stderr


def test_a_study_file_holds_a_fit_and_options_take_its_place():
    budget = 'draws = 2\ntimescales = 5\nend-age = "2;2"\n[free]\nmdl.noise = [0.1, 0.2]'
    Path("fit.toml").write_text(f'learners = ["mdl"]\n{budget}')
    jobs = goed.fit("fit.toml", timescales=1, dry_run=True, **SLOW).jobs
    assert jobs["learner"].tolist() == ["mdl", "mdl", "mdl", "length"]
    with pytest.raises(goed.GoedError, match="Give it to goed fit"):
        goed.run("fit.toml")
