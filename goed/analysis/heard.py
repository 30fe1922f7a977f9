"""What each simulated child had heard by each checkpoint."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from goed.speech import Stream


def timeline(stream: Stream, checkpoints: NDArray[np.int64]) -> pd.DataFrame:
    """At each checkpoint: the oldest age so far, and how many of the words were repeats."""
    utterances, last = stream.utterances, np.maximum(stream.cut(checkpoints) - 1, 0)
    lengths = np.diff(utterances["words_heard"], prepend=0)
    return pd.DataFrame(
        {
            "words": checkpoints,
            "age_months": utterances["age_months"].cummax().to_numpy()[last],
            "repeated_words": (lengths * utterances["repeated"].to_numpy()).cumsum()[last],
        }
    )


def tokens(stream: Stream, checkpoints: NDArray[np.int64], items: pd.DataFrame) -> pd.DataFrame:
    """Each tested verb's tokens by outcome since the last checkpoint, and how many were bare."""
    events = stream.events[stream.events["lemma"].isin(items["lemma"].unique())]
    period = stream.cut(checkpoints).searchsorted(events["utterance"], side="right")
    events = events.assign(words=np.append(checkpoints, -1)[period]).query("words > 0")
    groups = events.groupby(["words", "phenomenon", "lemma", "outcome"], dropna=False)
    return groups["bare"].agg(tokens="size", bare="sum").reset_index()
