"""Keep what the paper shows of each finished study, in `results/STUDY/`. None of it is speech."""

import json
import shutil
import sys
from collections.abc import Callable, Iterable

import pandas as pd
from matplotlib.figure import Figure

import goed
from goed.analysis.figures import style
from goed.studies.findings import Findings
from paper import PAPER, RESULTS, RUNS, STUDIES, network, network_figure


def keep(study: str, name: str, table: pd.DataFrame) -> None:
    (RESULTS / study).mkdir(parents=True, exist_ok=True)
    table.to_csv(RESULTS / study / f"{name}.csv", index=False, float_format="%.6g")


@style.styled
def keep_figure(study: str, name: str, figure: Figure, readme: bool = False) -> None:
    figure.savefig(RESULTS / study / f"{name}.pdf", metadata={"CreationDate": None})
    if readme:
        figure.savefig(PAPER.parent / "docs" / f"{name}.png", dpi=130)


def copy(study: str, files: Iterable[str]) -> None:
    (RESULTS / study).mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copyfile(RUNS / study / file, RESULTS / study / file.removeprefix("figures/"))


def run(study: str) -> goed.Run:
    return goed.Study(RUNS / study).run(1)


def scored(study: str, found: Findings, tables: str, figures: str) -> None:
    for name in tables.split():
        keep(study, name, found.tables[name])
    for name in figures.split():
        keep_figure(study, name, found.figures[name](), readme=name == "scoreboard")


def of_scoreboard() -> None:
    found = goed.compare(RUNS / "scoreboard")
    tables = "scoreboard fits method_check children curves"
    scored("scoreboard", found, tables, "scoreboard method-check")


def of_more_children() -> None:
    found = goed.compare(RUNS / "more-children")
    scored("more-children", found, "scoreboard fits method_check", "method-check")


def of_childhood() -> None:
    found = goed.compare(run("childhood"))
    scored("childhood", found, "scoreboard findings criteria", "findings")


def of_search() -> None:
    files = sorted(STUDIES.glob("search-*.toml"))
    keep("search", "verdicts", pd.concat(network.verdicts(run(f.stem), "search") for f in files))


def of_network() -> None:
    ordered, shuffled = run("network"), run("network-shuffled")
    for name, each in {"verdicts": ordered, "shuffled": shuffled}.items():
        keep("network", name, network.verdicts(each, "held out"))
    corpus = ordered.about["input"]["corpus"]
    size = {"words": ordered.words[-1], "corpora": " ".join(corpus["corpora"])}
    keep("network", "input", pd.DataFrame([size]))
    curves = pd.read_csv(RESULTS / "scoreboard/curves.csv")
    keep_figure("network", "network", network_figure.draw(ordered, shuffled, curves), readme=True)


def of_length() -> None:
    accuracy = run("length").accuracy
    keep("length", "accuracy", accuracy[accuracy["learner"].isin(["untrained", "length"])])


def of_haga() -> None:
    copy("haga-2024", ["summary.csv"])


def of_onnis() -> None:
    copy("onnis-2002", ["table3.csv", "figures/crossing-lines.pdf"])
    about = json.loads((RUNS / "onnis-2002/run.json").read_text(encoding="utf-8"))
    keep("onnis-2002", "crossover", pd.DataFrame({"sentences": [about["sentences"]]}))


COLLECTORS: dict[str, Callable[[], None]] = {
    "onnis-2002": of_onnis,
    "haga-2024": of_haga,
    "length": of_length,
    "scoreboard": of_scoreboard,
    "more-children": of_more_children,
    "childhood": of_childhood,
    "search": of_search,
    "network": of_network,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or COLLECTORS:
        COLLECTORS[name]()
