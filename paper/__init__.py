"""The paper: `run` carries out its studies, `collect` keeps their results, `build` typesets it."""

from pathlib import Path

PAPER = Path(__file__).parent
STUDIES, RUNS, RESULTS = (PAPER / name for name in ("studies", "runs", "results"))
