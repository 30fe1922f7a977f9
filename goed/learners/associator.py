"""The pattern associator of Rumelhart & McClelland (1986).

One layer of weights maps the sound of a stem to the sound of its past, with no rule and no list of
words. Sounds are 460 Wickelfeatures. A unit fires with probability sigmoid(net / 200), and learns
by the perceptron rule.

Here it hears each token as it comes, where the original was trained on 10 verbs and then on 420:
`goed reproduce rumelhart-1986` shows what that schedule does. Inputs are not blurred, and in place
of the original's decoder a candidate weighs exp(Σ net / (200 × 16)) over its units.
"""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy.special import softmax

from goed.learners.compiling import compiled
from goed.learners.events import EventTheory, WeighForms
from goed.learners.forms import Form
from goed.learners.interface import Settings
from goed.lexicon import Phonemes

# Semicolons part front, middle and back. A stroke parts the voiced or long from the rest.
CHART = {
    "interrupted": ("B/P; D/T; G/K", "M; N; NG"),
    "continuous": ("V DH/F TH; Z/S; ZH JH/SH CH", "W L; R; Y/HH"),
    "vowel": ("IY/IH; OW OY/AH ER; UW/UH", "EY/EH; AY/AE AA; AW/AO"),
}
DIMENSIONS = (range(3), range(3, 5), range(5, 8), range(8, 10))  # type, subtype, place, voicing
FEATURES = {
    sound: (kind, 3 + subtype, 5 + place, 8 + voicing)
    for kind, subtypes in enumerate(CHART.values())
    for subtype, places in enumerate(subtypes)
    for place, voicings in enumerate(places.split(";"))
    for voicing, sounds in enumerate(voicings.split("/"))
    for sound in sounds.split()
}
EDGE = 10
# A unit is a feature, between two features of one dimension or a feature and the word's edge.
UNITS = {
    unit: number
    for number, unit in enumerate(
        (left, own, right)
        for dimension, own in product(DIMENSIONS, range(EDGE))
        for left, right in product([*dimension, EDGE], repeat=2)
        if (left, right) != (EDGE, EDGE)
    )
}
UNITS_PER_PHONEME = 16


class AssociatorSettings(Settings):
    temperature: float = Field(
        200, gt=0, description="T: the net input that a unit's firing is scaled by"
    )


@cache
def wickelfeatures(word: Phonemes) -> NDArray[np.bool_]:
    """Which units a word turns on. A word of one phoneme turns on none."""
    padded = [(EDGE,) * 4, *(FEATURES[sound] for sound in word if sound in FEATURES), (EDGE,) * 4]
    on = np.zeros(len(UNITS), dtype=bool)
    for left, middle, right in (
        zip(padded, padded[1:], padded[2:], strict=False) if len(padded) > 3 else ()
    ):
        on[[UNITS[left[d], own, right[d]] for d in range(4) for own in middle]] = True
    return on


@compiled
def _learn(
    weights: NDArray, stems: NDArray, pasts: NDArray, order: NDArray, temperature: float, rng: Any
) -> None:
    error = np.zeros(weights.shape[1], dtype=np.int32)
    for pair in order:
        active, net = np.flatnonzero(stems[pair]), np.zeros_like(error)
        for unit in active:
            net += weights[unit]
        for j in range(len(net)):
            fired = rng.random() * (1 + np.exp(-net[j] / temperature)) < 1
            error[j] = np.int32(pasts[pair, j]) - np.int32(fired)
        for unit in active:
            weights[unit] += error


class Perceptron:
    """A unit's threshold is the weight from one more input, which is always on."""

    def __init__(self, temperature: float, seed: int) -> None:
        self.temperature, self.rng = float(temperature), np.random.default_rng(seed)
        self.weights = np.zeros((len(UNITS) + 1, len(UNITS)), dtype=np.int32)

    def learn(self, forms: list[Form], order: NDArray[np.int64]) -> None:
        if len(order):
            stems = np.array([wickelfeatures(form.stem) for form in forms])
            pasts = np.array([wickelfeatures(form.sounds) for form in forms])
            order = order[np.asarray(stems.any(axis=1) & pasts.any(axis=1))[order]]
            stems = np.pad(stems, [(0, 0), (0, 1)], constant_values=True)
            _learn(self.weights, stems, pasts, order, self.temperature, self.rng)

    def net(self, stem: Phonemes) -> NDArray[np.int64]:
        return self.weights[np.append(wickelfeatures(stem), True)].sum(axis=0)

    def weigh(self, candidates: list[Form]) -> NDArray[np.float64]:
        net = self.net(candidates[0].stem)
        sums = np.array([net[wickelfeatures(form.sounds)].sum() for form in candidates])
        return (
            softmax(sums / (self.temperature * UNITS_PER_PHONEME))
            * wickelfeatures(candidates[0].stem).any()
        )


class Associator(EventTheory):
    title = "Pattern associator"
    claim = "One network maps a stem's sound to its past's, with no rule and no list of words."
    source = "Rumelhart & McClelland (1986), without their schedule"
    departures = "It hears tokens as they come, its input is not blurred, and its scoring is ours."
    kinds = ("inflection",)
    Settings = AssociatorSettings
    free = {"temperature": (20, 2000)}

    def __init__(self, settings: Any = None, seed: int = 0) -> None:
        super().__init__(settings, seed)
        self.networks: dict[str, Perceptron] = {}

    def _network(self, phenomenon: str) -> Perceptron:
        return self.networks.get(phenomenon) or Perceptron(self.settings.temperature, self.seed)

    def learn(self, places: NDArray[np.int64], times: NDArray[np.int64]) -> None:
        for name, (forms, order) in self.tokens(places).items():
            self.networks[name] = self._network(name)
            self.networks[name].learn(forms, order)

    def inflection(self, phenomenon: str) -> WeighForms:
        return self._network(phenomenon).weigh
