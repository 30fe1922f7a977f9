"""Users' text files and tables, however an editor or a spreadsheet saved them."""

import csv
import io
import os
import re
import unicodedata
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import charset_normalizer

from goed.errors import GoedError

MAX_BYTES = 100 * 10**6
TITLE_ROWS = 20
MISSING = ("", "na", "n/a", "nan", "null")


def decode(data: bytes) -> str:
    # CHAT's codes look like mojibake to the detector, so it judges style by a few bytes only.
    text = charset_normalizer.from_bytes(
        data, steps=1, chunk_size=16, threshold=1, cp_isolation=["utf_8", "utf_16", "cp1252"]
    ).best()
    if text is None or "\0" in str(text):
        raise GoedError("it is not plain text. Save it as UTF-8")
    return unicodedata.normalize("NFC", str(text).replace("\r\n", "\n").replace("\r", "\n"))


def read_text(path: str | os.PathLike[str]) -> str:
    """A small file that an option names. Errors give only the cause: see `naming`."""
    try:
        with Path(path).expanduser().open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GoedError(f"it cannot be opened ({error.strerror})") from error
    if len(data) > MAX_BYTES:
        raise GoedError(f"it is larger than {MAX_BYTES / 1e6:.0f} MB")
    return decode(data)


def _header(cells: list[str], synonyms: Mapping[str, str]) -> list[str]:
    names = (re.sub(r"\W+", "_", cell.lower()).strip("_") for cell in cells)
    return [synonyms.get(name, name) for name in names]


def _after_header(
    text: str, required: set[str], synonyms: Mapping[str, str]
) -> tuple[list[str], Any]:
    for delimiter in ",;\t|":
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True
        )
        try:
            for _, cells in zip(range(TITLE_ROWS), reader, strict=False):
                if required <= set(header := _header(cells, synonyms)):
                    return header, reader
        except csv.Error:
            continue
    raise GoedError(f"it has no header row with the columns {', '.join(sorted(required))}")


def rows(
    text: str, required: set[str], synonyms: Mapping[str, str] = {}
) -> Iterator[tuple[int, dict[str, str]]]:
    """Each row with its line, under the first row that names the required columns."""
    header, reader = _after_header(text, required, synonyms)
    named = list(filter(None, header))
    if len(set(named)) < len(named):
        raise GoedError(f"it has two columns called {max(named, key=named.count)}")
    try:
        for cells in reader:
            cells = [" ".join(cell.split()) for cell in cells]
            if any(cells[len(header) :]):
                raise GoedError(f"line {reader.line_num} has more cells than the header")
            # Files that were joined end to end repeat their header.
            repeat = (
                _header(cells[:1], synonyms) == header[:1] and _header(cells, synonyms) == header
            )
            if any(cells) and not repeat:
                yield (
                    reader.line_num,
                    dict.fromkeys(header, "") | dict(zip(header, cells, strict=False)),
                )
    except csv.Error as error:
        raise GoedError(f"line {reader.line_num} has a stray quotation mark ({error})") from error


def number(line: int, row: Mapping[str, str], column: str) -> float | None:
    """A cell's number, or None if it is missing. Of points and commas, the last marks decimals."""
    cell = unicodedata.normalize("NFKC", row.get(column, "")).replace(" ", "")
    if cell.lower() in MISSING:
        return None
    *whole, decimals = re.split("[.,]", cell)
    written = f"{''.join(whole)}.{decimals}" if whole else decimals
    if not re.fullmatch(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d\d?)?", written, re.IGNORECASE):
        raise GoedError(f"line {line} has {row[column]!r} for {column}, which is not a number")
    return float(written)
