"""The words of a CHAT main tier: those that were spoken, and those that `%mor` tags.

The two differ in `goed [: went]`. The tags are for *went*, and the word of interest is *goed*.
"""

import re
from functools import cache

from goed.corpora.transcript import UNINTELLIGIBLE

# Most tiers hold no codes at all, only words, commas and a terminator.
PLAIN = re.compile(r"(?>(?:[A-Za-z][A-Za-z']*+ |, )+)[.?!]")
PIECES = re.compile(r"\[[^\]]*\]|[<>]|[^\s<>\[\]]+")
# Time marks, stuttered sounds, and the links between utterances (+<).
SILENT = re.compile(r"\x15[^\x15]*\x15|↫[^↫]*↫|\+<")
STUCK_PUNCTUATION = re.compile(r"[,;.?!](?<=[^\W\d].)(?:(?<=[,;])|[.?!]*(?=\s|$))")
BROKEN_OFF = ("+..", "+/")
SHORTENING = re.compile(r"\([^)]*\)")
MARKS = re.compile(r"[@$].*|[^\w'+\-\u0300-\u036f]")
SEPARATORS = frozenset(",„‡")
RETRACINGS = frozenset({"[/]", "[//]", "[///]", "[/-]", "[/?]"})


@cache
def _word(piece: str) -> tuple[str, str]:
    """`(be)cause@x` as spoken and in full. Codes, fillers, pauses and omissions are ''."""
    if piece[0] in "&0+#([<>" and not re.match(r"\([^\W\d]", piece):
        return "", ""
    spoken, full = (
        MARKS.sub("", each.replace("’", "'")).replace("+", "_").strip("_-")
        for each in (SHORTENING.sub("", piece), piece.lower())
    )
    return (
        (spoken, full) if any(map(str.isalnum, spoken)) and full not in UNINTELLIGIBLE else ("", "")
    )


def parse(tier: str) -> tuple[list[str], list[str], bool]:
    """The words; the word for each item of %mor, or ''; and whether the utterance is complete."""
    if PLAIN.fullmatch(tier) and UNINTELLIGIBLE.isdisjoint(plain := tier[:-1].lower().split()):
        return tier[:-1].replace(",", "").split(), plain, True
    tier = STUCK_PUNCTUATION.sub(lambda mark: f" {mark[0]}", SILENT.sub(" ", tier))
    words: list[str] = []
    slots: list[str] = []
    groups: list[tuple[int, int]] = []
    scope = (0, 0)  # where the word or <group> begins that a bracketed code applies to
    complete = True
    for piece in PIECES.findall(tier):
        spoken, full = _word(piece)
        if spoken:
            scope = (len(words), len(slots))
            words.append(spoken)
            slots.append(full)
        elif piece == "<":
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
            if piece in SEPARATORS:
                slots.append(",")
            elif piece.lower() in UNINTELLIGIBLE or piece.startswith(BROKEN_OFF):
                complete = False
    return words, slots, complete
