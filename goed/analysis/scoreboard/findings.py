"""Published findings about children, each put to a learner as a test with a stated criterion.

A test gives None where the run holds too little to say.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtr

from goed.analysis import landmarks
from goed.analysis.landmarks import LOW, NEGLIGIBLE
from goed.analysis.measure import Array, missing_allowed
from goed.analysis.scoreboard.contenders import PAST, Trial, lifetime
from goed.lexicon import pronounce, pronounce_form, rhyme

MIN_VERBS = 5
VOWEL_CHANGE = ("III", "IV", "V", "VI", "VII", "VIII")


def _between(trial: Trial, first: float, last: float, slack: float = 6) -> np.ndarray | None:
    """The checkpoints at these ages, if the run is of a childhood that nearly spans them."""
    run = trial.run
    inside = (run.ages >= first) & (run.ages <= last)
    spans = run.about["input"]["stream"] == "childhood" and run.ages[-1] >= last - slack
    return inside if spans and inside.any() and run.ages[0] <= first + 6 else None


def _verbs(trial: Trial, phenomenon: str = PAST, when: np.ndarray | bool = True) -> pd.DataFrame:
    """The verbs in use, with their tokens heard and their mean error rates."""
    rates = trial.run.rates[trial.learner, phenomenon]
    counted = np.where(rates.in_use & np.reshape(when, (-1, 1)), rates.error, np.nan)
    table = rates.verbs.assign(rate=lifetime(trial.run, counted), heard=rates.tokens[:, -1].mean(0))
    return table.dropna(subset="rate")


def _pooled(verbs: pd.DataFrame) -> pd.DataFrame:
    return verbs[verbs["apart"] == ""]


@missing_allowed()
def _falls(verbs: pd.DataFrame, with_: str, apart_from: str = "", by: float = 0) -> bool | None:
    """Is the rank correlation, or the partial one, under −`by`, and under 0 at p < 0.05?"""
    if len(verbs) < MIN_VERBS:
        return None
    names = ["rate", with_, *[apart_from] * bool(apart_from)]
    r = verbs[names].astype("float32").corr("spearman").to_numpy()  # rounded, so that ties tie
    rho = r[0, 1]
    if apart_from:
        rho = (rho - r[0, 2] * r[1, 2]) / np.sqrt((1 - r[0, 2] ** 2) * (1 - r[1, 2] ** 2))
    freedom = len(verbs) - len(names)
    t = rho * np.sqrt(freedom / np.maximum(1 - rho**2, 1e-12))
    return bool(rho <= -by and stdtr(freedom, t) < 0.05)


def _smoothed(trial: Trial, part: str = "") -> Array:
    run = trial.run
    curve = run.part_curve(trial.learner, PAST, part) if part else run.curve(trial.learner, PAST)
    rates = curve.mean.copy()
    rates[curve.measured] = landmarks.smooth(rates[curve.measured])
    return rates


def correct_first(trial: Trial) -> bool | None:
    rates = _smoothed(trial)
    measured, errs = trial.run.words[np.isfinite(rates)], trial.run.words[rates >= NEGLIGIBLE]
    return bool(len(errs) and errs[0] >= 2 * measured[0]) if len(measured) else None


def never_dominant(trial: Trial) -> bool | None:
    rates = _smoothed(trial)
    return bool(np.nanmax(rates) < 0.5) if np.isfinite(rates).any() else None


def long_plateau(trial: Trial) -> bool | None:
    if (when := _between(trial, 24, 60)) is None:
        return None
    rates = _smoothed(trial)[when]
    if not len(rates := rates[np.isfinite(rates)]):
        return None
    level = rates.min() >= NEGLIGIBLE and rates.max() <= min(3 * rates.min(), 0.25)
    return bool(level and _pooled(_verbs(trial, when=when))["rate"].median() >= NEGLIGIBLE)


def frequency(trial: Trial) -> bool | None:
    return _falls(_pooled(_verbs(trial)), "heard")


def frequency_dense(trial: Trial) -> bool | None:
    when = _between(trial, 24, 48)
    return None if when is None else _falls(_pooled(_verbs(trial, when=when)), "heard", by=0.5)


def neighbours(trial: Trial) -> bool | None:
    if trial.run.about["input"].get("own_verbs"):
        return None  # they may not be English
    items, verbs = trial.run.items, _verbs(trial)
    right = items[
        (items["phenomenon"] == PAST) & (items["test"] == "") & (items["role"] == "right")
    ]
    pasts = right.groupby("lemma")["outcome"].first()
    family = [
        " ".join([*rhyme(pronounce(lemma)), ">", *rhyme(pronounce_form(lemma, pasts[lemma]))])
        for lemma in verbs.index
    ]
    kin = verbs["heard"].groupby(np.array(family)).transform("sum") - verbs["heard"]
    return _falls(_pooled(verbs.assign(kin=kin)), "kin", apart_from="heard")


def slow_recovery(trial: Trial) -> bool | None:
    rates = trial.run.rates[trial.learner, PAST]
    well_known = (rates.tokens.min(axis=0) >= 200) & (rates.verbs["apart"] == "").to_numpy()
    errors = trial.run.verb_means(trial.learner, PAST)[well_known]
    return bool((errors >= LOW).any()) if np.isfinite(errors).any() else None


def base_ed_first(trial: Trial) -> bool | None:
    lead = _smoothed(trial, "base_ed") - _smoothed(trial, "past_ed")
    if np.isnan(lead[-1]):
        return None
    return bool(lifetime(trial.run, lead[None, :, None])[0] > 0 > lead[-1])


def no_change_easy(trial: Trial) -> bool | None:
    verbs = _verbs(trial)
    same = verbs[verbs["verb_class"] == "I"]
    changed = _pooled(verbs[verbs["verb_class"].isin(VOWEL_CHANGE)])
    if same.empty or changed.empty:
        return None
    first, second = (np.average(each["rate"], weights=each["heard"]) for each in (same, changed))
    return bool(first < second)


def _of_class(verbs: pd.DataFrame, name: str) -> pd.DataFrame:
    return verbs[verbs["verb_class"] == name]


def entrenched_causative(trial: Trial) -> bool | None:
    return _falls(_of_class(_verbs(trial, "causative"), "intransitive only"), "heard")


def entrenched_dative(trial: Trial) -> bool | None:
    return _falls(_of_class(_verbs(trial, "dative"), "prepositional only"), "heard")


def causative_by_age(trial: Trial) -> bool | None:
    young, old = _between(trial, 60, 84), _between(trial, 108, 132, slack=18)
    if young is None or old is None:
        return None
    before, after = (
        _of_class(_verbs(trial, "causative", when), "intransitive only")["rate"]
        for when in (young, old)
    )
    if len(changes := (after - before).dropna()) < MIN_VERBS:
        return None
    return bool(changes.mean() < 0 and (changes < 0).mean() > 0.5)


class Finding(NamedTuple):
    phenomenon: str
    study: str
    claim: str
    criterion: str  # or why it has none
    test: Callable[[Trial], bool | None] | None = None


MARCUS, MASLEN, KUCZAJ = "Marcus et al. (1992)", "Maslen et al. (2004)", "Kuczaj (1977)"
CAUSATIVES = "Ambridge, Pine, Rowland & Young (2008)"
DATIVES = "Ambridge, Pine, Rowland & Chang (2012)"
FINDINGS = {
    "correct-first": Finding(
        PAST, MARCUS, "Children are right for a long time before they first err.",
        "The rate stays under 1% while the words heard double, and later passes it.", correct_first,
    ),
    "never-dominant": Finding(
        PAST, MARCUS, "Errors never outnumber right forms.",
        "The peak is under 50%.", never_dominant,
    ),
    "long-plateau": Finding(
        PAST, MARCUS, "Errors go on for years at a low, steady rate, and touch most verbs.",
        "From 2;0 to 5;0 the rate keeps between 1% and 25% and within a factor of 3, and the "
        "median verb errs 1% of the time or more.", long_plateau,
    ),
    "no-input-trigger": Finding(
        PAST, MARCUS, "No rise in regular verbs sets the errors off.",
        "A run does not record the regular verbs heard.",
    ),
    "onset-with-marking": Finding(
        PAST, MARCUS, "Errors arrive with reliable marking of regular verbs.",
        "No regular verb is probed.",
    ),
    "frequency": Finding(
        PAST, MARCUS, "The more a past is heard, the less it is overregularized.",
        "Across verbs, ρ is negative at p < 0.05.", frequency,
    ),
    "neighbours": Finding(
        PAST, MARCUS, "Irregulars that sound alike shield each other.",
        "With a verb's own frequency held level, ρ with the tokens of verbs that rhyme with both "
        "its stem and its past is negative at p < 0.05.", neighbours,
    ),
    "frequency-dense": Finding(
        PAST, MASLEN, "At two and three, the effect of frequency is strong.",
        "From 2;0 to 4;0, ρ is −0.5 or lower.", frequency_dense,
    ),
    "slow-recovery": Finding(
        PAST, MASLEN, "Hundreds of right tokens do not always end a verb's errors.",
        "Some verb errs 5% of the time after 200 of its pasts are heard.", slow_recovery,
    ),
    "base-ed-first": Finding(
        PAST, KUCZAJ, "Goed is commoner than wented, until errors have grown rare.",
        "Base+ed leads over the whole run, and past+ed at its end.", base_ed_first,
    ),
    "no-change-easy": Finding(
        PAST, KUCZAJ, "Verbs like hit are easier than verbs that change their vowel.",
        "By token, class I errs less than classes III to VIII.", no_change_easy,
    ),
    "entrenchment": Finding(
        "causative", CAUSATIVES, "The commoner the verb, the worse its causative error sounds.",
        "Across intransitive-only verbs, ρ is negative at p < 0.05.", entrenched_causative,
    ),
    "age": Finding(
        "causative", CAUSATIVES, "Older children dislike that error more.",
        "From ages 5 and 6 to ages 9 and 10, it falls on average and for most verbs.",
        causative_by_age,
    ),
    "semantic-class": Finding(
        "causative", CAUSATIVES, "It sounds worst with verbs like laugh.",
        "No such verb is probed.",
    ),
    "entrenchment-dative": Finding(
        "dative", DATIVES, "The commoner the verb, the worse its dative error sounds.",
        "Across verbs that take only to, ρ is negative at p < 0.05.", entrenched_dative,
    ),
    "constraints-dative": Finding(
        "dative", DATIVES, "Adults judge a new verb's datives by its meaning and its sound.",
        "Learners are taught no new verbs with meanings.",
    ),
}  # fmt: skip


def verdicts(trial: Trial) -> dict[str, str]:
    """For each finding that has a test, where the learner speaks to its phenomenon."""
    words = {True: "shown", False: "not shown", None: "not tested"}
    return {
        name: words[finding.test(trial)]
        for name, finding in FINDINGS.items()
        if finding.test and (trial.learner, finding.phenomenon) in trial.run.rates
    }


def described() -> pd.DataFrame:
    return pd.DataFrame(
        {"finding": name, **each._asdict(), "test": each.test is not None}
        for name, each in FINDINGS.items()
    ).rename(columns={"test": "testable"})
