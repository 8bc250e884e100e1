"""How far a batch's estimates can be trusted."""

from collections.abc import Sequence
from math import sqrt

Z95 = 1.959963984540054


def wilson(count: int, trials: int) -> tuple[float, float]:
    """The 95% interval of a rate. Wilson's stays honest when the rate is near 0 or 1."""
    spread = Z95 * sqrt(count * (trials - count) / trials + Z95**2 / 4)
    centre, weight = count + Z95**2 / 2, trials + Z95**2
    low, high = (centre - spread) / weight, (centre + spread) / weight
    return 0.0 if count == 0 else low, 1.0 if count == trials else high


def mean_and_margin(counts: Sequence[int]) -> tuple[float, float]:
    """The mean of a histogram over 0, 1, 2…, and the half-width of its 95% interval."""
    trials = sum(counts)
    total = sum(value * count for value, count in enumerate(counts))
    squares = sum(value * value * count for value, count in enumerate(counts))
    variance = (trials * squares - total * total) / (trials * max(1, trials - 1))
    return total / trials, Z95 * sqrt(variance / trials)
