"""The encoder-decoder of Kirov & Cotterell (2018).

A recurrent network reads a stem's phonemes and writes its past's, with no rule and no list of
words. A candidate's weight is the decoder's probability of it, end mark included, so early errors
may show only that *goed* is shorter than *went*.

The sizes, the optimiser and the batch are the paper's. Its two layers, attention and dropout are as
we recall them. It was trained for 100 epochs on 4,039 types, and here learns from tokens as they
come. A first symbol says which inflection is meant.
"""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.events import questions
from goed.learners.forms import Form, form_of
from goed.learners.networks.theory import NetworkSettings, NetworkTheory
from goed.learners.text import Sentence
from goed.learners.tokenizers import END, MASK
from goed.lexicon import PHONEMES
from goed.speech import Contrast, Probes, Stream

if TYPE_CHECKING:
    from goed.learners.networks.network import Network

UNKNOWN = 2
CODES = {sound: code for code, sound in enumerate(PHONEMES, UNKNOWN + 1)}
OUTPUTS, TAGS = UNKNOWN + 1 + len(CODES), 16


class EncoderDecoderSettings(NetworkSettings):
    learning_rate: float = Field(1, gt=0, le=10, description="of Adadelta")
    averaging: float = Field(0, ge=0, le=1, description="as for gpt; the paper has none")
    units: int = Field(100, ge=2, multiple_of=2, description="in each layer")
    embedding: int = Field(300, ge=1, description="features for each phoneme")
    batch: int = Field(20, ge=1, description="tokens heard for each step")
    dropout: float = Field(0.3, ge=0, lt=1, description="in training")


class EncoderDecoder(NetworkTheory):
    title = "Encoder-decoder"
    claim = "A recurrent network learns to turn a stem's sounds into its past's, with no rule."
    source = "Kirov & Cotterell (2018), trained on tokens"
    departures = "It hears tokens once as they come, where the paper's sees every type 100 times."
    kinds = ("inflection",)
    reads = "events"
    english_only = True
    stacks = False
    Settings = EncoderDecoderSettings
    free = {"learning_rate": (0.3, 3)}
    contrasts: Mapping[str, Contrast] = {}

    def network(self) -> "Network":
        from goed.learners.networks.transducer import Transducer

        return Transducer(OUTPUTS + TAGS, OUTPUTS, self.settings)

    def _pair(self, phenomenon: str, form: Form) -> list[int]:
        inflections = [name for name, each in self.contrasts.items() if not each.frames]
        stem, sounds = (
            [CODES.get(sound, UNKNOWN) for sound in each] for each in (form.stem, form.sounds)
        )
        return [OUTPUTS + inflections.index(phenomenon) % TAGS, *stem, MASK, *sounds, END]

    def symbols(self, speech: Stream) -> NDArray[np.int32]:
        self.contrasts, uses = speech.contrasts, speech.pool.uses
        inflections = [name for name, each in self.contrasts.items() if not each.frames]
        marked = (uses["phenomenon"].isin(inflections) & uses["outcome"].notna()).to_numpy()
        _, heard = speech.coded_events()
        distinct, order = np.unique(heard[marked[heard]], return_inverse=True)
        pairs = [
            self._pair(name, form_of(lemma, outcome, self.contrasts[name].suffix, None))
            for name, lemma, outcome, _ in uses.take(distinct).itertuples(index=False)
        ]
        return np.array([symbol for token in order for symbol in pairs[token]], dtype=np.int32)

    def score(self, probes: Probes) -> NDArray[np.float64]:
        scores, asked = np.full(len(probes), np.nan), {}
        for name, contrast in self.contrasts.items():
            for question in () if contrast.frames else questions(probes).get(name, []):
                for row, form in zip(question.rows, question.forms(contrast.suffix), strict=True):
                    symbols = (END, *self._pair(name, form))
                    asked[row] = Sentence(symbols, range(symbols.index(MASK) + 1, len(symbols)))
        if asked:
            scores[list(asked)] = self.trainer.score(list(asked.values()))
        return scores
