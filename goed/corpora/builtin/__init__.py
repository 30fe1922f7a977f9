"""The built-in input: synthetic speech sampled from counts that `derive` takes from transcripts."""

from goed.corpora.builtin.counts import Counts, derive
from goed.corpora.builtin.sampling import Synthetic

__all__ = ["Counts", "Synthetic", "derive"]
