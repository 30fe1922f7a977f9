"""GPT-2 as nanoGPT trains it: no biases, tied embeddings, AdamW, a warm-up and a cosine decay."""

import math
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from goed.learners.networks.training import Network


class Attention(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float, bias: bool, causal: bool) -> None:
        super().__init__()
        self.heads, self.dropout, self.causal = heads, dropout, causal
        self.project = nn.Linear(width, 3 * width, bias)
        self.mix = nn.Linear(width, width, bias)

    def forward(self, x: Tensor, sees: Tensor | None) -> Tensor:
        # Each is (batch, heads, tokens, features).
        query, key, value = (
            self.project(x).unflatten(-1, (3, self.heads, -1)).permute(2, 0, 3, 1, 4)
        )
        heard = F.scaled_dot_product_attention(
            query, key, value, sees, self.dropout * self.training, self.causal and sees is None
        )
        return self.mix(heard.transpose(1, 2).flatten(2))


class Block(nn.Module):
    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.norms = nn.ModuleList(nn.LayerNorm(width, bias=False) for _ in range(2))
        self.attention = Attention(width, heads, dropout, bias=False, causal=True)
        self.expand = nn.Linear(width, 4 * width, bias=False)
        self.contract = nn.Linear(4 * width, width, bias=False)
        self.drop = nn.Dropout(dropout)

    def forward(self, x: Tensor, sees: Tensor | None) -> Tensor:
        x = x + self.drop(self.attention(self.norms[0](x), sees))
        return x + self.drop(self.contract(F.gelu(self.expand(self.norms[1](x)))))


class GPT2(Network):
    def __init__(self, symbols: int, layers: int, heads: int, width: int, settings: Any) -> None:
        super().__init__()
        self.settings, self.symbols, self.batch = settings, symbols, settings.batch
        self.context = self.longest = settings.context
        self.embedding = nn.Embedding(symbols, width)
        self.places = nn.Embedding(self.context, width)
        self.drop = nn.Dropout(settings.dropout)
        self.blocks = nn.ModuleList(Block(width, heads, settings.dropout) for _ in range(layers))
        self.norm = nn.LayerNorm(width, bias=False)
        for name, weights in self.named_parameters():
            if weights.ndim == 2:
                residual = name.endswith(("mix.weight", "contract.weight"))
                nn.init.normal_(weights, std=0.02 / math.sqrt(2 * layers if residual else 1))

    def forward(
        self,
        symbols: Tensor,
        positions: Tensor,
        sees: Tensor | None = None,
        wanted: Tensor | None = None,
    ) -> Tensor:
        x = self.drop(self.embedding(symbols) + self.places(positions))
        for block in self.blocks:
            x = block(x, sees)
        return F.linear(self.norm(x if wanted is None else x[wanted]), self.embedding.weight)

    def optimisers(self, learning_rate: float) -> list[Any]:
        groups = [
            {
                "params": [each for each in self.parameters() if each.ndim == ndim],
                "weight_decay": decay,
            }
            for ndim, decay in ((2, 0.1), (1, 0.0))
        ]
        return [torch.optim.AdamW(groups, learning_rate, betas=(0.9, 0.99), fused=True)]

    def schedule(self, step: int) -> float:
        warmup, steps = self.settings.warmup, self.settings.steps
        if step <= warmup:
            return step / warmup
        decayed = min((step - warmup) / max(steps - warmup, 1), 1)
        return 0.1 + 0.9 * (1 + math.cos(math.pi * decayed)) / 2
