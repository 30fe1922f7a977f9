"""Typeset the paper from its kept results."""

import json
from pathlib import Path

import typst

from paper import PAPER
from paper.facts import facts


def build(target: Path) -> None:
    target.parent.mkdir(exist_ok=True)
    inputs = {"facts": json.dumps(facts(), default=int)}  # numpy's integers
    typst.compile(PAPER / "paper.typ", target, ignore_system_fonts=True, sys_inputs=inputs)


if __name__ == "__main__":
    build(target := PAPER / "build" / "goed.pdf")
    print(target)
