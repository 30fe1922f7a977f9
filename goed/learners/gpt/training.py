"""Training on characters as they arrive."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn import functional as F

from goed.errors import GoedError
from goed.learners.gpt import scoring
from goed.learners.gpt.alphabet import END, SYMBOLS
from goed.learners.gpt.muon import Muon
from goed.learners.gpt.network import Transformer
from goed.speech import Probes

if TYPE_CHECKING:
    from goed.learners.gpt import NetworkSettings, Size


def choose_device(name: str) -> torch.device:
    present = {"cpu": True, "cuda": torch.cuda.is_available(), "mps": torch.mps.is_available()}
    if name == "auto":
        return torch.device("cuda" if present["cuda"] else "cpu")
    if not present[name]:
        raise GoedError(f"The device is set to {name!r}, and torch finds none here. Use 'auto'.")
    return torch.device(name)


@contextmanager
def _threads(count: int) -> Iterator[None]:
    """Sums round differently on different numbers of threads, so the number is a setting."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


class Trainer:
    def __init__(self, size: "Size", settings: "NetworkSettings", seed: int) -> None:
        self.size, self.settings, self.device = size, settings, choose_device(settings.device)
        self.network = Transformer(SYMBOLS, size.layers, size.heads, size.width, seed)
        self.network.to(self.device)
        self.average = copy.deepcopy(self.network).requires_grad_(False)
        self.muon = Muon(self.network.blocks.parameters(), size.width, settings.learning_rate)
        ends = [self.network.embedding.weight, self.network.unembedding.weight]
        self.adam = torch.optim.Adam(ends, settings.learning_rate, betas=(0.9, 0.99), fused=True)
        self.rng = np.random.default_rng(seed)
        self.steps = 0
        self.pending = np.array([END], dtype=np.uint8)  # an unfinished batch is carried over
        self.remembered = bytearray()

    def hear(self, symbols: NDArray[np.uint8]) -> None:
        self.pending = np.concatenate([self.pending, symbols])
        span = self.size.batch * self.size.context
        with _threads(self.settings.threads):
            while len(self.pending) > span:
                self._step(self.pending, np.arange(0, span, self.size.context))
                if self.settings.replay:
                    self._rehearse(self.pending[:span])
                self.pending = self.pending[span:]

    def _rehearse(self, new: NDArray[np.uint8]) -> None:
        self.remembered += new.tobytes()
        past = np.frombuffer(self.remembered, dtype=np.uint8)
        for _ in range(self.settings.replay):
            self._step(past, self.rng.integers(len(past) - self.size.context, size=self.size.batch))

    def _step(self, symbols: NDArray[np.uint8], starts: NDArray[np.int64]) -> None:
        rows = symbols[starts[:, None] + np.arange(self.size.context + 1)]
        batch = torch.as_tensor(rows, dtype=torch.long, device=self.device)
        logits = self.network(batch[:, :-1], torch.arange(self.size.context, device=self.device))
        self.loss = F.cross_entropy(logits.flatten(0, 1), batch[:, 1:].flatten())
        self.network.zero_grad()
        self.loss.backward()
        self.muon.step()
        self.adam.step()
        self.steps += 1
        # The average's memory grows with age, so that it steadies early and late curves alike.
        newest = 1 / (1 + self.settings.averaging * self.steps)
        for mean, weights in zip(self.average.parameters(), self.network.parameters(), strict=True):
            mean.lerp_(weights.detach(), newest)

    def score(self, probes: Probes) -> NDArray[np.float64]:
        with _threads(self.settings.threads):
            return scoring.score(self.average, probes, self.size.context, self.device)
