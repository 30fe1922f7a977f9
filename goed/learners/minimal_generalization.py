"""The Minimal Generalization Learner (Albright & Hayes 2003).

Speakers keep many rules, each as narrow as the data allow, and trust each by its record. A form
gives a rule A → B / C _ D. Forms with the same change are generalised outward from it: the phonemes
that they share are kept, the first that differ become their natural class, and the rest go free.

The original learns the three sounds of -ed, which here are one change, and the features are ours.
It has no memory for words, so a heard verb is first retrieved as in words and rules. All of its
recovery is owed to that. Its own claim is about wugs, whose weights are its raw confidences.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import Field
from scipy.special import stdtrit

from goed.learners.events import EventTheory, WeighForms
from goed.learners.features import classes_among, natural_class
from goed.learners.forms import REGULAR, Form, shared
from goed.learners.retrieval import FREE_RETRIEVAL, RetrievalSettings, recall
from goed.lexicon import PHONEMES, Phonemes

EDGE = "#"
DEPTH = 8  # phonemes of context that are kept on each side
BITS = {sound: 1 << bit for bit, sound in enumerate([*PHONEMES, EDGE])}
FREE = (1 << len(BITS)) - 1

Site: TypeAlias = tuple[Phonemes, Phonemes]  # C and D, each read outward from the change


class GeneralizationSettings(RetrievalSettings):
    lower: float = Field(0.55, ge=0.5, lt=1, description="α of a rule's lower confidence limit")
    upper: float = Field(0.9, ge=0.5, lt=1, description="α of the upper limit, for impugnment")


def limit(hits: NDArray, scope: NDArray, alpha: float, sign: int) -> NDArray[np.float64]:
    """A confidence limit on a rule's reliability. The scope is at least 2."""
    p = (hits + 0.5) / (scope + 1)
    sizes, size = np.unique(scope, return_inverse=True)
    return p + sign * stdtrit(sizes - 1, alpha)[size] * np.sqrt(p * (1 - p) / scope)


def confidence(
    hits: NDArray, scope: NDArray, within: NDArray, lower: float, upper: float
) -> NDArray:
    """A rule is impugned if it does badly outside a narrower one. `within[i, j]`: j lies in i."""
    broad, narrow = np.nonzero(within)
    rest = scope[broad] - scope[narrow] >= 2
    broad, narrow = broad[rest], narrow[rest]
    trust = limit(hits, scope, lower, -1)
    outside = limit(hits[broad] - hits[narrow], scope[broad] - scope[narrow], upper, +1)
    np.minimum.at(trust, broad, outside)
    return np.maximum(trust, 0)


@cache
def site(stem: Phonemes, start: int, length: int) -> Site:
    edges = (EDGE,) * DEPTH
    return (stem[:start][::-1] + edges)[:DEPTH], (stem[start + length :] + edges)[:DEPTH]


def _change(form: Form) -> tuple[Phonemes, Site]:
    """A, and where in the stem it stands."""
    start, old, _ = (len(form.stem), (), ()) if form.pattern == REGULAR else form.change
    return old, site(form.stem, start, len(old))


def _sites(stem: Phonemes, old: Phonemes) -> list[Site]:
    """Wherever A stands in a stem. What adds or changes nothing does so at the end."""
    starts = range(len(stem)) if old else [len(stem)]
    return [site(stem, i, len(old)) for i in starts if stem[i : i + len(old)] == old]


def generalised(sides: list[Phonemes]) -> tuple[int, ...]:
    """The narrowest context that covers these: at each step outward, the phonemes allowed."""
    depth = shared(min(sides), max(sides))
    kept = [BITS.get(sound, FREE) for sound in sides[0][:depth]]
    if depth < DEPTH and EDGE not in (differing := frozenset(side[depth] for side in sides)):
        kept.append(sum(BITS[sound] for sound in natural_class(differing)))
    return (*kept, *[FREE] * (DEPTH - len(kept)))


