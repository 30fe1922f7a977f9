"""Real children's results as tables to be read."""

from typing import Any

import pandas as pd

from goed.analysis.children import CHILD
from goed.analysis.landmarks import NAMES
from goed.analysis.units import age
from goed.analysis.wording import rate_with_interval, with_interval


def _name(row: Any) -> str:
    return row["name"] if row["corpus"] in (row["name"], "") else f"{row['name']}, {row['corpus']}"


def fewest_shown(children: pd.DataFrame) -> int:
    """The pasts that a child must say to be listed: a long list leaves out the quietest."""
    return 20 if len(children) > 25 else 0


def rates(children: pd.DataFrame, least: int) -> pd.DataFrame:
    """The children who say at least so many pasts, those who say the most first."""
    children = children.assign(pasts=children["errors"] + children["correct"])
    rows = children[children["pasts"] >= least].sort_values("pasts", ascending=False, kind="stable")
    return pd.DataFrame(
        {
            "Child": _name(row),
            "Ages": "–".join(dict.fromkeys([age(row["from_months"]), age(row["to_months"])])),
            "Right": row["correct"],
            "Base+ed": row["base_ed"],
            "Past+ed": row["past_ed"],
            "Error rate": rate_with_interval(row),
            "First error": age(row["first_error_months"]),
        }
        for row in rows.to_dict("records")
    )


def landmarks(table: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for _, own in table.groupby(CHILD):
        marks = own.set_index("landmark").to_dict("index")
        moments = {
            name.capitalize(): with_interval(marks[name], "age_months", age) for name in NAMES
        }
        rows.append(
            {
                "Child": _name(marks["peak"]),
                **moments,
                "Peak rate": rate_with_interval(marks["peak"]),
            }
        )
    return pd.DataFrame(rows)


def left_out(transcripts: pd.DataFrame) -> str:
    counts = transcripts["caveat"].value_counts().items()
    kinds = ", ".join(f"{count:,} ({caveat})" for caveat, count in counts)
    return kinds and f"Transcripts left out of the children's rates: {kinds}."
