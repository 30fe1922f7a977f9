"""Every number and table that the paper prints, from the study files and their kept results."""

import tomllib
from typing import Any

import pandas as pd

import goed
from goed.analysis.scoreboard import method_check, wording
from goed.analysis.scoreboard.board import THEORIES
from goed.analysis.units import age, amount, percent, small_percent
from goed.corpora.citations import citations
from goed.learners.networks import GPT_SIZES
from paper import RESULTS, STUDIES
from paper.network import MOST_BY_TOKEN, MOST_BY_VERB
from paper.network_figure import PRESET


def result(name: str) -> pd.DataFrame:
    return pd.read_csv(RESULTS / f"{name}.csv")


def study(name: str) -> dict[str, Any]:
    return tomllib.loads((STUDIES / f"{name}.toml").read_text(encoding="utf-8"))


def cells(table: pd.DataFrame) -> list[list[str]]:
    return [list(table.columns), *table.fillna("").astype(str).to_numpy().tolist()]


def listed(names: Any) -> str:
    *most, last = list(names) or ["none"]
    return f"{', '.join(most)} and {last}" if most else last


def spread(rates: pd.Series) -> str:
    return f"{percent(rates.mean())} ({percent(rates.min())} to {percent(rates.max())})"


def onnis() -> dict[str, Any]:
    table = result("onnis-2002/table3")
    return {
        "sentences": f"{result('onnis-2002/crossover')['sentences'][0]:,}",
        "cells": len(table),
        "as_printed": table["as_printed"].sum(),
        "worst": f"{(table['expected'] - table['printed']).abs().max():.2f}",
    }


def haga() -> dict[str, Any]:
    summary = result("haga-2024/summary")
    keys = ["model", "tokenizer", "corpus", "steps"]
    wide = summary.pivot(index=keys, columns="scoring", values=["untrained", "final"])
    names = {"sum": "Summed", "mean": "Per token"}
    columns = {
        f"{title}: {when}": wide[when, scoring].map("{:.0%}".format)
        for scoring, title in names.items()
        for when in ("untrained", "final")
    }
    table = pd.DataFrame(columns).reset_index().rename(columns=str.capitalize)
    return {"table": cells(table), "steps": f"{summary['steps'].max():,}"}


def length() -> dict[str, Any]:
    own = dict(list(result("length/accuracy").groupby(["learner", "scoring"])))
    letters, summed = own["length", "sum"].iloc[0], own["untrained", "sum"]["accuracy"]
    return {
        "sets": f"{letters['sets']:,}",
        "outright": f"{letters['outright']:.1%}",
        "with_ties": f"{letters['accuracy']:.1%}",
        "summed": "{:.1%} ({:.1%} to {:.1%})".format(*summed.agg(["mean", "min", "max"])),
        "per_token": spread(own["untrained", "mean"]["accuracy"]),
        "seeds": len(summed),
    }


def children() -> dict[str, Any]:
    table, heard = result("scoreboard/children"), result("network/input").iloc[0]
    errors, tokens = table["errors"].sum(), table[["errors", "correct"]].sum().sum()
    return {
        "number": len(table),
        "tokens": f"{tokens:,}",
        "rate": percent(errors / tokens),
        "ages": f"{age(table['from_months'].min())} to {age(table['to_months'].max())}",
        "with_curves": result("scoreboard/curves")["child"].nunique(),
        "most_errors": percent(table["errors"].max() / errors),
        "words": amount(heard["words"]),
        "corpora": len(corpora := heard["corpora"].split()),
        "credit": ". ".join(citations(corpora)),
    }


def board(name: str) -> dict[str, Any]:
    table, asked = result(f"{name}/scoreboard"), study(name)
    rows, theories = table.set_index("name"), table[table["kind"].isin(THEORIES)]

    def scores(score: str) -> dict[str, Any]:
        scored = theories.dropna(subset=score).sort_values(score, ascending=False)
        tied = scored["theory"][scored[f"{score}_rank"] == 1].unique()
        return {
            "best": scored["name"].iloc[0].replace(", fitted", " (fitted)"),
            "tied": listed(tied),
            "tied_count": len(tied),
            "ahead": listed(
                scored["theory"][scored[f"{score}_against_floor"] == "better"].unique()
            ),
            "top": wording.cell(scored.iloc[0], score).lstrip("*"),
            "of": {name: wording.cell(row, score).lstrip("*") for name, row in rows.iterrows()},
        }

    given = [score for score in wording.SCORES if table[score].notna().any()]
    return {score: scores(score) for score in given} | {
        "theories": theories["theory"].nunique(),
        "children": asked["children"],
        "answered": rows["answered"].dropna().map(percent).to_dict(),
    }


