from collections import Counter, defaultdict
from math import log

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import speech

import goed
from goed.learners import Ngram, tokenizers
from goed.learners.controls import Untrained
from goed.speech import Stream

TEXTS = ["he walked home", "she jumped and walked", "they went to walk"] * 20


def saying(texts):
    stream = speech("past", [("go", None)] * len(texts))
    return Stream.of(stream.utterances.assign(text=texts), stream.events, stream.contrasts)


def pieces(name, word):
    tokenizer = tokenizers.build(name, tokenizers.fit(name, TEXTS))
    return [tokenizer.bpe.id_to_token(each) for each in tokenizer.encode(word)]


def test_divided_keeps_ed_apart_where_bpe_joins_it():
    assert (pieces("bpe", "walked"), pieces("divided", "walked")) == (["Ġwalked"], ["Ġwalk", "ed"])


@pytest.mark.parametrize(
    ("word", "sounds"), [("goed", "G OW D"), ("bited", "B AY T IH D"), ("wented", "W EH N T IH D")]
)
def test_an_error_form_sounds_like_its_stem_with_ed(word, sounds):
    phonemes = tokenizers.build("phonemes")
    assert phonemes.encode(word) == [phonemes.codes[sound] for sound in sounds.split()]


@pytest.mark.parametrize("name", ["characters", "bytes", "phonemes", "bpe", "divided"])
def test_a_probe_with_symbols_never_heard_is_scored(name):
    vocabulary = tokenizers.fit(name, TEXTS) if name in tokenizers.SUBWORD_NAMES else None
    probes = pd.DataFrame(
        {"before": ["", "Zoë "], "target": ["Qué 42 ζ?", "ñ"], "after": ["", " x"]}
    )
    for theory in (Ngram, goed.learners.GPT):
        learner = theory(theory.Settings(tokenizer=name), vocabulary=vocabulary)
        learner.hear(saying(TEXTS))
        assert np.isfinite(learner.score(probes)).all()


def witten_bell(texts, order, sentence):
    following = defaultdict(Counter)
    for text in texts:
        padded = "#" * order + text + "#"
        for i in range(order, len(padded)):
            for n in range(order):
                following[padded[i - n : i]][padded[i]] += 1
    padded, total = "#" * order + sentence + "#", 0
    for i in range(order, len(padded)):
        p = 1 / 32
        for n in range(order):
            if seen := following[padded[i - n : i]]:
                p = (seen[padded[i]] + len(seen) * p) / (seen.total() + len(seen))
        total += log(p)
    return total


SENTENCES = st.from_regex(r"[ab]{1,3}( [ab]{1,3}){0,2}", fullmatch=True)


@given(st.lists(SENTENCES, min_size=1, max_size=6), st.integers(1, 5), SENTENCES)
def test_the_ngram_model_is_witten_bells(texts, order, sentence):
    learner = Ngram(Ngram.Settings(order=order))
    learner.hear(saying(texts))
    probes = pd.DataFrame({"before": "", "target": ["ab", sentence], "after": ""})
    assert learner.score(probes)[1] == pytest.approx(witten_bell(texts, order, sentence))


def test_a_form_is_scored_with_the_boundary_that_closes_it():
    learner = Ngram(Ngram.Settings(order=1))
    learner.hear(saying(["a a"]))
    # Four tokens of three kinds: a twice, one space and one end.
    space, a = (1 + 3 / 32) / 7, (2 + 3 / 32) / 7
    probes = pd.DataFrame({"before": ["a "], "target": "a", "after": " a"})
    assert learner.score(probes) == pytest.approx([log(space * a * 2 * space)])
    assert list(learner.count_tokens(probes)) == [3]


def test_the_untrained_control_can_be_scored_per_token():
    probes = pd.DataFrame({"before": "", "target": ["he went", "he wented"], "after": ""})
    assert Untrained(Ngram()).count_tokens(probes).tolist() == [8, 10]  # with the end
