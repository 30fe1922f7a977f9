import pandas as pd
import pytest
from made_up import write

import goed
from goed.phenomena.causative import VERBS


@pytest.mark.parametrize(
    ("said", "pasts"),
    [
        ("he went home and played .", {"went": 1, "played": 1}),
        ("you've just made it .", {}),
        ("it was washed .", {"was": 1}),
        ("the mashed potato .", {}),
        ("put it on the red bed .", {}),
        ("she put it there .", {"put": 1}),
        ("a little bit .", {}),
        ("it (h)as stopped .", {}),
    ],
)
def test_pasts_are_found_without_tags(said, pasts):
    assert goed.read(write("a.cha", said)).summary()["past_heard"] == pasts


@pytest.mark.parametrize(
    ("said", "mor", "gra", "lemma", "frame"),
    [
        (
            "make it disappear .",
            "verb|make-Fin-Imp-S pron|it verb|disappear-Inf-S .",
            "1|0|ROOT 2|1|OBJ 3|1|XCOMP 4|1|PUNCT",
            "disappear",
            "periphrastic",
        ),
        (
            "what did you put there ?",
            "pron|what aux|do pron|you verb|put-Inf-S adv|there ?",
            "1|4|ADVMOD 2|4|AUX 3|4|NSUBJ 4|0|ROOT 5|4|ADVMOD 6|4|PUNCT",
            "put",
            None,
        ),
        (
            "there goes the ball .",
            "adv|there verb|go-Fin-Ind-Pres-S3 det|the noun|ball .",
            "1|2|EXPL 2|0|ROOT 3|4|DET 4|2|OBJ 5|2|PUNCT",
            "go",
            None,
        ),
        (
            "you put +...",
            "pron|you verb|put-Inf-S +...",
            "1|2|NSUBJ 2|0|ROOT 3|2|PUNCT",
            "put",
            None,
        ),
    ],
)
def test_a_doubtful_use_gets_no_frame(said, mor, gra, lemma, frame):
    corpus = goed.read(write("a.cha", said, f"%mor:\t{mor}", f"%gra:\t{gra}"))
    outcome = corpus.events_of("adult", "causative").set_index("lemma")["outcome"][lemma]
    assert (None if pd.isna(outcome) else outcome) == frame


def test_a_taggers_bad_lemma_is_mended():
    lines = ("he ironed and tore .", "%mor:\tpron|he verb|irone-Past cconj|and verb|tore-Past .")
    assert list(goed.read(write("a.cha", *lines)).events_of("adult", "past")["lemma"]) == [
        "iron",
        "tear",
    ]


@pytest.mark.parametrize("source", ["ud", "formats/conllu.tar.xz"])
def test_one_frame_verbs_are_seldom_heard_in_the_other_frame(data, source):
    events = goed.read(data / "transcripts" / source).events_of("adult", "causative")
    for kept, missing, limit in [
        ("intransitive", "transitive", 0.015),
        ("transitive", "intransitive", 0.05),
    ]:
        outcomes = events["outcome"][events["lemma"].map(VERBS) == f"{kept} only"]
        framed = outcomes[outcomes.isin([kept, missing])]
        assert (framed == missing).mean() <= limit
        assert len(framed) >= len(outcomes) / 2
