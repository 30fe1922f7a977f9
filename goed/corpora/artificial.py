"""The two-word language of Onnis, Roberts & Chater (2002), at any size.

VN (*break cup*) stands for the transitive and NV (*cup break*) for the intransitive. Some verbs
are blocked in one order, with every noun.
"""

from functools import cached_property
from typing import Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from goed.corpora.streams import Pool
from goed.errors import GoedError
from goed.phenomena import CONTRASTS, causative
from goed.phenomena.phenomenon import Item, Phenomenon
from goed.speech import Stream

MAX_WORDS = 10**7  # of each class
NOUNS = (
    "apple baby bag ball bear bed bird boat book box brick bus cake car cat chair cow cup dog doll "
    "door duck egg fish frog hat horse key lion mouse pig rabbit shoe spoon train tree"
).split()


class Language(BaseModel):
    model_config = ConfigDict(frozen=True)

    nouns: int = Field(36, ge=1, le=MAX_WORDS)
    verbs: int = Field(36, ge=1, le=MAX_WORDS)
    intransitive_only: int = Field(10, ge=0)
    transitive_only: int = Field(10, ge=0)
    frequencies: Literal["uniform", "table2", "zipf"] = "uniform"

    @model_validator(mode="after")
    def _possible(self) -> Self:
        blocked = (self.intransitive_only, self.transitive_only)
        if sum(blocked) > self.verbs:
            raise GoedError(
                f"A language of {self.verbs} verbs cannot block {sum(blocked)} of them "
                f"({blocked[0]} intransitive only, {blocked[1]} transitive only). "
                "Block fewer, or add verbs."
            )
        if max(blocked) == self.verbs:
            raise GoedError("Each word order needs a verb, so leave at least one unblocked in it.")
        if self.frequencies == "table2" and not self._has_published_verbs:
            raise GoedError(
                "Table 2 counts 36 verbs, 10 blocked in each order. For another language use "
                "uniform or zipf frequencies."
            )
        return self

    @property
    def _has_published_verbs(self) -> bool:
        return (self.verbs, self.intransitive_only, self.transitive_only) == (36, 10, 10)

    @cached_property
    def classes(self) -> NDArray[np.int64]:
        """Each verb's class: 0 alternates, 1 is intransitive only, 2 transitive only."""
        blocked = [self.intransitive_only, self.transitive_only]
        return np.arange(3).repeat([self.verbs - sum(blocked), *blocked])

    @cached_property
    def shares(self) -> NDArray[np.float64]:
        """The share of all sentences for each verb and frame, (verbs, 2). Nouns are all alike."""
        weights = np.array([[1.0, 1], [0, 1], [1, 0]])[self.classes]
        if self.frequencies == "table2":
            weights = np.array(list(causative.TABLE_2.values()), dtype=float)
        elif self.frequencies == "zipf":
            # The classes are spread evenly over the ranks, so that none owns the commonest verbs.
            sizes = np.bincount(self.classes)
            within = np.arange(self.verbs) - (sizes.cumsum() - sizes)[self.classes]
            ranks = ((within + 0.5) / sizes[self.classes]).argsort(kind="stable").argsort() + 1
            weights = weights / (weights.sum(axis=1) * ranks)[:, None]
        return weights / weights.sum()

    @property
    def noun_words(self) -> list[str]:
        return NOUNS[: self.nouns] + [f"n{i}" for i in range(len(NOUNS), self.nouns)]

    @property
    def verb_words(self) -> list[str]:
        if self._has_published_verbs:
            return list(causative.TABLE_2)
        return [f"v{i}" for i in range(self.verbs)]

    def blocked(self, verb_class: int) -> list[str]:
        return np.array(self.verb_words)[self.classes == verb_class].tolist()

    def sentences(self) -> pd.DataFrame:
        """Every legal sentence, with its verb, frame and probability."""
        rows = [
            (text, verb, frame, share / self.nouns)
            for verb, shares in zip(self.verb_words, self.shares, strict=True)
            for noun in self.noun_words
            for frame, text, share in zip(causative.FRAMES, _orders(verb, noun), shares, strict=True)
            if share
        ]
        return pd.DataFrame(rows, columns=["text", "lemma", "outcome", "probability"])

    def stream(self, seed: int, words: int) -> Stream:
        legal = self.sentences()
        utterances = legal[["text"]].assign(words=2, age_months=np.nan, transcript=0)
        events = legal[["lemma", "outcome"]].assign(bare=True).reset_index(names="utterance")
        events.insert(1, "phenomenon", "causative")
        order = np.random.default_rng(seed).choice(len(legal), words // 2, p=legal["probability"])
        return Pool(utterances, events, {"causative": CONTRASTS["causative"]}).play(order)

    def phenomenon(self) -> Phenomenon:
        """The causative, tested on this language's own sentences."""
        names = np.array(causative.CLASSES)[self.classes].tolist()

        def items() -> list[Item]:
            return causative.frame_items(
                dict(zip(self.verb_words, names, strict=True)),
                lambda verb: [_orders(verb, noun) for noun in self.noun_words[:4]],
            )

        return Phenomenon("causative", "Word order", CONTRASTS["causative"], lambda _: [], items)


def _orders(verb: str, noun: str) -> tuple[str, str]:
    return f"{verb} {noun}", f"{noun} {verb}"
