"""Words and rules (Marcus, Pinker, Ullman, Hollander, Rosen & Xu 1992), in our formalisation.

A retrieved irregular blocks the rule, so every *goed* is a failure of memory. Similar irregulars
help each other's retrieval. The rule owes nothing to a stem's sound, or to how many verbs take it.

    S = E(went) + φ · Σ E(other lemmas' forms with the same rhyme and pattern)
    R = S / (S + n0)      G = 1 once K* regular types are known      m = G·μ·(1−R)
    went: R·(1−m)      goed: G·(1−R)      wented: R·m      go: (1−G)·(1−R)

The source gives no equations, and does not date the rule. K* is a free setting, so this theory's
onset is no prediction.
"""

from collections import defaultdict

from pydantic import Field

from goed.learners.events import EventTheory, WeighForms
from goed.learners.forms import Form
from goed.learners.retrieval import FREE_RETRIEVAL, RetrievalSettings, recall
from goed.lexicon import Phonemes, rhyme


class WordsAndRulesSettings(RetrievalSettings):
    family: float = Field(0.1, ge=0, description="φ: what similar irregulars lend to retrieval")
    lost_tense: float = Field(0.2, ge=0, le=1, description="μ: a form found without its tense")
    rule_types: int = Field(20, ge=0, description="K*: regular types by which the rule is there")


def _family(form: Form) -> tuple[Phonemes, str]:
    return rhyme(form.stem), form.pattern


class WordsAndRules(EventTheory):
    title = "Words and rules"
    claim = "A retrieved irregular blocks the rule, so every goed is a failure of memory."
    source = "Marcus et al. (1992), in our formalisation"
    departures = (
        "The equations are ours. The rule's arrival is a setting, so onset predicts nothing."
    )
    kinds = ("inflection",)
    Settings = WordsAndRulesSettings
    free = FREE_RETRIEVAL | {"family": (0.01, 1), "rule_types": (2, 200)}

    def inflection(self, phenomenon: str) -> WeighForms:
        settings, traces = self.settings, self.memory.strengths(phenomenon)
        has_rule = sum(form.is_regular for form in self.types(phenomenon)) >= settings.rule_types
        stored = {
            lemma: {self.heard_form(phenomenon, lemma, form): e for form, e in forms.items()}
            for lemma, forms in traces.items()
        }
        families: dict[tuple[Phonemes, str], list[tuple[str, float]]] = defaultdict(list)
        for lemma, forms in stored.items():
            for form, trace in forms.items():
                if not form.is_regular:
                    families[_family(form)].append((lemma, trace))

        def strength(form: Form, trace: float) -> float:
            kin = families.get(_family(form), [])
            return trace + settings.family * sum(e for lemma, e in kin if lemma != form.lemma)

        def weigh(candidates: list[Form]) -> list[float]:
            known = stored.get(candidates[0].lemma) or dict.fromkeys(candidates, 0.0)
            strengths = {form.spelled: strength(form, trace) for form, trace in known.items()}
            found, failure = recall(strengths, settings.half_recall)
            untensed = has_rule * settings.lost_tense * failure
            return [
                found.get(form.spelled, 0) * (1 - untensed)
                + sum(
                    found[base.spelled] * untensed for base in known if form.spelled in base.doubled
                )
                + failure * (form.is_regular if has_rule else form.is_stem)
                for form in candidates
            ]

        return weigh
