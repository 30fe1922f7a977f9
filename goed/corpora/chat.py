"""CHAT transcripts of any edition."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from goed.corpora import main_tier, tags
from goed.corpora.transcript import Transcript, Utterance, speaker_group
from goed.errors import GoedError

# A header, or a tier with its label; lines that begin with white space continue it.
ENTRY = re.compile(r"^([@*%])([^:\n]*):[ \t]*(.*(?:\n[ \t]+[^\s@*%].*|\n\t.*)*)", re.MULTILINE)
INDENTED_TIER = re.compile(r"^[ \t]+(?=[*%][\w-]+:\s|@[A-Z][\w ]*:)", re.MULTILINE)
STRAY_LINE = re.compile(r"\n(?![@%\s]|\*[^:\n]+:|$).*")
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


def _turns(text: str, headers: Headers) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each main tier's line and speaker, with it and its dependent tiers by name."""
    line, position = 1, 0
    turn: tuple[int, str, dict[str, str]] | None = None
    for entry in ENTRY.finditer(text):
        mark, label, value = entry.groups()
        if mark == "%" and turn:
            turn[2][label.lower()] = value
        elif mark == "@":
            headers.note(label.strip().lower(), value)
        elif mark == "*":
            if turn:
                yield turn
            line += text.count("\n", position, entry.start())
            position = entry.start()
            turn = (line, label.strip().upper(), {"*": value})
    if turn:
        yield turn


def read(text: str) -> list[Transcript]:
    text = INDENTED_TIER.sub("", text)
    if (stray := STRAY_LINE.search(text)) and stray.start() < (text + "\n@End").index("\n@End"):
        line = text.count("\n", 0, stray.end()) + 1
        raise GoedError(
            f"line {line} is no header or tier. Begin it with *SPEAKER: or, to go on, a tab"
        )
    headers = Headers()
    utterances = []
    for line, speaker, tiers in list(_turns(text, headers)):
        words, slots, complete = main_tier.parse(tiers["*"])
        if words:
            mor = tiers.get("mor") or tiers.get("xmor", "")
            gra = tiers.get("gra") or tiers.get("xgra", "")
            sentence = tags.sentence(slots, mor, gra, complete)
            utterances.append(Utterance(line, speaker, headers.role(speaker), words, sentence))
    return [headers.of_the_child(utterances)]
