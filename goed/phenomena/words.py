"""English function words, and what the spotters share in reading a verb's surroundings."""

from collections.abc import Callable
from functools import cache

from goed.lexicon import dictionary
from goed.phenomena.past import irregular_pasts, irregulars
from goed.phenomena.phenomenon import Sentence, Token, Use
from goed.spelling import stems_of

SUBJECTS = frozenset("i you he she it we they".split())
OBJECTS = frozenset(
    "me you him her it us them 'em em one mine yours his hers something anything everything "
    "nothing somebody someone anybody everybody myself yourself himself herself itself".split()
)
DETERMINERS = frozenset(
    "the a an this that these those my your his her its our their some any another every "
    "each both two three".split()
)
PREPOSITIONS = frozenset("of to with for at from on in into".split())
PARTICLES = frozenset("up down off out over on in away back around round".split())
# Nouns of path, time and degree, which follow a verb without being its object.
ADVERBIAL_NOUNS = frozenset(
    "home way time day night morning afternoon evening week weekend year minute second "
    "while bit little lot side direction round".split()
)
ADVERBS = frozenset(
    "not just all never ever already really only also even still nearly very so too quite".split()
)
HAVE = frozenset("have has had having haven't hasn't hadn't".split())
BE = frozenset(
    "am is are was were be been being isn't aren't wasn't weren't ain't get gets got "
    "getting gotten".split()
)
MODALS = frozenset(
    "do does did don't doesn't didn't can can't could couldn't will won't would wouldn't "
    "shall should shouldn't must might may".split()
)
CLITICS = ("'ve", "'s", "'d", "'re", "'m", "'ll")


def auxiliary_before(tokens: list[Token], i: int) -> str:
    """The auxiliary that governs token `i` (*you've just got*, *have you got*), or ''."""
    i -= 1
    while i >= 0 and (not tokens[i].word or tokens[i].word in ADVERBS):
        i -= 1
    if i < 0:
        return ""
    word = tokens[i].word
    if word.endswith(CLITICS) and word != "let's":
        return word[word.rindex("'") :]
    if word in SUBJECTS and i > 0:
        # An auxiliary before the subject is inverted, unless it closes a clause of its own.
        word = tokens[i - 1].word
        if i > 1 and tokens[i - 2].word in SUBJECTS:
            return ""
    return word if word in HAVE or word in BE or word in MODALS else ""


@cache
def lemma_of(word: str, tagged: str) -> str:
    """A verb's lemma, mending the tagger's where it is an inflected form or no word."""
    if tagged in irregulars():
        return tagged
    if word == tagged and tagged in irregular_pasts() and tagged != "lay":
        return irregular_pasts()[tagged]
    for suffix in ("ed", "ing"):
        if word.endswith(suffix) and tagged not in dictionary():
            return next((stem for stem in stems_of(word, suffix) if stem in dictionary()), tagged)
    return tagged


def verb_uses(sentence: Sentence, frame: Callable[[Sentence, int], str | None]) -> list[Use]:
    """Each verb, with the frame that it has at its position, if any."""
    return [
        Use(i, lemma_of(token.word, token.lemma), frame(sentence, i))
        for i, token in enumerate(sentence.tokens)
        if token.pos == "verb" and token.word
    ]
