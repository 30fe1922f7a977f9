"""Retrieval of stored forms, which blocks whatever rule a theory would otherwise use."""

from collections.abc import Mapping

from pydantic import Field

from goed.learners.events import FREE_TRACES, TraceSettings

FREE_RETRIEVAL = FREE_TRACES | {"half_recall": (0.05, 5)}


class RetrievalSettings(TraceSettings):
    half_recall: float = Field(
        0.5, gt=0, description="n0: the strength that is recalled half the time"
    )


def recall(strengths: Mapping[str, float], half: float) -> tuple[dict[str, float], float]:
    """R = S / (S + n0), shared among the forms by their strengths; and the chance of failure."""
    total = sum(strengths.values()) + half
    if not total:
        return {}, 1.0
    return {form: strength / total for form, strength in strengths.items()}, half / total
