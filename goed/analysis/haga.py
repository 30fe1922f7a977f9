"""The analyses of Haga et al. (2024), each by summed and by per-token score."""

import numpy as np
import pandas as pd

from goed.analysis import judgments
from goed.analysis.landmarks import smooth
from goed.phenomena.past import irregulars

CONDITION = ["model", "tokenizer", "corpus"]
SERIES = ["learner", *CONDITION, "scoring"]
PHASES = ("first third", "second third", "last third")
DIP = 0.25
# Preschoolers' share of regularized pasts in Bybee & Slobin (1982). Haga et al. quote class IV.
# The others are recalled, and have not been checked against the source.
CHILDREN = {"III": 0.13, "IV": 0.10, "V": 0.34, "VI": 0.55, "VII": 0.32, "VIII": 0.80}
CHECKED = {"IV"}


def edit_distance(first: str, second: str) -> int:
    row = list(range(len(second) + 1))
    for i, a in enumerate(first, 1):
        above, row = row, [i]
        for j, b in enumerate(second, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (a != b)))
    return row[-1]


def is_macro_u(accuracy: np.ndarray) -> bool:
    """Mostly right, then worse by a quarter, then mostly right again, after smoothing."""
    curve = smooth(accuracy)
    before, after = np.maximum.accumulate(curve), np.maximum.accumulate(curve[::-1])[::-1]
    shoulders = np.minimum(before, after)
    return bool(((shoulders > 0.5) & (shoulders - curve >= DIP)).any())


def micro_dips(accuracy: np.ndarray) -> int:
    """How often the preference goes from right to wrong and back, with no smoothing."""
    right = accuracy[accuracy != 0.5] > 0.5
    returns = int((~right[:-1] & right[1:]).sum())
    return max(returns - (not right[0]), 0) if len(right) else 0


def _shapes(curves: pd.DataFrame, unit: str) -> pd.DataFrame:
    series = curves.sort_values("step").groupby([*SERIES, unit, "child"], sort=False)["accuracy"]
    shapes = series.agg(
        macro_u=lambda a: float(is_macro_u(a.to_numpy())),
        micro_dips=lambda a: micro_dips(a.to_numpy()),
    )
    return shapes.groupby([*SERIES, unit], sort=False).mean().reset_index()


def _correlations(verbs: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (
            *series,
            predictor,
            len(own),
            *(
                own[["accuracy", predictor]].corr(method).iloc[0, 1]
                for method in ("pearson", "spearman")
            ),
        )
        for series, own in verbs.groupby([*CONDITION, "scoring"], sort=False)
        for predictor in ("frequency", "edit_distance")
    ]
    return pd.DataFrame(
        rows, columns=[*CONDITION, "scoring", "predictor", "verbs", "pearson", "spearman"]
    )


def _summary(overall: pd.DataFrame, controls: pd.DataFrame) -> pd.DataFrame:
    curves = overall.groupby([*SERIES, "step"], sort=False)[
        ["accuracy", "base_over_past", "copy_wins", "sets"]
    ].mean()
    table = (
        curves.reset_index()
        .sort_values("step", kind="stable")
        .groupby(SERIES, sort=False)
        .agg(
            steps=("step", "last"),
            sets_judged=("sets", "last"),
            lowest=("accuracy", "min"),
            final=("accuracy", "last"),
            base_over_past=("base_over_past", "last"),
            copy_wins=("copy_wins", "last"),
        )
    )
    untrained = controls.set_index(["learner", "scoring"])["accuracy"].rename("untrained")
    table = table.reset_index().join(untrained, on=["learner", "scoring"])
    table["length_only"] = table["scoring"].map(untrained["length"])
    order = [
        *CONDITION,
        "scoring",
        "steps",
        "sets_judged",
        "length_only",
        "untrained",
        "lowest",
        "final",
        "base_over_past",
        "copy_wins",
    ]
    return table.sort_values(CONDITION, kind="stable", ignore_index=True)[order]


def tables(
    items: pd.DataFrame,
    scores: pd.DataFrame,
    heard: pd.DataFrame,
    timeline: pd.DataFrame,
    counts: pd.DataFrame,
) -> dict[str, pd.DataFrame]:
    judged = judgments.verdicts(items, scores)
    controls = judgments.means(judged[judged["words"] == 0], ["learner", "scoring"])
    judged = judgments.once_heard(judged, heard).merge(timeline)
    overall, by_class, by_verb = (
        judgments.means(judged, [*SERIES, *unit, "child", "step"])
        for unit in ([], ["verb_class"], ["lemma", "verb_class"])
    )
    last = judged["learner"].map(timeline.groupby("learner")["step"].max())
    phase = np.array(PHASES)[np.ceil(3 * judged["step"] / last).astype(int) - 1]
    phases = judgments.means(judged.assign(phase=phase), [*SERIES, "verb_class", "phase"])
    verbs = judgments.means(judged[judged["step"] == last], [*SERIES, "lemma", "verb_class"])
    verbs = verbs.merge(counts.rename(columns={"count": "frequency"})).merge(
        _shapes(by_verb, "lemma")
    )
    verbs["edit_distance"] = [
        edit_distance(lemma, irregulars()[lemma].past) for lemma in verbs["lemma"]
    ]
    return {
        "summary": _summary(overall, controls),
        "controls": controls,
        "overall": overall,
        "by_class": by_class,
        "by_verb": by_verb,
        "phases": phases.assign(
            children_error=phases["verb_class"].map(CHILDREN),
            children_checked=phases["verb_class"].isin(CHECKED),
        ),
        "class_shapes": _shapes(by_class, "verb_class"),
        "verbs": verbs,
        "correlations": _correlations(verbs),
        "identical": judgments.identical(items),
    }
