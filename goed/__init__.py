"""Compare theories of how children overgeneralize and recover, on the same speech."""

import warnings
from importlib import import_module
from typing import TYPE_CHECKING, Any

from goed.errors import GoedError

if TYPE_CHECKING:
    from goed.analysis.explanation import exceptions, explain
    from goed.analysis.run import Run
    from goed.analysis.study import Study
    from goed.corpora.inputs import corpus_summary, stream
    from goed.corpora.reading import read
    from goed.learners import Learner, Settings, Theory
    from goed.phenomena.frames import frame_items
    from goed.phenomena.past import form_items
    from goed.phenomena.phenomenon import Phenomenon, Use
    from goed.speech import Contrast, Probes, Stream
    from goed.studies.checkpoints import checkpoints
    from goed.studies.comparison import run
    from goed.studies.entrants import theories
    from goed.studies.fitting import fit
    from goed.studies.haga_2024 import reproduce_haga
    from goed.studies.language_crossover import crossover
    from goed.studies.language_map import crossover_map
    from goed.studies.onnis_2002 import reproduce_onnis
    from goed.studies.real_children import children
    from goed.studies.redrawing import report
    from goed.studies.rumelhart_1986 import reproduce_rumelhart
    from goed.studies.scoring import compare
    from goed.studies.verb_crossovers import verb_crossovers

# Torch and the readers' caches look like leaks to joblib, which harmlessly replaces the worker.
warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="joblib")

# Each name is imported when first used, so that `goed --help` answers at once.
_HOMES = {
    "analysis.explanation": ["exceptions", "explain"],
    "analysis.run": ["Run"],
    "analysis.study": ["Study"],
    "corpora.inputs": ["corpus_summary", "stream"],
    "corpora.reading": ["read"],
    "learners": ["Learner", "Settings", "Theory"],
    "phenomena.frames": ["frame_items"],
    "phenomena.past": ["form_items"],
    "phenomena.phenomenon": ["Phenomenon", "Use"],
    "speech": ["Contrast", "Probes", "Stream"],
    "studies.checkpoints": ["checkpoints"],
    "studies.comparison": ["run"],
    "studies.entrants": ["theories"],
    "studies.fitting": ["fit"],
    "studies.haga_2024": ["reproduce_haga"],
    "studies.language_crossover": ["crossover"],
    "studies.language_map": ["crossover_map"],
    "studies.onnis_2002": ["reproduce_onnis"],
    "studies.real_children": ["children"],
    "studies.redrawing": ["report"],
    "studies.rumelhart_1986": ["reproduce_rumelhart"],
    "studies.scoring": ["compare"],
    "studies.verb_crossovers": ["verb_crossovers"],
}
__all__ = [
    "Contrast",
    "GoedError",
    "Learner",
    "Phenomenon",
    "Probes",
    "Run",
    "Settings",
    "Stream",
    "Study",
    "Theory",
    "Use",
    "checkpoints",
    "children",
    "compare",
    "corpus_summary",
    "crossover",
    "crossover_map",
    "exceptions",
    "explain",
    "fit",
    "form_items",
    "frame_items",
    "read",
    "report",
    "reproduce_haga",
    "reproduce_onnis",
    "reproduce_rumelhart",
    "run",
    "stream",
    "theories",
    "verb_crossovers",
]


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"goed.{module}"), name)
    raise AttributeError(f"module 'goed' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
