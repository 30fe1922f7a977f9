"""CHAT transcripts of any edition."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np

from goed.corpora import main_tier, tags
from goed.corpora.transcript import REMEMBERED, Transcript, Utterance, Wording, speaker_group
from goed.errors import GoedError

# Each pattern starts with the line break before its line, which makes the search fast.
INDENTED_TIER = re.compile(r"\n[ \t]+(?=[*%][\w-]+:\s|@[A-Z][\w ]*:)")
STRAY_LINE = re.compile(r"\n(?![@%\s]|\*[^:\n]+:|$).*")
# Indented lines continue it. The group is atomic, as Python 3.11.2 misreads a possessive one.
VALUE = r":[ \t]*+(.*+(?>(?:\n[ \t]+[^\s@*%].*+|\n\t.*+)*))"
HEADER = re.compile(rf"\n@([^:\n]*){VALUE}")
# The speaker and main tier, then %mor and %gra wherever they stand before the next speaker.
TURN = re.compile(
    rf"\n\*([^:\n]*+)(?:{VALUE})?(?:\n%(?i:x?mor){VALUE}|\n%(?i:x?gra){VALUE}|\n(?!\*).*+)*"
)
TIME_MARK = re.compile(r" \x15[\d_]+\x15(?=\n)")
AGE = re.compile(r"(\d+)(?:;(\d*)(?:\.(\d*))?)?")


def months(age: str) -> float | None:
    """`2;05.15` in months. Of a range, the start."""
    if not age:
        return None
    match = AGE.fullmatch(age.split("-")[0].strip())
    if not match:
        raise GoedError(f"the child's age, {age!r}, is not written as years;months.days")
    years, whole_months, days = (int(part or 0) for part in match.groups())
    return 12 * years + whole_months + days / 30


class Headers:
    """Who speaks, and what kind of transcript it is. Roles, not codes, mark the target child."""

    def __init__(self) -> None:
        self.people: dict[str, dict[str, str]] = defaultdict(dict)
        self.transcript = Transcript([])

    def note(self, header: str, value: str) -> None:
        about, lower = self.transcript, value.lower()
        if header == "participants":
            for code, *rest in filter(None, (entry.split() for entry in value.split(","))):
                self.people[code.upper()] |= dict(zip(("role", "name"), rest[::-1], strict=False))
        elif header == "id" and value.count("|") >= 7:
            _, corpus, code, age, sex, _, _, role, *_ = map(str.strip, value.split("|"))
            about.corpus = about.corpus or corpus
            self.people[code.upper()] |= {"age": age, "sex": sex} | ({"role": role} if role else {})
        elif header.startswith("age of "):
            self.people[header.removeprefix("age of ").upper()]["age"] = value.strip()
        elif header == "languages":
            about.language = re.split(r"[,\s]", lower.strip())[0]
        elif header == "types":
            about.cross_sectional = "cross" in lower
            about.caveat = about.caveat or "diary" * ("diary" in lower)
        elif header == "comment" and re.search(r"\bASR\b", value):
            about.caveat = "machine transcript"

    def role(self, code: str) -> str:
        return self.people[code].get("role") or (
            "Target_Child" if code == "CHI" else "Unidentified"
        )

    def of_the_child(self, utterances: list[Utterance]) -> Transcript:
        targets = [code for code in self.people if speaker_group(self.role(code)) == "target"]
        child = self.people["CHI" if "CHI" in targets or not targets else targets[0]]
        name = child.get("name", "")
        return replace(
            self.transcript,
            utterances=utterances,
            age_months=months(child.get("age", "")),
            child="" if name.lower() in ("child", "target_child", "chi") else name,
            sex=child.get("sex", "").lower(),
            caveat=self.transcript.caveat or "several target children" * (len(targets) > 1),
        )


@lru_cache(maxsize=REMEMBERED)
def _wording(main: str, mor: str, gra: str) -> Wording | None:
    words, slots, complete = main_tier.parse(main)
    return Wording(words, tags.sentence(slots, mor, gra, complete)) if words else None


def _turn_lines(text: str) -> list[int]:
    letters = np.frombuffer(f"{text} ".encode(), np.uint8)
    firsts = letters[np.flatnonzero(letters == ord("\n")) + 1]
    return (np.flatnonzero(firsts == ord("*")) + 1).tolist()


def read(text: str) -> list[Transcript]:
    text = INDENTED_TIER.sub("\n", "\n" + TIME_MARK.sub("", text))
    if (stray := STRAY_LINE.search(text, 1)) and not 0 <= text.find("\n@End") < stray.start():
        line = text.count("\n", 0, stray.end())
        raise GoedError(
            f"line {line} is no header or tier. Begin it with *SPEAKER: or, to go on, a tab"
        )
    headers = Headers()
    for header, value in HEADER.findall(text):
        headers.note(header.strip().lower(), value)
    turns = TURN.findall(text)
    who = {label: label.strip().upper() for label in dict.fromkeys(turn[0] for turn in turns)}
    roles = {label: headers.role(speaker) for label, speaker in who.items()}
    utterances = [
        (line, who[label], roles[label], wording)
        for line, (label, main, mor, gra) in zip(_turn_lines(text), turns, strict=True)
        if (wording := _wording(main, mor, gra))
    ]
    return [headers.of_the_child(utterances)]
