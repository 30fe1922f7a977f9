"""A user's own table of verbs, in any language."""

import os
from dataclasses import dataclass

from goed import tables
from goed.errors import GoedError, naming
from goed.phenomena.past import Irregular
from goed.spelling import words

HEADINGS = {
    "lemma": "base", "verb": "base", "stem": "base", "right": "past", "correct": "past",
    "form": "past", "error": "base_ed", "class": "verb_class",
}  # fmt: skip
FORMS = ("base", "past", "base_ed", "past_ed")


@dataclass(frozen=True)
class OwnVerbs:
    verbs: dict[str, Irregular]  # a verb with no error form is heard, and not tested
    before: dict[str, str]

    @property
    def forms(self) -> dict[str, str]:
        """Each right and wrong form, with its lemma."""
        return {
            form: verb.base
            for verb in self.verbs.values()
            for form in filter(None, (verb.past, verb.base_ed, verb.past_ed))
        }


def _verb(line: int, row: dict[str, str]) -> Irregular:
    base, past, base_ed, past_ed = (row.get(name, "").lower().replace("’", "'") for name in FORMS)
    for form in (base, past, *filter(None, (base_ed, past_ed))):
        if words(form) != [form]:
            raise GoedError(f"line {line} has {form!r} where one word should be")
    if past in (base_ed, past_ed):
        raise GoedError(f"line {line} gives {past!r} as both right and wrong")
    verb_class = row.get("verb_class") or "unclassified"
    return Irregular(base, past, "", base_ed, past_ed, verb_class, "", "", row.get("after", ""))


def read(path: str | os.PathLike[str]) -> OwnVerbs:
    own = OwnVerbs({}, {})
    lemmas: dict[str, str] = {}
    with naming(path):
        for line, row in tables.rows(tables.read_text(path), {"base", "past"}, HEADINGS):
            verb = _verb(line, row)
            if own.verbs.setdefault(verb.base, verb) != verb:
                raise GoedError(f"line {line} gives {verb.base!r} again. Give each base one row")
            for form in filter(None, (verb.past, verb.base_ed, verb.past_ed)):
                if lemmas.setdefault(form, verb.base) != verb.base:
                    raise GoedError(
                        f"line {line} gives {form!r}, which is a form of {lemmas[form]!r} too"
                    )
            own.before[verb.base] = row.get("before", "")
        if not any(verb.base_ed or verb.past_ed for verb in own.verbs.values()):
            raise GoedError(
                "no verb has a wrong form to be tested against. Add a column called error"
            )
    return own
