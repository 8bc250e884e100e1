"""`improve`: the legal ship and tactics that do best."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import inf
from random import Random
from typing import NamedTuple

from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.refitting import parts_of
from shipctl.findings import Refusal, plural, suggest
from shipctl.language.schema import keys_of
from shipctl.language.words import fold, squash
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.search.contest import Contest, Fitness
from shipctl.search.design_dimensions import DesignDimensions
from shipctl.search.dimensions import Dimension, Point, with_value
from shipctl.search.exploring import explore, settle
from shipctl.search.goals import Goal, Maximum, Score, Wins, is_rate
from shipctl.search.hints import hints_for
from shipctl.search.measuring import HURRIED, Measurer, Run, fights_for, gain, settings_of
from shipctl.search.results import Alternative, Figures, Outcome, SearchResult
from shipctl.search.rewriting import Declarations, Edit, Rewriter
from shipctl.search.simplifying import simplify, without_idle_lines
from shipctl.search.space import Space, subject
from shipctl.search.stages import engagements_for, lines_of, stage_of
from shipctl.search.tactics import tactics_dimension
from shipctl.search.varied_dimensions import varied_dimensions
from shipctl.search.work import Work

# The shares of the work by which each part of the search ends. The rest is for the report.
_EXPLORED, _SETTLED, _SIMPLIFIED, _OTHERS_SIMPLIFIED = 0.7, 0.8, 0.88, 0.92
# With `--vary` there is less to simplify, and the search has the share that this spares.
_SPARED_BY_VARY = 0.1
# Of designs that do as well, the one with fewer changes and then fewer points is preferred.
_A_CHANGE, _A_POINT = 3e-4, 1e-4
_KEYS_A_PART = 5
# What a design that the search made up may lose, in all, by being made simpler.
_WORTH_SIMPLICITY = 0.003
_DOUBT = 0.002
# New tactics may be worse in fights that the search never saw, so they must gain this much.
_WORTH_OLD_TACTICS = 0.01
_MOST_ALTERNATIVES = 3
# How far apart designs must be to count as different, where changing one choice is about 0.6.
_DIFFERENT = 1.0
_MOST_REWRITES = 10


class Request(NamedTuple):
    engagements: Sequence[str]
    vary: Sequence[str]
    keep: Sequence[str]
    only: str | None
    maximize: str | None


def improve(fleet: Fleet, vessel: AnyVessel, request: Request, run: Run) -> SearchResult:
    notes: list[str] = []
    space = _space(fleet, vessel, request, run, notes)
    goal: Goal = Maximum() if request.maximize else Wins([stage.side for stage in space.stages])
    point_scale = _A_POINT * 50 / max(50, vessel.points)

    @cache
    def handicap(point: Point) -> float:
        return _A_CHANGE * _changes(space, point) + point_scale * space.points(point)

    def ranking(point: Point, score: Score, errors: float) -> Fitness:
        value, doubt = score.guide - handicap(point), errors * score.error
        return Fitness(value, value - doubt, value + doubt)

    contest, random = run.contest(space, goal, ranking)
    improvement = _Improvement(fleet, contest, run, request, notes)
    try:
        return improvement.result(_search(contest, random, request), partial=False)
    except KeyboardInterrupt:
        if not contest.tried:
            raise
        return improvement.result(contest.ranked(contest.tried)[:_MOST_REWRITES], partial=True)


def _changes(space: Space, point: Point) -> float:
    """A changed line of tactics counts as a changed key, and a whole part as several."""
    changed, parts = space.changed_positions(point), space.parts.values()
    lines = sum(space.dimensions[n].size(point[n]) for n in changed if n not in space.ladders)
    return lines + sum(_KEYS_A_PART if n in parts else 1 for n in changed)


def _space(fleet: Fleet, vessel: AnyVessel, request: Request, run: Run, notes: list[str]) -> Space:
    judged, others = engagements_for(fleet, vessel, request.engagements, request.maximize, notes)
    ships, work = [vessel], run.work(vessel.rules)
    dimensions: list[Dimension] = []
    if request.vary:
        dimensions += varied_dimensions(request.vary, judged, ships, may_stay=False)
        beyond = next((each.name for each in dimensions if each.ship is None), None)
        if beyond and (len(judged) > 1 or not judged[0].scenario.scene.sides):
            raise Refusal(f"--vary {beyond} changes an engagement: name one with --engagement")
    else:
        dimensions += _open_dimensions(fleet, vessel, judged, request, work, notes)
    unbudgeted = inf if request.vary else vessel.points
    if vessel.budget is None and not request.vary and request.only != "tactics":
        notes.append(f"It has no budget, so it is held to its {plural(vessel.points, 'point')}.")
    armed = not request.vary and hints_for(vessel.rules).is_armed(vessel.design)
    own = subject(vessel, True, unbudgeted)._replace(stays_armed=armed)
    subjects = [own, *(subject(ship, False) for ship in ships[1:])]
    stages = [stage_of(engagement, ships) for engagement in judged]
    for stage in stages:
        if stage.lines[0] != lines_of(stage.engagement, vessel):
            name = stage.engagement.scenario.scene.name
            notes.append(f'In "{name}" it meets itself, and the enemy keeps the old design.')
    unjudged = [stage_of(engagement, ships) for engagement in others]
    return Space(dimensions, subjects, stages, work, unjudged)


def _open_dimensions(
    fleet: Fleet,
    vessel: AnyVessel,
    judged: Sequence[EditableEngagement],
    request: Request,
    work: Work,
    notes: list[str],
) -> list[Dimension]:
    dimensions: list[Dimension] = []
    if request.only != "tactics":
        # What another ship drops must be there for it to drop.
        drops = (d for ship in (*fleet.ships, *fleet.used_ships) for d in ship.design.drops)
        fixed = {name.folded for drop in drops for name in drop if name}
        most_points = vessel.points if vessel.budget is None else vessel.budget
        dimensions += DesignDimensions(vessel, 0, work, fixed).purchases(most_points)
        if not dimensions:
            notes.append("Nothing that a fight can value costs points, so its design is kept.")
    scripted = [
        f'"{each.scenario.scene.name}"'
        for each in judged
        if all(each.scenario.lines[n][1].placement.tactics for n in lines_of(each, vessel))
    ]
    if request.only != "design":
        if scripted:
            notes.append(f"The tactics that it is given in {', '.join(scripted)} stay as written.")
        if len(scripted) < len(judged):
            tactics = tactics_dimension(vessel)
            tactics.weight = max(1, sum(d.weight for d in dimensions if not d.fitted_by) / 3)
            dimensions.append(tactics)
    kept = {each for key in request.keep for each in _kept(key, vessel, dimensions)}
    # A part that has a key kept is not dropped, and the keys of a part that is kept stay too.
    kept |= {each for each in dimensions if each.fitted_by in kept}
    parts = {each.fitted_by for each in kept if each.fitted_by and each.fitted_by.written}
    dimensions = [each for each in dimensions if each not in kept | parts]
    for each in dimensions:
        each.fitted_by = None if each.fitted_by in parts else each.fitted_by
    if not dimensions:
        raise Refusal(" ".join([f'there is nothing of "{vessel.name}" left to change.', *notes]))
    return dimensions


def _kept(key: str, vessel: AnyVessel, dimensions: Sequence[Dimension]) -> list[Dimension]:
    """Those that `--keep` means by a key, a part, a part's key or a kind of part."""

    def plain(path: str) -> str:
        bare = fold(path).replace('"', "").removeprefix(f"{fold(vessel.name)}.")
        return squash("".join(bare.split()))

    known = list(keys_of(type(vessel.design)))
    for holder, part in parts_of(vessel.design):
        name = part.name or holder.word
        known += [name, *(f"{name}.{word}" for word in keys_of(type(part)))]
    wanted = plain(key)
    if wanted not in map(plain, known):
        raise Refusal(
            f'--keep {key}: "{vessel.name}" has no such key or part: {suggest(key, known)}'
        )
    return [
        each
        for each in dimensions
        if wanted in (plain(each.name), plain(each.name).rpartition(".")[0])
        or wanted in map(plain, each.words[-1:])
    ]


