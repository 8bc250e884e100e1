"""Finding the smallest change with which an engagement's expectations hold."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import takewhile
from math import ceil, inf

from shipctl.search.contest import Fitness
from shipctl.search.dimensions import Point, with_value
from shipctl.search.exploring import explore
from shipctl.search.goals import Score, Shortfall
from shipctl.search.measuring import MOST_FIGHTS, fights_for
from shipctl.search.options import SearchOptions
from shipctl.search.paths import path_from, paths_of_one_key
from shipctl.search.simplifying import simplify
from shipctl.search.space import Space
from shipctl.search.windows import Demands

# The shares of the work by which each part of the search ends. The rest is for the report.
_SINGLES_TRIED, _SINGLES_CONFIRMED, _BISECTED = 0.12, 0.22, 0.45
_EXPLORED, _CONFIRMED, _SIMPLIFIED = 0.62, 0.75, 0.85
# While nothing will do but there is hope, the work is doubled, up to this many times.
_MOST_DOUBLINGS = 2
# A design that misses by less than this has nearly done.
_NEAR = 0.05
# The margin suits a batch of this many fights, unless a narrow window calls for more.
_SHORT_BATCH = 30_000
# Few fights need a wide margin, so at a low effort the report's get more than their share.
_LEAST_REPORT = 150_000
# However low the effort, the search may play this many times the fights that confirm one design.
_LEAST_CONFIRMATIONS = 3
# Of one key's values, at most this many are tried with no other change.
_MOST_SINGLES = 30
# Once a design will do, a change of size 1 is as bad as missing an expectation by this much.
_SIZE = 0.05
# Until then, the size does little more than break ties.
_SIZE_AT_FIRST = 0.001
# Each changed key adds this to the size of a change, so that few changes are preferred to many.
_A_KEY = 0.25
# A design and up to three others, each of which changes other keys.
_MOST_SOLUTIONS = 4
# In standard errors: how far outside its limits a design is given up, and how far inside accepted.
_LIKELY_OUT, _SURELY_OUT, _SURELY_IN = 1.5, 3, 4
# Up to this level, fights cost too little to be saved by haste.
_CHEAP_LEVELS = 2
# The chance that a path which crosses no window is followed by one from another start.
_STARTING_AGAIN = 0.25
# Bisecting ends early once this many paths in a row have brought no new design.
_EXHAUSTED = 100


class TuneSearch:
    def __init__(self, space: Space, options: SearchOptions, demands: Demands) -> None:
        self._space, self._work, self._demands = space, space.work, demands
        # Those that will do, by the positions that they change.
        self._solutions: dict[frozenset[int], Point] = {}
        # Those that seemed to do, and then failed on the report's dice.
        self._refuted: set[Point] = set()
        self._size = cache(self._size_of)
        goal = Shortfall(_SHORT_BATCH, demands.sought)
        self.contest, self._random = options.contest(space, goal, self._ranking)

        budget = self._work.budget
        usual = fights_for(self.contest, max(budget / 40, min(budget / 4, _LEAST_REPORT)))
        # For each of the report's figures.
        self.trials = min(MOST_FIGHTS, max(usual, ceil(demands.trials / 1000) * 1000))
        self.contest.goal = goal._replace(trials=max(min(usual, _SHORT_BATCH), demands.trials))
        self._last_level = self.contest.level_for(1.5 * self.trials * self.contest.fight_cost)

    def run(self, passes_afresh: Callable[[Point], bool]) -> list[Point]:
        """The designs that will do, the smallest change first; or if none will, the nearest."""
        if passes_afresh(self._space.written):
            return [self._space.written]
        self._refuted.add(self._space.written)
        confirming = min(self.trials, self._demands.trials) * self.contest.fight_cost
        self._work.begin(max(self._work.budget, _LEAST_CONFIRMATIONS * confirming))
        self._try_single_changes()
        for doublings in range(_MOST_DOUBLINGS + 1):
            found = self._search()
            if passed := list(filter(passes_afresh, found)):
                plainer = (self._without_lucky_changes(point, passes_afresh) for point in passed)
                return sorted(dict.fromkeys(plainer), key=self._size)
            self._refuted.update(found)
            self._solutions.clear()
            if doublings == _MOST_DOUBLINGS or self._demands.too_narrow or not self._is_hopeful():
                break
            self._work.budget = 2 * max(self._work.budget, self._work.done)
        return [self._nearest()]

    def _without_lucky_changes(self, point: Point, passes_afresh: Callable[[Point], bool]) -> Point:
        """Near the margin, a change that does nothing can seem to be needed, by its dice alone."""
        for position in self._space.changed_positions(point):
            undone = with_value(point, position, self._space.written[position])
            score = None if undone in self._refuted else self._verdict(undone)
            if score and score.value + _LIKELY_OUT * score.error >= 0 and passes_afresh(undone):
                point = undone
        return point

    def _size_of(self, point: Point) -> float:
        changed = self._space.changed_positions(point)
        return sum(_A_KEY + self._space.dimensions[n].size(point[n]) for n in changed)

    def _ranking(self, point: Point, score: Score, errors: float) -> Fitness:
        size = self._size(point) * (_SIZE if self._solutions else _SIZE_AT_FIRST)
        doubts = (0, -errors * score.error, errors * score.error)
        return Fitness(*(min(0, score.guide + doubt) - size for doubt in doubts))

    def _try_single_changes(self) -> None:
        """The smallest change is most often to one key."""
        space = self._space
        singles = (
            with_value(space.written, position, value)
            for position, dimension in space.keyed.items()
            for value in range(0, dimension.count, 1 + dimension.count // _MOST_SINGLES)
        )
        self.contest.score(space.written, 0)
        for point in sorted(singles, key=self._size):
            if self._work.share < _SINGLES_TRIED:
                self.contest.score(point, 0)
        self._confirm(_SINGLES_CONFIRMED, 1)

    def _search(self) -> list[Point]:
        """Those that will do on the search's own dice, the smallest change first."""
        self._bisect_paths(_BISECTED)
        if self._work.share < _EXPLORED:
            explore(self.contest, self._random, _EXPLORED, False, self._is_smallest)
        self._confirm(_CONFIRMED, _MOST_SOLUTIONS)
        if not self._solutions:
            self._bisect_paths(_SIMPLIFIED)
        found = sorted(self._solutions.values(), key=self._size)[:_MOST_SOLUTIONS]
        simplest = (simplify(self.contest, point, self._will_do, _SIMPLIFIED) for point in found)
        return sorted(dict.fromkeys(simplest), key=self._size)

    def _verdict(self, point: Point, hasty: bool = False) -> Score | None:
        """Its score, from as many fights as show which side of 0 that is on. None if illegal."""
        contest = self.contest
        for level in range(self._last_level + 1):
            # All designs share the first fights, so a run of luck there would turn them all away.
            errors = _LIKELY_OUT if hasty and level > _CHEAP_LEVELS else _SURELY_OUT
            score = contest.score(point, level)
            if score is None or score.value + errors * score.error < 0:
                break
            if score.value > _SURELY_IN * score.error and level > 1:
                break
            if hasty and level > 0:
                # Many changes make no difference. They are judged by the first of their like.
                known = contest.scores[contest.first_alike(point, level)][-1]
                if known.value + errors * known.error + 1 / contest.fights_at(level) < 0:
                    return known
        return score

    def _will_do(self, point: Point) -> bool:
        score = None if point in self._refuted else self._verdict(point)
        return score is not None and score.value >= 0

    def _keep(self, point: Point) -> None:
        keys = frozenset(self._space.changed_positions(point))
        self._solutions[keys] = min(point, self._solutions.get(keys, point), key=self._size)

    def _confirm(self, until: float, enough: int) -> None:
        """Gives more fights to the designs that may do, the smallest change first."""
        met: list[frozenset[int]] = []
        for point in sorted(self.contest.tried, key=self._size):
            if len(met) == enough or self._work.share > until:
                return
            keys = frozenset(self._space.changed_positions(point))
            if not any(keys >= other for other in met) and self._will_do(point):
                met.append(keys)
                self._keep(point)

    def _bisect_paths(self, until: float) -> None:
        """Looks between designs that miss on opposite sides of a window.

        One step of a key often jumps right over a narrow window. The next path then starts from
        either end of that step, so that other keys make up the rest.
        """
        space, random = self._space, self._random
        for path in paths_of_one_key(space):
            if self._work.share < until:
                self._bisect(space.written, path, until)
        start, repeats = space.written, 0
        while self._work.share < until and repeats < _EXHAUSTED:
            self._work.proposed()
            known = len(self.contest.scores)
            ends = self._bisect(start, path_from(start, space, random), until)
            repeats = 0 if len(self.contest.scores) > known else repeats + 1
            if ends:
                start = random.choice(ends)
            elif random.random() < _STARTING_AGAIN:
                best = self.contest.ranked(self.contest.tried)[:_MOST_SOLUTIONS]
                start = random.choice([space.written, *best])

    def _bisect(self, start: Point, steps: Iterable[Point], until: float) -> list[Point]:
        """Keeps any design of the path that will do. Otherwise gives the two that lie around the
        window, if the path crosses it.
        """
        path = [start, *takewhile(self._is_smallest, steps)]
        first = self._verdict(start, hasty=True)
        near, far, crossed = 0, len(path), False
        at = len(path) - 1
        while first and at > near:
            score = self._verdict(path[at], hasty=True)
            if score and score.value >= 0 and path[at] not in self._refuted:
                self._keep(simplify(self.contest, path[at], self._will_do, until))
                return []
            if score and score.wants == first.wants:
                near = at
            else:
                far, crossed = at, score is not None
            at = (near + far) // 2
        return [path[near], path[far]] if crossed else []

    def _is_smallest(self, point: Point) -> bool:
        """Whether it is a smaller change than any that is known to do."""
        return all(self._size(point) < self._size(other) for other in self._solutions.values())

    def _is_hopeful(self) -> bool:
        """Whether some design has nearly done, or designs have missed on both sides of a window."""
        tried = self.contest.tried
        wants = {self.contest.scores[point][-1].wants for point in tried}
        both_ways = any((name, not more) in wants for name, more in filter(None, wants))
        return both_ways or min(map(self._miss, tried), default=inf) < _NEAR

    def _miss(self, point: Point) -> float:
        """Least for the design that surely misses by least, and then for the smallest change."""
        score = self.contest.scores[point][-1]
        return score.error - min(0, score.value) + self._size(point) * _SIZE_AT_FIRST

    def _nearest(self) -> Point:
        """With no change that brings it no nearer."""
        level = max(0, self._last_level - 1)

        def value(point: Point) -> float:
            score = self.contest.score(point, level)
            return score.value if score else -inf

        near = sorted(self.contest.tried, key=self._miss)[:_MOST_SOLUTIONS]
        if not near:
            return self._space.written
        best = max(near, key=value)
        least = value(best) - self.contest.scores[best][level].error
        return simplify(self.contest, best, lambda point: value(point) >= least, 1)
