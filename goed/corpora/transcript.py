"""A transcript as every reader returns it, whatever the format."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from goed.phenomena.phenomenon import Sentence

CHILD_ROLES = frozenset(
    "child brother sister sibling playmate girl boy teenager cousin student".split()
)


class Utterance(NamedTuple):
    line: int
    speaker: str
    role: str
    words: list[str]  # as spoken, in the transcriber's letter case
    sentence: Sentence


@dataclass
class Transcript:
    utterances: list[Utterance]
    age_months: float | None = None  # the target child's
    corpus: str = ""
    language: str = ""


@cache
def speaker_group(role: str) -> str:
    """`target` (the child studied), `child` (any other child) or `adult`."""
    role = role.lower().replace(" ", "_")
    return "target" if role == "target_child" else "child" if role in CHILD_ROLES else "adult"
