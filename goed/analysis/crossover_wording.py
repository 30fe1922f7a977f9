"""Per-verb crossovers as tables to be read."""

from typing import Any

import pandas as pd

from goed.analysis.units import amount, exact_age

PRICES = {"verb": "Verb price", "sentences": "Sentence price"}


def _recovery(row: Any) -> dict[str, str]:
    if pd.isna(row.words):
        return {"tokens": "", "words": row.status, "age": ""}
    mark = "*" * (row.status == "extrapolated")
    age = exact_age(row.age_months)
    return {
        "tokens": f"{row.tokens:,.0f}{mark}",
        "words": amount(row.words) + mark,
        "age": age and age + mark,
    }


def _block(row: Any) -> str:
    until = "the end" if pd.isna(row.blocked_until) else amount(row.blocked_until)
    return f"{amount(row.blocked_from)} to {until} ({row.children_blocking})"


def tables(found: dict[str, pd.DataFrame]) -> dict[str, pd.DataFrame]:
    recoveries: dict[str, dict[str, Any]] = {}
    blocks: dict[str, dict[str, Any]] = {}
    for row in found["verbs"].itertuples():
        price = PRICES[row.price]
        if row.verb_class != "alternating":
            cells = recoveries.setdefault(
                row.verb, {"Verb": row.verb, "Distinct tokens": row.tokens_recorded}
            )
            cells |= {f"{price}: {name}": cell for name, cell in _recovery(row).items()}
        elif row.wrongly_blocked:
            blank = {"Verb": row.verb, **dict.fromkeys(PRICES.values(), "")}
            blocks.setdefault(row.verb, blank)[price] = _block(row)
    order = [
        {
            "Children": f"{row.first} before {row.second}",
            "Price": row.price,
            "Predicted words": " and ".join(
                "none" if pd.isna(n) else amount(n) for n in (row.first_words, row.second_words)
            ),
            "Same order": f"{row.children_agreeing} of {row.children_compared}"
            if row.children_compared
            else "cannot tell",
        }
        for row in found["order"].itertuples()
    ]
    titled = {
        "Predicted recovery, for the median simulated child (* extrapolated)": list(
            recoveries.values()
        ),
        "Wrongly blocked, in words heard (by how many children)": list(blocks.values()),
        "Beside the judgments of Ambridge et al. (2008)": order,
    }
    return {title: pd.DataFrame(rows) for title, rows in titled.items() if rows}
