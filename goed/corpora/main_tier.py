"""The words of a CHAT main tier: those that were spoken, and those that `%mor` tags.

The two differ in `goed [: went]`. The tags are for *went*, and the word of interest is *goed*.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from goed.corpora.transcript import UNINTELLIGIBLE

# Most tiers hold no codes at all, only words, a terminator and perhaps a time mark.
PLAIN = re.compile(r"((?:(?!xx|yy|ww)[a-z][a-z']* )+)[.?!](?: \x15[\d_]+\x15)?", re.IGNORECASE)
PIECES = re.compile(r"\[[^\]]*\]|[<>]|[^\s<>\[\]]+")
# Time marks, stuttered sounds, and the links between utterances (+<).
SILENT = re.compile(r"\x15[^\x15]*\x15|↫[^↫]*↫|\+<")
STUCK_PUNCTUATION = re.compile(r"(?<=[^\W\d])([,;]|[.?!]+(?=\s|$))")
BROKEN_OFF = re.compile(r"\+(\.\.|/)")
SHORTENING = re.compile(r"\([^)]*\)")
MARKS = re.compile(r"[@$].*|[^\w'+\-\u0300-\u036f]")
SEPARATORS = frozenset(",„‡")
RETRACINGS = frozenset({"[/]", "[//]", "[///]", "[/-]", "[/?]"})


class MainTier(NamedTuple):
    words: list[str]
    slots: list[str]  # the word for each item of %mor, with '' where there is none
    complete: bool


@lru_cache(maxsize=1 << 17)
def _word(piece: str) -> tuple[str, str]:
    """`(be)cause@x` as spoken and in full. Fillers, fragments, pauses and omissions are ''."""
    if piece[0] in "&0+#(" and not re.match(r"\([^\W\d]", piece):
        return "", ""
    spoken, full = (
        MARKS.sub("", each.replace("’", "'")).replace("+", "_").strip("_-")
        for each in (SHORTENING.sub("", piece), piece.lower())
    )
    return (
        (spoken, full) if any(map(str.isalnum, spoken)) and full not in UNINTELLIGIBLE else ("", "")
    )


def parse(tier: str) -> MainTier:
    if plain := PLAIN.fullmatch(tier):
        return MainTier(plain[1].split(), plain[1].lower().split(), complete=True)
    tier = STUCK_PUNCTUATION.sub(r" \1", SILENT.sub(" ", tier))
    words: list[str] = []
    slots: list[str] = []
    groups: list[tuple[int, int]] = []
    scope = (0, 0)  # where the word or <group> begins that a bracketed code applies to
    complete = True
    for piece in PIECES.findall(tier):
        if piece == "<":
            groups.append((len(words), len(slots)))
        elif piece == ">":
            scope = groups.pop() if groups else scope
        elif piece in RETRACINGS:
            del words[scope[0] :], slots[scope[1] :]
        elif piece == "[e]":
            del slots[scope[1] :]
        elif piece.startswith("[: "):
            meant = len(piece[3:].split())
            slots[scope[1] :] = (slots[scope[1] :] + [""] * meant)[:meant]
        elif piece[0] != "[":
            scope = (len(words), len(slots))
            spoken, full = _word(piece)
            if spoken:
                words.append(spoken)
                slots.append(full)
            elif piece in SEPARATORS:
                slots.append(",")
            elif piece.lower() in UNINTELLIGIBLE or BROKEN_OFF.match(piece):
                complete = False
    return MainTier(words, slots, complete)
