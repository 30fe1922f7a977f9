"""Finished jobs' results, each under the key of all that decided it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from goed.files import copy_whole, whole


@dataclass(frozen=True)
class Results:
    """`KEY.parquet` has one child's scores. Its explanations are written first, beside it."""

    folder: Path

    def has(self, key: str) -> bool:
        return (self.folder / f"{key}.parquet").exists()

    def save(
        self, key: str, scores: NDArray, tokens: NDArray, explanations: Mapping[str, pd.DataFrame]
    ) -> None:
        for title, table in explanations.items():
            with whole(self.folder / f"{key}-explained" / f"{title}.parquet") as scratch:
                table.to_parquet(scratch, index=False, compression="zstd")
        columns = {"log_weight": scores, "tokens": np.broadcast_to(tokens, scores.shape)}
        with whole(self.folder / f"{key}.parquet") as scratch:
            table = pa.table({name: each.astype(float).ravel() for name, each in columns.items()})
            pq.write_table(table, scratch, compression="zstd")

    def scores(self, key: str) -> pa.Table:
        """Checkpoint by checkpoint, each probe's `log_weight` and `tokens`."""
        return pq.ParquetFile(self.folder / f"{key}.parquet").read()

    def explanations(self, key: str) -> list[Path]:
        return sorted((self.folder / f"{key}-explained").glob("[!.]*.parquet"))

    def borrow(self, keys: Iterable[str], others: list["Results"]) -> None:
        """Copy whichever of these results other runs have."""
        held = {file.stem: other for other in others for file in other.folder.glob("*.parquet")}
        for key in keys:
            if key in held and not self.has(key):
                other = held[key]
                for file in [*other.explanations(key), other.folder / f"{key}.parquet"]:
                    copy_whole(file, self.folder / file.relative_to(other.folder))
