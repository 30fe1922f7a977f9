"""The one trainer: it makes batches of symbols as they arrive, and steps any network on them."""

import copy
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from goed.errors import GoedError
from goed.learners.networks import scoring
from goed.learners.text import Sentence
from goed.learners.tokenizers import END, MASK, Scoreable

MASKED_SHARE, RANDOM_SHARE = 0.15, 0.1  # of tokens; and of those, given a random symbol, not a mask


class Network(nn.Module):
    """`forward(symbols, positions, sees, wanted)` gives logits at the wanted places, or at all.

    `sees` says what each token may attend to. Without it, a token sees those before it.
    """

    symbols: int
    context: int  # the most tokens in a row of a batch
    batch: int  # rows
    longest: int | None = None  # the most tokens that it can read at all
    masked = False
    branches = True  # whether it can read a tree of sentences, through `sees`
    clip: float | None = 1.0  # the gradient's greatest norm

    def optimisers(self, learning_rate: float) -> list[Any]:
        return [torch.optim.Adam(self.parameters(), learning_rate, betas=(0.9, 0.99), fused=True)]

    def schedule(self, step: int) -> float:
        """The share of the learning rate to use at a step, counted from 1."""
        return 1.0


def choose_device(name: str) -> torch.device:
    present = {"cpu": True, "cuda": torch.cuda.is_available(), "mps": torch.mps.is_available()}
    if name == "auto":
        return torch.device("cuda" if present["cuda"] else "cpu")
    if not present[name]:
        raise GoedError(f"The device is set to {name!r}, and torch finds none here. Use 'auto'.")
    return torch.device(name)


class Trainer:
    def __init__(self, build: Callable[[], Network], settings: Any, seed: int) -> None:
        self.settings, self.device = settings, choose_device(settings.device)
        self.rng = np.random.default_rng(seed)
        with self._own_torch():
            self._reseed()
            self.network = build().to(self.device)
        self.average = copy.deepcopy(self.network) if settings.averaging else self.network
        self.optimisers = self.network.optimisers(settings.learning_rate)
        self.steps, self.loss = 0, torch.tensor(np.nan)
        self.pending = np.array([END], dtype=np.int32)  # an unfinished batch is carried over
        self.remembered: list[NDArray[np.int32]] = []  # rows, if there is replay

    @contextmanager
    def _own_torch(self) -> Iterator[None]:
        """Leave the user's threads and random state alone. Rounding depends on the threads."""
        threads = torch.get_num_threads()
        torch.set_num_threads(self.settings.threads)
        try:
            with torch.random.fork_rng([self.device] if self.device.type == "cuda" else []):
                yield
        finally:
            torch.set_num_threads(threads)

    def _reseed(self) -> None:
        seed = int(self.rng.integers(2**63))
        torch.default_generator.manual_seed(seed)
        if self.device.type != "cpu":
            torch.get_device_module(self.device).manual_seed(seed)

    def _batches(self) -> Iterator[list[NDArray[np.int32]]]:
        """Rows that overlap by one symbol: windows, or for a masked network whole utterances."""
        symbols, size = self.pending, self.network.batch
        if self.network.masked:
            edges = np.flatnonzero(symbols == END)
        else:
            edges = np.arange(0, len(symbols), self.network.context)
        for first in range(0, len(edges) - size, size):
            self.pending = symbols[edges[first + size] :]
            yield [symbols[edges[i] : edges[i + 1] + 1] for i in range(first, first + size)]

    def hear(self, symbols: NDArray[np.int32]) -> None:
        self.pending = np.concatenate([self.pending, symbols])
        self.network.train()
        with self._own_torch():
            for rows in self._batches():
                self._step(rows)
                if self.settings.replay:
                    self.remembered += rows
                for _ in range(self.settings.replay):
                    drawn = self.rng.integers(len(self.remembered), size=len(rows))
                    self._step([self.remembered[i] for i in drawn])

    def _tensor(self, values: NDArray) -> Tensor:
        return torch.as_tensor(
            values, dtype=None if values.dtype == bool else torch.long, device=self.device
        )

    def _next_symbols(self, rows: list[NDArray[np.int32]]) -> tuple[Tensor, Tensor]:
        batch = self._tensor(np.stack(rows))
        logits = self.network(batch[:, :-1], self._tensor(np.arange(self.network.context)))
        return logits.flatten(0, 1), batch[:, 1:].flatten()

    def _masked_symbols(self, rows: list[NDArray[np.int32]]) -> tuple[Tensor, Tensor]:
        lengths = np.minimum([len(row) for row in rows], self.network.context)
        present = np.arange(lengths.max()) < lengths[:, None]
        symbols = np.full(present.shape, END)
        symbols[present] = np.concatenate([row[: self.network.context] for row in rows])
        draws = np.where(symbols == END, np.inf, self.rng.random(symbols.shape))
        chosen = draws <= max(MASKED_SHARE, draws.min())  # at least one
        random = self.rng.integers(MASK + 1, self.network.symbols, symbols.shape)
        shown = np.where(
            chosen, np.where(self.rng.random(symbols.shape) < RANDOM_SHARE, random, MASK), symbols
        )
        inputs = (shown, np.arange(lengths.max()), present[:, None, None], chosen)
        return self.network(*map(self._tensor, inputs)), self._tensor(symbols[chosen])

    def _step(self, rows: list[NDArray[np.int32]]) -> None:
        self._reseed()  # for dropout
        self.steps += 1
        logits, targets = (self._masked_symbols if self.network.masked else self._next_symbols)(
            rows
        )
        loss = F.cross_entropy(logits, targets)
        self.network.zero_grad()
        loss.backward()
        self.loss = loss.detach()
        if self.network.clip:
            nn.utils.clip_grad_norm_(self.network.parameters(), self.network.clip)
        for optimiser in self.optimisers:
            for group in optimiser.param_groups:
                group["lr"] = self.settings.learning_rate * self.network.schedule(self.steps)
            optimiser.step()
        if self.settings.averaging:
            # Its memory grows with age, so that it steadies early and late curves alike.
            newest = 1 / (1 + self.settings.averaging * self.steps)
            for mean, weights in zip(
                self.average.parameters(), self.network.parameters(), strict=True
            ):
                mean.data.lerp_(weights.data, newest)

    def score(self, sentences: Sequence[Sentence], tokenizer: Scoreable) -> NDArray[np.float64]:
        with self._own_torch():
            return scoring.score(self.average.eval(), tuple(sentences), tokenizer, self.device)
