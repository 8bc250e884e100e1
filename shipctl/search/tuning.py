"""`tune`: the smallest change that makes an engagement's expectations hold."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import inf

from shipctl import limits
from shipctl.experiments.changes import ReplaceVessel, SetPlacementKey
from shipctl.experiments.edits import EditableEngagement, editable
from shipctl.findings import Refusal, suggest
from shipctl.language.words import fold
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement, Measure
from shipctl.search.contest import Contest, Fitness
from shipctl.search.design_dimensions import DesignDimensions
from shipctl.search.dimensions import Ladder, Option, Point, with_value
from shipctl.search.exploring import explore
from shipctl.search.goals import FirstFigure, Score, Shortfall, expecting, is_rate
from shipctl.search.measuring import HURRIED, Measurer, Run, fights_for, settings_of
from shipctl.search.results import Alternative, Figures, Outcome, SearchResult
from shipctl.search.rewriting import Declarations, Edit, Rewriter
from shipctl.search.simplifying import simplify
from shipctl.search.space import Space, Stage, same_design, subject
from shipctl.search.stages import lines_of
from shipctl.search.varied_dimensions import varied_dimensions
from shipctl.search.work import Work

# The shares of the work by which each part of the search ends. The rest is for the report.
_SINGLES_TRIED, _SINGLES_CONFIRMED = 0.15, 0.25
_EXPLORED, _CONFIRMED, _SIMPLIFIED = 0.55, 0.75, 0.82
# The margin suits a batch of this many fights, even if the report has more.
_SHORT_BATCH = 30_000
# Few fights need a wide margin, so at a low effort the report's get more than their share.
_LEAST_REPORT = 150_000
# Of one key's values, at most this many are tried with no other change.
_MOST_SINGLES = 200
# While searching, a change of size 1 is as bad as missing an expectation by this much.
_SIZE = 0.05
# Each changed key adds this to the size of a change, so that few changes are preferred to many.
_A_KEY = 0.25
# A design and up to three others, each of which changes other keys.
_MOST_SOLUTIONS = 4


def tune(
    fleet: Fleet,
    engagement: Engagement,
    side_name: str | None,
    vary: Sequence[str],
    until: str | None,
    run: Run,
) -> SearchResult:
    if not engagement.expectations and until is None:
        raise Refusal(f'"{engagement.name}" has no `expect`: add one, or give --until')
    written = expecting(editable(fleet, engagement), "--until", until, keep_own=True)
    side, ships = _side(engagement, side_name), list[AnyVessel]()
    work = run.work(engagement.rules)
    if vary:
        ladders = varied_dimensions(vary, [written], ships, may_stay=True)
    else:
        ladders = list(_counts_and_ratings(written, side, ships, work))
    lines = tuple(lines_of(written, ship) for ship in ships)
    stage = Stage(written, _reported_side(written, side), lines)
    subjects = [subject(ship, must_be_legal=False) for ship in ships]
    space = Space(ladders, subjects, [stage], work)

    search = _Search(space, run)
    contest = search.contest
    trials = fights_for(contest, max(work.budget / 40, min(work.budget / 4, _LEAST_REPORT)))
    tuning = _Tuning(fleet, contest, run, side)
    try:
        return tuning.result(search.run(trials), trials, partial=False)
    except KeyboardInterrupt:
        if not contest.tried:
            raise
        found = contest.ranked(contest.tried)[:1]
        return tuning.result(found, fights_for(contest, HURRIED), partial=True)


def _side(engagement: Engagement, name: str | None) -> int:
    names = [side.name for side in engagement.sides]
    if name is None:
        return len(names) - 1
    if fold(name) not in map(fold, names):
        raise Refusal(f'no side is called "{name}": ' + suggest(name, names, '"'))
    return list(map(fold, names)).index(fold(name))


def _reported_side(engagement: EditableEngagement, changed: int) -> int:
    """The first whose wins are asked about, or else the first that is not being changed."""
    assert engagement.earlier
    formulas = (each.formula for each in engagement.earlier.engagement.expectations)
    questions = (question for formula in formulas for _, question, _ in formula.inputs)
    others = [side for side in range(len(engagement.scenario.written_sides)) if side != changed]
    return int(next((q.about[0] for q in questions if q.measure == Measure.WIN), [*others, 0][0]))


def _counts_and_ratings(
    engagement: EditableEngagement, side: int, ships: list[AnyVessel], work: Work
) -> Iterator[Ladder]:
    """Adds to `ships` each design that is on this side alone."""
    lines = engagement.scenario.lines
    for number, (own_side, line) in enumerate(lines):
        if own_side != side:
            continue
        vessel, count = engagement.vessels[number].vessel, line.placement.count
        counts = range(1, min(4 * count + 4, limits.SHIPS) + 1)
        options = [
            Option(n, changes=() if n == count else (SetPlacementKey(number, "count", n),))
            for n in counts
        ]
        called = [(other.alias or other.ship).folded for _, other in lines]
        name = (line.alias or line.ship).name
        if called.count(called[number]) > 1:
            name = f"{engagement.scenario.written_sides[side].side.name}.{name}"
        if (side, called[number]) not in zip((s for s, _ in lines[:number]), called, strict=False):
            yield Ladder(
                name=f"{name}.count",
                written=count - 1,
                count=len(options),
                options=options.__getitem__,
                amounts=counts,
            )
        one_sided = all(lines[each][0] == side for each in lines_of(engagement, vessel))
        if one_sided and not any(same_design(vessel, ship) for ship in ships):
            ships.append(vessel)
            yield from DesignDimensions(vessel, len(ships) - 1, work).ratings()


def _size(space: Space, point: Point) -> float:
    return sum(_A_KEY + space.dimensions[n].size(point[n]) for n in space.changed_positions(point))


class _Search:
    def __init__(self, space: Space, run: Run) -> None:
        self._space, self._work = space, space.work
        self.contest, self._random = run.contest(space, Shortfall(1), self._ranking)
        self._size = cache(lambda point: _size(space, point))
        # Those that will do, by the positions that they change.
        self._solutions: dict[frozenset[int], Point] = {}
        self._any_met = False
        self._last_level = 0

    def _ranking(self, point: Point, score: Score, errors: float) -> Fitness:
        """Until some design has seemed to do, the size of a change only breaks ties."""
        self._any_met |= score.value >= 0
        size = self._size(point) * (_SIZE if self._any_met else _SIZE / 100)
        doubts = (0, -errors * score.error, errors * score.error)
        return Fitness(*(min(0, score.guide + doubt) - size for doubt in doubts))

    def run(self, trials: int) -> list[Point]:
        """The designs that will do, the smallest change first; or if none will, the nearest."""
        space, contest = self._space, self.contest
        contest.goal = Shortfall(min(trials, _SHORT_BATCH))
        self._last_level = contest.level_for(2 * trials * contest.fight_cost)
        if self._will_do(space.written):
            return [space.written]
        # The smallest change is most often to one key, so those are tried first.
        singles = (
            with_value(space.written, position, value)
            for position, ladder in space.ladders.items()
            for value in range(0, ladder.count, 1 + ladder.count // _MOST_SINGLES)
        )
        for point in sorted(singles, key=self._size):
            if self._work.share < _SINGLES_TRIED:
                contest.score(point, 0)
        self._confirm(_SINGLES_CONFIRMED, 1)
        least = min(map(self._size, self._solutions.values()), default=inf)
        explore(contest, self._random, _EXPLORED, False, lambda point: self._size(point) < least)
        self._confirm(_CONFIRMED, _MOST_SOLUTIONS)

        found = sorted(self._solutions.values(), key=self._size)[:_MOST_SOLUTIONS]
        if not found:
            nearest = sorted(contest.tried, key=self._miss)[:_MOST_SOLUTIONS]
            found = [point for point in nearest if self._will_do(point)]
            if not found:
                return [self._nearest(nearest)]
        simplest = [simplify(contest, point, self._will_do, _SIMPLIFIED) for point in found]
        return sorted(dict.fromkeys(simplest), key=self._size)

    def _will_do(self, point: Point) -> bool:
        for level in range(self._last_level + 1):
            score = self.contest.score(point, level)
            if score is None or score.value + 2.5 * score.error < 0:
                return False
            if score.value > 4 * score.error and level > 1:
                break
        return score is not None and score.value >= 0

    def _confirm(self, until: float, enough: int) -> None:
        """The smallest first; but with no solution and half the work gone, the likeliest."""
        halfway = (self._work.share + until) / 2
        smallest = sorted(self.contest.tried, key=self._size)
        self._confirm_each(smallest, halfway, enough)
        if not self._solutions:
            self._confirm_each(self.contest.ranked(smallest), until, 1)
        self._confirm_each(smallest, until, enough)

    def _confirm_each(self, points: Sequence[Point], until: float, enough: int) -> None:
        met: list[frozenset[int]] = []
        for point in points:
            if len(met) == enough or self._work.share > until:
                return
            keys = frozenset(self._space.changed_positions(point))
            if not any(keys >= other for other in met) and self._will_do(point):
                met.append(keys)
                self._solutions[keys] = min(point, self._solutions.get(keys, point), key=self._size)

    def _miss(self, point: Point) -> float:
        """Least for the design that surely misses by least, and then for the smallest change."""
        score = self.contest.scores[point][-1]
        return score.error - score.value + self._size(point) / 1000

    def _nearest(self, points: Sequence[Point]) -> Point:
        """With no change that brings it no nearer."""
        level = max(0, self._last_level - 1)

        def value(point: Point) -> float:
            score = self.contest.score(point, level)
            return score.value if score else -inf

        best = max(points, key=value)
        least = value(best) - self.contest.scores[best][level].error
        return simplify(self.contest, best, lambda point: value(point) >= least, _SIMPLIFIED)


def _holds(figures: Figures) -> bool:
    return all(verdict.passed and not verdict.close for verdict in figures.batches[0].expectations)


class _Tuning:
    """The report on what the search found."""

    def __init__(self, fleet: Fleet, contest: Contest, run: Run, side: int) -> None:
        self._fleet, self._contest, self._space = fleet, contest, contest.space
        self._run, self._side = run, side
        self._rewriter = Rewriter(fleet, contest.space)
        self._measurer = Measurer(contest, run, FirstFigure(), self._points)

    def _points(self, point: Point) -> int:
        space, (stage,) = self._space, self._space.stages
        refits = [
            ReplaceVessel(line, space.refitted(point, ship))
            for ship, lines in enumerate(stage.lines)
            for line in lines
        ]
        changed = stage.engagement.changed([*refits, *space.engagement_changes(point)])
        return changed.points(self._side)

    def result(self, found: Sequence[Point], trials: int, partial: bool) -> SearchResult:
        space = self._space
        before = self._measurer.figures(space.written, trials)
        assert before
        tried: list[tuple[Point, Figures, list[Edit]]] = []
        for point in () if _holds(before) else found:
            edits = self._rewriter.edits(point)
            if edits is not None and (figures := self._measurer.figures(point, trials)):
                tried.append((point, figures, edits))
        good = [(point, figures, edits) for point, figures, edits in tried if _holds(figures)]
        (best, after, edits), *others = good or tried or [(space.written, before, [])]
        outcome: Outcome = "changed" if good else "kept" if _holds(before) else "unmet"
        each = max(1, trials // max(2, len(space.changed_positions(best))))
        changes = self._measurer.changes(best, after, None if partial else each)
        written = before.batches[0].engagement
        sought, question = FirstFigure.of(written)
        file = written.place.source.path
        return SearchResult(
            command="tune",
            name=written.name,
            file=file,
            rules=written.rules,
            seed=self._run.seed,
            effort=self._run.effort,
            partial=partial,
            outcome=outcome,
            sought=sought,
            is_rate=is_rate(question),
            engagements=((written.name, space.stages[0].side),),
            before=before,
            after=after,
            budget=None,
            changes=tuple(changes),
            alternatives=tuple(Alternative(settings_of(space, p), f) for p, f, _ in others if good),
            text=Declarations(file, edits).text("engagement", written.name),
            edits=edits,
            designs=len(self._contest.tried),
            trials=space.work.fights,
            notes=tuple(self._also_placed(best, written)),
        )

    def _also_placed(self, point: Point, tuned: Engagement) -> Iterator[str]:
        space = self._space
        refitted = {space.dimensions[n].ship for n in space.changed_positions(point)}
        for vessel in (each.vessel for n, each in enumerate(space.subjects) if n in refitted):
            names = [
                f'"{other.name}"'
                for other in self._fleet.engagements
                if other.place != tuned.place
                and any(same_design(ship.vessel, vessel) for ship in other.ships)
            ]
            if names:
                yield f'"{vessel.name}" is also placed in {", ".join(names)}, whose odds will move.'
