"""The simplicity learner: it counts what it hears, and speaks from the shortest grammar."""

from collections.abc import Iterable
from functools import cached_property, partial
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.events import EventTheory, WeighForms, WeighFrames
from goed.learners.interface import Settings
from goed.learners.mdl import codes, published
from goed.learners.mdl.grammars import RULE, Entry, FrameGrammar, SuffixGrammar
from goed.learners.memory import rows
from goed.speech import Probes, Stream


class SimplicitySettings(Settings):
    # Without noise, one misparsed sentence would rule an exception out for ever.
    noise: float = Field(0.01, gt=0, lt=0.5, description="ε: the share of slips and misparses")
    choice: Literal["weighted", "shortest"] = Field(
        "weighted", description="weighted: mix a verb's entries by 2^−bits; shortest: the winner"
    )
    exception_cost: Literal["verb", "sentences"] = Field(
        "verb", description="verb: a block names its verb; sentences: it lists one for each noun"
    )


def price(exception_cost: str, verbs: NDArray | int) -> NDArray[np.float64]:
    """The bits for one exception in frames, once so many verbs have been heard."""
    if exception_cost == "sentences":
        return np.full(np.shape(verbs), published.block_price())
    return codes.verb_price(np.maximum(verbs, 1))


class Simplicity(EventTheory):
    title = "Simplicity (MDL)"
    claim = (
        "A learner keeps the shortest grammar, so an exception is stored once it pays for itself."
    )
    source = "Onnis, Roberts & Chater (2002), in our incremental form"
    departures = (
        "The paper compares two whole grammars. Learning over time, and inflection, are ours."
    )
    english_only = False
    Settings = SimplicitySettings
    free = {"noise": (0.001, 0.1)}

    def hear(self, speech: Stream) -> None:
        super().hear(speech)
        vars(self).pop("grammars", None)

    @cached_property
    def grammars(self) -> dict[str, FrameGrammar | SuffixGrammar]:
        grammars: dict[str, FrameGrammar | SuffixGrammar] = {}
        for name, contrast in self.memory.contrasts.items():
            noise = self.settings.noise
            if contrast.kind == "frames":
                row, counts = self.memory.frame_counts(name)
                bits = float(price(self.settings.exception_cost, len(row)))
                grammars[name] = FrameGrammar(row, counts, contrast.frames, bits, noise)
            else:
                grammars[name] = SuffixGrammar(self.memory.table(name), noise)
        return grammars

    def _weights(self, entries: list[Entry]) -> list[float]:
        bits = [entry.bits for entry in entries]
        if self.settings.choice == "shortest":
            return [float(i == bits.index(min(bits))) for i in range(len(bits))]
        weights = [2 ** (min(bits) - each) for each in bits]
        return [weight / sum(weights) for weight in weights]

    def _says(self, phenomenon: str, lemma: str, outcomes: Iterable[str]) -> list[float]:
        entries = self.grammars[phenomenon].entries(lemma)
        weighted = list(zip(self._weights(entries), entries, strict=True))
        return [
            sum(w * entry.says.get(outcome, 0) for w, entry in weighted) for outcome in outcomes
        ]

    def inflection(self, phenomenon: str) -> WeighForms:
        return lambda forms: self._says(phenomenon, forms[0].lemma, (f.spelled for f in forms))

    def frames(self, phenomenon: str) -> WeighFrames:
        return partial(self._says, phenomenon, outcomes=self.memory.contrasts[phenomenon].frames)

    def exceptions(self) -> pd.DataFrame:
        """The exception set: each verb whose shortest entry is not the rule, and the bits saved."""
        found = []
        for name, grammar in self.grammars.items():
            for lemma, heard in self.memory.table(name).items():
                entries = grammar.entries(lemma) if heard else []
                best = min(entries, key=lambda entry: entry.bits, default=None)
                if best and best.name != RULE:
                    saved = entries[0].bits - best.bits if entries[0].name == RULE else np.nan
                    found.append((name, lemma, best.name, sum(heard.values()), saved))
        return pd.DataFrame(found, columns=["phenomenon", "lemma", "entry", "tokens", "bits_saved"])

    def explain(self, probes: Probes) -> dict[str, pd.DataFrame]:
        grammars = self.grammars
        entries = [
            (name, lemma, entry.name, entry.bits, weight)
            for name, lemma in dict.fromkeys(row[:2] for row in rows(probes))
            if name in grammars and (each := grammars[name].entries(lemma))
            for entry, weight in zip(each, self._weights(each), strict=True)
        ]
        rules = [
            (name, f"stems ending in {letter}" if letter else "any stem", suffix or "(nothing)")
            for name, grammar in grammars.items()
            if isinstance(grammar, SuffixGrammar)
            for letter, suffix in grammar.rules.items()
        ]
        return {
            "entries": pd.DataFrame(
                entries, columns=["phenomenon", "lemma", "entry", "bits", "weight"]
            ),
            "rules": pd.DataFrame(rules, columns=["phenomenon", "applies_to", "adds"]),
            "exceptions": self.exceptions(),
        }
