"""CHAT transcripts of any edition."""

import re
from collections.abc import Iterator

from goed.corpora import main_tier, tags
from goed.corpora.transcript import Transcript, Utterance, speaker_group
from goed.errors import GoedError

# A header, or a tier with its label; lines that begin with white space continue it.
ENTRY = re.compile(r"^([@*%])([^:\n]*):[ \t]*(.*(?:\n[ \t]+[^\s@*%].*|\n\t.*)*)", re.MULTILINE)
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


class Participants:
    """Who speaks, from the headers. Roles decide who is the target child, not codes."""

    def __init__(self) -> None:
        self.roles: dict[str, str] = {}
        self.ages: dict[str, str] = {}
        self.corpus = ""
        self.language = ""

    def note(self, header: str, value: str) -> None:
        if header == "participants":
            for code, *rest in filter(None, (entry.split() for entry in value.split(","))):
                self.roles[code.upper()] = rest[-1] if rest else ""
        elif header == "id" and value.count("|") >= 7:
            _, corpus, code, age, _, _, _, role, *_ = map(str.strip, value.split("|"))
            self.corpus = self.corpus or corpus
            self.ages[code.upper()] = age
            self.roles[code.upper()] = role or self.roles.get(code.upper(), "")
        elif header.startswith("age of "):
            self.ages[header.removeprefix("age of ").upper()] = value.strip()
        elif header == "languages":
            self.language = re.split(r"[,\s]", value.strip().lower())[0]

    def role(self, code: str) -> str:
        return self.roles.get(code) or ("Target_Child" if code == "CHI" else "Unidentified")

    def age_months(self) -> float | None:
        targets = [code for code in self.ages if speaker_group(self.role(code)) == "target"]
        return months(self.ages.get(targets[0] if targets else "CHI", ""))


def _turns(text: str, people: Participants) -> Iterator[tuple[int, str, dict[str, str]]]:
    """Each main tier's line and speaker, with it and its dependent tiers by name."""
    line, position = 1, 0
    turn: tuple[int, str, dict[str, str]] | None = None
    for entry in ENTRY.finditer(text):
        mark, label, value = entry.groups()
        if mark == "%" and turn:
            turn[2][label.lower()] = value
        elif mark == "@":
            people.note(label.strip().lower(), value)
        elif mark == "*":
            if turn:
                yield turn
            line += text.count("\n", position, entry.start())
            position = entry.start()
            turn = (line, label.strip().upper(), {"*": value})
    if turn:
        yield turn


def read(text: str) -> list[Transcript]:
    people = Participants()
    utterances = []
    for line, speaker, tiers in list(_turns(text, people)):
        words, slots, complete = main_tier.parse(tiers["*"])
        if words:
            mor = tiers.get("mor") or tiers.get("xmor", "")
            gra = tiers.get("gra") or tiers.get("xgra", "")
            sentence = tags.sentence(slots, mor, gra, complete)
            utterances.append(Utterance(line, speaker, people.role(speaker), words, sentence))
    return [Transcript(utterances, people.age_months(), people.corpus, people.language)]
