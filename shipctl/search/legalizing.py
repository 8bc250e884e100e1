"""Making a changed design legal by changing something else, so that the change can be tried."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import ceil, inf
from random import Random

from shipctl.search.dimensions import Point, with_value
from shipctl.search.prices import Prices
from shipctl.search.space import Space

_MOST_STEPS, _MOST_SAVINGS, _MOST_PURCHASES = 10, 30, 3
# A way of mending a fault that has failed this often and never worked is not tried again.
_MOST_FAILURES = 6

# The keys that a finding rests on, a dimension's position, and +1 or -1.
_Remedy = tuple[tuple[str, ...], int, int]


class Legalizer:
    """It learns the price of a step in each dimension, and which steps mend which findings."""

    def __init__(self, space: Space, random: Random) -> None:
        self._space, self._random = space, random
        self._prices = Prices(space)
        self._step_prices: dict[int, float] = {}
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
                    mended = self._save_soundly(values, ship, -check.spare, fixed)
                if not mended and not self._take_back(values, parent, ship):
                    return None
        changed = self._space.normal(values)
        return changed if self._space.is_legal(changed) else None

    def within_budget(
        self, changed: Sequence[int], parent: Point, held: Collection[int], spends: bool
    ) -> Point | None:
        """Much quicker than `legal`, since it goes by `Prices` and looks for no other fault.

        `spends` is whether the first ship spends some of its spare points.
        """
        values = list(changed)
        for ship, positions in enumerate(self._space.by_ship):
            spare, so_far = self._space.check(parent, ship).spare, list(parent)
            for position in positions:
                if values[position] != parent[position]:
                    spare -= self._prices.change(so_far, position, values[position])
            for _ in range(_MOST_SAVINGS):
                if spare >= 0 or not (dear := self._dear(values, ship, held)):
                    break
                spare += self._save(values, self._random.choice(dear), -spare)
            if spare < 0:
                return None
            if spends and ship == 0 and spare < inf:
                self._spend(values, spare, held)
        return self._space.normal(values)

    def _spend(self, values: list[int], spare: float, held: Collection[int]) -> None:
        keyed, prices = self._space.keyed, self._step_prices
        for _ in range(_MOST_PURCHASES if spare else 0):
            affordable = [
                n
                for n in self._free(values, 0, held)
                if 0 < prices.get(n, 1) <= spare and values[n] + 1 < keyed[n].count
            ]
            if not affordable:
                break
            position = self._random.choice(affordable)
            old, most = values[position], max(1, int(spare / prices.get(position, spare)))
            steps = self._random.choice((most, self._random.randint(1, most)))
            if (points := self._step(values, position, steps)) > spare:
                values[position] = old
            elif not (spare := spare - points):
                break

    def _free(self, values: Sequence[int], ship: int, held: Collection[int]) -> list[int]:
        return self._space.active(values, [n for n in self._space.by_ship[ship] if n not in held])

    def _dear(self, values: Sequence[int], ship: int, held: Collection[int]) -> list[int]:
        free = self._free(values, ship, held)
        return [n for n in free if values[n] and self._step_prices.get(n, 1) > 0]

    def _step(self, values: list[int], position: int, steps: int) -> int:
        """Gives the points that it adds."""
        dimension, old = self._space.keyed[position], values[position]
        if position not in self._step_prices:
            # Prices are rounded, so one step may be free where others are not.
            least, last = list(with_value(tuple(values), position, 0)), dimension.count - 1
            self._step_prices[position] = self._prices.change(least, position, last) / max(1, last)
        points = self._prices.change(values, position, dimension.within(old + steps))
        if (price := points / (values[position] - old)) > 0:
            self._step_prices[position] = (price + self._step_prices[position]) / 2
        return points

    def _save(self, values: list[int], position: int, points: float) -> int:
        """Gives the points that it saves, which may be fewer than are wanted."""
        most = min(values[position], ceil(points / self._step_prices.get(position, points)))
        return -self._step(values, position, -self._random.choice((most, ceil(most / 2))))

    def _save_soundly(self, values: list[int], ship: int, points: float, held: set[int]) -> bool:
        """A saving that brings a new fault is most often taken back."""
        if not (dear := self._dear(values, ship, held)):
            return False
        position, before = self._random.choice(dear), list(values)
        self._save(values, position, points)
        faults = self._space.check(self._space.normal(values), ship).faults
        if faults and len(dear) > 1 and self._random.random() < 0.7:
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
