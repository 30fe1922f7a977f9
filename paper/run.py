"""Carry out the studies that are named, or all of them. Each goes on from where it was left."""

import sys
import tomllib
from contextlib import chdir

import goed
from paper import RUNS, STUDIES


def carry_out(name: str) -> None:
    file, out = STUDIES / f"{name}.toml", RUNS / name
    values = tomllib.loads(file.read_text(encoding="utf-8"))
    with chdir(STUDIES):
        if name == "onnis-2002":
            goed.reproduce_onnis(**values).save(out)
        elif name == "haga-2024":
            goed.reproduce_haga(**values, out=out)
        else:
            (goed.fit if "draws" in values else goed.run)(file, out=out)


if __name__ == "__main__":
    try:
        for name in sys.argv[1:] or sorted(file.stem for file in STUDIES.glob("*.toml")):
            print(name, flush=True)
            carry_out(name)
    except goed.GoedError as error:
        sys.exit(f"{error} docs/paper.md lists the data that the studies need.")
