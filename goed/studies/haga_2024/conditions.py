"""The paper's models, tokenizers and corpora, at full scale and at one that fits two cores."""

from collections.abc import Sequence
from itertools import product
from typing import Any, NamedTuple

from goed.errors import GoedError, unknown
from goed.learners import BabyBERTa, NanoGPT
from goed.simulations.entrant import Entrant

MODELS = ("gpt-small", "gpt-large", "babyberta")
TOKENIZERS = ("characters", "bpe", "divided", "phonemes")
CORPORA = ("speech", "wikipedia", "mixture")
EPOCHS = 10
MIN_WORDS = 3  # in a sentence
REDUCED_SETS = 260  # four for each verb


class Condition(NamedTuple):
    model: str
    tokenizer: str
    corpus: str
    seeds: int = 5
    checkpoints: int = 48
    changes: dict[str, Any] = {}

    @property
    def name(self) -> str:
        return f"{self.model}.{self.tokenizer}.{self.corpus}"

    def entrant(self) -> Entrant:
        size = {} if self.model == "babyberta" else {"size": self.model.removeprefix("gpt-")}
        theory = NanoGPT if size else BabyBERTa
        return Entrant(theory, theory.Settings(tokenizer=self.tokenizer, **size, **self.changes))


def _short(steps: int, batch: int, context: int | None = None) -> dict[str, Any]:
    """A schedule of the published shape: half of it is warm-up for GPT, a tenth for BabyBERTa."""
    rows = {"context": context} if context else {}
    return {"steps": steps, "warmup": steps // (2 if context else 10), "batch": batch, **rows}


# The slowest come first, so that both cores finish together.
REDUCED = [
    Condition("gpt-small", "characters", "speech", 2, 12, _short(1600, 8, 64)),
    Condition("gpt-large", "characters", "speech", 1, 4, _short(150, 8, 64)),
    Condition("babyberta", "bpe", "speech", 1, 4, _short(200, 16)),
    Condition("gpt-small", "characters", "wikipedia", 1, 6, _short(400, 8, 64)),
    Condition("gpt-small", "characters", "mixture", 1, 6, _short(400, 8, 64)),
    Condition("gpt-small", "phonemes", "speech", 1, 6, _short(400, 8, 64)),
    Condition("gpt-small", "bpe", "speech", 1, 6, _short(400, 8, 32)),
    Condition("gpt-small", "divided", "speech", 1, 6, _short(400, 8, 32)),
]


def choose(
    scale: str, models: Sequence[str], tokenizers: Sequence[str], corpora: Sequence[str]
) -> list[Condition]:
    """The scale's conditions with these models, tokenizers and corpora, or with any."""
    if scale not in ("reduced", "full"):
        raise unknown("scale", scale, ("reduced", "full"))
    asked = {
        "model": (models, MODELS),
        "tokenizer": (tokenizers, TOKENIZERS),
        "corpus": (corpora, CORPORA),
    }
    conditions = (
        REDUCED
        if scale == "reduced"
        else [Condition(*each) for each in product(MODELS, TOKENIZERS, CORPORA)]
    )
    for what, (chosen, known) in asked.items():
        for name in set(chosen) - set(known):
            raise unknown(what, name, known)
        conditions = [each for each in conditions if not chosen or getattr(each, what) in chosen]
    if not conditions:
        raise GoedError(f"The reduced scale has only {', '.join(each.name for each in REDUCED)}.")
    return conditions
