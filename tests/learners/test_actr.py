import numpy as np
import pytest
from made_up import shares, speech, taught

from goed.corpora.streams import Recordings
from goed.learners import actr

PARAMETERS = actr.Parameters(0.5, 0.1, 0.2, 100.0, 1.0)
WENT, NOW = [3.0, 0, 2400], 2500.0  # three uses, the first 2,500 s ago and the last 100 s ago


def test_the_base_level_of_three_uses():
    assert actr.base_level(np.array(WENT), NOW) == pytest.approx(-1.792, abs=5e-4)


@pytest.mark.parametrize(("goed", "expected"), [([0, 0, 0], 0.994), ([1, -1e12, -1e12], 0.750)])
def test_storing_goed_makes_went_harder_to_retrieve(goed, expected):
    own, rng = np.array([goed, WENT], dtype=float), np.random.default_rng(0)
    retrieved = [actr.retrieve(own, NOW, PARAMETERS, rng) == 1 for _ in range(5000)]
    assert np.mean(retrieved) == pytest.approx(
        expected, abs=3 * (expected * (1 - expected) / 5000) ** 0.5
    )


def test_it_has_no_rule_until_it_has_made_analogies():
    def wug(heard):
        return shares(taught("act-r", speech("past", heard)), "past", "wug", "wugged", "wug")

    assert wug([("go", "went")] * 2000) == pytest.approx([0, 1])
    rare = [f"blick{'a' * (i % 20)}{'o' * (i // 20)}k" for i in range(400)]
    assert wug([(verb, verb + "ed") for verb in rare] * 10)[0] > 0.5


def test_on_real_speech_bare_stems_give_way_to_errors_once_the_rule_wins(real_speech):
    stream, learner = Recordings(real_speech).recorded(0), actr.ACTR()
    found = []
    for start, stop in ((0, 50_000), (50_000, 500_000)):
        learner.hear(stream.stretch(start, stop))
        found.append(shares(learner, "past", "slay", "slew", "slayed", "slay"))
    assert found[0] == pytest.approx([0, 0, 1])
    assert found[1][1] > 0.5


def test_a_rule_that_always_applies_leaves_the_bare_stem_no_weight():
    rare = [f"blick{'a' * (i % 20)}{'o' * (i // 20)}k" for i in range(400)]
    heard = speech("past", [(verb, verb + "ed") for verb in rare] * 10)
    learner = taught("act-r", heard, threshold=-1, runs=1)
    assert shares(learner, "past", "wug", "wugged", "wug").tolist() == [1, 0]
