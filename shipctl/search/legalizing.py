"""Making a changed design legal by changing something else, so that the change can be tried."""

from collections import Counter
from collections.abc import Collection
from math import ceil, inf
from random import Random

from shipctl.search.dimensions import Point
from shipctl.search.space import Space

_MOST_STEPS = 10
# A way of mending a fault that has failed this often and never worked is not tried again.
_MOST_FAILURES = 6

# The keys that a finding rests on, a dimension's position, and +1 or -1.
_Remedy = tuple[tuple[str, ...], int, int]


class Legalizer:
    """It learns the price of a step in each dimension, and which steps mend which findings."""

    def __init__(self, space: Space, random: Random) -> None:
        self._space, self._random = space, random
        self._prices: dict[int, float] = {}
        self._failures: Counter[_Remedy] = Counter()
        self._successes: Counter[_Remedy] = Counter()

    def legal(self, point: Point, parent: Point, held: Collection[int]) -> Point | None:
        """The positions that are `held` go back toward `parent` only if nothing else will do."""
        values = list(point)
        for ship in range(len(self._space.subjects)):
            fixed = set(held)
            for _ in range(_MOST_STEPS):
                values = list(self._space.normal(values))
                check = self._space.check(values, ship)
                if check.legal:
                    break
                if check.faults:
                    mended = self._mend(values, ship, check.faults[0], fixed)
                else:
                    mended = self._save(values, ship, -check.spare, fixed)
                if not mended and not self._take_back(values, parent, ship):
                    return None
        changed = self._space.normal(values)
        return changed if self._space.is_legal(changed) else None

    def spend(self, point: Point, held: Collection[int]) -> Point:
        """The design with some of the first ship's spare points spent, if that is legal."""
        for _ in range(3 if self._space.subjects else 0):
            spare, keyed = self._space.check(point, 0).spare, self._space.keyed
            affordable = [
                n
                for n in self._free(point, 0, held)
                if point[n] + 1 < keyed[n].count and 0 < self._prices.get(n, 1) <= spare < inf
            ]
            if not affordable:
                break
            position, values = self._random.choice(affordable), list(point)
            most = max(1, int(spare / self._prices.get(position, spare)))
            self._step(
                values, 0, position, self._random.choice((most, self._random.randint(1, most)))
            )
            if self._space.check(values, 0).legal:
                point = tuple(values)
        return point

    def _free(self, values: Point | list[int], ship: int, held: Collection[int]) -> list[int]:
        space = self._space
        own = (
            n for n, dimension in space.keyed.items() if dimension.ship == ship and n not in held
        )
        return [n for n in own if space.is_active(values, n)]

    def _step(self, values: list[int], ship: int, position: int, steps: int) -> None:
        old, points = values[position], self._space.check(values, ship).points
        values[position] = new = self._space.keyed[position].within(old + steps)
        values[:] = self._space.normal(values)
        price = (self._space.check(values, ship).points - points) / (new - old)
        self._prices[position] = (price + self._prices.get(position, price)) / 2

    def _save(self, values: list[int], ship: int, points: float, held: set[int]) -> bool:
        dear = [
            n for n in self._free(values, ship, held) if values[n] and self._prices.get(n, 1) > 0
        ]
        if not dear:
            return False
        position = self._random.choice(dear)
        most = min(values[position], ceil(points / self._prices.get(position, points)))
        before = list(values)
        self._step(values, ship, position, -self._random.choice((most, ceil(most / 2))))
        if self._space.check(values, ship).faults and len(dear) > 1 and self._random.random() < 0.7:
            values[:] = before
            held.add(position)
        return True

    def _mend(self, values: list[int], ship: int, fault: tuple[str, ...], held: set[int]) -> bool:
        space = self._space
        remedies = [
            (fault, position, direction)
            for position in self._free(values, ship, held)
            if not {*fault}.isdisjoint(space.keyed[position].words)
            for direction in (-1, 1)
            if 0 <= values[position] + direction < space.keyed[position].count
        ]
        remedies = [r for r in remedies if self._successes[r] or self._failures[r] < _MOST_FAILURES]
        self._random.shuffle(remedies)
        for remedy in remedies[:3]:
            _, position, direction = remedy
            for steps in (1, 2, 3, 5, 8):
                tried = list(values)
                tried[position] = space.keyed[position].within(values[position] + direction * steps)
                if fault not in space.check(space.normal(tried), ship).faults:
                    self._successes[remedy] += 1
                    values[:] = tried
                    held.add(position)
                    return True
            self._failures[remedy] += 1
        return False

    def _take_back(self, values: list[int], parent: Point, ship: int) -> bool:
        """One of the dimensions that differ from the parent's goes halfway back."""
        moved = [n for n in self._free(values, ship, ()) if values[n] != parent[n]]
        if moved:
            position = self._random.choice(moved)
            values[position] = parent[position] + int((values[position] - parent[position]) / 2)
        return bool(moved)
