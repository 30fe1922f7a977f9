"""What is learned: verb tables, the spotting of events, and test items with their answers."""

import pandas as pd

from goed.phenomena import causative, causative_events, past, past_events
from goed.phenomena.phenomenon import Phenomenon
from goed.speech import Contrast

PHENOMENA = [
    Phenomenon("past", "Past tense", Contrast("inflection"), past_events.spot, past.items),
    Phenomenon(
        "causative",
        "Causative",
        Contrast("frames", causative.FRAMES),
        causative_events.spot,
        causative.items,
    ),
]
CONTRASTS = {phenomenon.name: phenomenon.contrast for phenomenon in PHENOMENA}


def items(phenomena: list[Phenomenon] = PHENOMENA) -> pd.DataFrame:
    """Every test item, in alphabetical order so that a row's place gives nothing away."""
    tables = [
        pd.DataFrame(each.items()).assign(phenomenon=each.name, kind=each.contrast.kind, test="")
        for each in phenomena
    ]
    order = ["phenomenon", "lemma", "context", "outcome", "foil_of"]
    return pd.concat(tables).sort_values(order, ignore_index=True)