def _search(contest: Contest, random: Random, request: Request) -> list[Point]:
    """The best design, and then others, of which the first few are far from it and each other."""
    space = contest.space
    more = _SPARED_BY_VARY if request.vary else 0
    found = explore(contest, random, _EXPLORED + more, spends=True)
    found = settle(contest, found, _SETTLED + more)
    if not found:
        return []
    tolerance = 0 if request.vary else _WORTH_SIMPLICITY
    best = _simplest(contest, found[0], tolerance, _SIMPLIFIED + more / 2)
    apart = [best]
    different = min(_DIFFERENT, len(space.dimensions) / 8)
    for point in found[: 20 * _MOST_ALTERNATIVES]:
        if len(apart) > _MOST_ALTERNATIVES:
            break
        if all(space.distance(point, other) >= different for other in (found[0], *apart)):
            until = (contest.work.share + _OTHERS_SIMPLIFIED + more / 2) / 2
            simple = _simplest(contest, point, 3 * tolerance, until)
            if all(space.distance(simple, other) >= different for other in apart):
                apart.append(simple)
    return list(dict.fromkeys([*apart, *found]))


def _simplest(contest: Contest, point: Point, tolerance: float, until: float) -> Point:
    """With no `tolerance`, a simpler design gets little benefit of the doubt either."""
    space = contest.space
    last = contest.level_for((until - contest.work.share) * contest.work.budget / 30)

    def will_do(simpler: Point, loss: float = tolerance) -> bool:
        for level in range(last + 1):
            own, best = contest.score(simpler, level), contest.score(point, level)
            assert best
            if own is None or own.value < best.value - loss - 3 * best.error:
                return False
            if contest.fight_alike(simpler, point, level):
                return True
        assert own and best
        return own.value >= best.value - loss - (best.error if loss else min(best.error, _DOUBT))

    if space.tactics:
        as_written = with_value(point, space.dimensions.index(space.tactics), 0)
        point = as_written if will_do(as_written, _WORTH_OLD_TACTICS) else point
    return without_idle_lines(contest, simplify(contest, point, will_do, until))


