import lzma
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import pearsonr

import goed
from goed.analysis import judgments
from goed.learners import NanoGPT
from goed.learners.controls import Length
from goed.phenomena import minimal_sets, wugs


def judged(items, log_weights, tokens):
    scores = pd.DataFrame({"log_weight": log_weights, "tokens": tokens, "item": items.index})
    return judgments.verdicts(items, scores.assign(learner="any", child=0, words=1))


def test_a_tie_counts_half_and_an_identical_member_is_not_judged():
    sets = [
        {"sentence_good": f"good {n}", "sentence_bad": bad}
        for n, bad in enumerate(["a", "b", "c", "Good 3"])
    ]
    items = minimal_sets.items(sets, "mine")
    scores = items["target"].map({"a": -3, "b": -2, "c": -1}).fillna(-2)
    verdicts = judged(items, scores, np.where(items["role"] == "right", 4, 1)).groupby("scoring")
    assert verdicts["accuracy"].agg(list).to_dict() == {"sum": [1, 0.5, 0], "mean": [1, 1, 1]}
    assert judgments.identical(items).values.tolist() == [["mine", "wrong", 4, 1]]


def test_a_set_counts_once_its_stem_and_past_are_heard():
    heard = pd.DataFrame(
        {
            "words": [10, 20, 10],
            "lemma": ["go", "go", "eat"],
            "outcome": [None, "went", "ate"],
            "bare": [1, 0, 0],
        }
    )
    rows = pd.DataFrame({"lemma": ["go", "go", "eat", ""], "words": [10, 20, 20, 10], "child": 0})
    kept = judgments.once_heard(rows, heard.assign(phenomenon="past", child=0))
    assert kept[["lemma", "words"]].values.tolist() == [["go", 20], ["", 10]]


@pytest.fixture
def authors_items(data):
    Path("haga.jsonl").write_bytes(
        lzma.decompress(
            (data / "reference/haga-2024/overregularized_past_verbs.jsonl.xz").read_bytes()
        )
    )
    return minimal_sets.from_file("haga.jsonl")


def test_length_alone_wins_945_of_the_authors_sets(authors_items):
    sums = judged(authors_items, Length().score(authors_items), 1).query("scoring == 'sum'")
    assert (sums["outright"].sum(), sums["accuracy"].sum()) == (945, 945 + 48 / 2)
    assert judgments.identical(authors_items).set_index("role")["identical"].to_dict() == {
        "base+ed": 0,
        "past+ed": 55,
        "copy": 55,
    }
    assert set(authors_items["lemma"]) == set(minimal_sets.HAGA_VERBS)


def test_an_untrained_gpt_seems_to_know_the_past_tense(authors_items):
    network = NanoGPT(NanoGPT.Settings(device="cpu"))
    verdicts = judged(
        authors_items, network.score(authors_items), network.count_tokens(authors_items)
    )
    assert verdicts.query("scoring == 'sum'")["accuracy"].mean() == pytest.approx(0.97, abs=0.025)


def test_generated_sets_are_distinct_and_use_only_the_corpus_words():
    vocabulary = {
        *map(str.lower, minimal_sets.NAMES),
        "boy",
        "girl",
        "lady",
        "ball",
        "cup",
        "apple",
    }
    sets = minimal_sets.generate(vocabulary)
    items = minimal_sets.items(sets, "made")
    assert len({each["sentence_good"] for each in sets}) == 1000
    assert set(items.groupby("lemma")["context"].nunique()) == {15, 16}
    words = set(" ".join(each["sentence_copy"] for each in sets).lower().replace(".", "").split())
    assert words - vocabulary - set(minimal_sets.HAGA_VERBS) <= {*minimal_sets.DETERMINERS, "an"}
    Path("made.jsonl").write_text(minimal_sets.as_json_lines(sets))
    assert minimal_sets.read("made.jsonl") == sets


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"sentence_good": "A."}', "line 1 needs"),
        ('{"sentence_good": "A.", "sentence_bad": "B."}\n{', "line 2 is not"),
    ],
)
def test_bad_items_are_refused_before_any_training(text, cause):
    Path("mine.jsonl").write_text(text)
    with pytest.raises(goed.GoedError, match=f"mine.jsonl: {cause}"):
        goed.run(items="mine.jsonl")


def test_wug_shares_are_correlated_with_speakers():
    stems, produced = ["blig", "spling", "fleep", "drit"], [0.8, 0.5, 0.6, 0.7]
    rows = [
        f"{s},{s}ed,{p}\n{s},{s}{'t' * n},{1 - p}\n"
        for n, (s, p) in enumerate(zip(stems, produced, strict=True))
    ]
    Path("wugs.csv").write_text("lemma,past_orth,production_prob\n" + "".join(rows))
    run = goed.run(
        learners=["mdl", "ngram"], wugs="wugs.csv", words=20_000, children=1, progress=False
    )
    found = run.wugs.query("forms == 'regular'").set_index("learner")
    by_length = [1 / (1 + 27.0 ** (2 - n)) for n in range(4)]
    assert found["pearson"]["length"] == pytest.approx(pearsonr(by_length, produced).statistic)
    assert list(found.index) == ["mdl", "ngram", "length"]


def test_albright_and_hayes_forms_are_read(data):
    forms = wugs.from_file(data / "reference/albright-hayes-2003/wugs.csv").query("context == 0")
    assert (forms["lemma"].nunique(), (forms["verb_class"] == "regular").sum(), len(forms)) == (
        58,
        58,
        129,
    )
