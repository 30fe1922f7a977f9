"""A theory as it takes part in a run: with its settings, and all else that decides its results."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import version
from itertools import chain
from typing import Any

from goed.files import source_hash
from goed.learners import Cohort, Theory, tokenizers
from goed.learners.controls import Untrained
from goed.learners.networks import NetworkTheory
from goed.learners.text import TextTheory
from goed.plugins import Origin
from goed.speech import Stream

LIBRARIES = (
    "goed",
    "numpy",
    "scipy",
    "pandas",
    "pyarrow",
    "numba",
    "torch",
    "tokenizers",
    "pocketsphinx",
)


@cache
def software() -> dict[str, Any]:
    """The code that a learner's scores depend on."""
    source = source_hash(
        "learners", "simulations", "lexicon.py", "meanings.py", "spelling.py", "speech.py"
    )
    return {"source": source, "libraries": {name: version(name) for name in LIBRARIES}}


@dataclass(frozen=True)
class Entrant:
    # Set for a user's own. It comes first, so that a worker loads their file before the rest.
    origin: Origin | None = field(default=None, kw_only=True)
    theory: type[Theory]
    settings: Any
    control: bool = False
    hears: bool = True
    vocabulary: str | None = None

    def about(self) -> dict[str, Any]:
        title = self.theory.title or self.theory.__name__
        return {
            "title": title if self.hears else "Untrained network",
            "source": self.theory.source,
            "kinds": list(self.theory.kinds),
            "reads": self.theory.reads,
            "control": self.control,
            "settings": self.settings.model_dump(mode="json"),
            "code": [self.theory.__qualname__, self.origin and self.origin.digest],
        }

    @property
    def trains_network(self) -> bool:
        return self.hears and issubclass(self.theory, NetworkTheory)

    @property
    def may_use_gpu(self) -> bool:
        return self.trains_network and self.settings.device != "cpu"

    @property
    def together(self) -> int:
        """The most children that one job trains."""
        return self.theory.cohort_size(self.settings) if self.hears else 1

    def fitted(self, stream: Callable[[], Stream]) -> "Entrant":
        """With its subword vocabulary, if it needs one: the one look at the speech to come."""
        if (
            not issubclass(self.theory, TextTheory)
            or self.settings.tokenizer not in tokenizers.SUBWORD_NAMES
        ):
            return self
        new = (piece.text.filter(~piece.column("repeated")) for piece in stream().pieces())
        texts = chain.from_iterable(each.to_pylist() for each in new)
        vocabulary = tokenizers.fit(self.settings.tokenizer, texts, self.settings.subwords)
        return replace(self, vocabulary=vocabulary)

    def cohort(self, seeds: Sequence[int]) -> Cohort:
        more = {"vocabulary": self.vocabulary} if self.vocabulary else {}
        children = self.theory.cohort(self.settings, seeds, **more)
        return children if self.hears else Cohort(map(Untrained, children))
