"""The two-word language of Onnis, Roberts & Chater (2002), at any size.

VN (*break cup*) stands for the transitive and NV (*cup break*) for the intransitive. Some verbs
are blocked in one order, with every noun.
"""

from functools import cached_property
from typing import Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict, Field, model_validator

from goed.errors import GoedError

MAX_WORDS = 10**7  # of each class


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
        if self.frequencies == "table2" and not self.has_published_verbs:
            raise GoedError(
                "Table 2 counts 36 verbs, 10 blocked in each order. For another language use "
                "uniform or zipf frequencies."
            )
        return self

    @property
    def has_published_verbs(self) -> bool:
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
            from goed.phenomena.causative import (
                TABLE_2,
            )  # brings pandas, which others need not wait for

            weights = np.array(list(TABLE_2.values()), dtype=float)
        elif self.frequencies == "zipf":
            # The classes are spread evenly over the ranks, so that none owns the commonest verbs.
            sizes = np.bincount(self.classes)
            within = np.arange(self.verbs) - (sizes.cumsum() - sizes)[self.classes]
            ranks = ((within + 0.5) / sizes[self.classes]).argsort(kind="stable").argsort() + 1
            weights = weights / (weights.sum(axis=1) * ranks)[:, None]
        return weights / weights.sum()
