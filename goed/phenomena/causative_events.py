"""Spotting transitive and intransitive uses, by rules that hold for every verb alike.

Parsers call *go home* transitive and *what did you put there* intransitive. So a use gets a frame
only where the parse and the order of words agree, and any doubtful use gets none.
"""

from goed.phenomena.phenomenon import Sentence, Use
from goed.phenomena.words import (
    ADVERBIAL_NOUNS,
    DETERMINERS,
    HAVE,
    OBJECTS,
    PARTICLES,
    auxiliary_before,
    verb_uses,
)

GAP_FILLERS = frozenset("what what's which who who's whom whatever many much".split())
INVERTERS = PARTICLES | {"here", "there"}
STRANDED = frozenset("of to with for at from into".split())
NOMINALS = frozenset({"noun", "propn", "pron", "det", "num", "adj"})


def _has_object(sentence: Sentence, i: int, head: int) -> bool:
    """Does a pronoun or determiner open the object, straight after the verb?

    A particle may not come between: *come down the stairs* looks just like *put down the cup*.
    """
    tokens = sentence.tokens
    if i and tokens[i - 1].word in INVERTERS:
        return False  # here comes the train
    opener = tokens[i + 1].word
    return (opener in OBJECTS or opener in DETERMINERS) and tokens[head].word not in ADVERBIAL_NOUNS


def _may_hide_object(sentence: Sentence, i: int, subject: int | None) -> bool:
    """Could an object be fronted, understood, or missed by the parser?"""
    tokens, relations = sentence.tokens, sentence.relations
    if relations[i] in ("acl", "amod") or tokens[-1].word in STRANDED:
        return True
    if any(token.word in GAP_FILLERS and j != subject for j, token in enumerate(tokens[:i])):
        return True
    following = i + 2 if relations[i + 1 : i + 2] == ("prt",) else i + 1
    return any(
        token.pos in NOMINALS and token.word not in ADVERBIAL_NOUNS
        for token in tokens[following : following + 1]
    )


def _is_caused(sentence: Sentence, i: int) -> bool:
    """*make it disappear*"""
    tokens, head = sentence.tokens, sentence.heads[i]
    governed = 0 <= head < i - 1 and sentence.relations[i] in ("xcomp", "ccomp")
    return governed and tokens[head].lemma == "make" and tokens[head + 1].word != "sure"


def _frame(sentence: Sentence, i: int) -> str | None:
    tokens, verb = sentence.tokens, sentence.tokens[i]
    if not sentence.heads:
        return None
    if verb.form == "participle" and auxiliary_before(tokens, i) not in HAVE | {"'ve"}:
        return None  # a passive, or one of the perfects that sound like one
    dependents = {sentence.relations[j]: j for j, head in enumerate(sentence.heads) if head == i}
    if dependents.get("obj", i) > i:
        if _has_object(sentence, i, dependents["obj"]):
            return "transitive"
        if tokens[dependents["obj"]].word not in ADVERBIAL_NOUNS | INVERTERS:
            return None
    elif dependents.keys() & {"obj", "iobj", "xcomp", "ccomp"}:
        return None
    if verb.form == "ing" and [token.word for token in tokens[i + 1 : i + 2]] == ["to"]:
        return None  # going to, trying to
    if not sentence.complete or _may_hide_object(sentence, i, dependents.get("nsubj")):
        return None
    return "periphrastic" if _is_caused(sentence, i) else "intransitive"


def spot(sentence: Sentence) -> list[Use]:
    return verb_uses(sentence, _frame)
