"""Who takes part in a run: theories with validated settings, and the controls that go with them."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from goed import phenomena
from goed.errors import GoedError, unknown, validated
from goed.learners import DEFAULT, THEORIES, Settings, Theory
from goed.learners.controls import Length
from goed.learners.networks import NetworkTheory
from goed.simulations.jobs import Entrant
from goed.speech import ENGLISH, PROBE_COLUMNS, Probes

LENGTH = Entrant(Length, Settings(), control=True)


def choose(
    names: Sequence[str], settings: Mapping[str, Any], language: str = ENGLISH
) -> dict[str, Entrant]:
    """By default, those of the usual three that can learn the language."""
    english = language == ENGLISH
    usual = [name for name in DEFAULT if english or not THEORIES[name].english_only]
    values: dict[str, dict[str, Any]] = {name: {} for name in names or usual}
    for key, value in settings.items():
        name, dot, setting = key.partition(".")
        if not dot:
            raise GoedError(f"The setting {key!r} names no learner. Write it as in mdl.noise.")
        if name in THEORIES and name not in values:
            raise GoedError(f"{key} is set, but {name} is not among the learners. Add it.")
        values.setdefault(name, {})[setting] = value
    entrants = {}
    for name, chosen in values.items():
        if name not in THEORIES:
            raise unknown("learner", name, THEORIES)
        theory = THEORIES[name]
        if not english and "tokenizer" in theory.Settings.model_fields:
            chosen.setdefault("tokenizer", "bytes")
        if not english and (
            theory.english_only or chosen.get("tokenizer") in ("characters", "phonemes", "divided")
        ):
            raise GoedError(
                f"As set, {name} knows only English letters or sounds. The speech is {language}."
            )
        entrants[name] = Entrant(theory, validated(theory.Settings, chosen, name))
        theory.check(entrants[name].settings)
    networks = [each for each in entrants.values() if issubclass(each.theory, NetworkTheory)]
    untrained = {"untrained": networks[0]._replace(control=True, hears=False)} if networks else {}
    return entrants | untrained | {"length": LENGTH}


def probes_for(theory: type[Theory], items: pd.DataFrame) -> Probes:
    """The rows that a theory is asked about, without their answers."""
    if theory.reads == "events":
        items = items[
            items["kind"].isin(theory.kinds) & (items["role"] != "foil") & (items["context"] == 0)
        ]
    return items.loc[items["kind"].isin([*theory.kinds, "sentences"]), PROBE_COLUMNS]


def theories() -> pd.DataFrame:
    """Each theory, with a table of its settings and their defaults."""
    rows = []
    for name, theory in THEORIES.items():
        fields = theory.Settings.model_fields.items()
        settings = [(key, field.default, field.description) for key, field in fields]
        rows.append(
            {
                "name": name,
                "title": theory.title,
                "source": theory.source,
                "phenomena": [k for k, v in phenomena.CONTRASTS.items() if v.kind in theory.kinds],
                "settings": pd.DataFrame(
                    settings, columns=["setting", "default", "meaning"], dtype=object
                ),
            }
        )
    return pd.DataFrame(rows)
