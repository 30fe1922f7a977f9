"""The published model's crossover in closed form, for a language of any size."""

from functools import cache

import sympy

# Nouns, verbs, verbs blocked in VN, verbs blocked in NV, and the share of sentences that are NV.
N, V, a, b, p = SYMBOLS = sympy.symbols("N V a b p", nonnegative=True)


def _log_factorial(n: sympy.Expr) -> sympy.Expr:
    return sympy.loggamma(n + 1)


# In nats. Each blocked verb lists N sentences, from choices that shrink as the list grows.
EXCEPTIONS = (
    N * (_log_factorial(N + V) - _log_factorial(N + V - a))
    + a * _log_factorial(N)
    + b * N * sympy.log(N + V - a)
    + N * (_log_factorial(V) - _log_factorial(V - b))
)
PLAIN_SENTENCE = sympy.log(N + V) + p * sympy.log(V) + (1 - p) * sympy.log(N)
# Every sentence has a fewer first words to choose from, and an NV sentence b fewer verbs.
SAVING = sympy.log((N + V) / (N + V - a)) + p * sympy.log(V / (V - b))
RULES = sympy.log(2 ** (N + V - 1) - 1) + sympy.log(12)


def bits(nats: sympy.Expr, values: tuple[float, ...]) -> sympy.Float:
    """An expression in bits, to 30 digits, at the values of N, V, a, b and p."""
    floats = [sympy.Float(value, 60) for value in values]  # integers would expand the factorials
    return (nats.xreplace(dict(zip(SYMBOLS, floats, strict=True))) / sympy.log(2)).evalf(30)


@cache
def latex() -> str:
    """The number of sentences at which the two grammars are equally long."""
    written = EXCEPTIONS.replace(sympy.loggamma, lambda x: sympy.log(sympy.factorial(x - 1)))
    return f"n^* = {sympy.latex(written / SAVING)}"
