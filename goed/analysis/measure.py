"""The measure that every theory shares: from log-weights to an error rate for each verb."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import expit, logit

Array: TypeAlias = NDArray[np.float64]

FOIL_MARGIN = np.log(10)
SHARE_LIMITS = (0.001, 0.999)
MIN_ALTERNATING = 8


class Heard(NamedTuple):
    """Running counts of tokens, each of shape (children, checkpoints, …)."""

    items: Array  # of each item's lemma with its outcome
    contrast: Array  # of each verb in the contrast: any past, or either frame
    bare: Array  # of each verb as its bare stem


@dataclass(frozen=True, eq=False)
class Rates:
    """One learner on one phenomenon. Arrays are (children, checkpoints, verbs)."""

    verbs: pd.DataFrame  # indexed by lemma: verb_class, apart
    error: Array
    level: Array  # what landmarks are taken on: the error, or for frames its excess
    tokens: Array
    heard_enough: NDArray[np.bool_]  # and answered
    in_use: NDArray[np.bool_]  # and, for a text learner, told from its foils
    parts: dict[str, Array]  # further rates, reported apart


@contextmanager
def missing_allowed() -> Iterator[None]:
    """NaN stands for no answer, so 0/0 and the mean of nothing are meant to give it."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)
        yield


def _by_verb(items: pd.DataFrame, scores: Array) -> Iterator[tuple[pd.DataFrame, Array]]:
    """Each verb's candidates, and their scores as (children, checkpoints, contexts, candidates)."""
    for rows in items.groupby("lemma").indices.values():
        rows = rows.reshape(len(set(items["context"].to_numpy()[rows])), -1)
        yield items.iloc[rows[0]], scores[..., rows]


def _share(logs: Array, part: NDArray[np.bool_], whole: NDArray[np.bool_]) -> Array:
    """Weights normalised over `whole` and summed over `part`, then averaged over contexts."""
    weights = np.exp(logs[..., whole] - logs[..., whole].max(axis=-1, keepdims=True))
    return np.nanmean(weights[..., part[whole]].sum(axis=-1) / weights.sum(axis=-1), axis=-1)


def _beats_foils(candidates: pd.DataFrame, logs: Array, real: NDArray[np.bool_]) -> NDArray:
    """Does the best real candidate outweigh each of its own foils tenfold?"""
    means = np.nanmean(logs, axis=-2)
    best = np.where(real & ~np.isnan(means), means, -np.inf).argmax(axis=-1)
    foils = candidates["foil_of"].to_numpy() == candidates["outcome"].to_numpy()[:, None]
    margins = np.take_along_axis(means, best[..., None], axis=-1) - means
    return ~(foils[best] & (margins < FOIL_MARGIN)).any(axis=-1)


def _verbs(items: pd.DataFrame) -> pd.DataFrame:
    verbs = items.groupby("lemma").agg(verb_class=("verb_class", "first"), apart=("apart", "min"))
    alternating = items["role"].eq("alternating").groupby(items["lemma"]).any()
    return verbs.assign(apart=verbs["apart"].mask(alternating, "alternates"))


@missing_allowed()
def inflection(items: pd.DataFrame, scores: Array, heard: Heard) -> Rates:
    """errors / (errors + right forms), the quantity that is counted in children."""
    measured = []
    for candidates, logs in _by_verb(items, scores):
        role, apart = candidates["role"].to_numpy(), candidates["apart"].to_numpy()
        real = (role != "foil") & (role != "stem")
        # A real word (felled) stays out of a pooled verb's rate. A verb that is apart keeps all.
        counted = real & (apart == apart.min())
        measured.append(
            {
                "error": _share(logs, role != "right", counted),
                "base_ed": _share(logs, role == "base+ed", counted),
                "past_ed": _share(logs, role == "past+ed", counted),
                "real_word": _share(logs, ~counted, real),
                "bare_stem": _share(logs, role == "stem", role != "foil"),
                "known": _beats_foils(candidates, logs, real),
            }
        )
    parts = {name: np.stack([each[name] for each in measured], -1) for name in measured[0]}
    error, known = parts.pop("error"), parts.pop("known")
    heard_enough = (heard.contrast > 0) & (heard.bare > 0) & ~np.isnan(error)
    return Rates(
        _verbs(items), error, error, heard.contrast, heard_enough, heard_enough & known, parts
    )


def _frame_errors(
    items: pd.DataFrame, scores: Array, tokens: Array, frame: str, sentences: bool
) -> tuple[Array, Array]:
    """Each verb's error rate, and its raw share of the given frame."""
    by_verb, signs = [], []
    for candidates, logs in _by_verb(items, scores):
        given = (candidates["outcome"] == frame).to_numpy()
        # Averaged as log-odds: as shares, one lopsided sentence would drown the others.
        by_verb.append(np.nanmean(logs[..., given] - logs[..., ~given], axis=-2)[..., 0])
        signs.append({"missing": 1, "attested": -1}.get(candidates["role"][given].item(), 0))
    raw, sign = np.stack(by_verb, -1), np.array(signs)
    # The odds of whole sentences are offset by their length, so clipping them would set a floor.
    odds = np.where(sentences & np.isfinite(raw), raw, np.clip(raw, *logit(SHARE_LIMITS)))
    odds = np.where(tokens > 0, odds, np.nan)
    alternating = odds[..., sign == 0]
    enough = np.isfinite(alternating).sum(-1, keepdims=True) >= MIN_ALTERNATING
    error = expit(sign * (odds - np.nanmedian(alternating, axis=-1, keepdims=True)))
    return np.where(enough & (sign != 0), error, np.nan), expit(raw)


@missing_allowed()
def frames(
    items: pd.DataFrame, scores: Array, heard: Heard, first: str, sentences: bool = False
) -> Rates:
    """How far a one-frame verb is treated like a verb that alternates: 0.5 fully, 0 never."""
    error, share = _frame_errors(items, scores, heard.contrast, first, sentences)
    # A learner that repeats the misparses it has heard so far is not overgeneralizing.
    floor, _ = _frame_errors(items, np.log(heard.items), heard.contrast, first, sentences=False)
    excess, in_use = np.maximum(error - floor, 0), ~np.isnan(error)
    parts = {"first_frame_share": share}
    return Rates(_verbs(items), error, excess, heard.contrast, in_use, in_use, parts)
