"""Making new designs from a population's members, or from anywhere in the space."""

from collections.abc import Callable, Sequence
from math import inf
from random import Random

from shipctl.search.dimensions import Point
from shipctl.search.legalizing import Legalizer
from shipctl.search.predicting import Predictor
from shipctl.search.space import Space

# The chances that a new design has two parents, gets one more change, and spends spare points.
_CROSSING, _ANOTHER_CHANGE, _SPENDING = 0.25, 0.3, 0.75
# The chance that a change to a part is made to all of its kind, such as every gun.
_ALL_ALIKE = 0.25
# The chance that a design from anywhere owes nothing to the one that is written.
_UNRELATED = 0.5
# The chance that a new design is tried whatever is predicted of it.
_UNSCREENED = 0.1
# Predictions are not worth their work until so many designs are known for each key.
_KNOWN_A_KEY = 4
# So many are drafted in each round, from the most promising of the rounds before.
_DRAFTS, _ROUNDS = 12, 2
# The chance that the drafts hold one value, and then that they start from the best that has it.
_HOLDING, _FROM_ITS_BEST = 0.4, 0.6
# The most drafts that are made legal, to find one that keeps its promise.
_MOST_LEGALIZED = 4


class Breeder:
    def __init__(self, space: Space, random: Random, spends: bool) -> None:
        """`spends` is whether spare points are worth spending."""
        self._space, self._random, self._spends = space, random, spends
        self._legalizer = Legalizer(space, random)
        # By the position of a part's key, those of the same key in other parts.
        self._alike = {n: alike for n in space.keyed if (alike := _same_key(space, n))}

    def first(self) -> Point | None:
        """A legal design near the one that is written."""
        return self._legalizer.legal(self._space.start, self._space.start, ())

    def from_anywhere(self, far: bool) -> Point | None:
        """Unless it may be `far`, it is the written design with some changes."""
        space, random = self._space, self._random
        values, share = list(space.start), random.random()
        if far and random.random() < _UNRELATED:
            for position, dimension in space.keyed.items():
                values[position] = random.randrange(dimension.count)
            held = random.sample(list(space.keyed), min(2, len(space.keyed)))
            draft = self._draft(values, space.start, held)
            return draft and self._legalizer.legal(draft, space.start, held)
        moved = [n for n in range(len(values)) if random.random() < share]
        for position in moved:
            values[position] = space.dimensions[position].changed(values[position], random)
        return self._finished(values, space.start, random.sample(moved, min(2, len(moved))))

    def child(
        self, members: Sequence[Point], predictor: Predictor, wanted: Callable[[Point], bool]
    ) -> tuple[Point | None, bool]:
        """A design, and whether it was chosen for its promise. `members` has the best first."""
        parent, keyed = self._parent(members), self._space.keyed
        values, moved = self._changed(parent, members, range(len(parent)))
        # Nothing can be predicted of new tactics.
        can_predict = len(predictor.known) > _KNOWN_A_KEY * len(keyed) and keyed.keys() >= {*moved}
        if not can_predict or self._random.random() < _UNSCREENED:
            return self._finished(values, parent, moved), False
        held: list[int] = []
        if len(keyed) > 2 and self._random.random() < _HOLDING:
            parent, held = self._holding(members[0], parent, predictor)
        return self._most_promising(parent, held, members, predictor, wanted), True

    def _holding(self, best: Point, parent: Point, predictor: Predictor) -> tuple[Point, list[int]]:
        """A design with one key unlike the best design's, and that key's positions.

        A value may pay only once the rest of the ship is built around it, so it is held while the
        others change. The design is the best so far with that value, or the parent given it.
        """
        space, random = self._space, self._random
        active = space.active(best, space.keyed) or list(space.keyed)
        held = self._with_others(random.choice(active), active, 2 * _ALL_ALIKE)
        value = space.keyed[held[0]].changed(best[held[0]], random)
        if random.random() < _FROM_ITS_BEST and (known := predictor.best_with(held, value)):
            return known, held
        return space.normal([value if n in held else old for n, old in enumerate(parent)]), held

    def _most_promising(
        self,
        parent: Point,
        held: Sequence[int],
        members: Sequence[Point],
        predictor: Predictor,
        wanted: Callable[[Point], bool],
    ) -> Point | None:
        promises: dict[Point, float] = {}
        moves: dict[Point, list[int]] = {}
        free = [position for position in self._space.keyed if position not in held]
        for _ in range(_ROUNDS):
            source = max(promises, key=promises.__getitem__, default=parent)
            for _ in range(_DRAFTS):
                values, moved = self._changed(source, members, free)
                if (draft := self._draft(values, source, [*held, *moved])) and wanted(draft):
                    moves.setdefault(draft, [*held, *moved])
            new = [draft for draft in moves if draft not in promises]
            promises.update(zip(new, predictor.promise(new), strict=True))
        best, most = None, -inf
        for draft in sorted(promises, key=lambda draft: -promises[draft])[:_MOST_LEGALIZED]:
            if promises[draft] <= most:
                break
            child = self._legalizer.legal(draft, parent, moves[draft])
            if child and wanted(child):
                promise = promises[child] if child in promises else predictor.promise([child])[0]
                if promise > most:
                    best, most = child, promise
        return best

    def _parent(self, members: Sequence[Point]) -> Point:
        """The better members are the likelier."""
        return members[int(len(members) * self._random.random() ** 2)]

    def _changed(
        self, parent: Point, members: Sequence[Point], positions: Sequence[int]
    ) -> tuple[list[int], list[int]]:
        """The new values, and those of the positions that have a value of neither parent's."""
        space, random = self._space, self._random
        values, moved = list(parent), list[int]()
        if random.random() < _CROSSING:
            other, share = self._parent(members), random.uniform(0.1, 0.5)
            taken = {n for n in positions if random.random() < share}
            # A part comes with its keys.
            taken |= {n for n, part in space.parts.items() if part in taken}
            values = [other[n] if n in taken else value for n, value in enumerate(parent)]
        while (not moved and tuple(values) == parent) or random.random() < _ANOTHER_CHANGE:
            if not (active := space.active(values, positions)):
                break
            (position,) = random.choices(active, [space.dimensions[n].weight for n in active])
            value = space.dimensions[position].changed(values[position], random)
            for each in self._with_others(position, active, _ALL_ALIKE):
                values[each] = value
                moved.append(each)
        return values, moved

    def _with_others(self, position: int, active: Sequence[int], chance: float) -> list[int]:
        """The position, and by this chance those of the same key in the other parts."""
        if position in self._alike and self._random.random() < chance:
            return [position, *(n for n in self._alike[position] if n in active)]
        return [position]

    def _draft(self, values: Sequence[int], parent: Point, moved: Sequence[int]) -> Point | None:
        self._space.work.drafted(len(values))
        return self._legalizer.within_budget(values, parent, moved, self._will_spend())

    def _finished(self, values: Sequence[int], parent: Point, moved: Sequence[int]) -> Point | None:
        child = self._legalizer.legal(tuple(values), parent, moved)
        if child and self._will_spend():
            richer = self._legalizer.within_budget(child, child, moved, spends=True)
            return richer if richer and self._space.is_legal(richer) else child
        return child

    def _will_spend(self) -> bool:
        return self._spends and self._random.random() < _SPENDING


def _same_key(space: Space, position: int) -> list[int]:
    own = space.keyed[position]
    return [
        n
        for n, other in space.keyed.items()
        if own.part and n != position and (other.words, other.count) == (own.words, own.count)
    ]
