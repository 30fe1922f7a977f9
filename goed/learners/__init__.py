"""Who learns: the interface, and one module or folder for each theory."""

from goed.learners.competition import Competition
from goed.learners.gpt import GPT
from goed.learners.interface import Cohort, Learner, Settings, Theory
from goed.learners.mdl import Simplicity

THEORIES: dict[str, type[Theory]] = {"gpt": GPT, "mdl": Simplicity, "competition": Competition}

__all__ = [
    "GPT", "THEORIES", "Cohort", "Competition", "Learner", "Settings", "Simplicity", "Theory",
]  # fmt: skip
