"""Counts and ages as people type them, on a command line or in a study file."""

import re

from goed.errors import GoedError


def count(typed: str) -> int:
    """50000, 50,000, 50k, 1.5M or 2e6."""
    text = re.sub(r"[,_](?=\d{3}(\D|$))", "", typed.strip().lower())
    match = re.fullmatch(r"(\d+(?:\.\d+)?(?:e\d\d?)?)([km]?)", text)
    value = float(match[1]) * {"": 1, "k": 1e3, "m": 1e6}[match[2]] if match else 0.5
    if abs(value - round(value)) > 1e-6 or re.fullmatch(r"\d+\.000", text):
        raise GoedError(f"{typed!r} is not a count. Write it as 50000, 50k or 1.5M.")
    return round(value)


def age(typed: str) -> float:
    """Months, or years;months.days."""
    if not (match := re.fullmatch(r"(?:(\d+);)?(\d+)(\.\d*)?", typed.strip())):
        raise GoedError(f"{typed!r} is not an age. Write months (18) or years;months ('1;6').")
    years, months, rest = match.groups(".")
    if years == ".":
        return float(months + rest)
    return 12 * int(years) + int(months) + int(rest[1:] or 0) / 30


def span(typed: str) -> list[str]:
    """The two ends of `0.01:0.1`."""
    if len(ends := typed.split(":")) != 2:
        raise GoedError(f"{typed!r} is not a range. Write its two ends, as in 0.01:0.1.")
    return [end.strip() for end in ends]


def ages(typed: str) -> tuple[float, float]:
    """Both ends count in full: `1;6-2;0` runs to the last day of 2;0."""
    if len(ends := re.split("[-–]", typed)) != 2:
        raise GoedError(f"{typed!r} is not a range of ages. Write 18-36 or '1;6-3;0'.")
    return age(ends[0]), age(ends[1]) // 1 + 1