def _groups(sites: list[Site], side: int, depth: int = 0) -> Iterator[list[Site]]:
    """Each set of two or more sites that some context on one side picks out."""
    if len(sites) > 1:
        yield sites
        by_sound = defaultdict(list)
        for each in sites if depth < DEPTH else ():
            by_sound[each[side][depth]].append(each)
        by_sound.pop(EDGE, None)
        edged = [each for each in sites if depth < DEPTH and each[side][depth] == EDGE]
        if 1 < len(edged) < len(sites):
            yield edged
        for sounds in classes_among(frozenset(by_sound)):
            yield [each for sound in sounds for each in by_sound[sound]]
        for group in by_sound.values():
            yield from _groups(group, side, depth + 1)


def contexts(sites: list[Site]) -> set[tuple[int, ...]]:
    """What generalising each rule against every other gives, once nothing new appears."""
    return {
        generalised([left for left, _ in group]) + generalised([right for _, right in group])
        for alike in _groups(sites, 0)
        for group in _groups(alike, 1)
    }


@cache
def _bits(where: Site) -> list[int]:
    return [BITS.get(sound, FREE) for sound in where[0] + where[1]]


def _covers(broad: NDArray, narrow: NDArray) -> NDArray[np.bool_]:
    """For each pair of contexts, whether the first allows all that the second does."""
    covers = np.ones((len(broad), len(narrow)), dtype=bool)
    for outer, inner in zip(broad.T, narrow.T, strict=True):
        allowed, kind = np.unique(outer, return_inverse=True)
        covers &= (inner & ~allowed[:, None] == 0)[kind]
    return covers


class Rules(NamedTuple):
    """All the rules for one change."""

    contexts: NDArray[np.int64]
    confidence: NDArray[np.float64]

    @classmethod
    def learn(cls, examples: list[Form], known: list[Form], lower: float, upper: float) -> "Rules":
        old, right = _change(examples[0])[0], [_change(form)[1] for form in examples]
        found = np.array(sorted(contexts(right)), dtype=np.int64).reshape(-1, 2 * DEPTH)
        hits = _covers(found, np.array([_bits(each) for each in right])).sum(axis=1)
        stems = [own for form in known if (own := _sites(form.stem, old))]
        matched = _covers(found, np.array([_bits(each) for own in stems for each in own]))
        starts = np.cumsum([0, *map(len, stems[:-1])])
        scope = np.maximum(np.logical_or.reduceat(matched, starts, axis=1).sum(axis=1), hits)
        return cls(found, confidence(hits, scope, _covers(found, found), lower, upper))

    def best(self, form: Form) -> float:
        where = np.array(_bits(_change(form)[1]))
        return self.confidence[(self.contexts & where == where).all(axis=1)].max(initial=0)


class MinimalGeneralization(EventTheory):
    title = "Minimal Generalization"
    claim = "Speakers keep many narrow rules, and trust each according to its record."
    source = "Albright & Hayes (2003), with our retrieval"
    departures = (
        "The three sounds of -ed are one change, the features are ours, and words are stored."
    )
    kinds = ("inflection",)
    Settings = GeneralizationSettings
    free = FREE_RETRIEVAL | {"lower": (0.5, 0.95)}

    def inflection(self, phenomenon: str) -> WeighForms:
        settings, known = self.settings, self.types(phenomenon)
        traces, by_pattern = self.memory.strengths(phenomenon), defaultdict(list)
        for form in known:
            by_pattern[form.pattern].append(form)
        rules = {
            pattern: Rules.learn(examples, known, settings.lower, settings.upper)
            for pattern, examples in by_pattern.items()
            if len(examples) > 1
        }

        def weigh(candidates: list[Form]) -> list[float]:
            trust = [rules[f.pattern].best(f) if f.pattern in rules else 0 for f in candidates]
            trust = trust if any(trust) else [float(form.is_stem) for form in candidates]
            found, failure = recall(traces.get(candidates[0].lemma, {}), settings.half_recall)
            # Shares of 1, times the sum of the confidences. A wug's weights are then these.
            return [
                found.get(form.spelled, 0) * (sum(trust) or 1) + failure * own
                for form, own in zip(candidates, trust, strict=True)
            ]

        return weigh
