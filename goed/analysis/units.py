"""Words, ages and rates as they are printed."""

import math


def amount(words: float) -> str:
    """Two significant figures: 40k, 1.5M."""
    rounded = float(f"{words:.2g}")
    for size, unit in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if rounded >= size:
            return f"{rounded / size:g}{unit}"
    return f"{rounded:g}"


def age(months: float) -> str:
    """Years;months, as the field writes it."""
    return "" if math.isnan(months) else "{};{}".format(*divmod(int(months), 12))


def percent(rate: float) -> str:
    return f"{rate:.0%}" if rate >= 0.0995 else f"{rate:.1%}"


def small_percent(share: float) -> str:
    """Two significant figures: 0.046%."""
    return f"{float(f'{100 * share:.2g}'):g}%"


def exact_age(months: float) -> str:
    """Years;months.days, as CHAT writes it."""
    if math.isnan(months):
        return ""
    years, rest = divmod(int(months), 12)
    return f"{years};{rest:02}.{int(months % 1 * 30):02}"
