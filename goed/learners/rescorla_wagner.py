"""Discriminative learning (Rescorla & Wagner 1972; Ramscar & Yarlett 2007; Ambridge et al. 2020).

Cues compete to predict forms, and a form that is predicted but not heard loses support:

    V(cue, outcome) += η · (heard − Σ V over the cues present)

The update is the sources'. The cues are ours: a constant, the lemma and, for inflection, its last
phoneme and rhyme. Ramscar's models have cues of meaning and learn the bare stem too, and Ambridge's
have speakers' ratings of each verb, so this replicates the experiments of neither.
"""

from collections.abc import Hashable, Iterable
from itertools import islice
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.compiling import compiled
from goed.learners.events import EventTheory, WeighForms, WeighFrames
from goed.learners.forms import REGULAR, Form, endings
from goed.learners.interface import Settings
from goed.meanings import MEANINGS

MOST_CUES = 4


class RescorlaWagnerSettings(Settings):
    rate: float = Field(0.01, gt=0, le=0.25, description="η; timing depends on it, so try 0.05 too")
    sounds: bool = Field(True, description="whether a stem's last phoneme and rhyme are cues")
    meanings: bool = Field(
        False, description="whether a verb's class of meaning is a cue to frames"
    )
    message: Literal["any", "caused"] = Field(
        "any", description="any, or caused: the transitive against make it fall, given a cause"
    )


@compiled
def _update(weights: NDArray, cues: NDArray, heard: NDArray, events: NDArray, rate: float) -> None:
    error = np.empty(weights.shape[1])
    for event in events:
        error[:] = 0
        for cue in cues[event]:
            if cue >= 0:
                error -= weights[cue]
        error[heard[event]] += 1
        for cue in cues[event]:
            if cue >= 0:
                for outcome in range(len(error)):
                    weights[cue, outcome] += rate * error[outcome]


class Associations:
    """Weights from cues to outcomes. Each kind of event is named once, then heard by its number."""

    def __init__(self) -> None:
        self.cues: dict[Hashable, int] = {}
        self.outcomes: dict[Hashable, int] = {}
        self.kinds: list[list[int]] = []
        self.weights = np.zeros((0, 0))

    def add_kind(self, cues: Iterable[Hashable], outcome: Hashable) -> int:
        numbers = [self.cues.setdefault(cue, len(self.cues)) for cue in cues]
        heard = self.outcomes.setdefault(outcome, len(self.outcomes))
        self.kinds.append([heard, *numbers, *[-1] * (MOST_CUES - len(numbers))])
        return len(self.kinds) - 1

    def learn(self, events: NDArray[np.int64], rate: float) -> None:
        if len(events):
            new = np.subtract((len(self.cues), len(self.outcomes)), self.weights.shape)
            self.weights, kinds = np.pad(self.weights, [(0, n) for n in new]), np.array(self.kinds)
            _update(self.weights, kinds[:, 1:].copy(), kinds[:, 0].copy(), events, rate)

    def chance(self, cues: Iterable[Hashable], outcome: Hashable) -> float:
        """An outcome's activation, clipped to [0, 1]."""
        if outcome not in self.outcomes:
            return 0.0
        column = self.weights[:, self.outcomes[outcome]]
        return min(max(sum(column[self.cues[cue]] for cue in cues if cue in self.cues), 0.0), 1.0)


def _outcome(form: Form) -> Hashable:
    return REGULAR if form.is_regular else (form.lemma, form.spelled)


class RescorlaWagner(EventTheory):
    title = "Rescorla-Wagner"
    claim = (
        "Cues compete to predict forms, and a form that is predicted but not heard loses support."
    )
    source = "Ramscar & Yarlett (2007); Ambridge et al. (2020), with our cues"
    departures = "The cues are the lemma and its sounds, without the sources' meanings and ratings."
    Settings = RescorlaWagnerSettings
    free = {"rate": (0.001, 0.1)}

    def __init__(self, settings: Any = None, seed: int = 0) -> None:
        super().__init__(settings, seed)
        self.networks: dict[str, Associations] = {}
        self.kinds_at: list[tuple[int, int]] = []  # for each place: its network, and its kind there

    def _form_cues(self, form: Form) -> list[Hashable]:
        return ["inflected", (form.lemma,), *(endings(form.stem) if self.settings.sounds else ())]

    def _frame_cues(self, lemma: str, caused: bool) -> list[Hashable]:
        meaning = [MEANINGS[lemma]] if self.settings.meanings and lemma in MEANINGS else []
        return ["verb", (lemma,), *meaning, *["caused"] * caused]

    def _rivals(self, phenomenon: str) -> tuple[tuple[str, ...], bool]:
        """The two outcomes that are compared, and whether a cause is given."""
        contrast = self.memory.contrasts[phenomenon]
        if self.settings.message == "caused" and contrast.paraphrase:
            return (contrast.frames[0], contrast.paraphrase), True
        return contrast.frames, False

    def _kind(self, phenomenon: str, lemma: str, outcome: str) -> tuple[int, int]:
        network = self.networks.setdefault(phenomenon, Associations())
        number = list(self.networks).index(phenomenon)
        if self.memory.contrasts[phenomenon].frames:
            rivals, caused = self._rivals(phenomenon)
            cues = self._frame_cues(lemma, caused and outcome in rivals)
            return number, network.add_kind(cues, outcome)
        if not outcome:
            return -1, -1
        form = self.heard_form(phenomenon, lemma, outcome)
        return number, network.add_kind(self._form_cues(form), _outcome(form))

    def learn(self, places: NDArray[np.int64], times: NDArray[np.int64]) -> None:
        new = islice(self.memory.keys, len(self.kinds_at), None)
        self.kinds_at += [self._kind(*key) for key in new]
        numbers, kinds = np.array(self.kinds_at, dtype=np.int64).reshape(-1, 2).T
        heard_by = numbers[places]
        for number, network in enumerate(self.networks.values()):
            network.learn(kinds[places[heard_by == number]], self.settings.rate)

    def inflection(self, phenomenon: str) -> WeighForms:
        """A stored form (x) and the suffix (y) fire independently: both together make *wented*."""
        network = self.networks.get(phenomenon, Associations())

        def weigh(candidates: list[Form]) -> list[float]:
            cues = self._form_cues(candidates[0])
            x = {f: network.chance(cues, _outcome(f)) for f in candidates if not f.is_regular}
            y, neither = network.chance(cues, REGULAR), max(1 - sum(x.values()), 0)
            return [
                x.get(form, 0) * (1 - y)
                + y * sum(chance for base, chance in x.items() if form.spelled in base.doubled)
                + neither * (y * form.is_regular + (1 - y) * form.is_stem)
                for form in candidates
            ]

        return weigh

    def frames(self, phenomenon: str) -> WeighFrames:
        network, (rivals, caused) = (
            self.networks.get(phenomenon, Associations()),
            self._rivals(phenomenon),
        )
        if caused and rivals[1] not in network.outcomes:
            return lambda lemma: [0, 0]  # with no rival heard, the cue would be the answer
        return lambda lemma: [network.chance(self._frame_cues(lemma, caused), r) for r in rivals]
