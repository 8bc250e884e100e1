"""The search itself. A small space is tried whole, and a large one by evolving populations.

A population soon settles on one peak, which may not be the highest. So several start afresh, each
on its own dice, since a few fights favor some designs by luck. A last one goes on from the best of
them all, with more fights to each comparison.
"""

from collections.abc import Callable, Sequence
from itertools import product
from math import hypot, sqrt
from random import Random

from shipctl.search.breeding import Breeder
from shipctl.search.contest import GROWTH, Contest
from shipctl.search.dimensions import Point
from shipctl.search.population import WORK_A_DESIGN, Population, designs_for, samples
from shipctl.search.predicting import Sample

# The work that one comparison may take, at the start and at the end, for each engagement.
_FIRST_COMPARISON, _LAST_COMPARISON = 600, 5000
# The share of the work that goes on populations that start afresh.
_AFRESH = 0.75
# If there are N of those, each tries about N times this many designs for each key.
_DESIGNS_A_KEY = 10
# Besides the last members, so many designs for each get a closer look.
_BEST_A_MEMBER = 6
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
    trying = WORK_A_DESIGN * len(space.matchups) + contest.fights_at(0) * contest.fight_cost
    if space.size * trying < work.left(until):
        for values in product(*(range(dimension.count) for dimension in space.keyed.values())):
            if wanted(point := space.normal(values)):
                contest.score(point, 0)
        return contest.ranked(contest.tried)
    members = _evolve(contest, random, until, spends, wanted)
    best = contest.ranked(contest.tried)[: _BEST_A_MEMBER * len(members)]
    return contest.ranked(dict.fromkeys([*members, *best]))


def _evolve(
    contest: Contest, random: Random, until: float, spends: bool, wanted: Callable[[Point], bool]
) -> list[Point]:
    work, keys = contest.work, len(contest.space.keyed)
    breeder = Breeder(contest.space, random, spends)
    # What went before may have used up nearly all of the share.
    began, length = work.share, max(until - work.share, until / 4)
    founders, elsewhere, starts = contest.tried, list[Sample](), 0
    if keys and not founders:
        designs = designs_for(contest, _AFRESH * length * work.budget)
        starts = round(sqrt(designs / keys / _DESIGNS_A_KEY))
    for start in range(starts if starts > 1 else 0):
        own = contest.on_other_dice(random.getrandbits(62)) if start else contest
        end = began + _AFRESH * length * (start + 1) / starts
        members = Population(own, breeder, wanted).evolve([], end, lambda: _FIRST_COMPARISON, True)
        founders += [point for point in members if contest.score(point, 1)]
        elsewhere += samples(own, own.tried if start else ())

    def comparison() -> float:
        progress = (work.share - began) / length
        return float(_FIRST_COMPARISON * (_LAST_COMPARISON / _FIRST_COMPARISON) ** progress)

    last = Population(contest, breeder, wanted, elsewhere)
    return last.evolve(founders, began + length, comparison, False)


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
        each += WORK_A_DESIGN * len(contest.space.matchups)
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
