"""What strength a price buys in one field of ships, and whether each ship's price is right."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import combinations
from math import exp, expm1, fsum, log, log1p, sqrt
from statistics import median
from typing import NamedTuple

from shipctl.trials.statistics import Z95, Estimate

# How far from par a score must be for the price to be called wrong.
TOLERANCE = 0.1
# A line through fewer prices than this fits them whatever they are.
LEAST_PRICED = 3


class Price(StrEnum):
    UNDERPRICED = "underpriced"
    FAIR = "fair"
    OVERPRICED = "overpriced"
    UNCLEAR = "unclear"


class Score(NamedTuple):
    """A ship's against one opponent, or the sum of several such."""

    value: float
    variance: float

    def mean(self, opponents: int) -> Estimate:
        """The mean over its opponents, if this is the sum."""
        mean, margin = self.value / opponents, Z95 * sqrt(self.variance) / opponents
        return Estimate(mean, max(0.0, mean - margin), min(1.0, mean + margin))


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
    """Theil and Sen's line through (points, score), which a few outliers hardly move.

    Strength is fitted to price and not the reverse: price has no error, and the reverse would call
    every cheap ship underpriced. It never slopes down, since more points can buy the same ship.
    """
    samples = [(log1p(points), _log_odds(score, field)) for points, score in ships]
    slopes = [(y - v) / (x - u) for (x, y), (u, v) in combinations(samples, 2) if x != u]
    slope = max(0.0, median(slopes)) if slopes else 0.0
    return PriceCurve(median(y - slope * x for x, y in samples), slope, field)


def judge_prices(
    points: Mapping[str, int], scores: Mapping[str, Mapping[str, Score]]
) -> dict[str, Price]:
    """A verdict on each ship of `points`, if it holds also without any one other ship.

    `scores` has each ship's against each other, including ships whose price is not judged.
    """
    if len(points) <= LEAST_PRICED:
        return dict.fromkeys(points, Price.UNCLEAR)
    found: dict[str, set[Price]] = {name: set() for name in points}
    for means, field in _fields(points, scores):
        curve = fit_prices([(points[name], mean.value) for name, mean in means.items()], field)
        for name, mean in means.items():
            found[name].add(_verdict(mean, curve.par(points[name])))
    return {name: seen.pop() if len(seen) == 1 else Price.UNCLEAR for name, seen in found.items()}


def total(scores: Iterable[Score]) -> Score:
    values, variances = zip(*scores, strict=True)
    return Score(fsum(values), sum(variances))


def _fields(
    judged: Iterable[str], scores: Mapping[str, Mapping[str, Score]]
) -> Iterator[tuple[dict[str, Estimate], int]]:
    """Mean scores and the count of ships: in the whole field, then without each ship in turn."""
    sums, field = {name: total(scores[name].values()) for name in judged}, len(scores)
    yield {name: whole.mean(field - 1) for name, whole in sums.items()}, field
    for dropped in scores:
        means = {}
        for name, whole in sums.items():
            if name != dropped:
                part = scores[name][dropped]
                rest = Score(whole.value - part.value, whole.variance - part.variance)
                means[name] = rest.mean(field - 2)
        yield means, field - 1


def _verdict(score: Estimate, par: float) -> Price:
    """The whole interval must agree, or else other dice could give another verdict."""
    if score.low > par + TOLERANCE:
        return Price.UNDERPRICED
    if score.high < par - TOLERANCE:
        return Price.OVERPRICED
    if par - TOLERANCE <= score.low and score.high <= par + TOLERANCE:
        return Price.FAIR
    return Price.UNCLEAR
