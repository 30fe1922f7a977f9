"""The comparison: feed several theories the same speech, and report on them."""

import os
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from goed import phenomena
from goed.analysis import heard, report
from goed.analysis.run import Run
from goed.corpora.inputs import Hearing, Input, Paths, open_input
from goed.errors import GoedError, unknown, validated
from goed.files import source_hash
from goed.learners import GPT, THEORIES, Settings, Theory
from goed.learners.controls import Length, Untrained
from goed.simulations import jobs, loop
from goed.simulations.folder import RunFolder, key_of
from goed.speech import PROBE_COLUMNS, Probes
from goed.studies.progress import bars

LIBRARIES = ("goed", "numpy", "scipy", "pandas", "pyarrow", "torch", "pocketsphinx")


class Entrant(NamedTuple):
    theory: type[Theory]
    settings: Settings
    control: bool = False

    def about(self) -> dict[str, Any]:
        return {
            "title": self.theory.title,
            "source": self.theory.source,
            "kinds": self.theory.kinds,
            "control": self.control,
            "settings": self.settings.model_dump(mode="json"),
        }


def _entrants(names: Sequence[str], settings: Mapping[str, Any]) -> dict[str, Entrant]:
    """The named theories with their validated settings, and the controls that go with them."""
    values: dict[str, dict[str, Any]] = {name: {} for name in names}
    for key, value in settings.items():
        name, dot, setting = key.partition(".")
        if not dot:
            raise GoedError(f"The setting {key!r} names no learner. Write it as in mdl.noise.")
        if name in THEORIES and name not in values:
            raise GoedError(f"{key} is set, but {name} is not among the learners. Add it.")
        values.setdefault(name, {})[setting] = value
    entrants = {}
    for name, chosen in values.items():
        if name not in THEORIES:
            raise unknown("learner", name, THEORIES)
        theory = THEORIES[name]
        entrants[name] = Entrant(theory, validated(theory.Settings, chosen, name))
        theory.check(entrants[name].settings)
    for entrant in list(entrants.values()):
        if entrant.theory is GPT:
            entrants["untrained"] = Entrant(Untrained, entrant.settings, control=True)
    return entrants | {"length": Entrant(Length, Settings(), control=True)}


def probes_for(theory: type[Theory], items: pd.DataFrame) -> Probes:
    """The rows that a theory is asked about, without their answers."""
    items = items[items["kind"].isin(theory.kinds)]
    if theory.reads == "events":
        items = items[(items["role"] != "foil") & (items["context"] == 0)]
    return items[PROBE_COLUMNS]


class Speech(NamedTuple):
    """What is known of the children's streams, which wait on disk for the workers."""

    hashes: list[str]
    checkpoints: NDArray[np.int64]
    tables: dict[str, pd.DataFrame]


def _draw(
    source: Input,
    hearing: Hearing,
    items: pd.DataFrame,
    scratch: Path,
    advance: Callable[[float], None],
) -> Speech:
    checkpoints = loop.checkpoints(source.first_checkpoint, source.words)
    hashes, timelines, tokens = [], [], []
    for child, seed in enumerate(hearing.seeds):
        stream = source.draw(seed)
        stream.save(scratch / str(child))
        hashes.append(stream.hash)
        timelines.append(heard.timeline(stream, checkpoints).assign(child=child))
        tokens.append(heard.tokens(stream, checkpoints, items).assign(child=child))
        advance((child + 1) / hearing.children)
    tables = {"items": items, "timeline": pd.concat(timelines), "heard": pd.concat(tokens)}
    return Speech(hashes, checkpoints, tables)


def _about(
    source: Input, hearing: Hearing, speech: Speech, entrants: dict[str, Entrant]
) -> dict[str, Any]:
    identity: dict[str, Any] = {
        "seeds": hearing.seeds,
        "stream_hashes": speech.hashes,
        "words": int(speech.checkpoints[-1]),
        "learners": {name: entrant.about() for name, entrant in entrants.items()},
        "source": source_hash("learners", "simulations", "phenomena", "lexicon.py", "spelling.py"),
    }
    return {
        "study": "comparison",
        "name": source.about["name"],
        "key": key_of(identity),
        "input": source.about,
        "hearing": hearing.model_dump(),
        "phenomena": {p.name: {"title": p.title, **p.contrast._asdict()} for p in source.phenomena},
        **identity,
        "libraries": {name: version(name) for name in LIBRARIES},
    }


def run(
    inputs: Paths | None = None,
    *,
    learners: str | Sequence[str] = (),
    settings: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool = True,
    **hearing: Any,
) -> Run:
    """Compare theories on transcripts, or with none on the built-in input, and write a run folder.

    learners: names from `goed.theories()`; by default all.
    settings: such as `{"gpt.size": "small", "mdl.noise": 0.02}`.
    hearing: `stream`, `words`, `children`, `seed`; for a childhood `start_age` (in months) and
        `words_per_year`; for the artificial language `frequencies`.
    """
    entrants = _entrants(
        [learners] if isinstance(learners, str) else learners or [*THEORIES], settings or {}
    )
    how = validated(Hearing, hearing, "stream")
    if out:
        RunFolder(Path(out).expanduser()).check_free()
    with bars(progress) as advance, tempfile.TemporaryDirectory(prefix="goed-") as scratch:
        source = open_input(inputs, how, partial(advance, "reading"))
        items = phenomena.items(source.phenomena)
        speech = _draw(source, how, items, Path(scratch), partial(advance, "streams"))
        about = _about(source, how, speech, entrants)
        del source  # the corpus is large, and the workers need the memory
        planned = [
            job
            for name, (theory, chosen, _) in entrants.items()
            for job in jobs.plan(
                name, theory, chosen, how.seeds, probes_for(theory, items), speech.checkpoints
            )
        ]
        folder = RunFolder.for_run(about, out)
        with folder.claim(about):
            if not folder.about()["complete"]:
                for name, table in speech.tables.items():
                    folder.save_table(name, table)
                jobs.run_jobs(planned, Path(scratch), folder, advance)
                folder.finish([job.name for job in planned])
            result = Run(folder.path)
            report.write(result, partial(advance, "report"))
    return result


def theories() -> pd.DataFrame:
    """Each theory, with a table of its settings and their defaults."""
    rows = []
    for name, theory in THEORIES.items():
        fields = theory.Settings.model_fields.items()
        settings = [(key, field.default, field.description) for key, field in fields]
        rows.append(
            {
                "name": name,
                "title": theory.title,
                "source": theory.source,
                "phenomena": [k for k, v in phenomena.CONTRASTS.items() if v.kind in theory.kinds],
                "settings": pd.DataFrame(
                    settings, columns=["setting", "default", "meaning"], dtype=object
                ),
            }
        )
    return pd.DataFrame(rows)
