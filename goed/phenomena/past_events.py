"""Spotting simple pasts. Spelling says which form was said; tags and context say if it is one."""

from functools import cache

from goed.lexicon import dictionary
from goed.phenomena.past import irregulars
from goed.phenomena.phenomenon import Sentence, Token, Use
from goed.phenomena.words import (
    DETERMINERS,
    PREPOSITIONS,
    SUBJECTS,
    auxiliary_before,
    lemma_of,
)
from goed.spelling import stems_of, suffixed

SINGULAR = frozenset({"he", "she", "it", "who", "somebody", "someone", "mummy", "mommy", "daddy"})
# Common words that are spelled like a past, or a stem + ed, and seldom are one.
LOOKALIKES = frozenset(
    "bed red shed sled ted ned wed need seed feed weed speed bleed breed indeed hundred "
    "naked wicked tired supposed bored fred ed bit ground rose wound bound bore dove lay "
    "left".split()
)


@cache
def irregular_pasts() -> dict[str, str]:
    return {form: verb.base for verb in irregulars().values() for form in verb.pasts}


@cache
def overregularized() -> dict[str, str]:
    """Every spelling of base+ed and past+ed, with its lemma."""
    return {
        form: verb.base
        for verb in irregulars().values()
        for form in suffixed(verb.base, "ed").union(*(suffixed(p, "ed") for p in verb.pasts))
    }


@cache
def certain_errors() -> frozenset[str]:
    """The error forms that are no other word, and so need no tag to be recognised."""
    verbs = irregulars()
    listed = {form for verb in verbs.values() for form in (verb.base_ed, verb.past_ed)}
    real = {form for verb in verbs.values() for form in verb.real_words.split()}
    return frozenset(
        form for form in overregularized() if form in listed or form not in dictionary()
    ).difference(real)


@cache
def past_of(word: str, lemma: str) -> str | None:
    """The lemma that this word is a past of. Taggers' lemmas (*irone*, *tore*) are only a hint."""
    if word in certain_errors() or overregularized().get(word) == lemma:
        return overregularized()[word]
    if word in irregular_pasts():
        return irregular_pasts()[word]
    if not word.endswith("ed"):
        return None
    stems = stems_of(word, "ed")
    known = [stem for stem in stems if stem in dictionary()]
    # The dictionary is full of names, so prefer a stem that it also inflects.
    verbs = [stem for stem in known if suffixed(stem, "ing") & dictionary().keys()]
    for choices in (verbs, known, stems):
        if choices:
            return lemma if lemma in choices else choices[0]
    return None


def _looks_past(tokens: list[Token], i: int) -> bool:
    """Without tags: is the word placed as a simple past would be?"""
    word, previous = tokens[i].word, tokens[i - 1].word if i else ""
    if word in irregulars() and word in irregular_pasts():
        return previous in SINGULAR  # he put, but not you put
    if word in LOOKALIKES:
        return previous in SUBJECTS and word in irregular_pasts()
    if previous in DETERMINERS - {"that", "this"} or previous in PREPOSITIONS:
        return False
    return word in irregular_pasts() or (i > 0 and word in dictionary())


def _is_past(tokens: list[Token], i: int) -> bool:
    token = tokens[i]
    if token.word in ("was", "were"):
        return True
    if auxiliary_before(tokens, i):
        return False  # have got, is broken, did you put
    if token.word in certain_errors():
        return True
    if not token.pos or token.form == "unmarked":
        return _looks_past(tokens, i)
    return token.form == "past"


@cache
def _despite_tags() -> frozenset[str]:
    return certain_errors() | {"be", "was", "were"}


def spot(sentence: Sentence) -> list[Use]:
    uses = []
    tokens, despite_tags = sentence.tokens, _despite_tags()
    for i, token in enumerate(tokens):
        word = token.word
        if not word or (token.pos not in ("verb", "") and word not in despite_tags):
            continue
        lemma = past_of(word, token.lemma)
        if lemma and _is_past(tokens, i):
            uses.append(Use(i, lemma, word))
        elif token.pos:
            uses.append(Use(i, lemma_of(word, token.lemma), None))
        elif word in irregulars():
            uses.append(Use(i, word, None))
    return uses
