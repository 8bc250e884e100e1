"""What a design is likely to score, judged by the designs like it that have been fought.

It is a Gaussian process that takes in one design at a time. Its products are made by `einsum` and
not by `@`, which would use every core.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from shipctl.search.dimensions import Point
from shipctl.search.space import Space

# Taking in a design takes time by the square of those known, so at this many half are forgotten.
_MOST_KNOWN = 800
# The correlation of two designs' scores, if they differ by the whole span of one key.
_LIKENESS = 0.65
# Distances are whole numbers: so many for the whole span of a key, and for another choice.
_A_SPAN, _A_CHOICE = 64, 38
# As shares of the variance among designs: what no other design tells of, and that of one fight.
_ROUGHNESS, _A_FIGHT = 0.015, 2.5
# In standard deviations of the known scores: what is added for being like no known design.
_OPTIMISM = 0.5
# Processors differ in the last digits of a sum, which must not decide between two designs.
_DIGITS = 7


class Sample(NamedTuple):
    point: Point
    score: float
    fights: int


class Predictor:
    def __init__(self, space: Space, samples: Iterable[Sample] = ()) -> None:
        self._work, size = space.work, len(space.dimensions)
        spans = {n: d.count - 1 for n, d in space.keyed.items() if d.amounts and d.count > 1}
        self._strides = np.array([_A_SPAN / spans.get(n, 1) for n in range(size)])
        self._furthest = np.array(
            [[_A_SPAN if n in spans else _A_CHOICE] for n in range(size)], np.int32
        )
        self._by_distance = _LIKENESS ** (np.arange(_A_SPAN * size + 1) / _A_SPAN)
        self._places = np.zeros((size, _MOST_KNOWN), np.int32)
        # The inverse of the Cholesky factor of the known designs' covariance.
        self._factor = np.zeros((_MOST_KNOWN, _MOST_KNOWN))
        self._scores, self._weights = np.zeros(_MOST_KNOWN), np.zeros(_MOST_KNOWN)
        self.known: list[Sample] = []
        self._start_from(samples)

    def learn(self, sample: Sample) -> None:
        if len(self.known) == _MOST_KNOWN:
            self._start_from(self.known)
        n = len(self.known)
        factor = self._factor[:n, :n]
        # Every covariance has 1 added, which stands for the mean of all designs.
        shared = np.einsum("ij,j", factor, self._likeness([sample.point])[0] + 1)
        unexplained = 2 + _ROUGHNESS + _A_FIGHT / sample.fights - (shared * shared).sum()
        row = np.append(-np.einsum("i,ij", shared, factor), 1) / sqrt(unexplained)
        self._factor[n, : n + 1], self._scores[n], self._weights[n] = row, sample.score, 0
        self._weights[: n + 1] += row * (row * self._scores[: n + 1]).sum()
        self._places[:, n] = self._placed([sample.point])[0]
        self.known.append(sample)
        self._work.learned(n)

    def promise(self, points: Sequence[Point]) -> list[float]:
        """The score to expect of each, and a little more the less is known of it."""
        if not (n := len(self.known)) or not points:
            return [0] * len(points)
        likeness = self._likeness(points)
        expected = np.einsum("ij,j", likeness + 1, self._weights[:n])
        doubt = self._scores[:n].std() * np.sqrt(1 - likeness.max(axis=1) ** 2)
        return list((expected + _OPTIMISM * doubt).round(_DIGITS).tolist())

    def best_with(self, positions: Sequence[int], value: int) -> Point | None:
        """Of the known designs that have this value in all of these positions."""
        first, *others = positions
        having = [sample for sample in self.known if sample.point[first] == value]
        having = [sample for sample in having if all(sample.point[n] == value for n in others)]
        best = max(having, key=lambda sample: sample.score, default=None)
        return best.point if best else None

    def _start_from(self, samples: Iterable[Sample]) -> None:
        """The best are kept, and as many again from among the rest."""
        ranked, many = sorted(samples, key=lambda sample: -sample.score), _MOST_KNOWN // 4
        self.known = []
        for sample in ranked[:many] + ranked[many :: max(1, (len(ranked) - 1) // many)]:
            self.learn(sample)

    def _placed(self, points: Sequence[Point]) -> NDArray[np.int32]:
        return np.array(np.multiply(points, self._strides), np.int32)

    def _likeness(self, points: Sequence[Point]) -> NDArray[np.float64]:
        """Of each to each known design."""
        apart = self._placed(points)[:, :, None] - self._places[:, : len(self.known)]
        self._work.compared(apart.size)
        np.minimum(np.abs(apart, out=apart), self._furthest, out=apart)
        likeness: NDArray[np.float64] = self._by_distance.take(apart.sum(axis=1, dtype=np.int32))
        return likeness
