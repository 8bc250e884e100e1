"""What strength a price buys in one field of ships."""

from collections.abc import Sequence
from itertools import combinations
from math import exp, expm1, log, log1p
from statistics import median
from typing import NamedTuple


class PriceCurve(NamedTuple):
    """A straight line through log points and the log odds of a ship's score.

    For the odds each ship is also given an even match with itself, which keeps them finite.
    """

    intercept: float
    slope: float
    # How many ships the scores were made among.
    field: int

    def par(self, points: float) -> float:
        """The score that this price buys."""
        log_odds = max(-30, min(30, self.intercept + self.slope * log1p(points)))
        share = 1 / (1 + exp(-log_odds))
        return max(0.0, min(1.0, (share * self.field - 0.5) / (self.field - 1)))

    def worth(self, score: float, least: float, most: float) -> float | None:
        """The price that buys this score, if that is within the bounds."""
        # A ship that always wins, or never does, could be worth any amount more, or less.
        if not self.slope or score in (0, 1):
            return None
        price = (_log_odds(score, self.field) - self.intercept) / self.slope
        return expm1(price) if log1p(least) <= price <= log1p(most) else None


def _log_odds(score: float, field: int) -> float:
    share = (score * (field - 1) + 0.5) / field
    return log(share / (1 - share))


def fit_prices(ships: Sequence[tuple[int, float]], field: int) -> PriceCurve:
    """Theil and Sen's line through (points, score), which a few freaks cannot drag toward them.

    Strength is fitted to price and not the reverse: price has no error, and the reverse would call
    every cheap ship a bargain. It never slopes down, since more points can buy the same ship.
    """
    spots = [(log1p(points), _log_odds(score, field)) for points, score in ships]
    slopes = [(y - v) / (x - u) for (x, y), (u, v) in combinations(spots, 2) if x != u]
    slope = max(0.0, median(slopes)) if slopes else 0.0
    return PriceCurve(median(y - slope * x for x, y in spots), slope, field)
