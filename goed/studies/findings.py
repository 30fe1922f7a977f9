"""The tables and figures of a study other than a comparison."""

import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from goed.analysis import report
from goed.files import source_hash
from goed.simulations.folder import RunFolder, key_of


@dataclass(frozen=True, eq=False)
class Findings:
    about: dict[str, Any]  # its `study`, `name`, settings and assumptions
    tables: dict[str, pd.DataFrame]
    figures: Mapping[str, Callable[[], Figure | None]]  # each draws its figure when called
    shown: tuple[str, ...] = ()  # the tables that go on a page of their own, if there is one
    template: str = "findings.html"  # for that page

    def __repr__(self) -> str:
        return f"<Findings of {self.about['study']}, with tables {', '.join(self.tables)}>"

    def write(self, folder: RunFolder) -> None:
        for name, table in self.tables.items():
            folder.save_csv(name, table)
        images = report.save_figures(self.figures, folder, embed=bool(self.shown))
        if self.shown:
            tables = {
                name: self.tables[name]
                .round(3)
                .astype(object)
                .fillna("undefined")
                .rename(columns=lambda c: c.replace("_", " "))
                for name in self.shown
            }
            page = report.TEMPLATES.get_template(self.template)
            folder.save_text(
                "report.html",
                page.render(found=self, about=self.about, tables=tables, images=images),
            )

    def save(self, out: str | os.PathLike[str] | None = None) -> Path:
        """Write the tables as CSV and the figures as PDF and PNG, and return the folder."""
        about = self.about | {"source": source_hash("."), "libraries": {"goed": version("goed")}}
        about["key"] = key_of(about)
        folder = RunFolder.for_run(about, out)
        with folder.claim(about):
            self.write(folder)
            folder.save_about(about | {"complete": True})
        return folder.path