class _Improvement:
    """The report on what the search found."""

    def __init__(
        self, fleet: Fleet, contest: Contest, run: Run, request: Request, notes: list[str]
    ) -> None:
        self._contest, self._space, self._run = contest, contest.space, run
        self._request, self._notes = request, notes
        self._rewriter = Rewriter(fleet, contest.space)
        self._measurer = Measurer(
            contest, run, contest.goal, lambda p: self._space.check(p, 0).points
        )

    def result(self, found: Sequence[Point], partial: bool) -> SearchResult:
        contest, space, notes = self._contest, self._space, list(self._notes)
        vessel = space.subjects[0].vessel
        trials = fights_for(contest, HURRIED if partial else contest.work.budget / 60)
        before = self._measure(space.written, trials)
        best, edits = self._first_sound(found)
        after = before if best == space.written else self._measure(best, trials)
        legal = space.is_legal(space.written)
        outcome: Outcome = "changed"
        if best == space.written:
            outcome = "kept" if legal and contest.tried else "unmet"
        elif legal and gain(before, after).low <= 0:
            best, after, edits, outcome = space.written, before, [], "kept"
        in_wins = max(0, after.win_rate - before.win_rate)
        if not self._request.maximize and gain(before, after).low > 2 * in_wins:
            notes.append("Most of the gain is in draws and timeouts; --maximize can ask for wins.")
        if not legal:
            notes += (f"As written it is not legal: {each.message}." for each in vessel.breaches)

        count = max(4, len(space.changed_positions(best)))
        few = (
            None if partial else min(trials, fights_for(contest, contest.work.budget / 25 / count))
        )
        changes = tuple(self._measurer.changes(best, after, few))
        others = [point for point in found[: _MOST_ALTERNATIVES + 1] if point != best]
        close = self._alternatives(others, before, after, few) if few and edits else ()
        spare, file = space.check(best, 0).spare, vessel.design.place.source.path
        return SearchResult(
            command="improve",
            name=vessel.name,
            file=file,
            rules=vessel.rules,
            seed=self._run.seed,
            effort=self._run.effort,
            partial=partial,
            outcome=outcome,
            sought=self._request.maximize or "wins, with a draw or a timeout as half",
            is_rate=_is_rate(after) if self._request.maximize else True,
            engagements=tuple((s.engagement.scenario.scene.name, s.side) for s in space.stages),
            before=before,
            after=after,
            budget=None if spare == inf else after.points + int(spare),
            changes=changes,
            alternatives=tuple(sorted(close, key=lambda other: -other.figures.value)),
            text=Declarations(file, edits).text("ship", vessel.name),
            edits=edits,
            designs=len(contest.tried),
            trials=contest.work.fights,
            notes=tuple(notes),
        )

    def _measure(self, point: Point, trials: int) -> Figures:
        figures = self._measurer.figures(point, trials)
        assert figures
        return figures

    def _first_sound(self, found: Sequence[Point]) -> tuple[Point, list[Edit]]:
        for point in found[:_MOST_REWRITES]:
            if (edits := self._rewriter.edits(point)) is not None:
                return point, edits
        return self._space.written, []

    def _alternatives(
        self, points: Sequence[Point], before: Figures, after: Figures, trials: int
    ) -> Iterator[Alternative]:
        """Those that make at least half of the gain."""
        for point in points[:_MOST_ALTERNATIVES]:
            figures = self._measure(point, trials)
            if point != self._space.written and figures.value >= (before.value + after.value) / 2:
                yield Alternative(settings_of(self._space, point), figures)


def _is_rate(figures: Figures) -> bool:
    inputs = figures.batches[0].engagement.expectations[0].formula.inputs
    return all(is_rate(question) for _, question, _ in inputs)
