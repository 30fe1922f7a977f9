"""Writing files whole or not at all, and fingerprinting goed's own source."""

import hashlib
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

PACKAGE = Path(__file__).parent


def cache_folder() -> Path:
    return Path(os.environ.get("GOED_CACHE") or user_cache_path("goed")).expanduser().absolute()


@contextmanager
def whole(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{uuid.uuid4().hex}.{path.name}")
    try:
        yield scratch
        with scratch.open("rb+") as file:
            os.fsync(file.fileno())  # or a node that loses power may keep the name and not the data
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def copy_whole(source: Path, target: Path) -> None:
    with whole(target) as scratch:
        shutil.copyfile(source, scratch)


@cache
def source_hash(*parts: str) -> str:
    """A hash of the named modules and folders, so that changed code gets no stale result."""
    digest = hashlib.sha256()
    for part in parts:
        root = PACKAGE / part
        for file in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if file.suffix in {".py", ".csv"}:
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]
