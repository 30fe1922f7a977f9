"""Who learns: the interface, and one module or folder for each theory."""

from goed.learners.actr import ACTR
from goed.learners.associator import Associator
from goed.learners.bayes import HierarchicalBayes
from goed.learners.competition import Competition
from goed.learners.encoder_decoder import EncoderDecoder
from goed.learners.entrenchment import Entrenchment, Preemption
from goed.learners.interface import Cohort, Learner, Settings, Theory
from goed.learners.mdl import Simplicity
from goed.learners.minimal_generalization import MinimalGeneralization
from goed.learners.networks import GPT, LSTM, BabyBERTa, ChildGPT, NanoGPT
from goed.learners.ngram import Ngram
from goed.learners.rescorla_wagner import RescorlaWagner
from goed.learners.tolerance import Tolerance
from goed.learners.words_and_rules import WordsAndRules

THEORIES: dict[str, type[Theory]] = {
    "gpt": GPT,
    "mdl": Simplicity,
    "competition": Competition,
    "tolerance": Tolerance,
    "words-and-rules": WordsAndRules,
    "rescorla-wagner": RescorlaWagner,
    "entrenchment": Entrenchment,
    "preemption": Preemption,
    "bayes": HierarchicalBayes,
    "mgl": MinimalGeneralization,
    "act-r": ACTR,
    "associator": Associator,
    "encoder-decoder": EncoderDecoder,
    "lstm": LSTM,
    "ngram": Ngram,
    "child-gpt": ChildGPT,
    "nanogpt": NanoGPT,
    "babyberta": BabyBERTa,
}
DEFAULT = ("gpt", "mdl", "competition")
# Left out of `all`, since on a CPU each takes longer than all the rest.
BY_NAME_ONLY = ("child-gpt", "nanogpt", "babyberta")

__all__ = [
    "BY_NAME_ONLY", "DEFAULT", "GPT", "LSTM", "THEORIES", "BabyBERTa", "Cohort", "Competition",
    "Learner", "NanoGPT", "Ngram", "Settings", "Simplicity", "Theory",
]  # fmt: skip
