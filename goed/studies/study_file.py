"""A study file: the inputs, the learners, the settings to sweep and the interventions, in TOML."""

import math
import os
import tomllib
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from goed import plugins, tables
from goed.analysis.study import UNEDITED
from goed.corpora.inputs import Hearing
from goed.errors import GoedError, unknown, validated
from goed.simulations import slurm
from goed.studies import entrants

MOST_JOBS = 100_000
OWN_KEYS = (
    "name",
    "inputs",
    "learners",
    "settings",
    "sweep",
    "interventions",
    "items",
    "wugs",
    "datives",
    "slurm",
)
UNPAIRED = (
    "children",
    "seed",
    "phenomena",
    "verb_table",
    "language",
)  # no intervention may change these


class Condition(NamedTuple):
    """One way of hearing the input."""

    intervention: str
    swept: dict[str, Any]
    hearing: Hearing


class Variant(NamedTuple):
    """One theory with one choice of settings."""

    learner: str
    swept: dict[str, Any]
    values: dict[str, Any]


@dataclass(frozen=True)
class Design:
    name: str
    text: str
    inputs: list[Any]
    tests: dict[str, Any]  # items, wugs and datives
    slurm: dict[str, Any]
    theories: dict[str, entrants.Named]
    variants: dict[str, Variant]
    conditions: list[Condition]
    swept: list[str]


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _flat(table: Any, section: str) -> dict[str, Any]:
    """TOML reads `mdl.noise = 1` as a table inside a table, and `"mdl.noise" = 1` as one key."""
    if not isinstance(table, Mapping):
        raise GoedError(f"{section} must be a table, written under [{section}].")
    flat: dict[str, Any] = {}
    for key, value in table.items():
        inner = (
            {f"{key}.{k}": v for k, v in value.items()}
            if isinstance(value, Mapping)
            else {key: value}
        )
        if twice := flat.keys() & inner.keys():
            raise GoedError(f"{min(twice)} is given twice under [{section}].")
        flat |= inner
    return flat


def _beside(file: Path, values: dict[str, Any]) -> dict[str, Any]:
    """With each path taken from the study file's own folder."""

    def moved(path: Any) -> str:
        if not isinstance(path, str):
            raise GoedError(f"{path!r} is not a path. Write it in quotes.")
        return str(file.parent / Path(path).expanduser())

    values = {key.replace("-", "_"): value for key, value in values.items()}
    for key, value in values.items():
        if key in ("inputs", "items", "against"):
            values[key] = [moved(each) for each in _listed(value)]
        elif key in ("wugs", "datives", "verb_table", "input"):
            values[key] = moved(value)
        elif key in ("learners", "phenomena"):
            values[key] = [moved(n) if plugins.names_file(str(n)) else n for n in _listed(value)]
        elif key in ("edits", "interventions"):
            values[key] = [_beside(file, t) if isinstance(t, dict) else t for t in _listed(value)]
    return values


