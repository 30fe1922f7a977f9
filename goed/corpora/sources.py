"""Finding transcripts in files, folders and archives. Nothing is unpacked to disk."""

import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from goed.errors import GoedError

MAX_TRANSCRIPT = 100 * 10**6
MAX_ARCHIVE = 20 * 10**9
MAX_NESTING = 3
ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".tar.bz2")
NOTES = re.compile(
    r"(0+_?[a-z]|read_?me|licen[cs]e|copying|change|citation|notes|metadata).*\.(txt|csv|tsv)", re.I
)
DAMAGE = (
    zipfile.BadZipFile, tarfile.TarError, lzma.LZMAError, zlib.error, EOFError, OSError,
    RuntimeError,  # zipfile's error for a password, or a compression that it lacks
)  # fmt: skip
WEB_PAGE = (
    "it is a web page (HTML), not transcripts. TalkBank shows its sign-in page to anyone not "
    "logged in: sign in with a browser and download the corpus again"
)


class Source(NamedTuple):
    name: str
    data: bytes


class Skipped(NamedTuple):
    file: str
    reason: str
    failed: bool = True  # false where nothing that could be speech was lost


def _is_litter(name: str) -> bool:
    parts = set(PurePosixPath(name).parts) - {".."}
    return any(part.startswith(".") or part == "__MACOSX" for part in parts)


def find(paths: Iterable[str | os.PathLike[str]]) -> dict[str, Path]:
    """Every file under the paths, by a name that starts at the file or folder given."""
    found: dict[str, Path] = {}
    for path in (Path(each).expanduser() for each in paths):
        if not path.exists():
            raise GoedError(f"{path} does not exist. Give a transcript, a folder or a zip archive.")
        for file in _walk(path, set()) if path.is_dir() else [path]:
            # A lone transcript keeps its folder's name, which may be all that names the child.
            lone = file == path and file.suffix.lower() == ".cha"
            top = Path(os.path.abspath(path))  # noqa: PTH100 (resolving would rename links)
            name = Path(top.parent.name * lone, top.name, file.relative_to(path)).as_posix()
            found[name if found.get(name, file) == file else file.as_posix()] = file
    return found


def _walk(folder: Path, visited: set[Path]) -> Iterator[Path]:
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if _is_litter(path.name):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in visited:
            yield from _walk(path, visited)


def is_web_page(data: bytes) -> bool:
    return any(tag in data[:1000].lower() for tag in (b"<!doctype html", b"<html"))


def _members(name: str, file: IO[bytes]) -> Iterator[tuple[str, int, Callable[[], IO[bytes]]]]:
    if name.lower().endswith(".zip"):
        with zipfile.ZipFile(file) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            _limit(sum(member.file_size for member in members))
            for member in members:
                if not member.is_dir():
                    yield member.filename, member.file_size, partial(archive.open, member)
    else:
        with tarfile.open(fileobj=file) as tar:
            for entry in tar:
                _limit(entry.offset_data + entry.size)
                if entry.isfile():
                    yield entry.name, entry.size, partial(tar.fileobject, tar, entry)


def _limit(unpacked: int) -> None:
    if unpacked > MAX_ARCHIVE:
        raise GoedError(f"it unpacks to more than {MAX_ARCHIVE / 1e9:.0f} GB. Split it")


def contents(
    name: str, size: int, opener: Callable[[], IO[bytes]], suffixes: tuple[str, ...], depth: int = 0
) -> Iterator[Source | Skipped]:
    """The file itself if it has one of the suffixes, or for an archive, the files inside."""
    is_archive = name.lower().endswith(ARCHIVES)
    if not is_archive and not name.lower().endswith(suffixes):
        yield Skipped(name, "not CHAT, CoNLL-U, CSV, text or an archive", failed=False)
        return
    if "/" in name and NOTES.fullmatch(PurePosixPath(name).name):
        yield Skipped(name, "notes on the corpus, to judge by its name", failed=False)
        return
    try:
        if not size:
            raise GoedError("the file is empty")
        if not is_archive and size > MAX_TRANSCRIPT:
            raise GoedError(f"it is larger than {MAX_TRANSCRIPT / 1e6:.0f} MB. Split it")
        if is_archive and depth >= MAX_NESTING:
            raise GoedError(f"it lies inside {MAX_NESTING} other archives. Unpack them")
        with opener() as file:
            if is_web_page(file.read(1000)):
                raise GoedError(WEB_PAGE)
            file.seek(0)
            if not is_archive:
                yield Source(name, file.read())
                return
            for inner, inner_size, inner_opener in _members(name, file):
                if not _is_litter(inner):
                    inner = f"{name}/{PurePosixPath(inner)}"
                    yield from contents(inner, inner_size, inner_opener, suffixes, depth + 1)
    except GoedError as error:
        yield Skipped(name, str(error))
    except DAMAGE as error:
        yield Skipped(name, f"it is damaged or cannot be opened ({str(error).splitlines()[0]})")
