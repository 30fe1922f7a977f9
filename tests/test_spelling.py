import pytest
from hypothesis import given
from hypothesis import strategies as st

from goed.lexicon import pronounce, pronounce_form, rhyme
from goed.spelling import stems_of, suffix_of, suffixed


@pytest.mark.parametrize(
    ("stem", "form", "suffix"),
    [
        ("walk", "walked", "ed"),
        ("close", "closed", "ed"),
        ("stop", "stopped", "ed"),
        ("carry", "carried", "ed"),
        ("play", "played", "ed"),
        ("burn", "burnt", "t"),
        ("put", "put", ""),
        ("bite", "bit", None),
        ("flee", "fled", None),
        ("go", "went", None),
    ],
)
def test_a_suffix_is_found_through_the_conventions_of_spelling(stem, form, suffix):
    assert suffix_of(stem, form) == suffix


@given(st.from_regex(r"[bdfgp][lr]?[aeiou][bdgkmnpt]e?", fullmatch=True))
def test_suffixing_can_be_undone(stem):
    for form in suffixed(stem, "ed"):
        assert suffix_of(stem, form) == "ed"
        assert stem in stems_of(form, "ed")


@pytest.mark.parametrize(
    ("lemma", "form", "sounds"),
    [
        ("go", "goed", "G OW D"),
        ("walk", "walked", "W AO K T"),
        ("sing", "singed", "S IH NG D"),
        ("read", "read", "R EH D"),
        ("read", "readed", "R IY D IH D"),
        ("blick", "blicked", "B L IH K T"),
    ],
)
def test_forms_sound_as_forms_of_their_verb(lemma, form, sounds):
    assert pronounce_form(lemma, form) == tuple(sounds.split())


def test_a_rhyme_starts_at_the_last_vowel():
    assert rhyme(pronounce("understand")) == ("AE", "N", "D")
