"""A causal transformer with rotary positions and normalised queries and keys."""

import torch
from torch import Tensor, nn
from torch.nn import functional as F


def norm(x: Tensor) -> Tensor:
    return F.layer_norm(x, x.shape[-1:])


def rotate(x: Tensor, turns: Tensor) -> Tensor:
    """Rotary positions: turn each pair of features by an angle that grows with position."""
    return torch.view_as_real(torch.view_as_complex(x.unflatten(-1, (-1, 2))) * turns).flatten(-2)


class Block(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.query_key = nn.Linear(width, 2 * width, bias=False)
        self.value = nn.Linear(width, width, bias=False)
        self.mix = nn.Linear(width, width, bias=False)
        self.expand = nn.Linear(width, 4 * width, bias=False)
        self.contract = nn.Linear(4 * width, width, bias=False)

    def forward(self, x: Tensor, turns: Tensor, sees: Tensor | None) -> Tensor:
        h = norm(x)  # (batch, tokens, width)
        query_key = rotate(norm(self.query_key(h).unflatten(-1, (2 * self.heads, -1))), turns)
        query, key = query_key.transpose(1, 2).chunk(2, dim=1)  # (batch, heads, tokens, features)
        value = self.value(h).unflatten(-1, (self.heads, -1)).transpose(1, 2)
        heard = F.scaled_dot_product_attention(query, key, value, sees, is_causal=sees is None)
        x = x + self.mix(heard.transpose(1, 2).flatten(2))
        return x + self.contract(F.silu(self.expand(norm(x))))


class Transformer(nn.Module):
    def __init__(self, symbols: int, layers: int, heads: int, width: int, seed: int) -> None:
        super().__init__()
        self.pairs = width // heads // 2
        # Built without values and filled from our own generator, so torch's is left alone.
        with torch.device("meta"):
            self.embedding = nn.Embedding(symbols, width)
            self.blocks = nn.ModuleList(Block(width, heads) for _ in range(layers))
            self.unembedding = nn.Linear(width, symbols, bias=False)
        self.to_empty(device="cpu")
        generator = torch.Generator().manual_seed(seed)
        for weights in self.parameters():
            nn.init.normal_(weights, std=weights.shape[1] ** -0.5, generator=generator)
        with torch.no_grad():
            self.embedding.weight *= width**0.5
            self.unembedding.weight *= 0.1  # an untrained network finds all symbols about alike

    def forward(self, symbols: Tensor, positions: Tensor, sees: Tensor | None = None) -> Tensor:
        """Logits for each next symbol. `sees` says what each token attends to, if not causal."""
        speeds = 100.0 ** -torch.linspace(0, 1, self.pairs, device=symbols.device)
        angles = positions[..., None, None] * speeds  # (…, tokens, 1, pairs)
        turns = torch.polar(torch.ones_like(angles), angles)
        x = self.embedding(symbols)
        for block in self.blocks:
            x = block(x, turns, sees)
        return self.unembedding(norm(x))
