"""A character-level transformer, after Haga et al. (2024).

Predicting the next symbol is enough to produce children's errors and their recovery. The network
trains on speech once, as it arrives, at a constant learning rate: it cannot know how long its
childhood will be. Torch is imported only when a network is built.
"""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from goed.learners.gpt.alphabet import encode
from goed.learners.interface import Settings, Theory
from goed.speech import Probes, Stream


class Size(NamedTuple):
    layers: int
    heads: int
    width: int
    context: int  # characters in a row of a batch
    batch: int


SIZES = {
    "tiny": Size(2, 2, 32, context=32, batch=48),
    "mini": Size(2, 2, 64, context=32, batch=48),
    "small": Size(3, 3, 192, context=64, batch=32),
    "medium": Size(4, 4, 256, context=64, batch=32),
    "large": Size(6, 6, 384, context=128, batch=32),
}


class NetworkSettings(Settings):
    size: Literal["tiny", "mini", "small", "medium", "large"] = Field(
        "tiny", description="tiny, mini, small, medium or large"
    )
    learning_rate: float = Field(0.02, gt=0, le=1, description="constant throughout")
    replay: int = Field(0, ge=0, description="remembered batches rehearsed for each new one")
    averaging: float = Field(
        0.05, ge=0, le=1, description="the recent share of training whose mean weights are scored"
    )
    device: Literal["auto", "cpu", "cuda", "mps"] = Field(
        "auto", description="auto takes a CUDA GPU if there is one"
    )
    threads: int = Field(1, ge=1, description="CPU threads for each child")


class GPT(Theory):
    title = "Neural network (GPT)"
    source = "after Haga et al. (2024)"
    Settings = NetworkSettings

    def __init__(self, settings: NetworkSettings | None = None, seed: int = 0) -> None:
        from goed.learners.gpt.training import Trainer

        super().__init__(settings, seed)
        self.trainer = Trainer(SIZES[self.settings.size], self.settings, seed)

    @classmethod
    def check(cls, settings: NetworkSettings) -> None:
        from goed.learners.gpt.training import choose_device

        choose_device(settings.device)

    def hear(self, speech: Stream) -> None:
        self.trainer.hear(encode("".join(speech.utterances["text"] + "\n")))

    def score(self, probes: Probes) -> NDArray[np.float64]:
        return self.trainer.score(probes)
