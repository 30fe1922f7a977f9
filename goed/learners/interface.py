"""What a theory must supply to be run."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal, Protocol, TypeAlias

import numpy as np
import pydantic
from numpy.typing import NDArray

from goed.errors import GoedError
from goed.speech import Kind, Probes, Stream

Ranges: TypeAlias = Mapping[str, tuple[float, float]]  # a setting's lowest and highest value


class Learner(Protocol):
    def hear(self, speech: Stream) -> None:
        """Learn from the next stretch of speech."""

    def score(self, probes: Probes) -> NDArray[np.float64]:
        """One log-weight per row; NaN where the learner has nothing to say."""


class Settings(pydantic.BaseModel):
    """A theory's free settings. Subclass this to declare them, with their ranges."""

    model_config = pydantic.ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Theory:
    """A learner that the harness can build, from validated settings and a seed.

    A subclass writes `hear` and `score`. It may add `explain(probes)`, which returns named tables
    of its state to be saved with the run, and `count_tokens(probes)`, for scores per token.
    """

    title: ClassVar[str] = ""
    claim: ClassVar[str] = ""
    source: ClassVar[str] = ""
    departures: ClassVar[str] = ""  # where the implementation leaves its source
    kinds: ClassVar[tuple[Kind, ...]] = ("inflection", "frames")
    # An event learner is asked about each lemma and outcome once, and faces no foils.
    reads: ClassVar[Literal["text", "events"]] = "text"
    english_only: ClassVar[bool] = False  # whether it needs English pronunciations
    Settings: ClassVar[type[Settings]] = Settings
    free: ClassVar[Ranges] = {}  # the settings that `goed fit` varies

    def __init__(self, settings: Any = None, seed: int = 0) -> None:
        self.settings: Any = settings or self.Settings()
        self.seed = seed

    @classmethod
    def check(cls, settings: Any) -> None:
        """Raise `GoedError` if this machine cannot run these settings."""

    @classmethod
    def cohort_size(cls, settings: Any) -> int:
        """How many children are best raised together, by `cohort`."""
        return 1

    @classmethod
    def cohort(cls, settings: Any, seeds: Sequence[int], **more: Any) -> "Cohort":
        return Cohort(cls(settings, seed, **more) for seed in seeds)

    def hear(self, speech: Stream) -> None:
        raise NotImplementedError

    def score(self, probes: Probes) -> NDArray[np.float64]:
        raise NotImplementedError


class Cohort(list[Any]):
    """Several simulated children of one theory, each with a stream of its own."""

    def hear(self, speech: Sequence[Stream]) -> None:
        for learner, stretch in zip(self, speech, strict=True):
            learner.hear(stretch)

    def score(self, probes: Probes) -> NDArray[np.float64]:
        """Log-weights, of shape (children, rows)."""
        answers = [np.asarray(learner.score(probes.copy())) for learner in self]
        for answer in answers:
            if answer.shape != (len(probes),) or answer.dtype.kind not in "fiu":
                raise GoedError(
                    f"score must return one log-weight for each of {len(probes):,} probes, and "
                    f"returned {answer.dtype.name} of shape {answer.shape}"
                )
            if np.isposinf(answer).any():
                raise GoedError("score returned a log-weight of infinity")
        return np.array(answers, dtype=np.float64)
