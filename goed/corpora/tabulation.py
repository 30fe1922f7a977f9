"""From one file's bytes to plain columns, which pass cheaply between processes."""

import re
from itertools import islice
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import pyarrow as pa

from goed.corpora import chat, childes_db, plain_text, repeats, treebank
from goed.corpora.corpus import EVENTS, UTTERANCES
from goed.corpora.sources import Skipped, Source
from goed.corpora.transcript import Transcript, speaker_group
from goed.errors import GoedError
from goed.phenomena import PHENOMENA, untagged
from goed.speech import ENGLISH
from goed.tables import decode

READERS = {
    ".cha": chat.read,
    ".conllu": treebank.read,
    **dict.fromkeys([".csv", ".tsv"], childes_db.read),
    **dict.fromkeys([".txt", ".train", ".dev", ".test", ".tokens"], plain_text.read),
}
NAME = re.compile(r"\b(?!I\b)[A-Z]")
# About a quarter of the words of any English, and rare in other languages.
COMMONEST = frozenset(
    "the you it and of that what this with your are it's that's they she have".split()
)


class Tabulated(NamedTuple):
    about: dict[str, Any]
    fingerprint: repeats.Fingerprint
    utterances: pa.Table
    events: pa.Table


def _table(rows: list[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()


def _language(transcripts: list[Transcript]) -> str:
    """For a file that names no language: English, unless its words show otherwise."""
    said = (
        word for each in transcripts for utterance in each.utterances for word in utterance.words
    )
    sample = [word.lower() in COMMONEST for word in islice(said, 5000)]
    return "unknown" if len(sample) >= 100 and sum(sample) < 0.02 * len(sample) else ENGLISH


def _tabulate(name: str, transcript: Transcript, guessed_language: str) -> Tabulated:
    language = {"": guessed_language, "en": ENGLISH}.get(transcript.language, transcript.language)
    utterances, events = [], []
    for number, (line, speaker, role, words, sentence) in enumerate(transcript.utterances):
        text = " ".join(words)
        named, group = bool(NAME.search(text)), speaker_group(role)
        tagged = bool(sentence.tokens and sentence.tokens[0].pos)
        utterances.append((line, speaker, role, group, text.lower(), len(words), tagged, named))
        if language == ENGLISH:
            sentence = sentence if tagged else untagged.guess(sentence)
            for phenomenon in PHENOMENA:
                for position, lemma, outcome in phenomenon.spot(sentence):
                    word = sentence.tokens[position].word
                    events.append((number, position, word, phenomenon.name, lemma, outcome))
    in_diary = re.search(r"diar(y|ies)", "/".join(PurePosixPath(name).parts[-2:]), re.IGNORECASE)
    fingerprint = repeats.fingerprint([row[3:5] for row in utterances], transcript.age_months)
    about = {"file": name, **vars(transcript), "language": language, "digest": fingerprint.digest}
    about["caveat"] = transcript.caveat or "diary" * bool(in_diary)
    del about["utterances"]
    return Tabulated(about, fingerprint, _table(utterances, UTTERANCES), _table(events, EVENTS))


def tabulate(source: Source | Skipped) -> list[Tabulated] | Skipped:
    if isinstance(source, Skipped):
        return source
    try:
        transcripts = READERS[PurePosixPath(source.name).suffix.lower()](decode(source.data))
    except GoedError as error:
        return Skipped(source.name, str(error))
    language = _language(transcripts)
    tables = [_tabulate(source.name, each, language) for each in transcripts if each.utterances]
    return tables or Skipped(source.name, "it holds no speech", failed=False)
