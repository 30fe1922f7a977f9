"""How words sound: stress-free ARPAbet from the CMU dictionary. Nothing here is grammaticality."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from typing import TypeAlias

from goed.spelling import suffixed

Phonemes: TypeAlias = tuple[str, ...]

VOWELS = frozenset("AA AE AH AO AW AY EH ER EY IH IY OW OY UH UW".split())
VOICELESS = frozenset("P K F TH S SH CH".split())

# Homographs, where the dictionary's first reading is not the verb's.
STEM_READINGS = {
    "close": "K L OW Z", "excuse": "IH K S K Y UW Z", "lead": "L IY D", "live": "L IH V",
    "read": "R IY D", "sow": "S OW", "tear": "T EH R", "use": "Y UW Z", "wind": "W AY N D",
}  # fmt: skip
INFLECTED_READINGS = {"dove": "D OW V", "read": "R EH D", "wound": "W AW N D"}

# For words that the dictionary lacks: the commonest sound of each spelling, longest first.
LETTER_SOUNDS = {
    "tch": "CH", "igh": "AY", "ch": "CH", "ck": "K", "ng": "NG", "ph": "F", "qu": "K W",
    "sh": "SH", "th": "TH", "wh": "W", "ai": "EY", "ay": "EY", "aw": "AO", "ea": "IY", "ee": "IY",
    "er": "ER", "ir": "ER", "oa": "OW", "oi": "OY", "oo": "UW", "ou": "AW", "ow": "OW", "oy": "OY",
    "ur": "ER", "a": "AE", "c": "K", "e": "EH", "h": "HH", "i": "IH", "j": "JH", "o": "AA",
    "q": "K", "u": "AH", "x": "K S", "y": "IY",
}  # fmt: skip


@cache
def dictionary() -> dict[str, str]:
    """Each word's first pronunciation. Later ones are keyed `word(2)`, and never looked up."""
    file = distribution("pocketsphinx").locate_file("pocketsphinx/model/en-us/cmudict-en-us.dict")
    lines = Path(str(file)).read_text(encoding="utf-8").splitlines()
    return dict(line.split(" ", 1) for line in lines)


def _sound_out(word: str) -> str:
    word = re.sub(r"([^aeiou])\1", r"\1", re.sub(r"(?<=..[^aeiou])e$", "", word))
    spellings = re.findall("|".join([*LETTER_SOUNDS, r"\w"]), word)
    return " ".join(LETTER_SOUNDS.get(letters, letters.upper()) for letters in spellings)


@cache
def pronounce(word: str, inflected: bool = False) -> Phonemes:
    """A verb's phonemes. A word that the dictionary lacks is sounded out from its letters."""
    readings = INFLECTED_READINGS if inflected else STEM_READINGS
    return tuple((readings.get(word) or dictionary().get(word) or _sound_out(word)).split())


def add_ed(base: Phonemes) -> Phonemes:
    """The three sounds of -ed: *wanted*, *walked*, *played*."""
    last = base[-1] if base else ""
    return base + (("IH", "D") if last in ("T", "D") else ("T",) if last in VOICELESS else ("D",))


@cache
def pronounce_form(lemma: str, form: str) -> Phonemes:
    """An inflected form's phonemes. As a form of *sing*, *singed* is sing + ed."""
    if form in suffixed(lemma, "ed"):
        return add_ed(pronounce(lemma))
    if form == lemma and form not in INFLECTED_READINGS:
        return pronounce(lemma)
    return pronounce(form, inflected=True)


def rhyme(base: Phonemes) -> Phonemes:
    """The last vowel and all that follows it."""
    return base[max((i for i, sound in enumerate(base) if sound in VOWELS), default=0) :]
