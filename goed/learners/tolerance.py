"""The Tolerance and Sufficiency Principles (Yang 2016; Belth, Payne, Beser, Kodner & Yang 2021).

A rule over N types is productive only while its exceptions number at most N / ln N. Where no rule
is, the verbs are split by their endings and each part is tried again, as in Belth et al.'s
Abduction of Tolerable Productivity (ATP).

ATP never errs on a verb that it has heard, so we let retrieval fail as in words and rules
(`memory=perfect` does not). With no rule the verb stays bare, where ATP guesses by a neighbour. A
rule's suffix counts as regular even if it is the wrong one of -ed's three sounds for the stem.
"""

import math
from collections import Counter, defaultdict
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from pydantic import Field

from goed.learners.events import EventTheory, NoiseSettings, WeighForms, WeighFrames
from goed.learners.forms import Form
from goed.learners.memory import is_attested
from goed.learners.retrieval import FREE_RETRIEVAL, RetrievalSettings, recall
from goed.lexicon import Phonemes, add_suffix
from goed.meanings import MEANINGS
from goed.speech import Probes

Pair: TypeAlias = tuple[
    Phonemes, Phonemes | None
]  # a stem and its suffix; None if the stem changes
Condition: TypeAlias = tuple[Phonemes, ...]  # a stem meets it by having one of these endings
LONGEST_ENDING = 5


class ToleranceSettings(NoiseSettings, RetrievalSettings):
    memory: Literal["fading", "perfect"] = Field(
        "fading", description="fading, or perfect: a verb once heard is always retrieved"
    )
    suffixes: Literal["apart", "merged"] = Field(
        "apart", description="the three sounds of -ed: apart, as in ATP, or merged"
    )
    classes: Literal["meaning", "none"] = Field(
        "meaning",
        description="what a frame is extended over: a class of meaning, or none (all verbs)",
    )


def threshold(types: int) -> float:
    """θ(N): the exceptions that a rule over N types can bear."""
    return types / math.log(types)


def is_productive(types: int, following: int) -> bool:
    return following > max(2, types / 2) and types - following <= threshold(types)


def is_sufficient(verbs: int, attested: int) -> bool:
    """Have enough of a class's verbs been heard in a frame for the rest to be given it?"""
    return attested > max(2, verbs / 2) and verbs - attested < threshold(verbs)


def _meets(stem: Phonemes, condition: Condition) -> bool:
    return any(stem[-len(ending) :] == ending for ending in condition)


def _commonest(pairs: list[Pair]) -> tuple[Phonemes | None, int]:
    counts = Counter(suffix for _, suffix in pairs if suffix is not None)
    return max(sorted(counts.items()), key=lambda each: each[1], default=(None, 1))


def _conditions(pairs: list[Pair]) -> list[Condition]:
    """For each suffix, the shortest endings that predict it, if together they cover its stems."""
    having: Counter[Phonemes] = Counter()
    taking: dict[Phonemes, Counter[Phonemes]] = defaultdict(Counter)
    for stem, suffix in pairs:
        ends = [stem[-n:] for n in range(1, min(len(stem), LONGEST_ENDING + 1))]
        having.update(ends)
        if suffix is not None:
            taking[suffix].update(ends)
    totals = Counter(suffix for _, suffix in pairs if suffix is not None)
    conditions: list[Condition] = []
    for suffix in sorted(totals, key=lambda suffix: (-totals[suffix], suffix)):
        taken: Condition = sum(conditions, ())
        own: Condition = ()
        for ending, count in sorted(taking[suffix].items(), key=lambda each: (len(each[0]), each)):
            if is_productive(having[ending], count) and not _meets(ending, taken + own):
                own += (ending,)
        types, covered = (sum(each[ending] for ending in own) for each in (having, taking[suffix]))
        if is_productive(types, covered) and is_productive(totals[suffix], covered):
            conditions.append(own)
    return conditions


class Leaf(NamedTuple):
    path: tuple[tuple[Condition, bool], ...]  # each condition, and whether its stems meet it
    rule: Phonemes | None
    types: int
    following: int

    def holds(self, stem: Phonemes) -> bool:
        return all(_meets(stem, condition) == met for condition, met in self.path)


