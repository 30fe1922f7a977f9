"""The trials of a fit. They are laid out before any child is looked at, alike for every theory."""

import zlib
from collections.abc import Mapping
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from goed import typed
from goed.corpora.selection import if_text
from goed.errors import GoedError, unknown, validated
from goed.learners.interface import Ranges
from goed.studies import entrants

GOLDEN = (5**0.5 - 1) / 2


def _in_order(ends: tuple[float, float]) -> tuple[float, float]:
    if ends[0] > ends[1]:
        raise GoedError(f"The range from {ends[0]:g} to {ends[1]:g} must give its lower end first.")
    return ends


RANGE = if_text(typed.span), AfterValidator(_in_order)
Age = Annotated[float, if_text(typed.age), Field(ge=0, le=216)]
Share = Annotated[float, Field(gt=0, le=1)]


class Budget(BaseModel):
    """At every timescale a theory is tried with its default settings, and with `draws` others."""

    model_config = ConfigDict(allow_inf_nan=False)
    timescales: int = Field(12, ge=1, le=1000)
    draws: int = Field(1, ge=0, le=1000)
    uptakes: Annotated[tuple[Share, Share], *RANGE] = (0.0003, 0.1)
    start_ages: Annotated[tuple[Age, Age], *RANGE] = (6, 24)
    end_age: Age = 60
    free: dict[str, Annotated[tuple[float, float], *RANGE]] = {}

    @model_validator(mode="after")
    def _leaves_a_childhood(self) -> Self:
        if self.end_age < self.start_ages[1] + 1:
            raise GoedError("end_age must be at least a month after the last of the start_ages.")
        return self

    def points(self) -> list[dict[str, float]]:
        """Uptakes fall by even ratios, and the golden ratio spreads starting ages among them."""
        uptakes = np.geomspace(*self.uptakes[::-1], self.timescales)
        ages = np.interp(np.arange(self.timescales) * GOLDEN % 1, (0, 1), self.start_ages)
        return [
            {"start_age": round(float(age), 1), "uptake": float(f"{uptake:.3g}")}
            for age, uptake in zip(ages, uptakes, strict=True)
        ]


def free_settings(
    found: Mapping[str, entrants.Named], fixed: Mapping[str, Mapping[str, Any]], budget: Budget
) -> dict[str, Ranges]:
    """Each theory's own ranges and the user's, less the settings that the user has fixed."""
    given, ranges = entrants.by_learner(budget.free, found), {}
    for name, (theory, *_) in found.items():
        for key in given[name].keys() & fixed[name].keys():
            raise GoedError(f"{name}.{key} is both set and free. Keep one.")
        own = {key: ends for key, ends in theory.free.items() if key not in fixed[name]}
        ranges[name] = validated(Budget, {"free": own | given[name]}, name).free
        for key, ends in ranges[name].items():
            if not (field := theory.Settings.model_fields.get(key)):
                raise unknown(f"{name} setting", key, theory.Settings.model_fields)
            if field.annotation not in (int, float):
                raise GoedError(f"{name}.{key} is no number, and cannot be fitted. Sweep it.")
            for end in ends:
                validated(theory.Settings, {**fixed[name], key: end}, name)
    return dict(ranges)


def drawn(name: str, named: entrants.Named, ranges: Ranges, *place: int) -> dict[str, float]:
    """One trial's settings. They are log-uniform, or uniform where a range reaches 0."""
    rng, values = np.random.default_rng([zlib.crc32(name.encode()), *place]), {}
    for key, (low, high) in ranges.items():
        value = low * (high / low) ** rng.random() if low > 0 else rng.uniform(low, high)
        whole = named.theory.Settings.model_fields[key].annotation is int
        values[key] = round(value) if whole else min(max(float(f"{value:.3g}"), low), high)
    return values
