"""`improve`: the legal ship and tactics that do best."""

from functools import cache, partial
from math import hypot
from random import Random
from typing import NamedTuple

from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.search.contest import Contest, Fitness
from shipctl.search.dimensions import Point
from shipctl.search.exploring import explore, settle
from shipctl.search.goals import Maximum, Score, Wins
from shipctl.search.improve_report import MOST_ALTERNATIVES, ImproveReport
from shipctl.search.improve_space import Request, improve_space
from shipctl.search.options import SearchOptions
from shipctl.search.pruning import prune_tactics
from shipctl.search.results import SearchResult
from shipctl.search.simplifying import simplify
from shipctl.search.space import Space


class _Shares(NamedTuple):
    """Of the work, by which each part of the search ends. The rest is for the report."""

    explored: float
    settled: float
    simplified: float
    others_simplified: float


_SHARES = _Shares(explored=0.7, settled=0.8, simplified=0.88, others_simplified=0.92)
# With `--vary` there is less to simplify, and the search has the share that this spares.
_SHARES_WITH_VARY = _Shares(explored=0.85, settled=0.91, simplified=0.94, others_simplified=0.96)
# Where any key may change, a design takes longer than is counted, so there is less work.
_OPEN_DESIGN = 0.88
# Of designs that do as well, the one with fewer changes and then fewer points is preferred.
_A_CHANGE, _A_POINT = 3e-4, 1e-4
_KEYS_A_PART = 5
# What a design that the search made up may lose, in all, by being made simpler.
_WORTH_SIMPLICITY = 0.003
# With `--vary`, the most that is put down to sampling error when a design is made simpler.
_DOUBT = 0.002
# New tactics may be worse in fights that the search never saw, so they must gain this much.
_WORTH_OLD_TACTICS = 0.01
# The share of the work that judging one line of tactics may take.
_A_LINE = 0.006
# The share of the work that each design may take in the last comparison.
_A_FINALIST = 0.025
# In standard errors of their difference: how much more one design must score to lead clearly.
_CLEAR_LEAD = 1.5
# How far apart designs must be to count as different, where changing one choice is about 0.6.
_DIFFERENT = 1.0


def improve(
    fleet: Fleet, vessel: AnyVessel, request: Request, options: SearchOptions
) -> SearchResult:
    notes: list[str] = []
    space = improve_space(fleet, vessel, request, options, notes)
    # At a low effort, finding the dimensions would leave little for the search.
    is_open = space.keyed and not request.vary
    space.work.begin(space.work.budget * (_OPEN_DESIGN if is_open else 1))
    goal = Maximum() if request.maximize else Wins([matchup.side for matchup in space.matchups])
    point_scale = _A_POINT * 50 / max(50, vessel.points)

    @cache
    def penalty(point: Point) -> float:
        return _A_CHANGE * _changes(space, point) + point_scale * space.points(point)

    def ranking(point: Point, score: Score, errors: float) -> Fitness:
        value, doubt = score.guide - penalty(point), errors * score.error
        return Fitness(value, value - doubt, value + doubt)

    contest, random = options.contest(space, goal, ranking)
    report = ImproveReport(fleet, contest, options, goal, request, notes)
    try:
        return report.result(*_search(contest, random, request), partial=False)
    except KeyboardInterrupt:
        if not contest.tried:
            raise
        return report.result(contest.ranked(contest.tried), [], partial=True)


def _changes(space: Space, point: Point) -> float:
    """A changed line of tactics counts as a changed key, and a whole part as several."""
    changed, parts = space.changed_positions(point), space.parts.values()
    lines = sum(space.dimensions[n].size(point[n]) for n in changed if n not in space.keyed)
    return lines + sum(_KEYS_A_PART if n in parts else 1 for n in changed)


def _search(contest: Contest, random: Random, request: Request) -> tuple[list[Point], list[Point]]:
    """The designs, best first; and the first few, which are simplified and far from each other."""
    space = contest.space
    shares = _SHARES_WITH_VARY if request.vary else _SHARES
    found = explore(contest, random, shares.explored, spends=True)
    found = settle(contest, found, shares.settled)
    if not found:
        return [], []
    tolerance = 0 if request.vary else _WORTH_SIMPLICITY
    best = _simplest(contest, found[0], tolerance, shares.simplified)
    apart = [best]
    different = min(_DIFFERENT, len(space.dimensions) / 8)
    for point in found[: 20 * MOST_ALTERNATIVES]:
        if len(apart) > MOST_ALTERNATIVES:
            break
        if all(space.distance(point, other) >= different for other in (found[0], *apart)):
            until = (contest.work.share + shares.others_simplified) / 2
            simple = _simplest(contest, point, 3 * tolerance, until)
            if all(space.distance(simple, other) >= different for other in apart):
                apart.append(simple)
    return list(dict.fromkeys([_winner(contest, apart, tolerance), *apart, *found])), apart


def _winner(contest: Contest, finalists: list[Point], tolerance: float) -> Point:
    """They are compared again, since simplifying has changed them. One takes the lead if it scores
    clearly more; or if it has no more changes and no more points, and does not score clearly less.
    """
    space, level = contest.space, contest.level_for(_A_FINALIST * contest.work.budget)

    def clearly_beats(first: Point, second: Point) -> bool:
        own, other = contest.score(first, level), contest.score(second, level)
        assert own and other
        return own.value - other.value > tolerance + _CLEAR_LEAD * hypot(own.error, other.error)

    winner = finalists[0]
    for point in finalists[1:]:
        if contest.beats(point, winner, level) and clearly_beats(point, winner):
            winner = point
    changes = {point: len(space.listed_changes(point)) for point in finalists}
    points = {point: space.points(point) for point in finalists}
    for point in sorted(finalists, key=lambda p: (changes[p], points[p]), reverse=True):
        more = changes[point] - changes[winner], points[point] - points[winner]
        if min(more) < 0 and max(more) <= 0 and not clearly_beats(winner, point):
            winner = point
    return winner


def _simplest(contest: Contest, point: Point, tolerance: float, until: float) -> Point:
    """`tolerance` is how much of its score it may lose."""
    space, work = contest.space, contest.work
    last = contest.level_for(work.left(until) / 30)
    as_written = space.with_tactics(point, 0)
    if space.tactics and _as_good(contest, point, _WORTH_OLD_TACTICS, last, as_written):
        point = as_written
    simple = simplify(contest, point, partial(_as_good, contest, point, tolerance, last), until)
    last = contest.level_for(_A_LINE * work.budget)
    return prune_tactics(
        contest, simple, partial(_as_good, contest, simple, tolerance, max(1, last))
    )


def _as_good(contest: Contest, point: Point, loss: float, last_level: int, simpler: Point) -> bool:
    """Whether `simpler` scores as well as `point`, but for `loss` and sampling error."""
    for level in range(last_level + 1):
        own, best = contest.score(simpler, level), contest.score(point, level)
        assert best
        if own is None or own.value < best.value - loss - 3 * best.error:
            return False
        if contest.fight_alike(simpler, point, level):
            return True
    assert own and best
    return own.value >= best.value - loss - (best.error if loss else min(best.error, _DOUBT))
