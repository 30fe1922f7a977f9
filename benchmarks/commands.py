"""Every command in a fresh process, and its function in a warm one, on a small and a large input.

Each reads from the cache, except `corpus`, which is the first to meet its input.
"""

import os
from pathlib import Path

import goed
from benchmarks.timing import python, timed

COUNTING = ["mdl", "competition"]
STUDY = Path(__file__).parents[1] / "examples/half-of-went.toml"


def _cases(data):
    """For each: a name, the command's arguments, and the same through Python."""
    formats, corpora = data / "transcripts/formats", data / "transcripts/ud"
    eve = data / "transcripts/editions/Eve-mor-2018.tar.xz"
    untagged = [
        formats / f"{name}.tar.xz"
        for name in ("wikitext-2", "plain-text", "childes-db-csv", "conllu")
    ]
    sizes = {"small": [eve], "large": [corpora]}
    yield "--help", "", ["--help"], None
    yield "learners", "", ["learners"], goed.theories
    for size, paths in {"small": [eve], "large": untagged}.items():
        yield "corpus", size, ["corpus", *paths], lambda p=paths: goed.corpus_summary(p)
    for size, words in {"small": 36, "large": 5_000_000}.items():
        language = {"nouns": words, "verbs": words, "blocked": words // 4}
        options = [f"--{key}={value}" for key, value in language.items()]
        yield "crossover", size, ["crossover", *options], lambda s=language: goed.crossover(**s)
    for size, top in {"small": 5, "large": 50}.items():
        axes = {"nouns": range(10, 10 + top), "verbs": range(30, 30 + top)}
        options = [f"--map={key}={','.join(map(str, values))}" for key, values in axes.items()]
        yield "crossover --map", size, ["crossover", *options], lambda a=axes: goed.crossover_map(a)
    for size, paths in sizes.items():
        run, learners = f"run-{size}", [f"--learner={name}" for name in COUNTING]
        yield "read", size, None, lambda p=paths: goed.read(*p)
        yield "stream", size, None, lambda p=paths: goed.stream(p).utterances
        yield "children", size, ["children", *paths], lambda p=paths: goed.children(p)
        yield (
            "crossover INPUT",
            size,
            ["crossover", *paths],
            lambda p=paths: goed.verb_crossovers(p),
        )
        yield (
            "run, two counting theories",
            size,
            ["run", *paths, *learners, "--out", run],
            lambda p=paths, out=run: goed.run(p, learners=COUNTING, out=f"{out}-python"),
        )
        yield "report", size, ["report", run], lambda r=run: goed.report(r)
        yield "compare", size, ["compare", run], lambda r=run: goed.compare(r)
        yield (
            "fit --timescales 3 --children 2",
            size,
            ["fit", *paths, "--timescales=3", "--children=2", "--out", f"fit-{size}"],
            lambda p=paths, out=f"fit-{size}-python": goed.fit(
                p, timescales=3, children=2, out=out
            ),
        )
        yield "Run(…).landmarks", size, None, lambda r=run: goed.Run(r).landmarks
        yield "explain VERB", size, ["explain", run, "go"], lambda r=run: goed.explain(r, "go")
        yield "explain (exceptions)", size, ["explain", run], lambda r=run: goed.exceptions(r)
        yield (
            "run STUDY --dry-run",
            size,
            ["run", STUDY, *paths, "--dry-run"],
            lambda p=paths: goed.run([STUDY, *p], dry_run=True),
        )
        yield (
            "reproduce onnis-2002",
            size,
            ["reproduce", "onnis-2002", *paths],
            lambda p=paths: goed.reproduce_onnis(p),
        )
    for size, paths in {"small": [], "large": [corpora]}.items():
        yield (
            "reproduce rumelhart-1986",
            size,
            ["reproduce", "rumelhart-1986", *paths, "--children=2"],
            lambda p=paths: goed.reproduce_rumelhart(p, children=2),
        )
    for size, paths in {
        "small": [corpora / f"{name}.tar.xz" for name in ("Post", "Bloom", "VanKleeck")],
        "large": [corpora],
    }.items():
        goed.read(*paths)
        yield "derive", size, ["derive", *paths, "--out", f"counts-{size}"], None
    for size, name in {"small": "distilbert/distilgpt2", "large": "openai-community/gpt2"}.items():
        yield "checkpoints", size, ["checkpoints", name], lambda n=name: goed.checkpoints(n, out=n)
    yield (
        "reproduce haga-2024",
        "small",
        ["reproduce", "haga-2024", eve, "--model=babyberta"],
        lambda: goed.reproduce_haga(eve, models=["babyberta"], out="haga"),
    )


def rows(data, folder):
    goed.read(data / "transcripts/ud")
    os.chdir(folder)
    for name, size, arguments, call in _cases(data):
        row = {"command": name, "input": size}
        if arguments:
            row["shell, s"], _ = python("-m", "goed", *arguments, folder=folder)
        if call:
            row["Python, s"], _ = timed(call)
        yield row
