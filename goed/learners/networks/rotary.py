"""A causal transformer with rotary positions and normalised queries and keys."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from goed.learners.networks.layers import attend
from goed.learners.networks.network import Group, Network
from goed.learners.networks.optimisers import AdamW, Muon


def norm(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])


def rotate(x: Tensor, turns: Tensor) -> Tensor:
    """Rotary positions: turn each pair of features by an angle that grows with position."""
    return torch.view_as_real(
        torch.view_as_complex(x.float().unflatten(-1, (-1, 2))) * turns
    ).flatten(-2)


class Block(nn.Module):
    """Every weight matrix is as wide as the network, for Muon."""

    def __init__(self, width: int, heads: int, hidden: int) -> None:
        super().__init__()
        self.heads = heads
        self.query, self.key, self.value, self.mix, self.expand = (
            nn.Parameter(torch.randn(rows, width) * width**-0.5) for rows in (*[width] * 4, hidden)
        )
        self.contract = nn.Parameter(torch.randn(hidden, width) * hidden**-0.5)

    def project(self, x: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """Each token's query, key and value, of shape (tokens, heads, features)."""
        h = norm(x)
        query, key, value = (
            F.linear(h, each).unflatten(-1, (self.heads, -1))
            for each in (self.query, self.key, self.value)
        )
        return norm(query), norm(key), value

    def forward(
        self, x: Tensor, projected: Iterable[Tensor], turns: Tensor, sees: Tensor | None
    ) -> Tensor:
        """x is (rows × tokens, width), and turns (…, tokens, 1, pairs)."""
        query, key, value = (
            each.view(-1, turns.shape[-3], self.heads, x.shape[1] // self.heads)
            for each in projected
        )
        query, key = rotate(query, turns), rotate(key, turns)
        heard = attend(query.transpose(1, 2), key.transpose(1, 2), value.transpose(1, 2), sees)
        x = torch.addmm(x, heard.flatten(0, 1), self.mix)
        return torch.addmm(x, F.linear(norm(x), self.expand).relu_(), self.contract)


class Transformer(Network):
    def __init__(
        self,
        symbols: int,
        layers: int,
        heads: int,
        width: int,
        hidden: int,
        context: int,
        batch: int,
        muon: bool = True,
    ) -> None:
        super().__init__()
        self.muon = muon
        self.clip = None if muon else 1.0  # Muon's steps have one size whatever the gradient
        self.symbols, self.width, self.context, self.batch = symbols, width, context, batch
        self.pairs = width // heads // 2
        self.embedding = nn.Embedding(symbols, width)
        self.blocks: Any = nn.ModuleList(Block(width, heads, hidden) for _ in range(layers))
        self.unembedding = nn.Linear(width, symbols, bias=False)
        # Small, so that an untrained network finds all symbols about alike.
        nn.init.normal_(self.unembedding.weight, std=0.1 * width**-0.5)

    def forward(
        self,
        symbols: Tensor,
        positions: Tensor,
        sees: Tensor | None = None,
        wanted: Tensor | None = None,
        chance: Tensor | None = None,
    ) -> Tensor:
        speeds = 100.0 ** -torch.linspace(0, 1, self.pairs, device=symbols.device)
        angles = positions[..., None, None] * speeds  # (…, tokens, 1, pairs)
        turns = torch.polar(torch.ones_like(angles), angles)
        if sees is not None:  # no further back than in training
            sees = sees & (positions[:, None, :, None] - positions[:, None, None] < self.context)
        flat, table = symbols.flatten(), self.embedding.weight
        x = table.index_select(0, flat)
        for layer, block in enumerate(self.blocks):
            if layer == 0 and len(table) < len(flat):  # it sees symbols alone, so do each once
                projected = [each.index_select(0, flat) for each in block.project(table)]
            else:
                projected = block.project(x)
            x = block(x, projected, turns, sees)
        x = x.unflatten(0, symbols.shape)
        return self.unembedding(norm(x if wanted is None else x[wanted]))

    def groups(self) -> list[Group]:
        if not self.muon:
            return super().groups()
        ends = [*self.embedding.parameters(), *self.unembedding.parameters()]
        return [
            (list(self.blocks.parameters()), partial(Muon, width=self.width)),
            (ends, partial(AdamW, betas=(0.9, 0.99))),
        ]
