"""The run folder. Files appear whole or not at all, and reading one executes nothing."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd
from filelock import FileLock, Timeout

from goed.errors import GoedError
from goed.files import whole

FORMAT = 1
LOCK = ".lock"


def key_of(identity: Any) -> str:
    """A hash of everything that decides a run's results."""
    return hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class RunFolder:
    path: Path

    @classmethod
    def at(cls, path: str | os.PathLike[str]) -> "RunFolder":
        """The folder that a user named. Its path is absolute, for workers that start elsewhere."""
        return cls(Path(path).expanduser().absolute())

    def about(self) -> dict[str, Any]:
        try:
            about = json.loads((self.path / "run.json").read_text(encoding="utf-8"))
            version = about["format"]
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise GoedError(
                f"{self.path} is not a run folder: it has no run.json that goed wrote."
            ) from error
        if version != FORMAT:
            raise GoedError(f"{self.path} has format {version}, from a newer goed. Upgrade goed.")
        return about

    def save_about(self, about: dict[str, Any]) -> None:
        self.save_text("run.json", json.dumps({"format": FORMAT, **about}, indent=2))

    def save_text(self, name: str, text: str) -> None:
        with whole(self.path / name) as scratch:
            scratch.write_text(text, encoding="utf-8")

    def table(self, name: str) -> pd.DataFrame:
        return pd.read_parquet(self.path / f"{name}.parquet")

    def save_table(self, name: str, table: pd.DataFrame) -> None:
        with whole(self.path / f"{name}.parquet") as scratch:
            table.to_parquet(scratch, index=False, compression="zstd")

    @classmethod
    def for_run(cls, about: dict[str, Any], out: str | os.PathLike[str] | None) -> "RunFolder":
        """The folder asked for, or else one under `runs/` that only this run would choose."""
        name = re.sub(r"\W+", "-", about["name"].removeprefix("the ")).strip("-")[:40]
        return cls.at(out or f"runs/{name}-{about['key'][:8]}")

    def save_csv(self, name: str, table: pd.DataFrame) -> None:
        with whole(self.path / f"{name}.csv") as scratch:
            # A spreadsheet would run text that begins like a formula.
            texts = table.select_dtypes(["object", "string"]).astype("str")
            table.assign(**texts.replace(r"^(?=[=+\-@\t\r])", "'", regex=True)).to_csv(
                scratch, index=False
            )

    def check_free(self, key: str | None = None) -> None:
        """Refuse a folder that holds anything but a run, or given a key, any run but that one."""
        way_out = "Give another --out, or remove it."
        if (self.path / "run.json").exists():
            if key and self.about().get("key") != key:
                raise GoedError(
                    f"{self.path} holds a different run (other input, settings or goed). {way_out}"
                )
        elif self.path.is_file() or any(
            not each.name.startswith(".") for each in self.path.glob("*")
        ):
            raise GoedError(f"{self.path} already holds something that is not a run. {way_out}")

    @contextmanager
    def claim(self, about: dict[str, Any]) -> Iterator[None]:
        """Start this run in the folder, or continue it, and keep other processes out meanwhile."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path / LOCK).acquire(blocking=False)
        except Timeout:
            raise GoedError(f"Another goed is working in {self.path}. Wait for it.") from None
        except OSError as error:
            raise GoedError(f"{self.path} cannot be written: {error.strerror}.") from error
        with lock:
            self.check_free(about["key"])
            if not (self.path / "run.json").exists():
                self.save_about(about | {"complete": False})
            yield

    def has_job(self, name: str) -> bool:
        return (self.path / "jobs" / f"{name}.parquet").exists()

    def save_job(
        self, name: str, learner: str, scores: pd.DataFrame, explanations: dict[str, pd.DataFrame]
    ) -> None:
        for title, table in explanations.items():
            self.save_table(f"explanations/{learner}/{title}", table)
        self.save_table(f"jobs/{name}", scores)

    def tables(self, subfolder: str) -> dict[str, pd.DataFrame]:
        files = sorted((self.path / subfolder).glob("[!.]*.parquet"))
        return {file.stem: pd.read_parquet(file) for file in files}

    def explanations(self, learner: str) -> dict[str, pd.DataFrame]:
        return self.tables(f"explanations/{learner}")

    def finish(self, jobs: list[str]) -> None:
        """Gather the jobs' scores into one table, and record the streams that each job heard."""
        about, parts = self.about(), [self.table(f"jobs/{name}") for name in jobs]
        for part in parts:
            heard = about["learners"][part["learner"].iloc[0]].setdefault("stream_hashes", [])
            heard += part.attrs.pop("streams", [])
        items = self.table("items")[["phenomenon", "lemma", "outcome", "context"]]
        self.save_table("scores", pd.concat(parts, ignore_index=True).join(items, on="item"))
        self.save_about(about | {"complete": True})
        shutil.rmtree(self.path / "jobs")
