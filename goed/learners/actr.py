"""The ACT-R model of Taatgen & Anderson (2002).

The learner speaks once for every two pasts that it hears. It retrieves a form if it can. If not it
tries analogy, and from its own analogies it compiles a rule, which wins in the end because it is
cheap. What it says is stored too, so its own *goed* slows its recovery. Nobody corrects it.

The parameters are those of the ACT-R tutorial's version. The control flow and the clock are ours:
retrieval is always tried first, where in the paper the order of the strategies is learned.

It does not hear *be*, whose two pasts agree with their subject. They are a third of all pasts, so
they would win nearly every analogy and no rule would form. And it answers for a verb only once it
mostly marks it: an error rate over a few marked forms among many bare ones would be noise.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.compiling import compiled
from goed.learners.events import EventTheory, WeighForms
from goed.learners.forms import Form
from goed.learners.interface import Settings

USES, FIRST, LAST = range(3)  # a chunk: how often it was used, and when
SUFFIXED, FAILED = 0, -1  # a lemma's chunk 0 is its regular form, and the others are as heard
ANALOGY, RULE = range(2)
SPREAD, UTILITY_RATE = 3.5, 0.1
MARKED_REWARD, BARE_REWARD = 4.2, 3.9


class ACTRSettings(Settings):
    threshold: float = Field(0.5, description="τ: the activation that retrieval needs")
    activation_noise: float = Field(0.1, gt=0, description="the scale of its logistic noise")
    utility_noise: float = Field(0.2, gt=0, description="the same, in choosing a strategy")
    pace: float = Field(100, gt=1, description="seconds from one heard past to the next")
    # In the tutorial, three productions and a failed retrieval come before an analogy.
    delay: float = Field(0.45, gt=0, le=1, description="seconds from hearing a past to speaking")
    skips: str = Field("be", description="lemmas that it does not hear, with spaces between")
    least_marked: float = Field(0.5, ge=0, le=1, description="the share marked for a verb to count")
    runs: int = Field(10, ge=1, le=1000, description="learners that are averaged for one child")
    trials: int = Field(100, ge=1, le=100_000, description="times that each is asked for a past")


class Parameters(NamedTuple):
    threshold: float
    activation_noise: float
    utility_noise: float
    pace: float
    delay: float


@compiled
def base_level(chunk: NDArray, now: float) -> float:
    """B, with a decay of 0.5: the last use exactly, and the others as if evenly spread."""
    last, first = np.sqrt(now - chunk[LAST]), np.sqrt(now - chunk[FIRST])
    return np.log(1 / last + 2 * (chunk[USES] - 1) / (last + first))


@compiled
def _use(chunk: NDArray, now: float) -> None:
    chunk[FIRST] = chunk[FIRST] if chunk[USES] else now
    chunk[USES], chunk[LAST] = chunk[USES] + 1, now


@compiled
def _most_active(chunks: NDArray, now: float, noise: float, rng: Any) -> tuple[int, float]:
    best, highest = FAILED, -np.inf
    for i in range(len(chunks)):
        if chunks[i, USES]:
            activation = base_level(chunks[i], now) + rng.logistic(0, noise)
            if activation > highest:
                best, highest = i, activation
    return best, highest


@compiled
def retrieve(own: NDArray, now: float, p: Parameters, rng: Any) -> int:
    """The lemma spreads its activation among its chunks, so each new one weakens the rest."""
    best, activation = _most_active(own, now, p.activation_noise, rng)
    fan = np.log(1 + np.count_nonzero(own[:, USES]))
    return best if activation + SPREAD - fan > p.threshold else FAILED


@compiled
def _fall_back(
    chunks: NDArray, utility: NDArray, now: float, p: Parameters, rng: Any
) -> tuple[int, bool, float]:
    """The strategy chosen, whether it added the suffix, and the seconds that it took."""
    noise = rng.logistic(0, p.utility_noise) - rng.logistic(0, p.utility_noise)
    if utility[RULE] + noise > utility[ANALOGY]:
        return RULE, True, 0.05
    best, activation = _most_active(chunks.reshape(-1, 3), now, p.activation_noise, rng)
    suffixed = activation > p.threshold and best % chunks.shape[1] == SUFFIXED
    return ANALOGY, suffixed, 0.1 + 0.5 * np.exp(-max(p.threshold, activation))


@compiled
def _live(
    chunks: NDArray, utility: NDArray, tokens: NDArray, start: int, p: Parameters, rng: Any
) -> None:
    """Hear the tokens from `start` on, each a lemma and a chunk, and speak after every second."""
    for t in range(start, len(tokens)):
        _use(chunks[tokens[t, 0], tokens[t, 1]], t * p.pace)
        if t % 2 == 0:
            continue
        own, now = chunks[tokens[int(rng.random() * (t + 1)), 0]], t * p.pace + p.delay
        said = retrieve(own, now, p, rng)
        if said == FAILED:
            strategy, suffixed, seconds = _fall_back(chunks, utility, now, p, rng)
            if strategy == ANALOGY and suffixed:  # compiling the rule, or doing so again
                gain = UTILITY_RATE * (utility[ANALOGY] - utility[RULE])
                utility[RULE] = 0 if np.isinf(utility[RULE]) else utility[RULE] + gain
            reward = (MARKED_REWARD if suffixed else BARE_REWARD) - seconds
            utility[strategy] += UTILITY_RATE * (reward - utility[strategy])
            said = SUFFIXED if suffixed else FAILED
        if said != FAILED:
            _use(own[said], now)


@compiled
def _answers(
    chunks: NDArray, utility: NDArray, now: float, trials: int, p: Parameters, rng: Any
) -> NDArray:
    """For each lemma, how often each chunk is said and, last, the bare stem. Nothing is learned."""
    said, suffixed = np.zeros((len(chunks), chunks.shape[1] + 1)), 0.0
    for _ in range(trials):
        suffixed += _fall_back(chunks, utility, now, p, rng)[1]  # alike for any lemma
        for lemma in range(len(chunks)):
            said[lemma, retrieve(chunks[lemma], now, p, rng)] += 1
    suffixed /= trials  # once, since a sum of shares can round to over 1
    said[:, SUFFIXED] += suffixed * said[:, FAILED]
    said[:, FAILED] *= 1 - suffixed
    return said


class Speakers:
    """Several learners who hear the same tokens of one inflection."""

    def __init__(self, settings: ACTRSettings, seed: int) -> None:
        self.settings, self.seed = settings, seed
        self.p = Parameters(*(float(getattr(settings, name)) for name in Parameters._fields))
        self.lemmas: dict[str, tuple[int, dict[str, int]]] = {}  # its row, and its irregular chunks
        self.tokens = np.zeros((0, 2), dtype=np.int32)
        self.chunks = np.zeros((settings.runs, 1, 1, 3))  # the last lemma is any not yet heard
        self.utility = np.tile([5, -np.inf], (settings.runs, 1))
        self.rngs = np.random.default_rng(seed).spawn(settings.runs)

    def chunk(self, form: Form) -> tuple[int, int]:
        row, stored = self.lemmas.setdefault(form.lemma, (len(self.lemmas), {}))
        return row, SUFFIXED if form.is_regular else stored.setdefault(
            form.spelled, len(stored) + 1
        )

    def hear(self, tokens: NDArray[np.int32]) -> None:
        if len(tokens):
            needed = [
                len(self.lemmas) + 1,
                max(len(stored) for _, stored in self.lemmas.values()) + 1,
            ]
            more = np.subtract(needed, self.chunks.shape[1:3])
            self.chunks = np.pad(self.chunks, [(0, 0), (0, more[0]), (0, more[1]), (0, 0)])
            start, self.tokens = len(self.tokens), np.concatenate([self.tokens, tokens])
            for chunks, utility, rng in zip(self.chunks, self.utility, self.rngs, strict=True):
                _live(chunks, utility, self.tokens, start, self.p, rng)

    def answers(self) -> NDArray[np.float64]:
        rng, now = (
            np.random.default_rng([self.seed, len(self.tokens)]),
            self.chunks[..., LAST].max() + self.p.delay,
        )
        learners = zip(self.chunks, self.utility, strict=True)
        return np.mean(
            [_answers(*each, now, self.settings.trials, self.p, rng) for each in learners], 0
        )


class ACTR(EventTheory):
    title = "ACT-R"
    claim = (
        "A cheap rule is compiled from the learner's own analogies, and used when retrieval fails."
    )
    source = "Taatgen & Anderson (2002), with our control flow"
    departures = "Retrieval always comes first, the clock runs on pasts heard, and be is not heard."
    kinds = ("inflection",)
    Settings = ACTRSettings
    free = {"threshold": (0, 1), "activation_noise": (0.03, 0.3), "pace": (10, 1000)}

    def __init__(self, settings: Any = None, seed: int = 0) -> None:
        super().__init__(settings, seed)
        self.speakers: dict[str, Speakers] = {}

    def _speakers(self, phenomenon: str) -> Speakers:
        return self.speakers.get(phenomenon) or Speakers(self.settings, self.seed)

    def learn(self, places: NDArray[np.int64], times: NDArray[np.int64]) -> None:
        for name, (forms, order) in self.tokens(places).items():
            self.speakers[name] = speakers = self._speakers(name)
            heard = np.array(
                [form.lemma not in self.settings.skips.split() for form in forms], bool
            )
            chunks = np.array(
                [speakers.chunk(f) if h else (0, 0) for f, h in zip(forms, heard, strict=True)],
                np.int32,
            )
            speakers.hear(chunks[order[heard[order]]])

    def inflection(self, phenomenon: str) -> WeighForms:
        speakers = self._speakers(phenomenon)
        answers = speakers.answers() / self.settings.trials

        def weigh(candidates: list[Form]) -> list[float]:
            if candidates[0].lemma in self.settings.skips.split():
                return [0] * len(candidates)
            row, stored = speakers.lemmas.get(candidates[0].lemma, (-1, {}))
            if 1 - answers[row, FAILED] < self.settings.least_marked:
                return [float(form.is_stem and form.spelled not in stored) for form in candidates]
            return [
                answers[row, SUFFIXED] * form.is_regular
                + (answers[row, stored[form.spelled]] if form.spelled in stored else 0)
                + answers[row, FAILED] * form.is_stem
                for form in candidates
            ]

        return weigh
