"""The one trainer: it steps any network on its batches."""

import copy
import json
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional as F

from goed.learners.networks import hardware, scoring
from goed.learners.networks.batches import NO_TARGET, Batch, Batches
from goed.learners.networks.network import Network
from goed.learners.text import Sentence
from goed.learners.tokenizers import Scoreable

CACHED_UNITS = 200_000  # tokens × width that a CPU takes at once, so that they stay in its cache
CACHED_LOGITS = 2**21  # the same for tokens × symbols, which with subwords are the larger


def summed_loss(forward: Callable[..., Tensor], batch: dict[str, Tensor], sparse: bool) -> Tensor:
    """sparse: make logits only where there is a target, at the price of shapes that vary."""
    symbols, targets, utterance = batch["symbols"], batch["targets"], batch.get("utterance")
    positions = batch.get("positions", torch.arange(symbols.shape[1], device=symbols.device))
    sees = None if utterance is None else utterance[:, None, :, None] == utterance[:, None, None]
    wanted = targets != NO_TARGET if sparse else None
    logits = forward(symbols, positions, sees, wanted, batch["chance"]).flatten(0, -2).float()
    targets = targets.flatten() if wanted is None else targets[wanted]
    return F.cross_entropy(logits, targets, ignore_index=NO_TARGET, reduction="sum")


def _flatten(network: Network) -> Tensor:
    """Move the parameters into one vector, group by group."""
    parameters = [each for group, _ in network.groups() for each in group]
    weights = nn.utils.parameters_to_vector(parameters).detach()
    nn.utils.vector_to_parameters(weights, parameters)
    return weights


class Trainer:
    def __init__(self, build: Callable[[], Network], settings: Any, seed: int) -> None:
        self.settings, self.device = settings, hardware.choose_device(settings.device)
        hardware.keep_freed_memory()
        rng = np.random.default_rng(seed)
        with hardware.threads(settings.threads), torch.random.fork_rng([]):
            torch.default_generator.manual_seed(int(rng.integers(2**63)))
            self.network = network = build().to(self.device)
        self.precision = hardware.choose_precision(settings.precision, self.device, network.width)
        self.average = copy.deepcopy(network) if settings.averaging else network
        self.weights = _flatten(network)
        self.mean_weights = _flatten(self.average) if settings.averaging else self.weights
        self.gradient = torch.zeros_like(self.weights)

        names = {each: name for name, each in network.named_parameters()}
        self.shapes = {names[each]: each.shape for group, _ in network.groups() for each in group}
        for name, gradient in self.unflatten(self.gradient).items():
            network.get_parameter(name).grad = gradient
        self.sizes = [sum(each.numel() for each in group) for group, _ in network.groups()]
        parts = zip(network.groups(), self.weights.split(self.sizes), strict=True)
        self.optimisers = [optimiser(weights) for (_, optimiser), weights in parts]
        self.batches = Batches(network, settings.replay, rng)
        self.steps, self.loss = 0, torch.tensor(np.nan)

    def unflatten(self, vector: Tensor) -> dict[str, Tensor]:
        parts = vector.split([shape.numel() for shape in self.shapes.values()])
        return {
            name: part.view(shape)
            for (name, shape), part in zip(self.shapes.items(), parts, strict=True)
        }

    def tensors(self, batch: Batch) -> dict[str, Tensor]:
        return {
            name: torch.from_numpy(values).to(self.device, non_blocking=self.device.type == "cuda")
            for name, values in batch.items()
        }

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, self.precision == "bfloat16")

    def hear(self, symbols: NDArray[np.int32]) -> None:
        with hardware.threads(self.settings.threads):
            for batch in self.batches.of(symbols):
                self.learn(self.gradient, self._backward(batch))

    def _backward(self, batch: Batch) -> Tensor:
        """The mean loss. Its gradient is left in `gradient`."""
        rows, tokens = batch["symbols"].shape
        most = CACHED_UNITS // self.network.width
        if not self.network.by_utterance:  # or only the targets have logits
            most = min(most, CACHED_LOGITS // self.network.symbols)
        size = most // tokens if self.device.type == "cpu" else rows
        targets, total = int((batch["targets"] != NO_TARGET).sum()), self.weights.new_zeros(())
        self.gradient.zero_()
        for first in range(0, rows, size := max(size, 1)):
            part = self.tensors({name: each[first : first + size] for name, each in batch.items()})
            with self.autocast():
                loss = summed_loss(self.network, part, sparse=self.network.by_utterance) / targets
            loss.backward()
            total += loss.detach()
        return total

    def learn(self, gradient: Tensor, loss: Tensor) -> None:
        self.steps, self.loss = self.steps + 1, loss
        if self.network.clip:
            gradient.mul_((self.network.clip / (gradient.dot(gradient).sqrt() + 1e-6)).clamp(max=1))
        rate = self.settings.learning_rate * self.network.schedule(self.steps)
        for optimiser, part in zip(self.optimisers, gradient.split(self.sizes), strict=True):
            optimiser.step(part, rate)
        if self.settings.averaging:
            # Its memory grows with age, so that it steadies early and late curves alike.
            self.mean_weights.lerp_(self.weights, 1 / (1 + self.settings.averaging * self.steps))

    def _state(self) -> dict[str, Tensor]:
        moments = [each for optimiser in self.optimisers for each in optimiser.state]
        numbered = {f"optimiser{i}": each for i, each in enumerate(moments)}
        return {"weights": self.weights, "mean_weights": self.mean_weights, **numbered}

    def save(self) -> dict[str, NDArray]:
        """All that training has changed. The arrays may share memory with the network."""
        random = self.batches.rng.bit_generator.state
        return {name: each.cpu().numpy() for name, each in self._state().items()} | {
            "steps": np.array(self.steps),
            "loss": self.loss.cpu().numpy(),
            "random": np.frombuffer(json.dumps(random).encode(), np.uint8),
        }

    def restore(self, saved: Mapping[str, NDArray], heard: Iterable[NDArray[np.int32]]) -> None:
        for symbols in heard:  # for the unfinished batch, and the rows to be replayed
            deque(self.batches.rows(symbols), maxlen=0)
        for name, each in self._state().items():
            each.copy_(torch.from_numpy(saved[name]))
        self.steps, self.loss = int(saved["steps"]), torch.from_numpy(saved["loss"])
        self.batches.rng.bit_generator.state = json.loads(saved["random"].tobytes())

    def score(
        self, sentences: Sequence[Sentence], tokenizer: Scoreable | None = None
    ) -> NDArray[np.float64]:
        with hardware.threads(self.settings.threads):
            return scoring.score(self.average, tuple(sentences), tokenizer, self.device)
