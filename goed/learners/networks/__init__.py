"""Neural language models, after Haga et al. (2024).

Predicting symbols is enough to produce children's errors and their recovery. A network trains on
speech once, as it arrives, and its learning rate never depends on how long its childhood will be.
All networks share `training` and `scoring`. Torch is imported only when one is built.
"""

from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from goed.learners import tokenizers
from goed.learners.networks.theory import NetworkSettings, NetworkTheory
from goed.learners.text import TextSettings, TextTheory, sentences
from goed.speech import Probes, Stream

if TYPE_CHECKING:
    from goed.learners.networks.network import Network

# Layers, heads, width and hidden units; then tokens in a row of a batch, and rows.
GPT_SIZES = {
    "tiny": (2, 1, 32, 96, 32, 128),
    "mini": (2, 2, 64, 256, 32, 48),
    "small": (3, 3, 192, 768, 64, 32),
    "medium": (4, 4, 256, 1024, 64, 32),
    "large": (6, 6, 384, 1536, 128, 32),
}
NANOGPT_SIZES = {"small": (3, 3, 192), "large": (6, 6, 384)}
LSTM_SIZES = {"tiny": (1, 64), "small": (2, 256), "large": (2, 650)}


class LanguageModelSettings(NetworkSettings, TextSettings):
    pass


class GPTSettings(LanguageModelSettings):
    size: Literal["tiny", "mini", "small", "medium", "large"] = Field(
        "tiny", description="tiny, mini, small, medium or large"
    )
    optimiser: Literal["muon", "adamw"] = Field("muon", description="muon or adamw")
    context: int | None = Field(None, ge=8, description="tokens in a row; by default the size's")
    batch: int | None = Field(None, ge=1, description="rows in a batch; by default the size's")


class ChildGPTSettings(GPTSettings):
    tokenizer: tokenizers.Name = Field("divided", description="as for gpt")
    batch: int | None = Field(32, ge=1, description="rows in a batch")


class LSTMSettings(LanguageModelSettings):
    size: Literal["tiny", "small", "large"] = Field("tiny", description="tiny, small or large")
    learning_rate: float = Field(0.005, gt=0, le=1, description="constant throughout")


class NanoGPTSettings(LanguageModelSettings):
    size: Literal["small", "large"] = Field("small", description="small or large")
    learning_rate: float = Field(1e-3, gt=0, le=1, description="at its peak")
    averaging: float = Field(0, ge=0, le=1, description="as for gpt; the paper has none")
    warmup: int = Field(6_000, ge=0, description="steps up to the peak rate")
    steps: int = Field(12_000, ge=1, description="steps until the rate has decayed")
    batch: int = Field(64, ge=1, description="rows in a batch")
    context: int = Field(256, ge=16, description="tokens in a row")
    dropout: float = Field(0.2, ge=0, lt=1, description="in training")


class BabyBERTaSettings(LanguageModelSettings):
    learning_rate: float = Field(1e-4, gt=0, le=1, description="at its peak")
    averaging: float = Field(0, ge=0, le=1, description="as for gpt; the paper has none")
    warmup: int = Field(24_000, ge=0, description="steps up to the peak rate")
    steps: int = Field(260_000, ge=1, description="steps until the rate has decayed to 0")
    batch: int = Field(16, ge=1, description="utterances in a batch")
    dropout: float = Field(0.1, ge=0, lt=1, description="in training")


class LanguageModel(NetworkTheory, TextTheory):
    claim = "Predicting symbols is enough to produce children's errors and their recovery."
    departures = "It hears speech once, in order, where Haga et al. shuffle it and repeat it."

    def symbols(self, speech: Stream) -> NDArray[np.int32]:
        return self.tokenizer.utterances(speech.text)

    def score(self, probes: Probes) -> NDArray[np.float64]:
        return self.trainer.score(sentences(self.tokenizer, probes, self.masked), self.tokenizer)


class GPT(LanguageModel):
    title = "Neural network (GPT)"
    source = "after Haga et al. (2024), with rotary positions and the Muon optimiser"
    Settings = GPTSettings
    free = {"learning_rate": (0.006, 0.06)}

    def network(self) -> "Network":
        from goed.learners.networks.rotary import Transformer

        own = self.settings
        layers, heads, width, hidden, context, batch = GPT_SIZES[own.size]
        shape = layers, heads, width, hidden, own.context or context, own.batch or batch
        return Transformer(self.tokenizer.size, *shape, muon=own.optimiser == "muon")


class ChildGPT(GPT):
    """The best of the search under `paper/studies`. On verbs outside that search it makes no U."""

    title = "GPT with whole words"
    claim = "A network that stores whole words and hears -ed apart is right, errs, and recovers."
    source = "as gpt, with the divided subwords of Haga et al. (2024)"
    departures = "Its vocabulary is fitted on the whole stream, so it favours went even untrained."
    Settings = ChildGPTSettings


class NanoGPT(LanguageModel):
    title = "nanoGPT"
    source = "Haga et al. (2024), with the published settings"
    Settings = NanoGPTSettings

    def network(self) -> "Network":
        from goed.learners.networks.nanogpt import GPT2

        return GPT2(self.tokenizer.size, *NANOGPT_SIZES[self.settings.size], self.settings)


class BabyBERTa(LanguageModel):
    title = "BabyBERTa"
    source = "Huebner et al. (2021), with the settings of Haga et al. (2024)"
    Settings = BabyBERTaSettings
    masked = True

    def network(self) -> "Network":
        from goed.learners.networks.babyberta import RoBERTa

        return RoBERTa(self.tokenizer.size, self.settings)


class LSTM(LanguageModel):
    title = "LSTM"
    source = "Hochreiter & Schmidhuber (1997)"
    Settings = LSTMSettings
    free = {"learning_rate": (0.0015, 0.015)}
    stacks = False  # torch cannot map its LSTM over children

    def network(self) -> "Network":
        from goed.learners.networks.lstm import Recurrent

        return Recurrent(self.tokenizer.size, *LSTM_SIZES[self.settings.size])
