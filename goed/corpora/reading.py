"""From files to a `Corpus`, on all cores, cached by content."""

import contextlib
import hashlib
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import charset_normalizer
import pandas as pd
import pyarrow as pa
from joblib import Parallel, delayed
from platformdirs import user_cache_path

from goed.corpora import chat, sources, treebank
from goed.corpora.corpus import EVENTS, TRANSCRIPT_COLUMNS, UTTERANCES, Corpus
from goed.corpora.sources import Skipped, Source
from goed.corpora.transcript import Transcript, speaker_group
from goed.errors import GoedError
from goed.files import source_hash
from goed.phenomena import PHENOMENA

READERS = {".cha": chat.read, ".conllu": treebank.read}
ENGLISH = ("", "en", "eng")
NAME = re.compile(r"\b(?!I\b)[A-Z]")
PARALLEL_BYTES = 3 * 10**6  # below this, starting processes costs more than it saves


class Tabulated(NamedTuple):
    """One transcript as plain columns, which pass cheaply between processes."""

    about: dict[str, Any]
    utterances: pa.Table
    events: pa.Table


def _table(rows: list[tuple[Any, ...]], schema: pa.Schema) -> pa.Table:
    return pa.table(list(zip(*rows, strict=True)), schema=schema) if rows else schema.empty_table()


def _tabulate(name: str, transcript: Transcript) -> Tabulated:
    if transcript.language not in ENGLISH:
        raise GoedError(f"its language is {transcript.language!r}, and goed's verbs are English")
    utterances, events = [], []
    for number, (line, speaker, role, words, sentence) in enumerate(transcript.utterances):
        text = " ".join(words)
        named, group = bool(NAME.search(text)), speaker_group(role)
        tagged = any(token.pos for token in sentence.tokens[:1])
        utterances.append((line, speaker, role, group, text.lower(), len(words), tagged, named))
        for phenomenon in PHENOMENA:
            for position, lemma, outcome in phenomenon.spot(sentence):
                word = sentence.tokens[position].word
                events.append((number, position, word, phenomenon.name, lemma, outcome))
    speech = repr([transcript.age_months, *((row[3], row[4]) for row in utterances)])
    about = {
        "file": name,
        "corpus": transcript.corpus,
        "age_months": transcript.age_months,
        "digest": hashlib.sha256(speech.encode()).hexdigest()[:16],
    }
    return Tabulated(about, _table(utterances, UTTERANCES), _table(events, EVENTS))


def _decode(data: bytes) -> str:
    # CHAT's codes look like mojibake to the detector, so it judges style by a few bytes only.
    text = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=16, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if text is None:
        raise GoedError("it is not text. Save it as UTF-8")
    return str(text).replace("\r\n", "\n").replace("\r", "\n")


def _parse(source: Source | Skipped) -> list[Tabulated] | Skipped:
    if isinstance(source, Skipped):
        return source
    try:
        transcripts = READERS[PurePosixPath(source.name).suffix.lower()](_decode(source.data))
        tables = [_tabulate(source.name, each) for each in transcripts if each.utterances]
    except GoedError as error:
        return Skipped(source.name, str(error))
    return tables or Skipped(source.name, "it holds no speech", failed=False)


def _size(path: Path) -> int:
    return path.stat().st_size if path.is_file() else 1  # opening it will say what is wrong


def _sources(
    files: dict[str, Path], advance: Callable[[float], None]
) -> Iterator[Source | Skipped]:
    done, total = 0, sum(map(_size, files.values())) or 1
    for name, path in files.items():
        yield from sources.contents(name, _size(path), partial(io.FileIO, path), tuple(READERS))
        done += _size(path)
        advance(done / total)


def _gather(results: Iterable[list[Tabulated] | Skipped]) -> Corpus:
    skipped: list[Skipped] = []
    kept: dict[str, Tabulated] = {}
    for result in results:
        if isinstance(result, Skipped):
            skipped.append(result)
            continue
        for each in result:
            first = kept.setdefault(each.about["digest"], each)
            if first is not each:
                reason = f"it repeats {first.about['file']}"
                skipped.append(Skipped(each.about["file"], reason, failed=False))
    if not kept:
        raise GoedError(_nothing_read(skipped))
    sizes = pd.Series([len(each.utterances) for each in kept.values()])
    utterances = pa.concat_tables(each.utterances for each in kept.values()).combine_chunks()
    events = pa.concat_tables(each.events for each in kept.values()).combine_chunks().to_pandas()
    offsets = (sizes.cumsum() - sizes).repeat([len(each.events) for each in kept.values()])
    return Corpus(
        transcripts=pd.DataFrame([each.about for each in kept.values()]).astype(TRANSCRIPT_COLUMNS),
        utterances=utterances.to_pandas().assign(transcript=sizes.index.repeat(sizes)),
        events=events.assign(utterance=events["utterance"] + offsets.to_numpy()),
        skipped=pd.DataFrame(skipped, columns=Skipped._fields).astype({"failed": bool}),
    )


def _nothing_read(skipped: list[Skipped]) -> str:
    if not skipped:
        return f"No transcripts: the input holds no {' or '.join(READERS)} files."
    file, reason, _ = max(skipped, key=lambda each: each.failed)
    others = f" None of the {len(skipped) - 1} other files was read either." * (len(skipped) > 1)
    return f"No transcripts could be read. {file}: {reason}.{others}"


def _cache_folder(files: dict[str, Path]) -> Path:
    key = hashlib.sha256(source_hash("corpora", "phenomena", "lexicon.py", "spelling.py").encode())
    for name, path in files.items():
        key.update(os.fsencode(name))
        wanted = name.lower().endswith(tuple(READERS)) and _size(path) <= sources.MAX_TRANSCRIPT
        if wanted or name.lower().endswith(sources.ARCHIVES):
            with contextlib.suppress(OSError), path.open("rb") as file:
                key.update(hashlib.file_digest(file, "sha256").digest())
    return Path(os.environ.get("GOED_CACHE") or user_cache_path("goed")) / key.hexdigest()[:32]


def read(
    *paths: str | os.PathLike[str], advance: Callable[[float], None] = lambda share: None
) -> Corpus:
    """Read transcripts, folders and archives. Files that cannot be read are listed in `skipped`."""
    try:
        files = sources.find(paths)
    except OSError as error:
        raise GoedError(f"{error.filename} cannot be opened: {error.strerror}.") from error
    if not files:
        raise GoedError(f"No transcripts: there are no files in {', '.join(map(str, paths))}.")
    folder = _cache_folder(files)
    with contextlib.suppress(OSError, pa.ArrowException):
        return Corpus.load(folder)
    # An archive's size says little of the work in it.
    work = sum(
        _size(p) * (10 if n.lower().endswith(sources.ARCHIVES) else 1) for n, p in files.items()
    )
    parallel = Parallel(n_jobs=-1 if work > PARALLEL_BYTES else 1, return_as="generator")
    corpus = _gather(parallel(delayed(_parse)(source) for source in _sources(files, advance)))
    with contextlib.suppress(OSError):  # a full or read-only cache only costs time
        corpus.save(folder)
    return corpus
