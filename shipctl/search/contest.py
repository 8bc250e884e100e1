"""Designs fought on shared dice, a few fights at first and more only while they stay close."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from math import ceil, hypot, inf
from typing import TYPE_CHECKING, NamedTuple

from shipctl.model.engagement import Engagement
from shipctl.search.dimensions import Point
from shipctl.search.goals import Goal, Score
from shipctl.search.slopes import Fought
from shipctl.search.space import Space
from shipctl.search.work import cost_of_forecasts
from shipctl.trials.arenas import Arena
from shipctl.trials.series import MOST_TRIALS
from shipctl.trials.totals import Totals, add

if TYPE_CHECKING:
    from shipctl.trials.native.machine_code import CompiledRules

# Each level has this many times the fights of the one before.
GROWTH = 4
# The first level's fights take about this much work, which is a fraction of setting them up.
_FIRST_WORK = 150
_FEWEST_FIGHTS, _MOST_FIGHTS = 24, 128
# But where fights are very slow, there are no more of them than take this much.
_MOST_FIRST_WORK = 5000
# A stretch of compiled fights cannot be interrupted, so it is kept to about this much work.
_STRETCH_WORK = 100_000


class Fitness(NamedTuple):
    """By which designs are ranked, and the most and the least that it may truly be."""

    value: float
    low: float
    high: float


# Makes a design's fitness of its score, with bounds that lie so many standard errors away.
Ranking = Callable[[Point, Score, float], Fitness]
_UNFIT = Fitness(-inf, -inf, -inf)


class _SetUp(NamedTuple):
    engagements: list[Engagement]
    arenas: list[Arena]


class Contest:
    def __init__(
        self, space: Space, goal: Goal, ranking: Ranking, rules: "CompiledRules | None", seed: int
    ) -> None:
        self.space, self.work, self.goal, self.ranking = space, space.work, goal, ranking
        self._rules, self.compiled = rules, rules is not None
        self._set_up = lru_cache(maxsize=128)(self._set_up_anew)
        # All that have been fought, on these dice or on others.
        self.designs: set[Point] = set()
        self._begin(seed)
        # Work for one fight of every matchup: as written, and then as a running mean.
        assembled = (matchup.engagement.assemble().engagement for matchup in space.matchups)
        written = [engagement for engagement in assembled if engagement]
        self.work.allow_for(written)
        samples = [Arena(each, rules).play(seed, range(8)) for each in written]
        self.fight_cost = sum(self.work.cost_of(each.totals) for each in samples) / 8
        # A design's first fights also pay for most of its forecasts.
        planning = cost_of_forecasts(sum(each.turns_foreseen for each in samples)) / 8
        wanted = round(_FIRST_WORK * len(space.matchups) / (self.fight_cost + planning))
        fewest = min(_FEWEST_FIGHTS, ceil(_MOST_FIRST_WORK / self.fight_cost))
        self._first_fights = min(max(wanted, fewest), _MOST_FIGHTS)

    def _begin(self, seed: int) -> None:
        self._seed = seed
        # By level. A design that cannot be fought has none.
        self.scores: dict[Point, list[Score]] = {}
        # By design and level, a digest of how its fights went.
        self._digests: dict[tuple[Point, int], int] = {}
        # By a digest of how the fights of one level ended, the first design with those endings.
        self._by_endings: dict[int, Point] = {}
        self._first_alike: dict[tuple[Point, int], Point] = {}
        # Of the designs that were fought lately, with their level. The others begin again.
        self._totals: dict[Point, tuple[int, list[Totals]]] = {}

    def on_other_dice(self, seed: int) -> "Contest":
        """One like it, in which no design has fought yet."""
        other = copy(self)
        other._begin(seed)
        return other

    def fights_at(self, level: int) -> int:
        return self._first_fights * int(GROWTH**level)

    def level_for(self, work: float) -> int:
        """The highest that one design reaches with this much work."""
        level = 0
        while self.fights_at(level + 1) * self.fight_cost <= work:
            level += 1
        return level

    @property
    def tried(self) -> list[Point]:
        return [point for point, scores in self.scores.items() if scores]

    def level_of(self, point: Point) -> int:
        return len(self.scores[point]) - 1

    def score(self, point: Point, level: int) -> Score | None:
        """None if it is illegal, or cannot be fought."""
        if point not in self.scores:
            self.scores[point] = []
            if self.space.is_legal(point):
                self._play(point, 0)
        scores = self.scores[point]
        while 0 < len(scores) <= level:
            self._play(point, len(scores))
        return scores[level] if scores else None

    def fitness(self, point: Point, level: int, errors: float = 0) -> Fitness:
        score = self.score(point, level)
        return self.ranking(point, score, errors) if score else _UNFIT

    def ranked(self, points: Iterable[Point]) -> list[Point]:
        """Best first, by all the fights that each has had, of which a few count for less."""
        return sorted(points, key=lambda point: -self.fitness(point, self.level_of(point), 1).low)

    def beats(self, challenger: Point, holder: Point, last_level: int) -> bool:
        for level in range(last_level + 1):
            own, other = self.score(challenger, level), self.score(holder, level)
            if own is None or other is None:
                return own is not None
            if level == last_level or self.fight_alike(challenger, holder, level):
                break
            doubt = own._replace(error=hypot(own.error, other.error))
            if self.ranking(challenger, doubt, 1).high < self.ranking(holder, other, 0).value:
                return False
        return self.fitness(challenger, level).value > self.fitness(holder, level).value

    def fight_alike(self, first: Point, second: Point, level: int) -> bool:
        """Whether enough of their fights have gone just the same way for more to tell nothing."""
        return level > 0 and self._digests[first, level] == self._digests[second, level]

    def first_alike(self, point: Point, level: int) -> Point:
        """The first design whose fights ended as this one's did, in the same turns."""
        return self._first_alike[point, level]

    def fights(self, point: Point) -> list[Fought]:
        """Of a design that has been tried, at the highest level that it has reached."""
        return self._fight(point, self.level_of(point)) or []

    def _set_up_anew(self, point: Point) -> _SetUp | None:
        engagements = self.space.engagements(point)
        if engagements is None:
            return None
        for engagement in engagements:
            self.work.set_up(engagement)
        return _SetUp(engagements, [Arena(engagement, self._rules) for engagement in engagements])

    def _play(self, point: Point, level: int) -> None:
        if fights := self._fight(point, level):
            self.scores[point].append(self.goal.score(fights))
            self.designs.add(point)
            totals = [fought.totals for fought in fights]
            damage = [ship.damage_dealt for each in totals for ship in each.ships]
            endings = hash(tuple((each.endings, each.lengths) for each in totals))
            self._digests[point, level] = hash((endings, *damage))
            self._first_alike[point, level] = self._by_endings.setdefault(endings, point)

    def _fight(self, point: Point, level: int) -> list[Fought] | None:
        set_up = self._set_up(point)
        if set_up is None:
            return None
        known, totals = self._totals.pop(point, (-1, []))
        first, last = self.fights_at(known) if totals else 0, self.fights_at(level)
        stretch = min(MOST_TRIALS, ceil(_STRETCH_WORK / self.fight_cost))
        for start in range(first, last, stretch):
            trials = range(start, min(last, start + stretch))
            # Each matchup has dice of its own, so that their errors are independent.
            played = [a.play(self._seed + n, trials) for n, a in enumerate(set_up.arenas)]
            for each in played:
                self.work.foresaw(each.turns_foreseen)
                self.work.fought(each.totals)
            more = [each.totals for each in played]
            cost = sum(map(self.work.cost_of, more)) / len(trials)
            self.fight_cost += (cost - self.fight_cost) / 16
            totals = list(map(add, totals, more)) if totals else more
        self._totals[point] = level, totals
        if len(self._totals) > 512:
            del self._totals[next(iter(self._totals))]
        return list(map(Fought, set_up.engagements, totals))
