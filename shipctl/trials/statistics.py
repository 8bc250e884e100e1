"""How far a batch's estimates can be trusted."""

from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import nan, sqrt
from typing import NamedTuple

Z95 = 1.959963984540054
# Student's t for a spread that is judged from 64 lots.
_T95 = 1.998

Interval = tuple[float, float]


class Estimate(NamedTuple):
    """A value with its 95% interval."""

    value: float
    low: float
    high: float

    @classmethod
    def around(cls, value: float, margin: float) -> "Estimate":
        return cls(value, value - margin, value + margin)

    @property
    def ci95(self) -> Interval:
        return self.low, self.high


def half_width(interval: Interval) -> float:
    return (interval[1] - interval[0]) / 2


def wilson(count: float, trials: int) -> Interval:
    """The 95% interval of a rate. Wilson's stays accurate when the rate is near 0 or 1."""
    spread = Z95 * sqrt(count * (trials - count) / trials + Z95**2 / 4)
    centre, weight = count + Z95**2 / 2, trials + Z95**2
    low, high = (centre - spread) / weight, (centre + spread) / weight
    return 0.0 if count == 0 else low, 1.0 if count == trials else high


def mean_of(counts: Sequence[int]) -> Estimate:
    """The mean of a histogram over 0, 1, 2…"""
    trials = sum(counts)
    total = sum(value * count for value, count in enumerate(counts))
    squares = sum(value * value * count for value, count in enumerate(counts))
    variance = (trials * squares - total * total) / (trials * max(1, trials - 1))
    return Estimate.around(total / trials, Z95 * sqrt(variance / trials))


def percentile(counts: Sequence[int], percent: int) -> int:
    """The least value of a histogram that at least this share of it does not exceed."""
    return bisect_left(list(accumulate(counts)), max(1, Fraction(sum(counts) * percent, 100)))


def mean_of_lots(sizes: Sequence[int], sums: Sequence[int], unit: int) -> Estimate:
    """The mean of values that were summed in lots, in `unit`ths. If none varied, it is exact."""
    size, lots = sum(sizes), sum(map(bool, sizes))
    if not size:
        return Estimate(nan, nan, nan)
    mean = Fraction(sum(sums), size)
    squares = sum((total - mean * n) ** 2 for n, total in zip(sizes, sums, strict=True))
    error = sqrt(squares * lots / max(1, lots - 1)) / size
    return Estimate.around(float(mean / unit), _T95 * error / unit)


def paired_difference(lead: int, disagreements: int, trials: int) -> Estimate:
    """The difference between two rates found with the same dice, by Agresti and Min's interval.

    `lead` is the difference of their counts. Only the trials in which they disagree add error.
    """
    size = trials + 2
    margin = Z95 * sqrt(disagreements + 1 - lead**2 / size) / size
    return Estimate(lead / trials, max(-1.0, lead / size - margin), min(1.0, lead / size + margin))
