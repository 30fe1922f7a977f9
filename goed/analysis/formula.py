"""The crossover of Onnis, Roberts & Chater (2002) in closed form, for a language of any size."""

from types import ModuleType
from typing import Any, NamedTuple

import mpmath


class Terms(NamedTuple):
    rules: Any  # the word classes and sentence types
    exceptions: Any  # the list of blocked sentences
    sentence: Any  # one sentence without exceptions, in expectation
    saving: Any  # what the exceptions take off that


def _nats(maths: ModuleType, N: Any, V: Any, a: Any, b: Any, p: Any) -> Terms:
    """N nouns, V verbs, a of them blocked in VN and b in NV, and a share p of NV sentences."""
    log, factorial = maths.log, maths.factorial
    # Each blocked verb lists N sentences, from choices that shrink as the list grows.
    verb_first = N * log(factorial(N + V) / factorial(N + V - a)) + a * log(factorial(N))
    noun_first = b * N * log(N + V - a) + N * log(factorial(V) / factorial(V - b))
    return Terms(
        rules=log(2 ** (N + V - 1) - 1) + log(12),
        exceptions=verb_first + noun_first,
        sentence=log(N + V) + p * log(V) + (1 - p) * log(N),
        # Any sentence has a fewer first words to choose from, and an NV sentence b fewer verbs.
        saving=log((N + V) / (N + V - a)) + p * log(V / (V - b)),
    )


def bits(*values: float) -> Terms:
    """The terms in bits at N, V, a, b and p, worked to 40 digits by sympy's own arithmetic."""
    with mpmath.workdps(40):
        return Terms(*(float(t / mpmath.log(2)) for t in _nats(mpmath, *map(mpmath.mpf, values))))


def symbolic() -> Any:
    """The number of sentences at which both grammars are equally long, as a sympy expression."""
    import sympy

    terms = _nats(sympy, *sympy.symbols("N V a b p"))
    return terms.exceptions / terms.saving


def latex() -> str:
    import sympy

    return f"n^{{*}} = {sympy.latex(symbolic())}"
