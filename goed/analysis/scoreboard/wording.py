"""The scoreboard in words and printed tables."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from goed.analysis.scoreboard import method_check
from goed.analysis.scoreboard.board import Board
from goed.analysis.scoreboard.scores import SCORES
from goed.analysis.units import age, percent, small_percent

GROUPS = {
    "Errors by verb and age": list(SCORES)[:3],
    "The course of errors": list(SCORES)[3:7],
    "Adults' judgments": list(SCORES)[7:],
}


def written(score: str, value: float) -> str:
    if score.endswith("correlation"):
        text = f"{value:z.2f}"
    elif score.endswith("factor"):
        text = f"×{value:.1f}" if value < 10 else f"×{value:,.0f}"
    else:
        text = f"{value:z.0%}"
    return text.replace("-", "−")


def _ranged(write: Callable[[float], str], value: float, low: float, high: float) -> str:
    ends = "" if pd.isna(low) or low == high else f" ({write(low)} to {write(high)})"
    return "" if pd.isna(value) else write(value) + ends


def cell(row: Mapping[str, Any], score: str) -> str:
    ends = (row[score + end] for end in ("", "_low", "_high"))
    best = not pd.isna(rank := row[f"{score}_rank"]) and rank == 1
    return "*" * int(best) + _ranged(lambda value: written(score, value), *ends)


def score_tables(board: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The scores that there are, a few to a table."""
    tables = {}
    for title, group in GROUPS.items():
        if scores := [score for score in group if board[score].notna().any()]:
            rows = board.dropna(subset=scores, how="all").to_dict("records")
            counted = "deviance_explained" in scores and board["free_settings"].any()
            tables[title] = pd.DataFrame(
                {"Learner": row["name"]}
                | ({"Free settings": str(row["free_settings"] or "")} if counted else {})
                | ({"Answered": f"{row['answered']:.0%}"} if "deviance_explained" in scores else {})
                | {SCORES[score].title: cell(row, score) for score in scores}
                for row in rows
            )
    return tables


def headline(board: pd.DataFrame) -> str:
    if not (given := [score for score in list(SCORES)[:2] if board[f"{score}_rank"].notna().any()]):
        return "No theory of this run could be scored on children's past tenses."
    score, rows = given[0], board.dropna(subset=f"{given[0]}_rank")
    best = rows["theory"][rows[f"{score}_rank"] == 1].unique()
    ahead = rows["theory"][rows[f"{score}_against_floor"] == "better"].unique()
    by = SCORES[score].title
    first = f"{'tied for best are' if len(best) > 1 else 'the best is'} {', '.join(best)}"
    floor = ", ".join(ahead) or "no theory"
    return f"{by}: {first}. Word frequency alone is clearly beaten by {floor}."


def timescales(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    writers: dict[str, Callable[[float], str]] = {"start_age": age, "uptake": small_percent}
    rates, rows = tables["scoreboard"].set_index("name")["error_rate"], []
    for name, own in tables["fits"].groupby("name", sort=False):
        fits = own.set_index("setting")
        cells = {k: _ranged(write, *fits.loc[k, "value":"high"]) for k, write in writers.items()}
        uptake, others = fits.loc["uptake"], fits["value"].drop(list(writers))
        limit = {uptake["least_tried"]: "the least", uptake["most_tried"]: "the most"}
        rows.append(
            {
                "Learner": name,
                "Starting age": cells["start_age"],
                "Uptake": cells["uptake"],
                "Of those tried": limit.get(uptake["value"], ""),
                "Errors expected": percent(rates[name]),
                "Other settings": ", ".join(f"{key}={value:g}" for key, value in others.items()),
            }
        )
    return pd.DataFrame(rows)


def landmarks(table: pd.DataFrame) -> pd.DataFrame:
    """Onset, recovery and peak rate, with a column for each child."""

    def course(row: Any) -> str:
        ages = (age(row[f"{name}_months"]) or row[name] for name in ("onset", "recovery"))
        return " · ".join([*ages, percent(row["peak_rate"])])

    cells = table.assign(course=table.apply(course, axis=1)).set_index(["name", "child"])["course"]
    return cells.unstack(sort=False).reset_index(names="Learner")


def not_told_apart(check: pd.DataFrame) -> pd.DataFrame:
    pairs = [set(pair) for pair in method_check.not_told_apart(check)]
    names = list(check["true"].unique())
    rivals = [", ".join(n for n in names if {name, n} in pairs) or "none" for name in names]
    return pd.DataFrame({"Theory": names, "Cannot be told apart from": rivals})


def assumptions(board: Board, source: Mapping[str, Any], against: str) -> list[str]:
    """source: what the run or the fit records of itself."""
    counts, run = board.counts, board.run
    notes = [
        f"{len(counts.names)} {'child' if board.alone else 'children'} of {against}, from "
        f"{age(counts.age.min())} to {age(counts.age.max())}: {counts.tokens.sum():,.0f} irregular "
        f"pasts, of which {percent(counts.errors.sum() / counts.tokens.sum())} are errors."
    ]
    if budget := source.get("budget"):
        drawn = f" and {budget['draws']} drawn at random" * bool(budget["draws"])
        notes.append(
            f"Each theory was tried at {budget['timescales']} timescales, with its default "
            f"settings{drawn}. A child is scored with the trial that "
            f"best fits the others. Uptake is a share of "
            f"{run.about['hearing']['words_per_year']:,} words a year."
        )
    elif board.by_age:
        notes.append(f"{source['input']['ages']} goed fit finds each theory's own timescale.")
    else:
        notes.append(
            "This run is no childhood that reaches the children's ages, so scores by age are left "
            "out, and a verb's rate is its mean over all the speech. Use --stream childhood, or "
            "goed fit."
        )
    if board.alone:
        notes.append("With one child there is no ceiling, and no score for the course of errors.")
    if source["input"]["synthetic"]:
        notes.append("The learners heard synthetic speech. Name transcripts for real speech.")
    if board.by_age and len(run.about["seeds"]) < 2:
        notes.append("The check of the method needs two simulated children, and is left out.")
    return notes + [f"{name} failed: {cause}." for name, cause in source.get("failed", {}).items()]
