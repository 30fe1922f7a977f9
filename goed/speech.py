"""`Stream` and `Probes`: the two things that pass between corpora, learners and analysis."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

ENGLISH = "eng"
Kind: TypeAlias = Literal["inflection", "frames"]

# One candidate a row. Event learners read `lemma` and `outcome`; text learners read the sentence
# `before` + `target` + `after`, and score the target with the boundary that closes it.
Probes: TypeAlias = pd.DataFrame
PROBE_COLUMNS = ["phenomenon", "lemma", "outcome", "before", "target", "after"]


class Contrast(NamedTuple):
    """All that a learner is told of a phenomenon: its kind, its frames if any, its language."""

    kind: Kind
    frames: tuple[str, ...] = ()
    language: str = ENGLISH


@dataclass(frozen=True, eq=False)
class Stream:
    """Speech in the order heard, or a stretch of it.

    utterances: `text`, `words_heard` (by its end), `age_months`, `transcript`, `repeated` (whether
        the stream has played it before). The index counts utterances from the start of the whole
        stream, in a stretch too.
    events: `utterance` (that index), `phenomenon`, `lemma`, `outcome` (null for any other use of
        the lemma), `bare` (whether the word was the bare stem).
    """

    utterances: pd.DataFrame
    events: pd.DataFrame
    contrasts: Mapping[str, Contrast]

    def __len__(self) -> int:
        return len(self.utterances)

    def __repr__(self) -> str:
        return f"<Stream of {len(self):,} utterances, up to word {self.words:,}>"

    @property
    def words(self) -> int:
        """Words heard by the end."""
        return int(self.utterances["words_heard"].iloc[-1]) if len(self) else 0

    def summary(self) -> dict[str, Any]:
        lengths = np.diff(self.utterances["words_heard"], prepend=0)
        ages = self.utterances["age_months"].dropna()
        return {
            "words": self.words,
            "repeated_words": int(lengths[self.utterances["repeated"]].sum()),
            "from_months": ages.min() if len(ages) else None,
            "to_months": ages.max() if len(ages) else None,
            "hash": self.hash,
        }

    def cut(self, words: int | NDArray[np.int64]) -> NDArray[np.int64]:
        """How many whole utterances fit in so many words."""
        return np.searchsorted(self.utterances["words_heard"].to_numpy(), words, side="right")

    def stretch(self, start: int, stop: int) -> "Stream":
        """The utterances from position `start` up to `stop`, with their events."""
        first = self.utterances.index[0] if len(self) else 0
        low, high = np.searchsorted(self.events["utterance"], [first + start, first + stop])
        return Stream(self.utterances.iloc[start:stop], self.events.iloc[low:high], self.contrasts)

    def until(self, words: int) -> "Stream":
        """The whole utterances that fit in the first so many words."""
        return self.stretch(0, int(self.cut(words)))

    @cached_property
    def hash(self) -> str:
        """A hash of what is heard and when. It does not depend on the names of files."""
        digest = hashlib.sha256()
        for _, column in [
            *self.utterances.drop(columns="transcript").items(),
            *self.events.items(),
        ]:
            if column.dtype == "str":
                text = pa.chunked_array(pa.array(column)).combine_chunks().fill_null("")
                offsets = np.frombuffer(text.buffers()[1], np.int64)[text.offset :][: len(text) + 1]
                digest.update(np.diff(offsets).astype(np.int32).data)
                digest.update(text.buffers()[2][offsets[0] : offsets[-1]])
            else:
                digest.update(np.nan_to_num(column.to_numpy(), nan=-1))
        return digest.hexdigest()[:16]

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True)
        self.utterances.to_parquet(folder / "utterances.parquet")
        self.events.to_parquet(folder / "events.parquet")
        (folder / "contrasts.json").write_text(json.dumps(self.contrasts))

    @classmethod
    def load(cls, folder: Path) -> "Stream":
        contrasts = json.loads((folder / "contrasts.json").read_text())
        return cls(
            pd.read_parquet(folder / "utterances.parquet"),
            pd.read_parquet(folder / "events.parquet"),
            {name: Contrast(k, tuple(f), language) for name, (k, f, language) in contrasts.items()},
        )