def _grid(sweep: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    return [dict(zip(sweep, values, strict=True)) for values in product(*sweep.values())]


def _variants(found: dict[str, entrants.Named], settings: Any, sweep: Any) -> dict[str, Variant]:
    fixed, swept, variants = (
        entrants.by_learner(settings, found),
        entrants.by_learner(sweep, found),
        {},
    )
    for name, named in found.items():
        for key in fixed[name].keys() & swept[name].keys():
            raise GoedError(f"{name}.{key} is both set and swept. Keep one.")
        for number, point in enumerate(_grid(swept[name]), 1):
            values = validated(named.theory.Settings, fixed[name] | point, name).model_dump(
                mode="json"
            )
            label = f"{name}#{number}" if point else name
            variants[label] = Variant(
                name, {f"{name}.{key}": values[key] for key in point}, fixed[name] | point
            )
    return variants


def _conditions(hearing: dict[str, Any], sweep: Any, interventions: list[Any]) -> list[Condition]:
    changes: dict[str, dict[str, Any]] = {UNEDITED: {}}
    for each in interventions:
        name = each.get("name") if isinstance(each, dict) else None
        if not isinstance(name, str) or name in changes or not name.strip():
            raise GoedError("Each of the [[interventions]] needs a name of its own.")
        changes[name] = {key: value for key, value in each.items() if key != "name"}
        for key in changes[name].keys() & {*UNPAIRED, *sweep}:
            raise GoedError(
                f"The intervention {name!r} changes {key}, which would undo its pairing."
            )
        if not changes[name]:
            raise GoedError(f"The intervention {name!r} changes nothing. Give it edits.")
    for key in hearing.keys() & sweep.keys():
        raise GoedError(f"{key} is both set and swept. Keep one.")
    for key in sweep.keys() & {"edits", "phenomena", "verb_table"}:
        raise GoedError(f"{key} cannot be swept. Edits are compared as [[interventions]].")
    shared = dict(
        hearing,
        phenomena=validated(
            Hearing, {"phenomena": hearing.get("phenomena", ())}, "study"
        ).phenomena,
    )
    conditions = []
    for point, (name, change) in product(_grid(sweep), changes.items()):
        edits = [*_listed(shared.get("edits")), *_listed(change.get("edits"))]
        how = validated(Hearing, shared | point | change | {"edits": edits}, "study")
        values = how.model_dump(mode="json")
        plain = {
            k: ", ".join(map(str, v)) if isinstance(v := values[k], list) else v for k in point
        }
        conditions.append(Condition(name, plain, how))
    return conditions


def limit(jobs: int) -> None:
    if jobs > MOST_JOBS:
        raise GoedError(f"It has {jobs:,} jobs, and the limit is {MOST_JOBS:,}. Split it.")


def among(paths: list[Any]) -> tuple[Any, list[Any]]:
    """The study file among these paths, or None, and the others."""
    files = [path for path in paths if str(path).lower().endswith(".toml")]
    if len(files) > 1:
        raise GoedError("Give one study file at a time.")
    return next(iter(files), None), [path for path in paths if path not in files]


def _load(
    file: Path, keys: Collection[str], given: Mapping[str, Any]
) -> tuple[str, dict[str, Any]]:
    try:
        text = tables.read_text(file)
        values = _beside(file, tomllib.loads(text.replace("\xa0", " ")))  # as pasted from a page
    except tomllib.TOMLDecodeError as error:
        raise GoedError(
            f"it is not valid TOML: {error}. Text needs plain quotes, and a path forward slashes"
        ) from None
    if not values:
        raise GoedError("it is empty")
    if "draws" in values and "draws" not in keys:
        raise GoedError("it describes a fit. Give it to goed fit")
    for key in values.keys() - keys:
        raise unknown("key in a study", key, keys)
    merged = {
        name: _flat(values.get(name, {}), name) | dict(given.get(name, {}))
        for name in {"settings", "free"}.intersection(keys)
    }
    return text, values | dict(given) | merged


def _design(file: Path, given: Mapping[str, Any]) -> Design:
    text, values = _load(file, [*OWN_KEYS, *Hearing.model_fields], given)
    settings = values["settings"]
    sweep = _flat(values.get("sweep", {}), "sweep")
    for key, options in sweep.items():
        if (
            not isinstance(options, list)
            or not options
            or any(options.count(o) > 1 for o in options[:1000])
        ):
            raise GoedError(
                f"The sweep of {key} must be a list of different values, such as [1, 2]."
            )
    by_learner = {key: options for key, options in sweep.items() if "." in key}
    by_stream = {key.replace("-", "_"): options for key, options in sweep.items() if "." not in key}
    found = entrants.find(values.get("learners", ()))
    interventions, hearing = (
        _listed(values.get("interventions")),
        {k: values[k] for k in values.keys() - set(OWN_KEYS)},
    )

    variants = sum(
        math.prod(map(len, own.values())) for own in entrants.by_learner(by_learner, found).values()
    )
    children = max(
        c if isinstance(c, int) else 1
        for c in by_stream.get("children", [hearing.get("children", 4)])
    )
    jobs = variants * math.prod(map(len, by_stream.values())) * (1 + len(interventions)) * children
    limit(jobs)
    chosen, conditions = (
        _variants(found, settings, by_learner),
        _conditions(hearing, by_stream, interventions),
    )
    return Design(
        name=str(values.get("name", file.stem)),
        text=text,
        inputs=values.get("inputs", []),
        tests={key: values.get(key) for key in ("items", "wugs", "datives")},
        slurm=slurm.options(values["slurm"]) if "slurm" in values else {},
        theories=found,
        variants=chosen,
        conditions=conditions,
        swept=[*by_stream, *dict.fromkeys(key for each in chosen.values() for key in each.swept)],
    )


@contextmanager
def _opening(path: str | os.PathLike[str]) -> Iterator[Path]:
    try:
        yield Path(path).expanduser()
    except GoedError as error:
        raise GoedError(
            f"{path}: {str(error).rstrip('.')}{'.' * (not str(error).endswith('?'))}"
        ) from error


def read(path: str | os.PathLike[str], given: Mapping[str, Any] = {}) -> Design:
    """given: values that take the place of the file's own."""
    with _opening(path) as file:
        return _design(file, given)


def keywords(
    path: str | os.PathLike[str], keys: Collection[str], given: Mapping[str, Any]
) -> dict[str, Any]:
    """A file that holds a function's arguments, as that of a fit does."""
    with _opening(path) as file:
        return _load(file, keys, given)[1]
