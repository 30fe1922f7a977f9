"""Who learns: the interface, and one module or folder for each theory."""

from goed.learners.competition import Competition
from goed.learners.interface import Cohort, Learner, Settings, Theory
from goed.learners.mdl import Simplicity
from goed.learners.networks import GPT, LSTM, BabyBERTa, NanoGPT
from goed.learners.ngram import Ngram

THEORIES: dict[str, type[Theory]] = {
    "gpt": GPT,
    "mdl": Simplicity,
    "competition": Competition,
    "nanogpt": NanoGPT,
    "babyberta": BabyBERTa,
    "lstm": LSTM,
    "ngram": Ngram,
}
DEFAULT = ("gpt", "mdl", "competition")

__all__ = [
    "DEFAULT", "GPT", "LSTM", "THEORIES", "BabyBERTa", "Cohort", "Competition", "Learner",
    "NanoGPT", "Ngram", "Settings", "Simplicity", "Theory",
]  # fmt: skip
