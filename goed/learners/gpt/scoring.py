"""Scoring sentences as prefix trees, so that a beginning that they share is computed once."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from goed.learners.gpt.alphabet import END, SPACE, SYMBOLS, encode
from goed.learners.gpt.network import Transformer
from goed.speech import Probes

NODES = 96  # in one tree; attention within a tree costs the square of this
TREES = 64  # in one batch
WORD_END = SYMBOLS  # an extra column: a space or the end of the utterance


class Forest(NamedTuple):
    symbols: Tensor  # (trees, nodes)
    depths: Tensor  # (trees, nodes)
    sees: Tensor  # (trees, 1, nodes, nodes): each node and its ancestors
    terms: NDArray[np.int64]  # rows of (probe, tree, node, the symbol to be predicted there)


@lru_cache(maxsize=2)
def _plant(sentences: tuple[tuple[str, str, bool], ...], context: int) -> Forest:
    size = max(NODES, *(1 + len(before + target) for before, target, _ in sentences))
    trees: list[dict[str, int]] = [{}]  # prefix -> node
    terms = []
    for probe, (before, target, continues) in sorted(enumerate(sentences), key=lambda row: row[1]):
        text = "\n" + before + target
        prefixes = [text[: i + 1] for i in range(len(text))]
        if len(trees[-1]) + sum(prefix not in trees[-1] for prefix in prefixes) > size:
            trees.append({})
        path = [trees[-1].setdefault(prefix, len(trees[-1])) for prefix in prefixes]
        following = [*encode(target), WORD_END if continues else END]
        terms += [
            (probe, len(trees) - 1, node, symbol)
            for node, symbol in zip(path[len(before) :], following, strict=True)
        ]
    symbols, depths = np.zeros((2, len(trees), size), dtype=np.int64)
    sees = np.tile(np.eye(size, dtype=bool), (len(trees), 1, 1))
    for t, tree in enumerate(trees):
        symbols[t, : len(tree)] = encode("".join(prefix[-1] for prefix in tree))
        depths[t, : len(tree)] = [len(prefix) - 1 for prefix in tree]
        for prefix, node in list(tree.items())[1:]:
            sees[t, node] |= sees[t, tree[prefix[:-1]]]
    sees &= depths[:, :, None] - depths[:, None, :] < context  # no further back than in training
    tensor = torch.from_numpy
    return Forest(tensor(symbols), tensor(depths), tensor(sees[:, None]), np.array(terms))


@torch.no_grad()
def score(
    network: Transformer, probes: Probes, context: int, device: torch.device
) -> NDArray[np.float64]:
    """The summed log-probability of each target and the boundary that closes it."""
    if probes.empty:
        return np.zeros(0)
    columns = (probes["before"], probes["target"], probes["after"] != "")
    forest = _plant(tuple(zip(*(each.tolist() for each in columns), strict=True)), context)
    batches = zip(*(each.to(device).split(TREES) for each in forest[:3]), strict=True)
    logs = torch.cat([network(*batch) for batch in batches]).log_softmax(-1)
    logs = torch.cat([logs, logs[..., [END, SPACE]].logsumexp(-1, keepdim=True)], dim=-1)
    probe, tree, node, symbol = forest.terms.T
    return np.bincount(probe, logs.cpu().numpy()[tree, node, symbol]).astype(np.float64)