def fit(name: str) -> dict[str, Any]:
    asked, check = study(name), result(f"{name}/method_check")
    tables = {each: result(f"{name}/{each}") for each in ("scoreboard", "fits")}
    rows = tables["scoreboard"].query("kind == 'default'").set_index("name")
    timescales = wording.timescales(tables).set_index("Learner").loc[rows.index]
    timescales["Uptake"] += timescales["Of those tried"].map(lambda limit: "†" * bool(limit))
    timescales["Answered"] = rows["answered"].map(percent)
    timescales = timescales.drop(columns=["Of those tried", "Other settings"])
    uptakes = tables["fits"].query("setting == 'uptake' and name in @rows.index")["value"]
    found = check.query("true == rival").set_index("true")["picked"]
    taken = check.query("true != rival").groupby("rival")["picked"].sum()
    return board(name) | {
        "timescales": asked["timescales"],
        "trials": asked["timescales"] * (1 + asked["draws"]),
        "uptakes": " to ".join(map(small_percent, asked["uptakes"])),
        "start_ages": " to ".join(map(age, asked["start_ages"])),
        "table": cells(timescales.reset_index(names="Theory")),
        "median_uptake": small_percent(uptakes.median()),
        "samples": method_check.SAMPLES,
        "recovered": percent(found.mean()),
        "found": listed(found.index[found >= 0.5]),
        "impostor": taken.idxmax(),
        "pairs": len(found) * (len(found) - 1) // 2,
        "confused": len(method_check.not_told_apart(check)),
        "apart": cells(wording.not_told_apart(check)),
    }


def childhood() -> dict[str, Any]:
    verdicts, criteria = result("childhood/findings"), result("childhood/criteria")
    theories = result("childhood/scoreboard").query("kind != 'control'")["name"]
    shown = verdicts[(verdicts["verdict"] == "shown") & verdicts["name"].isin(theories)]
    counts = shown["name"].value_counts()
    tested = criteria[criteria["testable"]]
    return board("childhood") | {
        "uptake": small_percent(study("childhood")["uptake"]),
        "findings": len(criteria),
        "testable": len(tested),
        "most": counts.max(),
        "leaders": listed(counts.index[counts == counts.max()]),
        "showing": {f: listed(shown["name"][shown["finding"] == f]) for f in tested["finding"]},
    }


def _course(table: pd.DataFrame) -> pd.DataFrame:
    names = {"first": "First", "peak": "Peak", "last": "Last"}
    names |= {"by_token": "By token", "by_verb": "By verb"}
    rates = table[list(names)].map(percent).rename(columns=names)
    return rates.assign(U=table["worse_then_better"].map({True: "yes", False: "no"}))


def network() -> dict[str, Any]:
    search, own = (
        result("search/verdicts"),
        result("network/verdicts").query(f"learner == {PRESET!r}"),
    )
    subwords = search["tokenizer"].isin(["bpe", "divided"])
    contexts = search["context"].fillna(search["size"].map(lambda size: GPT_SIZES[size][4]))
    settings = {
        "Symbols": search["tokenizer"] + search["subwords"].map(" {:,}".format).where(subwords, ""),
        **{name.capitalize(): search[name] for name in ("size", "optimiser", "replay")},
        "Context": contexts.astype(int),
        "Averaging": search["averaging"].map("{:g}".format),
    }
    ngram = result("network/verdicts").query("learner == 'ngram'")
    shuffled = result("network/shuffled").iloc[0]
    return {
        name: spread(own[name]) for name in ("first", "peak", "last", "by_token", "by_verb")
    } | {
        "search": cells(pd.DataFrame(settings).join(_course(search))),
        "tried": len(search),
        "seeds": len(own),
        "with_u": own["worse_then_better"].sum(),
        "low_by_token": (own["by_token"] <= MOST_BY_TOKEN).sum(),
        "met": own["met"].sum(),
        "ngram_with_u": ngram["worse_then_better"].sum(),
        "ngram_by_verb": percent(ngram["by_verb"].mean()),
        "most_by_token": f"{MOST_BY_TOKEN:.0%}",
        "most_by_verb": f"{MOST_BY_VERB:.0%}",
        "shuffled": ", ".join(percent(shuffled[name]) for name in ("first", "peak", "last")),
    }


def learners() -> list[list[str]]:
    names = [name for name in goed.theories()["name"] if name not in ("nanogpt", "babyberta")]
    return cells(goed.theories(names)[["name", "title", "source"]].rename(columns=str.capitalize))


def facts() -> dict[str, Any]:
    parts = (onnis, haga, length, children, childhood, network, learners)
    fits = {"fit": fit("scoreboard"), "more": fit("more-children")}
    return {part.__name__: part() for part in parts} | fits
