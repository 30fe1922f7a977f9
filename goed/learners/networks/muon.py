"""Muon: momentum, orthogonalised before each step (Jordan et al. 2024).

Torch's own works on one matrix at a time in bfloat16, which on a CPU costs more than the training.
"""

from collections.abc import Iterable

import torch
from torch import Tensor

MOMENTUM = 0.9
WEIGHT_DECAY = 0.02


def orthogonalise(x: Tensor) -> Tensor:
    """Newton-Schulz steps that bring each square matrix's singular values near 1."""
    x = x / (x.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = x @ x.mT
        x = torch.baddbmm(
            x, torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445
        )
    return x


class Muon:
    """Every weight matrix is cut into squares of the network's width, and all step at once."""

    def __init__(self, matrices: Iterable[Tensor], width: int, learning_rate: float) -> None:
        self.matrices, self.width = list(matrices), width
        self.param_groups = [{"lr": learning_rate}]  # where torch's optimisers keep it
        self.velocity = torch.zeros_like(self._squares(self.matrices))

    def _tall(self, matrix: Tensor) -> Tensor:
        return matrix if matrix.shape[1] == self.width else matrix.T

    def _squares(self, matrices: Iterable[Tensor]) -> Tensor:
        return torch.cat([self._tall(each) for each in matrices]).view(-1, self.width, self.width)

    @torch.no_grad()
    def step(self) -> None:
        gradient = self._squares(each.grad for each in self.matrices if each.grad is not None)
        self.velocity.lerp_(gradient, 1 - MOMENTUM)
        update = orthogonalise(gradient.lerp(self.velocity, MOMENTUM)).flatten(0, 1)
        rate = self.param_groups[0]["lr"]
        tall = [self._tall(each) for each in self.matrices]
        for matrix, change in zip(tall, update.split([len(each) for each in tall]), strict=True):
            matrix.mul_(1 - rate * WEIGHT_DECAY).sub_(change, alpha=rate)
