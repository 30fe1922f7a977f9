"""Redrawing, measuring again and merging finished runs. No learner is imported or trained."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import pandas as pd
import pyarrow as pa

from goed.analysis import report as run_report
from goed.analysis import study_report
from goed.analysis.measure import Measure
from goed.analysis.run import Run
from goed.analysis.study import Study
from goed.corpora.inputs import Paths, as_list
from goed.errors import GoedError, validated
from goed.files import copy_whole
from goed.simulations.folder import RunFolder, key_of
from goed.studies.progress import bars

Pupil = tuple[int, str]  # a simulated child's seed and stream


def _copy(
    source: RunFolder, pattern: str, target: RunFolder, rename: tuple[str, str] = ("", "")
) -> None:
    for file in sorted(source.path.glob(pattern)):
        name = file.relative_to(source.path).as_posix()
        if file.is_file() and not file.name.startswith("."):
            copy_whole(source.file(name), target.file(name.replace(*rename, 1)))


def _pupils(run: Run) -> list[Pupil]:
    return list(zip(run.about["seeds"], run.about["stream_hashes"], strict=True))


def _identity(run: Run, name: str) -> str:
    about = {key: value for key, value in run.learners[name].items() if key != "stream_hashes"}
    code = None if about["control"] else run.about.get("source")
    return key_of([about, code, run.about.get("scores")])


class Merger:
    """Runs on one input, with other learners, other children, or both."""

    def __init__(self, runs: list[Run]) -> None:
        self.runs, first = runs, runs[0]
        for run in runs[1:]:
            differences = {
                "tests": not run.items.equals(first.items),
                "checkpoints": list(run.words) != list(first.words),
                "input": self._input(run) != self._input(first),
            }
            for what in filter(differences.get, differences):
                raise GoedError(
                    f"{run.folder.path} and {first.folder.path} have different {what}, so their "
                    "children cannot be paired. A study file compares ways of hearing."
                )
        self.pupils = list(dict.fromkeys(pupil for run in runs for pupil in _pupils(run)))
        # A learner's name here -> each child -> the run and the name that its scores are under.
        self.cells: dict[str, dict[Pupil, tuple[Run, str]]] = {}
        names: dict[str, str] = {}
        for run in runs:
            for name in (name for name in run.about["learners"] if name in run.learners):
                free = (
                    n
                    for n in (name, *(f"{name}-{k}" for k in range(2, len(names) + 3)))
                    if n not in self.cells
                )
                cells = self.cells.setdefault(
                    names.setdefault(_identity(run, name), next(free)), {}
                )
                for pupil in _pupils(run):
                    cells.setdefault(pupil, (run, name))
        for name, cells in self.cells.items():
            if len(cells) < len(self.pupils):
                raise GoedError(
                    f"{name} has results for {len(cells)} of the {len(self.pupils)} children. "
                    "Merge "
                    "runs with the same children, or with the same learners, settings and goed."
                )

    @staticmethod
    def _input(run: Run) -> Any:
        own = ("children", "seed")
        hearing = {
            key: value for key, value in run.about.get("hearing", {}).items() if key not in own
        }
        return hearing, run.unit, run.about["input"].get("corpus"), run.about.get("real_children")

    def about(self) -> dict[str, Any]:
        learners, hashes = {}, [stream for _, stream in self.pupils]
        for label, cells in self.cells.items():
            run, name = cells[self.pupils[0]]
            title = run.learners[name]["title"] + f" ({label})" * (label != name)
            learners[label] = run.learners[name] | {"title": title, "stream_hashes": hashes}
        merged = {
            "learners": learners,
            "seeds": [seed for seed, _ in self.pupils],
            "stream_hashes": hashes,
        }
        return self.runs[0].about | merged | {"failed": {}}

    def _scores(self) -> Iterator[pa.Table]:
        for label, cells in self.cells.items():
            for child, pupil in enumerate(self.pupils):
                run, name = cells[pupil]
                own = [("learner", "==", name), ("child", "==", _pupils(run).index(pupil))]
                table = run.folder.table("scores", filters=own).assign(learner=label, child=child)
                yield pa.Table.from_pandas(table, preserve_index=False).replace_schema_metadata()

    def write(self, folder: RunFolder) -> None:
        for pattern in ("items.parquet", "children/*"):
            _copy(self.runs[0].folder, pattern, folder)
        for name in ("timeline", "heard"):
            parts = []
            for child, pupil in enumerate(self.pupils):
                run = next(run for run in self.runs if pupil in _pupils(run))
                own = [("child", "==", _pupils(run).index(pupil))]
                parts.append(run.folder.table(name, filters=own).assign(child=child))
            folder.save_table(name, pd.concat(parts))
        folder.save_scores(self._scores())
        for label, cells in self.cells.items():
            run, name = cells[self.pupils[0]]
            _copy(run.folder, f"vocabularies/{name}.json", folder, (f"/{name}.", f"/{label}."))
            if _pupils(run)[0] == self.pupils[0]:
                _copy(run.folder, f"explanations/{name}/*", folder, (f"/{name}/", f"/{label}/"))


def report(
    runs: Paths,
    *,
    measure: Mapping[str, Any] | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool = True,
) -> Run | Study:
    """Redraw a run or a study in its folder. Merged or measured otherwise, it goes into a new one.

    measure: any of `weighting`, `min_verbs`, `foil_margin`, `peak_share` and `mastery`.
    """
    if not (sources := [RunFolder.at(each) for each in as_list(runs)]):
        raise GoedError("Name at least one run folder.")
    if (kind := sources[0].about().get("study")) == "fit":
        raise GoedError(f"{sources[0].path} holds a fit. goed compare draws its report again.")
    is_study = kind == "study"
    if is_study and len(sources) > 1:
        raise GoedError(
            "Studies are not merged. Add to the study file, and only what is new is run."
        )
    opened: Any = (
        Study(sources[0].path) if is_study else Merger([Run(each.path) for each in sources])
    )
    about, folder = opened.about if is_study else opened.about(), sources[0]
    if measure or out or len(sources) > 1:
        chosen = validated(Measure, about.get("measure", {}) | dict(measure or {}), "measure")
        made_from = [each.about()["key"] for each in sources]
        about = about | {
            "measure": chosen.model_dump(exclude_defaults=True),
            "made_from": made_from,
        }
        about |= {
            "key": key_of([made_from, about["measure"]]),
            **({} if is_study else {"jobs": []}),
        }
        folder = RunFolder.for_run(about, out)
        with folder.claim(about):
            if not is_study:
                opened.write(folder)
            for pattern in (
                "study.toml",
                "conditions/**/*.parquet",
                "conditions/*/run.json",
            ) * is_study:
                _copy(sources[0], pattern, folder)
            folder.save_about(about | {"complete": True})
    with bars(progress) as advance, folder.locked():
        if is_study:
            study_report.write(study := Study(folder.path, advance=partial(advance, "measuring")))
            return study
        run_report.write(run := Run(folder.path), partial(advance, "report"))
        return run
