"""The search itself. A small space is tried whole, and a large one by evolving a population.

A new design competes only with the member that is most like it, which keeps far-apart peaks alive.
As the work runs out, the population shrinks and the comparisons get more fights.
"""

from collections.abc import Callable, Sequence
from itertools import product
from math import hypot
from random import Random

from shipctl.search.contest import GROWTH, Contest
from shipctl.search.dimensions import Point
from shipctl.search.legalizing import Legalizer

# The work of trying one design in one engagement, near enough to tell if all can be tried.
_WORK_A_DESIGN = 700
_MOST_MEMBERS, _FEWEST_MEMBERS = 48, 6
# The work that one comparison may take, at the start and at the end, for each engagement.
_FIRST_COMPARISON, _LAST_COMPARISON = 600, 6000
_DESIGNS_A_MEMBER = 100
# The share of the work, at the start, that goes on designs from anywhere in the space.
_AT_RANDOM = 0.06
# The chances that a new design has two parents, gets one more change, and spends spare points.
_CROSSING, _ANOTHER_CHANGE, _SPENDING = 0.25, 0.3, 0.75
# It ends early once this many new designs in a row have all been tried before.
_EXHAUSTED = 2000
# Past this many fights, designs that are still level are as good as each other.
_ENOUGH_FIGHTS = 100_000


def explore(
    contest: Contest,
    random: Random,
    until: float,
    spends: bool,
    wanted: Callable[[Point], bool] = lambda point: True,
) -> list[Point]:
    """The designs worth a closer look, best first. It goes on from those that have been tried.

    `until` is a share of the work, and `spends` is whether spare points are worth spending.
    """
    space, work = contest.space, contest.work
    trying = _WORK_A_DESIGN * len(space.matchups) + contest.fights_at(0) * contest.fight_cost
    if space.size * trying < work.left(until):
        for values in product(*(range(dimension.count) for dimension in space.keyed.values())):
            if wanted(point := space.normal(values)):
                contest.score(point, 0)
        return contest.ranked(contest.tried)
    members = _Population(contest, random, spends).evolve(until, wanted)
    best = contest.ranked(contest.tried)[: len(members)]
    return contest.ranked(dict.fromkeys([*members, *best]))


def settle(contest: Contest, points: Sequence[Point], until: float) -> list[Point]:
    """The same designs, best first, once the close ones have had the fights that `until` allows."""
    work, level = contest.work, 0
    leading, dropped = list(points), list[Point]()
    while True:
        leading.sort(key=lambda point: -contest.fitness(point, level).value)
        if len(leading) < 2 or contest.fights_at(level) > _ENOUGH_FIGHTS:
            return leading + dropped
        close = [p for p in leading if not _is_beaten(contest, p, leading[0], level)]
        left = work.left(until)
        each = contest.fights_at(level + 1) * contest.fight_cost * (1 - 1 / GROWTH)
        each += _WORK_A_DESIGN * len(contest.space.matchups)
        levels_left = max(1, contest.level_for(left / 4) - level)
        affordable = int(left / levels_left / each)
        fresh = [p for p in close if contest.level_of(p) <= level]
        cut = set(fresh[affordable:])
        kept = [point for point in close if point not in cut]
        if len(close) < 2:
            return leading + dropped
        if leading[0] in cut or len(kept) < 2:
            return list(dict.fromkeys(contest.ranked(close) + leading + dropped))
        out = {*leading}.difference(kept)
        dropped[:0] = [point for point in leading if point in out]
        leading, level = kept, level + 1


def _is_beaten(contest: Contest, point: Point, leader: Point, level: int) -> bool:
    own, best = contest.score(point, level), contest.score(leader, level)
    assert own and best
    # Of designs whose fights are the same, the leader is the one that is preferred.
    if contest.fight_alike(point, leader, level):
        return point != leader
    doubt = own._replace(error=hypot(own.error, best.error))
    return contest.ranking(point, doubt, 3).high < contest.ranking(leader, best, 0).value


