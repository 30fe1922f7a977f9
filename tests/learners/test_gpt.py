import numpy as np
import pandas as pd
import pytest
import torch

import goed
from goed import phenomena
from goed.learners import GPT
from goed.learners.gpt.alphabet import END, SPACE, encode
from goed.learners.gpt.muon import orthogonalise


@pytest.fixture(scope="module")
def trained():
    learner = GPT(GPT.Settings(device="cpu"))
    learner.hear(goed.stream(words=30_000))
    return learner


def plain_score(network, before, target, after):
    symbols = torch.tensor(encode("\n" + before + target)).long()
    logs = network(symbols[None], torch.arange(len(symbols)))[0].log_softmax(-1)
    letters = sum(logs[i, symbols[i + 1]] for i in range(len(before), len(symbols) - 1))
    return float(letters + logs[-1, [END, SPACE] if after else [END]].logsumexp(0))


def test_prefix_trees_score_as_one_sentence_at_a_time(trained):
    items = phenomena.items()
    items = items[(items["before"] + items["target"]).str.len() < 32].sample(300, random_state=0)
    sentences = items[["before", "target", "after"]].values
    expected = [plain_score(trained.trainer.average, *sentence) for sentence in sentences]
    assert trained.score(items) == pytest.approx(expected, abs=1e-4)


def test_it_learns_the_words_that_it_hears(trained):
    probes = pd.DataFrame({"before": "", "target": ["what is that", "whut os thit"], "after": ""})
    heard, unheard = trained.score(probes)
    assert heard > unheard + np.log(1000)


def test_muon_brings_singular_values_near_one():
    matrices = torch.randn(3, 16, 16, generator=torch.Generator().manual_seed(0))
    values = torch.linalg.svdvals(orthogonalise(matrices + 8 * torch.eye(16)))
    assert 0.6 < values.min() < values.max() < 1.25


def test_it_leaves_torchs_global_state_alone():
    state, threads = torch.get_rng_state(), torch.get_num_threads()
    GPT().hear(goed.stream(words=1000))
    assert torch.equal(torch.get_rng_state(), state)
    assert torch.get_num_threads() == threads


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a CUDA GPU")
def test_a_gpu_learns_what_a_cpu_learns():
    stream, items, scores = goed.stream(words=3000), phenomena.items()[:200], []
    for device in ("cpu", "cuda"):
        learner = GPT(GPT.Settings(device=device))
        learner.hear(stream)
        scores.append(learner.score(items))
    assert scores[0] == pytest.approx(scores[1], abs=0.05)
