"""Counting the errors of the real children in a corpus."""

from functools import partial
from typing import Any

import pandas as pd

from goed.analysis import children as measure
from goed.analysis.children import CHILD
from goed.analysis.figures.children import by_child
from goed.corpora.corpus import Corpus
from goed.corpora.inputs import Paths, as_list, describe
from goed.corpora.reading import read
from goed.corpora.selection import Selected, Selection, select
from goed.errors import GoedError, validated
from goed.phenomena.causative import VERBS
from goed.studies.findings import Findings
from goed.studies.progress import bars

SOURCE = ["file", "line", "text"]


def _said(corpus: Corpus, phenomenon: str) -> pd.DataFrame:
    """The target children's events, with who said each and where."""
    events = corpus.events_of("target", phenomenon)
    events = events.join(corpus.utterances[["transcript", "line", "text"]], on="utterance")
    return events.join(corpus.transcripts.rename(columns={"child": "name"}), on="transcript")


def count(selected: Selected) -> dict[str, pd.DataFrame]:
    """Every table of `goed children`."""
    corpus = selected.corpus
    speaking = corpus.utterances["transcript"][corpus.utterances["group"] == "target"].unique()
    transcripts = corpus.transcripts.loc[speaking].rename(columns={"child": "name"})
    fit = transcripts["caveat"] == ""
    said = _said(corpus, "past").merge(
        selected.forms.rename(columns={"outcome": "word"}), on=["lemma", "word"]
    )
    # An error form that is no simple past (it's breaked) is listed too. Right ones are not counted.
    not_past = said["outcome"].isna()
    tokens = said[~not_past]
    counted = tokens[tokens["caveat"] == ""]
    pooled = counted[counted["apart"] == ""]
    curves, landmarks = measure.over_time(counted)
    errors = said.assign(apart=said["apart"].mask(not_past, "not a simple past")).query(
        "role != 'right'"
    )
    errors = errors.rename(columns={"word": "form", "role": "kind"})
    errors["left_out"] = errors["caveat"].mask(errors["caveat"] == "", errors["apart"])
    frames = _said(corpus, "causative")
    causatives = (frames["lemma"].map(VERBS) == "intransitive only") & (
        frames["outcome"] == "transitive"
    )
    return {
        "children": measure.overall(counted, transcripts[fit]),
        "by_age": measure.counts(
            pooled.assign(age_months=pooled["age_months"] // 1), [*CHILD, "age_months"]
        ),
        "by_verb": measure.counts(counted, [*CHILD, "lemma", "verb_class", "apart"]),
        "by_class": measure.counts(
            counted[counted["apart"].isin(["", "no change"])], [*CHILD, "verb_class"]
        ),
        "counts": measure.counts(
            pooled.dropna(subset="age_months").round({"age_months": 3}),
            [*CHILD, "age_months", "lemma", "verb_class"],
        ).drop(columns="rate"),
        "curves": curves,
        "landmarks": landmarks,
        "errors": errors[[*CHILD, "age_months", "lemma", "form", "kind", "left_out", *SOURCE]],
        "causatives_to_review": frames.loc[causatives, [*CHILD, "age_months", "lemma", *SOURCE]],
        "left_out": transcripts.loc[~fit, [*CHILD, "file", "caveat"]],
    }


def children(inputs: Paths, *, progress: bool = True, **selection: Any) -> Findings:
    """Each target child's overregularized and right pasts.

    selection: `corpus`, `child`, `ages`, `language`, `verb_table`.
    """
    chosen = validated(Selection, selection, "selection")
    with bars(progress) as advance:
        selected = select(read(*as_list(inputs), advance=partial(advance, "reading")), chosen)
    about, tables = describe(as_list(inputs), selected), count(selected)
    if tables["children"].empty and tables["left_out"].empty:
        raise GoedError(
            f"No target child speaks in {about['name']}. The child's role must be Target_Child."
        )
    content = [int(pd.util.hash_pandas_object(table).sum()) for table in tables.values()]
    about = {
        "study": "children",
        "name": f"children {about['name']}",
        "input": about,
        "content": content,
    }
    figures = (
        {}
        if tables["curves"].empty
        else {"children": partial(by_child, tables["curves"], tables["landmarks"])}
    )
    return Findings(about | {"selection": chosen.model_dump(mode="json")}, tables, figures)
