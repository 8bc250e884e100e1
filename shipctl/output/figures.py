"""Estimates as text, with no more digits than their sampling error supports."""

from collections.abc import Iterable
from fractions import Fraction
from math import ceil, floor, isnan, log10

from shipctl.trials.statistics import Estimate, Interval, half_width


def earned(intervals: Iterable[Interval], scale: int = 100) -> int:
    """How many decimals to print: down to the first digit of the widest margin."""
    margin = max((half_width(interval) * scale for interval in intervals), default=0)
    return max(0, -floor(log10(margin))) if margin > 0 else 0


def percent(rate: float, decimals: int, sign: str = "%") -> str:
    """A rate that merely rounds to 0% or 100% is shown as "<1%" or ">99%"."""
    step = 10**-decimals
    shown = round(rate * 100, decimals)
    if rate in (0, 1):
        return f"{rate * 100:.0f}{sign}"
    if shown in (0, 100):
        return f"{'>' if shown else '<'}{abs(shown - step):.{decimals}f}{sign}"
    return f"{shown:.{decimals}f}{sign}"


def _outward(interval: Interval, decimals: int) -> Interval:
    """In percent. Rounding never makes an interval narrower."""
    scale = 10**decimals
    low, high = (round(end * 100 * scale, 6) for end in interval)
    return floor(low) / scale, ceil(high) / scale


def span(interval: Interval, decimals: int) -> str:
    return " to ".join(percent(end / 100, decimals) for end in _outward(interval, decimals))


def signed(number: float, decimals: int) -> str:
    shown = round(number, decimals)
    return f"{'+' if shown > 0 else '−' if shown else ''}{abs(shown):.{decimals}f}"


def shift(change: Estimate | None) -> str:
    """A change in a rate, in percentage points, and the margin that covers its interval."""
    if change is None:
        return ""
    decimals = earned([change.ci95])
    reach = max(change.high - change.value, change.value - change.low)
    _, margin = _outward((0, reach), decimals)
    return f"{signed(change.value * 100, decimals)} ± {margin:.{decimals}f}"


def mean(value: float, trials: int) -> str:
    """A mean with no interval. It gains a significant digit for each hundredfold of trials."""
    if not value:
        return "0"
    digits = min(3, 1 + int(log10(trials) / 2))
    decimals = max(0, digits - 1 - floor(log10(value)))
    return "<0.01" if value < 0.005 else f"{value:,.{min(2, decimals)}f}"


def measured(value: float, interval: Interval) -> str:
    """A mean with an interval, which decides its decimals."""
    if not half_width(interval) > 0:
        return "unknown" if isnan(value) else f"{value:,.10g}"
    return f"{value:,.{earned([interval], 1)}f}"


def billed(points: float | Fraction) -> str:
    """A repair's points, which need not be whole."""
    return f"{float(points):,.3f}".rstrip("0").removesuffix(".")
