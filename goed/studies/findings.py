"""The tables and figures of a study that trains nothing."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from goed.analysis.figures import style
from goed.files import source_hash
from goed.simulations.folder import RunFolder, key_of


@dataclass(frozen=True, eq=False)
class Findings:
    about: dict[str, Any]  # its `study`, `name`, settings and assumptions
    tables: dict[str, pd.DataFrame]
    figures: dict[str, Callable[[], Figure]]  # each draws its figure when called

    def __repr__(self) -> str:
        return f"<Findings of {self.about['study']}, with tables {', '.join(self.tables)}>"

    def save(self, out: str | os.PathLike[str] | None = None) -> Path:
        """Write the tables as CSV and the figures as PDF and PNG, and return the folder."""
        about = self.about | {"source": source_hash("."), "libraries": {"goed": version("goed")}}
        about["key"] = key_of(about)
        folder = RunFolder.for_run(about, out)
        with folder.claim(about):
            for name, table in self.tables.items():
                folder.save_csv(name, table)
            for name, draw in self.figures.items():
                style.save(draw(), folder.path / "figures" / name)
            folder.save_about(about | {"complete": True})
        return folder.path
