import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from goed.analysis import landmarks
from goed.analysis.pooling import Curve

WORDS = np.round(np.logspace(3, 7, 49)).astype(int)


def shape(*corners):
    """Straight lines through (log10 words, rate) corners."""
    return np.interp(np.log10(WORDS), *zip(*corners, strict=True))


def curve(rates, children=4, verbs=20):
    rates = np.broadcast_to(
        rates if rates.ndim == 3 else rates[:, None], (children, len(WORDS), verbs)
    )
    return Curve(WORDS, rates, np.ones(rates.shape))


def found(rates):
    rows = {row["landmark"]: row for row in landmarks.table(curve(rates))}
    names = ("onset", "recovery", "mastery")
    moments = [
        rows[n]["words"] if rows[n]["status"] == "reached" else rows[n]["status"] for n in names
    ]
    return *moments, rows["peak"]["u_shaped"]


def near(exponent):
    return pytest.approx(10**exponent, rel=0.002)


CASES = {
    "U": (shape((3, 0), (4.5, 0.2), (5, 0.2), (7, 0)), (near(3.75), near(6), near(6.9), True)),
    "rising": (shape((3, 0), (6, 0.2), (7, 0.2)), (near(4.5), "not yet", "not yet", False)),
    "falling from high": (shape((3, 0.4), (7, 0)), ("from the start", near(6.5), near(6.9), False)),
    "falling from low": (
        shape((3, 0.04), (4, 0.04), (6, 0)),
        ("from the start", near(5), near(5.5), False),
    ),
    "flat": (shape((3, 0.2)), ("from the start", "not yet", "not yet", False)),
    "flat and low": (shape((3, 0.009)), ("never", "never", "never", False)),
    "a narrow bump": (
        shape((4.5, 0), (5, 0.2), (5.25, 0.2), (5.75, 0)),
        (near(4.75), near(5.5), near(5.725), False),
    ),
    "one wild checkpoint": (np.eye(49)[20] * 0.9, ("never", "never", "never", False)),
    "a relapse": (
        shape((3, 0), (3.5, 0.2), (4, 0.2), (4.5, 0), (5.5, 0), (6, 0.2), (6.25, 0.2), (6.75, 0)),
        (near(3.25), near(6.5), near(6.725), False),
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_made_up_curves_get_their_landmarks(name):
    rates, expected = CASES[name]
    assert found(rates) == expected


def noise(rng, size, memory):
    values = rng.normal(size=size)
    for t in range(1, size[1]):
        values[:, t] = memory * values[:, t - 1] + np.sqrt(1 - memory**2) * values[:, t]
    return values


@pytest.mark.parametrize("children", [1, 4], ids=["shared by children", "each child's own"])
@pytest.mark.parametrize("verbs", [1, 20], ids=["shared by verbs", "each verb's own"])
@pytest.mark.parametrize("memory", [0, 0.7], ids=["white", "drifting"])
@pytest.mark.parametrize("spread", [0.2, 0.6])
def test_noise_around_a_flat_line_is_seldom_a_u(children, verbs, memory, spread):
    rng = np.random.default_rng(0)
    flat = (0.1 * np.exp(spread * noise(rng, (children, 49, verbs), memory)) for _ in range(200))
    assert np.mean([landmarks.is_u_shaped(curve(rates)) for rates in flat]) <= 0.05


def test_a_noisy_u_is_found_and_its_intervals_cover_the_truth():
    rng, covered, shaped = np.random.default_rng(0), [], []
    for _ in range(40):
        own = rng.normal(0, 0.3, (1, 1, 20))  # each verb runs early or late
        rates = np.interp(np.log10(WORDS)[:, None] + own, [3.5, 4.5, 5.5, 6.5], [0, 0.2, 0.2, 0])
        onset, *_ = landmarks.table(curve(rates + rng.uniform(0, 0.002, (4, 49, 20))))
        covered.append(onset["words_low"] <= 10**4 <= onset["words_high"])
        shaped.append(onset["u_shaped"])
    assert all(shaped)
    assert np.mean(covered) >= 0.85


def test_not_yet_in_some_children_is_not_averaged_away():
    recovers, stays = shape((3, 0.2), (5, 0.2), (6, 0)), shape((3, 0.12))
    rates = np.stack([recovers, recovers, recovers, stays])[..., None]
    recovery = landmarks.table(curve(rates))[2]
    assert (recovery["status"], recovery["status_high"]) == ("reached", "not yet")
    assert np.isnan(recovery["words_high"])


def test_a_rise_from_harder_verbs_is_told_from_the_same_verbs_getting_worse():
    rates = np.broadcast_to(np.repeat([0.02, 0.5], 10), (1, 49, 20))
    weights = np.ones(rates.shape)
    weights[:, :24, 10:] = 0
    peak = landmarks.table(Curve(WORDS, rates, weights))[1]
    assert (peak["rate"], peak["same_verbs_peak"]) == pytest.approx((0.26, 0.02))


def test_four_verbs_are_too_few():
    assert {row["status"] for row in landmarks.table(curve(shape((3, 0.2)), verbs=4))} == {
        "not measured"
    }


@given(st.lists(st.floats(0, 1), min_size=1, max_size=49))
def test_landmarks_come_in_order(rates):
    onset, peak, recovery, mastery, height = landmarks.find(WORDS[: len(rates)], np.array([rates]))
    assert height < 0.01 or onset <= peak * (1 + 1e-9) <= recovery * (1 + 1e-9) <= mastery * (
        1 + 1e-9
    )


def test_two_curves_cross_where_their_lines_meet():
    falling, level = curve(shape((3, 0.4), (7, 0))), curve(shape((3, 0.125)))
    crossing = landmarks.crossover(level, falling)
    assert (crossing["words"], crossing["crossings"], crossing["first_is_lower"]) == (
        near(5.75),
        1,
        False,
    )
    assert landmarks.crossover(curve(shape((3, 0.01))), level)["status"] == "from the start"
