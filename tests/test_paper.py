import tomllib

import numpy as np
import pytest

from goed.analysis.pooling import Curve
from goed.studies import fitting, study_file
from paper import STUDIES, network
from paper.build import build


def test_the_paper_builds_from_its_kept_results(tmp_path):
    build(tmp_path / "goed.pdf")
    assert (tmp_path / "goed.pdf").read_bytes().startswith(b"%PDF")


def test_its_study_files_are_valid():
    learners = set()
    for file in STUDIES.glob("*.toml"):
        values = tomllib.loads(file.read_text())
        if "draws" in values:
            learners |= fitting.Design(study_file.keywords(file, fitting.KEYS, {})).theories.keys()
        elif "learners" in values:
            learners |= study_file.read(file).theories.keys()
    assert {"child-gpt", "bayes", "nanogpt"} < learners


@pytest.mark.parametrize(("late_verbs_only", "met"), [(False, True), (True, False)])
def test_a_rise_from_harder_verbs_joining_is_no_u(late_verbs_only, met):
    hump = np.array([0.001, 0.001, 0.001, 0.2, 0.2, 0.2, 0.001, 0.001, 0.001])
    rates, weights = np.tile(hump[None, :, None], 10), np.ones((1, 9, 10))
    weights[:, :3, 5:] = 0
    if late_verbs_only:
        rates[..., :5] = 0.001
    assert network.verdict(Curve(1000 * 2 ** np.arange(9), rates, weights))["met"] == met
