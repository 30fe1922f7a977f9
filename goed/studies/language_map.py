"""The crossover of the artificial language, mapped over two of its settings."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

import pandas as pd

from goed.analysis.figures import crossovers
from goed.errors import GoedError, unknown
from goed.studies.findings import Findings
from goed.studies.language_crossover import crossover

AXES = ("nouns", "verbs", "blocked", "intransitive_only", "transitive_only")
MAX_CELLS = 10_000


def crossover_map(over: Mapping[str, Sequence[int]], **fixed: Any) -> Findings:
    """The crossover for each pair of values, as in `{"nouns": [10, 100], "blocked": [1, 5]}`."""
    for name in over:
        if name not in AXES:
            raise unknown("setting to map", name, AXES)
        if name in fixed:
            raise GoedError(f"{name} is both fixed and mapped. Give it once.")
    if len(over) != 2:
        raise GoedError("A map needs two settings, as in --map nouns=10:100 --map blocked=1:18.")
    values = {name: sorted({int(value) for value in each}) for name, each in over.items()}
    across, up = values.values()
    if not 0 < len(across) * len(up) <= MAX_CELLS:
        raise GoedError(f"A map has from 1 to {MAX_CELLS:,} cells. Give other values.")
    rows, refusals = [], []
    for pair in product(across, up):
        try:
            sentences = crossover(**fixed, **dict(zip(values, pair, strict=True))).sentences
            rows.append((*pair, "reached" if sentences else "no crossover", sentences))
        except GoedError as error:
            rows.append((*pair, "impossible", None))
            refusals.append(error)
    if len(refusals) == len(rows):
        raise refusals[0]
    table = pd.DataFrame(rows, columns=[*values, "status", "sentences"]).astype(
        {"sentences": "Int64"}
    )
    about = {"study": "crossover map", "name": "crossover map", "over": values, "fixed": fixed}
    return Findings(about, {"map": table}, {"map": partial(crossovers.language_map, table)})