class _Population:
    def __init__(self, contest: Contest, random: Random, spends: bool) -> None:
        self._contest, self._space, self._random = contest, contest.space, random
        self._legalizer, self._spends = Legalizer(contest.space, random), spends
        # Best first.
        self._members: list[Point] = []

    def evolve(self, until: float, wanted: Callable[[Point], bool]) -> list[Point]:
        contest, work, matchups = self._contest, self._contest.work, len(self._space.matchups)
        # At a very low effort, finding the dimensions may have used up the share already.
        began, length = work.done, max(until - work.share, until / 4) * work.budget
        # With little work to spend, a large population would never improve.
        designs = length / (_WORK_A_DESIGN * matchups + contest.fights_at(1) * contest.fight_cost)
        most = min(_MOST_MEMBERS, max(_FEWEST_MEMBERS, designs / _DESIGNS_A_MEMBER))
        self._members = contest.ranked(contest.tried)[: int(most)]
        start = self._space.start
        self._admit(self._legalizer.legal(start, start, ()), 0, most)
        repeats = 0
        while repeats < _EXHAUSTED and (progress := (work.done - began) / length) < 1:
            work.proposed()
            size = most + (_FEWEST_MEMBERS - most) * progress
            if not self._members or progress < _AT_RANDOM:
                child = self._from_anywhere()
            else:
                child = self._child()
            if child is None or child in contest.scores or not wanted(child):
                repeats += 1
                continue
            repeats = 0
            growth = (_LAST_COMPARISON / _FIRST_COMPARISON) ** progress
            self._admit(
                child, max(1, contest.level_for(_FIRST_COMPARISON * matchups * growth)), size
            )
        return self._members

    def _admit(self, child: Point | None, level: int, size: float) -> None:
        contest, members = self._contest, self._members
        if child is None or child in members or contest.score(child, 0) is None:
            return
        if len(members) < size:
            members.append(child)
        else:
            # Most new designs are worse than every member, which spares finding the nearest.
            if contest.fitness(child, 0, 2).high < contest.fitness(members[-1], level).value:
                return
            rival = min(members, key=lambda member: self._space.distance(child, member))
            if not contest.beats(child, rival, level):
                return
            members[members.index(rival)] = child
        members.sort(key=lambda member: -contest.fitness(member, level).value)
        if len(members) > size + 1:
            members.pop()

    def _from_anywhere(self) -> Point | None:
        """A design from anywhere in the space."""
        space, random = self._space, self._random
        values, share = list(space.start), random.random()
        moved = [n for n in range(len(values)) if random.random() < share]
        for position in moved:
            values[position] = space.dimensions[position].changed(values[position], random)
        return self._finished(values, space.start, random.sample(moved, min(2, len(moved))))

    def _parent(self) -> Point:
        """The better members are the likelier."""
        return self._members[int(len(self._members) * self._random.random() ** 2)]

    def _child(self) -> Point | None:
        space, random = self._space, self._random
        parent = self._parent()
        values, moved, chance = list(parent), list[int](), random.random()
        if chance < _CROSSING:
            other, share = self._parent(), random.uniform(0.1, 0.5)
            taken = {n for n in range(len(values)) if random.random() < share}
            # A part comes with its keys.
            taken |= {n for n, part in space.parts.items() if part in taken}
            values = [other[n] if n in taken else value for n, value in enumerate(parent)]
        while (not moved and tuple(values) == parent) or random.random() < _ANOTHER_CHANGE:
            active = [n for n in range(len(values)) if space.is_active(values, n)]
            (position,) = random.choices(active, [space.dimensions[n].weight for n in active])
            values[position] = space.dimensions[position].changed(values[position], random)
            moved.append(position)
        return self._finished(values, parent, moved)

    def _finished(self, values: Sequence[int], parent: Point, moved: Sequence[int]) -> Point | None:
        child = self._legalizer.legal(tuple(values), parent, moved)
        if child and self._spends and self._random.random() < _SPENDING:
            return self._legalizer.spend(child, moved)
        return child
