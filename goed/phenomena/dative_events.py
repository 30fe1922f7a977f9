"""Spotting the two datives, by rules that hold for every verb alike.

The recipient must be a person, since *take it to the shop* is no dative. As for the causative, a
use gets a frame only where the parse and the order of words agree.
"""

from goed.phenomena.phenomenon import Sentence, Token, Use
from goed.phenomena.words import ADVERBIAL_NOUNS, DETERMINERS, verb_uses

PRONOUNS = frozenset(
    "me you him her us them 'em em somebody someone everybody everyone anybody".split()
)
PEOPLE = frozenset(
    "mommy mummy mom mum mama mother daddy dad dada papa father baby grandma grandpa granny nana "
    "brother sister boy girl man lady teacher doctor friend friends people children dolly".split()
)
THEMES = DETERMINERS | frozenset("one something anything everything more mine yours".split())


def _recipient(tokens: list[Token], start: int) -> int | None:
    """Where the naming of a person ends, if one begins here: *me*, *Daddy*, *your sister*."""
    for place, token in enumerate(tokens[start : start + 2], start):
        named = token.word in PEOPLE or (token.pos == "propn" and "'" not in token.word)
        if token.word == "her" and [each.pos for each in tokens[place + 1 : place + 2]] == ["noun"]:
            continue  # her sister, her room
        if named or (token.word in PRONOUNS and place == start):
            owner = [each.word for each in tokens[place + 1 : place + 2]] == [""]  # Daddy's car
            return None if owner else place
        if token.word not in DETERMINERS:
            break
    return None


def _frame(sentence: Sentence, i: int) -> str | None:
    tokens, heads, relations = sentence.tokens, sentence.heads, sentence.relations
    objects = [
        j for j in range(i + 1, len(heads)) if heads[j] == i and relations[j] in ("obj", "iobj")
    ]
    if not objects:
        return None
    if len(objects) == 2 and _recipient(tokens, i + 1) == objects[0]:
        opener, theme = tokens[objects[0] + 1], tokens[objects[1]]
        is_theme = opener.word in THEMES and theme.word not in ADVERBIAL_NOUNS
        return "double object" if is_theme else None
    for j in range(objects[0] + 1, len(tokens) - 1):
        if tokens[j].word == "to":
            return "prepositional" if len(objects) == 1 and _recipient(tokens, j + 1) else None
        if tokens[j].pos in ("verb", "aux", "adp", "punct") and relations[j] != "prt":
            break
    return None


def spot(sentence: Sentence) -> list[Use]:
    return verb_uses(sentence, _frame)
