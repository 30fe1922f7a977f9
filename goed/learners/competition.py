"""The Competition Model (MacWhinney 1987, 2004), in our formalisation.

Forms compete for one meaning. Heard episodes support *went*, analogy supports *goed*, and the
episodes win in the end. Analogy is nil until regular types gather and then levels off, while
traces keep growing: that, and no clock, makes the U. The sources give no equations for recovery,
so these are ours. None of the defaults is fitted.
"""

from collections import Counter
from functools import cache
from typing import Any, Literal, TypeAlias

import pandas as pd
from pydantic import Field

from goed.learners.events import (
    FREE_TRACES,
    EventTheory,
    NoiseSettings,
    TraceSettings,
    WeighForms,
    WeighFrames,
    questions,
)
from goed.learners.forms import REGULAR, Form, endings
from goed.learners.memory import is_attested
from goed.lexicon import Phonemes
from goed.speech import Probes, Stream

Support: TypeAlias = dict[str, float]  # what each cue or trace lends to one candidate


class CompetitionSettings(NoiseSettings, TraceSettings):
    analogy: float = Field(1, ge=0, description="κ: analogy's weight beside one heard token")
    misreading: float = Field(0.2, ge=0, description="μ: a stored past taken for a base")
    any_verb_types: float = Field(48, gt=0, description="h: types that give a cue half strength")
    last_sound_types: float = Field(12, gt=0, description="h for a base's last phoneme")
    rhyme_types: float = Field(3, gt=0, description="h for a base's rhyme")
    rival: Literal["frame", "periphrastic", "none"] = Field(
        "frame", description="what competes with the transitive: frame, periphrastic or none"
    )


def cue_strength(following: int, having: int, half: float) -> float:
    """w = reliability × K² / (K² + h²), where K of the lemmas with the cue follow the pattern."""
    return following / having * following**2 / (following**2 + half**2) if having else 0.0


@cache
def cues(base: Phonemes) -> tuple[str, str, str]:
    return "any verb", *endings(base)


class Inflection:
    """s(form) = its trace + analogy from the stem + analogy from a stored past taken for a base."""

    def __init__(self, learner: "Competition", phenomenon: str) -> None:
        self.learner, self.phenomenon, self.settings = learner, phenomenon, learner.settings
        self.halves = [
            getattr(self.settings, f"{c}_types") for c in ("any_verb", "last_sound", "rhyme")
        ]
        self.traces = learner.memory.strengths(phenomenon)
        self.types = {form.lemma: form for form in learner.types(phenomenon)}
        pairs = [(cue, form.pattern) for form in self.types.values() for cue in cues(form.stem)]
        self.following = Counter(pairs)
        self.having = Counter(cue for cue, _ in pairs)

    def analogy(self, lemma: str, base: Phonemes, pattern: str) -> Support:
        """A = κ × the mean strength of the base's three cues, with the lemma itself left out."""
        own, support = self.types.get(lemma), {}
        for cue, half in zip(cues(base), self.halves, strict=True):
            counted = own is not None and cue in cues(own.stem)
            follows = counted and own is not None and own.pattern == pattern
            strength = cue_strength(
                self.following[cue, pattern] - follows, self.having[cue] - counted, half
            )
            support[cue] = self.settings.analogy * strength / 3
        return support

    def support(self, form: Form) -> Support:
        traces = self.traces.get(form.lemma, {})
        support = self.analogy(form.lemma, form.stem, form.pattern)
        support[f"heard {form.spelled}"] = traces.get(form.spelled, 0.0)
        for spelled, trace in traces.items():
            stored = self.learner.heard_form(self.phenomenon, form.lemma, spelled)
            if form.spelled in stored.doubled:
                pull = sum(self.analogy(form.lemma, stored.sounds, REGULAR).values())
                support[f"{spelled} as a base"] = (
                    self.settings.misreading * trace / (trace + 1) * pull
                )
        return support


class Frames:
    """s(frame) = its trace + κ × the strength of the cue "attested in the other frame"."""

    def __init__(self, learner: "Competition", phenomenon: str) -> None:
        self.settings, self.contrast = learner.settings, learner.memory.contrasts[phenomenon]
        self.frames, self.traces = self.contrast.frames, learner.memory.strengths(phenomenon)
        self.row, counts = learner.memory.frame_counts(phenomenon)
        self.attested = is_attested(counts, counts.sum(axis=1, keepdims=True), self.settings.noise)

    def _analogy(self, lemma: str, frame: str) -> Support:
        this = self.frames.index(frame)
        other, heard = self.frames[1 - this], self.traces.get(lemma, {})
        if other in heard:
            cue, having = f"also {other}", self.attested[:, 1 - this].copy()
        elif frame not in heard:
            cue, having = "any verb", self.attested[:, 0] | self.attested[:, 1]
        else:
            return {}
        having[self.row.get(lemma, -1)] = False
        following = int((having & self.attested[:, this]).sum())
        strength = cue_strength(following, int(having.sum()), self.settings.any_verb_types)
        return {cue: self.settings.analogy * strength}

    def support(self, lemma: str, frame: str) -> Support:
        traces, paraphrase = self.traces.get(lemma, {}), self.contrast.paraphrase
        if frame == self.frames[0] or self.settings.rival == "frame" or not paraphrase:
            return {f"heard {frame}": traces.get(frame, 0.0), **self._analogy(lemma, frame)}
        # Only forms with one meaning compete, so the second candidate stands for *make it fall*.
        if self.settings.rival == "periphrastic":
            return {f"heard {paraphrase}": traces.get(paraphrase, 0.0)}
        return {}  # the hole that Onnis, Roberts & Chater point to


class Competition(EventTheory):
    title = "Competition Model"
    claim = "Forms compete: analogy supports goed, heard episodes support went, and episodes win."
    source = "MacWhinney (1987, 2004), in our formalisation"
    departures = "The sources give no equations for recovery, so all of them are ours."
    Settings = CompetitionSettings
    free = FREE_TRACES | {"analogy": (0.1, 10), "misreading": (0.02, 2)}

    def hear(self, speech: Stream) -> None:
        super().hear(speech)
        # What supports each candidate is worked out once, for both `score` and `explain`.
        self.supports = cache(self._supports)

    def _supports(self, phenomenon: str) -> Any:
        network = Frames if self.memory.contrasts[phenomenon].frames else Inflection
        return cache(network(self, phenomenon).support)

    def inflection(self, phenomenon: str) -> WeighForms:
        support = self.supports(phenomenon)
        return lambda forms: [sum(support(form).values()) for form in forms]

    def frames(self, phenomenon: str) -> WeighFrames:
        support, frames = self.supports(phenomenon), self.memory.contrasts[phenomenon].frames
        return lambda lemma: [sum(support(lemma, frame).values()) for frame in frames]

    def explain(self, probes: Probes) -> dict[str, pd.DataFrame]:
        links = []
        for name, contrast in self.memory.contrasts.items():
            support = self.supports(name)
            for asked in questions(probes).get(name, []):
                for outcome, form in dict(
                    zip(asked.outcomes, asked.forms(contrast.suffix), strict=True)
                ).items():
                    cued = support(asked.lemma, outcome) if contrast.frames else support(form)
                    links += [
                        (name, asked.lemma, outcome, *link) for link in cued.items() if link[1] > 0
                    ]
        columns = ["phenomenon", "lemma", "outcome", "cue", "strength"]
        return {"cues": pd.DataFrame(links, columns=columns)}
