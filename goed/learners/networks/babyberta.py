"""BabyBERTa (Huebner et al. 2021): a small RoBERTa that never leaves a chosen token unmasked."""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from goed.learners.networks.nanogpt import Attention
from goed.learners.networks.training import Network

LAYERS, HEADS, WIDTH, INNER, CONTEXT = 8, 8, 256, 1024, 128


class Block(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.attention = Attention(WIDTH, HEADS, dropout, bias=True, causal=False)
        self.expand, self.contract = nn.Linear(WIDTH, INNER), nn.Linear(INNER, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(2))
        self.drop = nn.Dropout(dropout)

    def forward(self, x: Tensor, sees: Tensor | None) -> Tensor:
        x = self.norms[0](x + self.drop(self.attention(x, sees)))
        return self.norms[1](x + self.drop(self.contract(F.gelu(self.expand(x)))))


class RoBERTa(Network):
    masked = True
    context = longest = CONTEXT

    def __init__(self, symbols: int, settings: Any) -> None:
        super().__init__()
        self.settings, self.symbols, self.batch = settings, symbols, settings.batch
        self.embedding = nn.Embedding(symbols, WIDTH)
        # RoBERTa counts places from 2, and has two kinds of segment, of which it uses the first.
        self.places, self.segments = nn.Embedding(CONTEXT + 2, WIDTH), nn.Embedding(2, WIDTH)
        self.entry = nn.Sequential(nn.LayerNorm(WIDTH), nn.Dropout(settings.dropout))
        self.blocks = nn.ModuleList(Block(settings.dropout) for _ in range(LAYERS))
        self.head = nn.Sequential(nn.Linear(WIDTH, WIDTH), nn.GELU(), nn.LayerNorm(WIDTH))
        self.bias = nn.Parameter(torch.zeros(symbols))
        for name, weights in self.named_parameters():
            if weights.ndim == 2:
                nn.init.normal_(weights, std=0.02)
            elif name.endswith("bias"):
                nn.init.zeros_(weights)

    def forward(
        self, symbols: Tensor, positions: Tensor, sees: Tensor | None, wanted: Tensor
    ) -> Tensor:
        x = self.entry(
            self.embedding(symbols) + self.places(positions + 2) + self.segments.weight[0]
        )
        for block in self.blocks:
            x = block(x, sees)
        return F.linear(self.head(x[wanted]), self.embedding.weight, self.bias)

    def optimisers(self, learning_rate: float) -> list[Any]:
        return [torch.optim.Adam(self.parameters(), learning_rate, fused=True)]

    def schedule(self, step: int) -> float:
        warmup, steps = self.settings.warmup, self.settings.steps
        return step / warmup if step <= warmup else max(steps - step, 0) / max(steps - warmup, 1)
