"""What theories that learn from events share: hearing them, and answering lemma by lemma."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.forms import Form, form_of
from goed.learners.interface import Settings, Theory
from goed.learners.memory import Tally, Traces
from goed.speech import SOUND_COLUMNS, Probes, Stream

# A weight for each of one lemma's candidate forms; and for a lemma, a weight for each frame.
WeighForms: TypeAlias = Callable[[list[Form]], Sequence[float] | NDArray]
WeighFrames: TypeAlias = Callable[[str], Sequence[float] | NDArray]


class NoiseSettings(Settings):
    noise: float = Field(0.02, ge=0, lt=0.5, description="ε: the share of frames misparsed")


class TraceSettings(Settings):
    half_life: float = Field(10_000, gt=0, description="H: utterances until a trace is halved")
    permanent: float = Field(0.1, ge=0, le=1, description="ρ: the share that never fades")


FREE_TRACES = {"half_life": (1000, 100_000), "permanent": (0.01, 1)}


class Question(NamedTuple):
    """The probes about one lemma."""

    lemma: str
    rows: list[int]
    outcomes: list[str]
    sounds: list[Any]  # `Form.given` for each row

    def forms(self, suffix: str) -> list[Form]:
        pairs = zip(self.outcomes, self.sounds, strict=True)
        return [form_of(self.lemma, outcome, suffix, given) for outcome, given in pairs]


@lru_cache(maxsize=2)
def _questions(probes: tuple[tuple[str, ...], ...]) -> dict[str, list[Question]]:
    asked: dict[str, dict[Any, Question]] = defaultdict(dict)
    for row, (phenomenon, lemma, outcome, *sounds) in enumerate(probes):
        given = tuple(tuple(each.split()) for each in sounds) if all(sounds) else None
        question = asked[phenomenon].setdefault(lemma, Question(lemma, [], [], []))
        question.rows.append(row)
        question.outcomes.append(outcome)
        question.sounds.append(given or None)
    return {phenomenon: list(each.values()) for phenomenon, each in asked.items()}


def questions(probes: Probes) -> dict[str, list[Question]]:
    """By phenomenon."""
    names = ["phenomenon", "lemma", "outcome", *filter(probes.__contains__, SOUND_COLUMNS)]
    return _questions(tuple(zip(*(probes[name].tolist() for name in names), strict=True)))


class EventTheory(Theory):
    """A subclass writes `inflection` or `frames`, which work out what it now knows."""

    reads = "events"
    english_only = True

    def __init__(self, settings: Any = None, seed: int = 0) -> None:
        super().__init__(settings, seed)
        fades = isinstance(self.settings, TraceSettings)
        self.memory: Any = (
            Traces(self.settings.half_life, self.settings.permanent) if fades else Tally()
        )

    def hear(self, speech: Stream) -> None:
        self.learn(*self.memory.hear(speech))

    def learn(self, places: NDArray[np.int64], times: NDArray[np.int64]) -> None:
        """For theories that learn token by token. Each event is a place in `memory.keys`."""

    def inflection(self, phenomenon: str) -> WeighForms:
        raise NotImplementedError

    def frames(self, phenomenon: str) -> WeighFrames:
        raise NotImplementedError

    def heard_form(self, phenomenon: str, lemma: str, spelled: str) -> Form:
        return form_of(lemma, spelled, self.memory.contrasts[phenomenon].suffix, None)

    def types(self, phenomenon: str) -> list[Form]:
        """Each lemma's commonest form."""
        return [
            self.heard_form(phenomenon, lemma, max(forms, key=forms.__getitem__))
            for lemma, forms in self.memory.table(phenomenon).items()
            if forms
        ]

    def tokens(self, places: NDArray[np.int64]) -> dict[str, tuple[list[Form], NDArray[np.int64]]]:
        """For each inflection among these events: its distinct forms, and each token's form."""
        found, keys = {}, list(self.memory.keys)
        for name, contrast in self.memory.contrasts.items():
            own = np.array([key[0] == name and key[2] != "" for key in keys], dtype=bool)
            if contrast.kind == "inflection" and own.any():
                order, distinct = pd.factorize(places[own[places]])
                found[name] = [self.heard_form(*keys[place]) for place in distinct], order
        return found

    def score(self, probes: Probes) -> NDArray[np.float64]:
        weights = np.full(len(probes), np.nan)
        for phenomenon, asked in questions(probes).items():
            contrast = self.memory.contrasts.get(phenomenon)
            if contrast is None or contrast.kind not in self.kinds:
                continue
            weigh: Any = (self.frames if contrast.frames else self.inflection)(phenomenon)
            for question in asked:
                if contrast.frames:
                    both = weigh(question.lemma)
                    own = [both[contrast.frames.index(frame)] for frame in question.outcomes]
                else:
                    forms = question.forms(contrast.suffix)
                    distinct = list(dict.fromkeys(forms))
                    own = list(map(dict(zip(distinct, weigh(distinct), strict=True)).get, forms))
                if any(own):  # a lemma whose candidates all weigh 0 has no answer
                    weights[question.rows] = own
        with np.errstate(divide="ignore"):
            return np.log(weights)
