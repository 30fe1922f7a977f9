"""Plain text (AO-CHILDES, BabyLM, Wikipedia): each line is an adult's utterance."""

import re

from goed.corpora import chat
from goed.corpora.transcript import Transcript, Utterance, untagged

PARAGRAPH_WORDS = 40  # a longer line is split into sentences
CHAT_TIER = re.compile(r"^\*\w+:\s", re.MULTILINE)
HEADING = re.compile(r"\s*= .* =\s*")
# Speakers' labels in dialogue corpora, stage directions, and placeholders such as <unk>.
NOT_SPEECH = re.compile(r"^[A-Z]{1,3}:\t|\[[^\]]*\]|<\w+>")
# Tokenized corpora set clitics, hyphens and decimal points apart.
SET_APART = re.compile(r" (?=n't\b|'(?:s|re|ve|ll|d|m|t)\b)| @(?=[-.,]@ )|(?<= @[-.,])@ ")
SENTENCE_END = re.compile(r"(?<=[.?!])[\"”' ]*\s(?=[\"“ ]*[A-Z])|(?<= [.?!])\s")


def read(text: str) -> list[Transcript]:
    if CHAT_TIER.search(text, endpos=20_000):
        return chat.read(text)
    utterances: list[Utterance] = []
    for number, line in enumerate(text.split("\n"), 1):
        if not HEADING.fullmatch(line):
            line = NOT_SPEECH.sub(" ", SET_APART.sub("", line))
            sentences = SENTENCE_END.split(line) if len(line.split()) > PARAGRAPH_WORDS else [line]
            utterances += filter(None, (untagged(number, "", "Adult", each) for each in sentences))
    return [Transcript(utterances)]
