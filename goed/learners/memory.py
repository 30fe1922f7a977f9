"""What event learners remember of speech: counts, and traces that fade."""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from goed.speech import Contrast, Probes, Stream


class Tally:
    """How often each lemma has been heard with each outcome."""

    def __init__(self) -> None:
        self.contrasts: Mapping[str, Contrast] = {}
        # phenomenon -> lemma -> outcome -> place in `counts`, each in the order first heard
        self.places: dict[str, dict[str, dict[str, int]]] = defaultdict(dict)
        self.counts = np.zeros(0, dtype=np.int64)

    def hear(self, speech: Stream) -> None:
        self.contrasts = speech.contrasts
        events = speech.events
        keys = events.groupby(["phenomenon", "lemma", "outcome"], sort=False, dropna=False)
        kinds = keys.ngroup().to_numpy()
        firsts = events.iloc[np.flatnonzero(~pd.Index(kinds).duplicated())]
        places, size = [], len(self.counts)
        for phenomenon, lemma, outcome in zip(
            *(firsts[key].fillna("").tolist() for key in ("phenomenon", "lemma", "outcome")),
            strict=True,
        ):
            outcomes = self.places[phenomenon].setdefault(lemma, {})
            if outcome and outcome not in outcomes:
                outcomes[outcome], size = size, size + 1
            places.append(outcomes.get(outcome, -1))
        heard = np.array(places, dtype=np.int64)[kinds]
        self._add(heard[heard >= 0], events["utterance"].to_numpy()[heard >= 0], size)

    def _add(self, places: NDArray[np.int64], times: NDArray[np.int64], size: int) -> None:
        self.counts = np.pad(self.counts, (0, size - len(self.counts)))
        self.counts += np.bincount(places, minlength=size)

    def table(self, phenomenon: str, values: NDArray | None = None) -> dict[str, dict[str, float]]:
        """lemma -> outcome -> count, or other value. A lemma heard only in other uses has none."""
        listed = (self.counts if values is None else values).tolist()
        return {
            lemma: {outcome: listed[place] for outcome, place in outcomes.items()}
            for lemma, outcomes in self.places.get(phenomenon, {}).items()
        }


class Traces(Tally):
    """E = ρ·n + (1−ρ)·Σ 2^(−age/H), over the n times that a form was heard. Time is utterances."""

    def __init__(self, half_life: float, permanent: float) -> None:
        super().__init__()
        self.half_life, self.permanent = half_life, permanent
        self.now = 0
        self.log_sums = np.zeros(0)  # log2 Σ 2^(time/H), which needs no update as time passes

    def hear(self, speech: Stream) -> None:
        super().hear(speech)
        if len(speech):
            self.now = speech.utterances.index[-1]

    def _add(self, places: NDArray[np.int64], times: NDArray[np.int64], size: int) -> None:
        super()._add(places, times, size)
        self.log_sums = np.r_[self.log_sums, np.full(size - len(self.log_sums), -np.inf)]
        # One token at a time, so that rounding does not depend on where the stream is cut.
        np.logaddexp2.at(self.log_sums, places, times / self.half_life)

    def strengths(self, phenomenon: str) -> dict[str, dict[str, float]]:
        fading = np.exp2(self.log_sums - self.now / self.half_life)
        return self.table(phenomenon, self.permanent * self.counts + (1 - self.permanent) * fading)


def rows(probes: Probes) -> list[tuple[str, str, str]]:
    """Each probe's phenomenon, lemma and outcome."""
    columns = (probes[name].tolist() for name in ("phenomenon", "lemma", "outcome"))
    return list(zip(*columns, strict=True))


def log_weights(probes: Probes, weight: Callable[[str, str, str], float]) -> NDArray[np.float64]:
    """The log of each row's weight. A lemma whose candidates all weigh 0 has no answer."""
    asked = rows(probes)
    weights = [weight(*row) for row in asked]
    answered = {row[:2] for row, each in zip(asked, weights, strict=True) if each > 0}
    with np.errstate(divide="ignore"):
        return np.where([row[:2] in answered for row in asked], np.log(weights), np.nan)