def grow(pairs: list[Pair], inherited: frozenset[Condition] = frozenset()) -> list[Leaf]:
    """The leaves of ATP's tree."""
    suffix, following = _commonest(pairs)
    if is_productive(len(pairs), following):
        return [Leaf((), suffix, len(pairs), following)]
    splits = {}
    for condition in sorted(inherited.union(_conditions(pairs))):
        sides: dict[bool, list[Pair]] = {True: [], False: []}
        for pair in pairs:
            sides[_meets(pair[0], condition)].append(pair)
        if all(sides.values()):
            splits[condition] = sides
    if not splits:
        return [Leaf((), None, len(pairs), 0)]
    best = max(splits, key=lambda c: max(_commonest(s)[1] / len(s) for s in splits[c].values()))
    return [
        leaf._replace(path=((best, met), *leaf.path))
        for met, side in splits[best].items()
        for leaf in grow(side, frozenset(splits) - {best})
    ]


def _described(leaf: Leaf) -> str:
    steps = (
        f"{'ends' if met else 'does not end'} in {' or '.join(map(' '.join, condition))}"
        for condition, met in leaf.path
    )
    return ", and ".join(steps) or "any stem"


class Tolerance(EventTheory):
    title = "Tolerance Principle"
    claim = "A rule over N types is productive only while its exceptions number at most N / ln N."
    source = "Yang (2016); Belth et al. (2021), with our retrieval"
    departures = (
        "Retrieval can fail, a verb with no rule stays bare, and the classes of meaning are ours."
    )
    Settings = ToleranceSettings
    free = FREE_RETRIEVAL

    def _suffix(self, form: Form) -> Phonemes | None:
        if form.is_regular and self.settings.suffixes == "merged":
            return (form.suffix,)
        return form.sounds[len(form.stem) :] if form.sounds[: len(form.stem)] == form.stem else None

    def leaves(self, phenomenon: str) -> list[Leaf]:
        return grow([(form.stem, self._suffix(form)) for form in self.types(phenomenon)])

    def inflection(self, phenomenon: str) -> WeighForms:
        leaves, suffix = self.leaves(phenomenon), self.memory.contrasts[phenomenon].suffix
        regular = {(suffix,), *(add_suffix((last,), suffix)[1:] for last in ("T", "S", "K", "N"))}
        perfect = self.settings.memory == "perfect"
        traces = (self.memory.table if perfect else self.memory.strengths)(phenomenon)

        def by_rule(form: Form, rule: Phonemes | None) -> bool:
            if not rule:
                return form.is_stem
            return form.is_regular if rule in regular else form.sounds == form.stem + rule

        def weigh(candidates: list[Form]) -> list[float]:
            rule = next(leaf.rule for leaf in leaves if leaf.holds(candidates[0].stem))
            half = 0 if perfect else self.settings.half_recall
            found, failure = recall(traces.get(candidates[0].lemma, {}), half)
            return [found.get(f.spelled, 0) + failure * by_rule(f, rule) for f in candidates]

        return weigh

    def frames(self, phenomenon: str) -> WeighFrames:
        row, counts = self.memory.frame_counts(phenomenon)
        attested = is_attested(counts, counts.sum(axis=1, keepdims=True), self.settings.noise)
        meanings = MEANINGS if self.settings.classes == "meaning" else {}
        classes = np.array([*(meanings.get(lemma, "") for lemma in row), ""])

        def is_extended(lemma: str, frame: int) -> bool:
            if lemma in meanings:
                members = attested[classes == meanings[lemma]]
                members = members[members.any(axis=1)]
            else:
                members = attested[attested[:, 1 - frame]]
            return is_sufficient(len(members), members[:, frame].sum())

        def weigh(lemma: str) -> list[float]:
            own = row.get(lemma, -1)
            commonest = (counts[own] == counts[own].max()) & (counts[own] > 0)
            return [
                float(attested[own, f] or commonest[f] or is_extended(lemma, f)) for f in (0, 1)
            ]

        return weigh

    def explain(self, probes: Probes) -> dict[str, pd.DataFrame]:
        rules = [
            (name, _described(leaf), " ".join(leaf.rule) or "(nothing)", leaf.types, leaf.following)
            for name, contrast in self.memory.contrasts.items()
            if contrast.kind == "inflection"
            for leaf in self.leaves(name)
            if leaf.rule is not None
        ]
        columns = ["phenomenon", "applies_to", "adds", "types", "following"]
        return {"productive": pd.DataFrame(rules, columns=columns)}
