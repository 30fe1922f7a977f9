"""A corpus: what every speaker said, where, and the events in it."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from goed.files import whole
from goed.phenomena import CONTRASTS
from goed.phenomena.past_events import overregularized

UTTERANCES = pa.schema(
    {
        "line": pa.int32(),
        "speaker": pa.string(),
        "role": pa.string(),
        "group": pa.string(),  # adult, target or child
        "text": pa.string(),
        "words": pa.int32(),
        "tagged": pa.bool_(),
        "named": pa.bool_(),  # holds a capitalised word
    }
)
EVENTS = pa.schema(
    {
        "utterance": pa.int64(),
        "position": pa.int32(),
        "word": pa.string(),
        "phenomenon": pa.string(),
        "lemma": pa.string(),
        "outcome": pa.string(),
    }
)


def _counts(values: pd.Series) -> dict[str, int]:
    return values.value_counts().sort_index().to_dict()


@dataclass(frozen=True, eq=False)
class Corpus:
    """Four tables. `utterances.transcript` and `events.utterance` are row numbers."""

    transcripts: pd.DataFrame
    utterances: pd.DataFrame
    events: pd.DataFrame
    skipped: pd.DataFrame

    def __repr__(self) -> str:
        words = self.utterances["words"].sum()
        return f"<Corpus of {len(self.transcripts):,} transcripts, {words:,} words>"

    def events_of(self, group: str, phenomenon: str) -> pd.DataFrame:
        """The events in the speech of the `adult`s, the `target` child, or any other `child`."""
        spoke = (self.utterances["group"] == group).to_numpy()[self.events["utterance"]]
        return self.events[spoke & (self.events["phenomenon"] == phenomenon)]

    def keep(self, rows: NDArray[np.bool_]) -> "Corpus":
        """The corpus of these utterances, with its rows numbered afresh."""
        if rows.all():
            return self
        utterances = self.utterances[rows].reset_index(drop=True)
        transcripts, utterances["transcript"] = np.unique(
            utterances["transcript"], return_inverse=True
        )
        events = self.events[rows[self.events["utterance"]]].reset_index(drop=True)
        events["utterance"] = (rows.cumsum() - 1)[events["utterance"]]
        return Corpus(
            self.transcripts.loc[transcripts].reset_index(drop=True),
            utterances,
            events,
            self.skipped,
        )

    def summary(self) -> dict[str, Any]:
        """What was read and what was skipped, as `goed corpus --json` prints it."""
        adults = self.utterances[self.utterances["group"] == "adult"]
        targets = self.utterances["group"] == "target"
        ages = self.transcripts["age_months"]
        undated = ages.isna().to_numpy()[adults["transcript"]]
        said = self.events_of("target", "past")["outcome"]
        frames = self.events_of("adult", "causative")
        tokens = frames.groupby(["lemma", "outcome"]).size().unstack(fill_value=0)
        tokens = tokens.reindex(columns=CONTRASTS["causative"].frames, fill_value=0)
        return {
            "transcripts": len(self.transcripts),
            "corpora": sorted(set(self.transcripts["corpus"]) - {""}),
            "children": sorted(
                set(self.transcripts["child"][self.utterances["transcript"][targets].unique()])
            ),
            "roles": _counts(self.utterances["role"]),
            "languages": _counts(self.transcripts["language"]),
            "adult_utterances": len(adults),
            "adult_words": int(adults["words"].sum()),
            "untagged_adult_words": int(adults["words"][~adults["tagged"]].sum()),
            "undated_adult_words": int(adults["words"][undated].sum()),
            "undated_transcripts": int(ages.isna().sum()),
            "child_words": int(self.utterances["words"][targets].sum()),
            "age_months": None if ages.isna().all() else ages.min(),
            "oldest_age_months": None if ages.isna().all() else ages.max(),
            "past_heard": _counts(self.events_of("adult", "past")["outcome"]),
            "frames_heard": tokens.to_dict("index"),
            "child_errors": _counts(said[said.isin(overregularized().keys())]),
            "skipped": self.skipped.to_dict("records"),
        }

    def save(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # transcripts may be confidential
        for table in fields(self):
            with whole(folder / f"{table.name}.parquet") as scratch:
                getattr(self, table.name).to_parquet(scratch)

    @classmethod
    def load(cls, folder: Path) -> "Corpus":
        return cls(*(pd.read_parquet(folder / f"{table.name}.parquet") for table in fields(cls)))
