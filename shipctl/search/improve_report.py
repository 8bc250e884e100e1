"""What `improve` found, measured on dice that the search never saw."""

from collections.abc import Iterator, Sequence

from shipctl.experiments.file_changes import FileChange
from shipctl.loading.fleet import Fleet
from shipctl.search.contest import Contest
from shipctl.search.damage import damage_notes, repaired_engagements
from shipctl.search.declarations import Declarations
from shipctl.search.dimensions import Point
from shipctl.search.goals import Figure, is_rate
from shipctl.search.improve_space import Request
from shipctl.search.measuring import HURRIED, Measurer, fights_for, gain
from shipctl.search.options import SearchOptions
from shipctl.search.results import Alternative, Figures, Outcome, SearchResult
from shipctl.search.rewriting import Rewriter
from shipctl.search.side_effects import side_effects

MOST_ALTERNATIVES = 3
# How many of the best designs are tried, until one can be written with no new warning.
_MOST_REWRITES = 10


class ImproveReport:
    def __init__(
        self,
        fleet: Fleet,
        contest: Contest,
        options: SearchOptions,
        figure: Figure,
        request: Request,
        notes: list[str],
    ) -> None:
        self._contest, self._space, self._options = contest, contest.space, options
        self._fleet, self._request, self._notes = fleet, request, notes
        self._rewriter = Rewriter(fleet, contest.space)
        self._measurer = Measurer(
            contest, options, figure, lambda p: self._space.check(p, 0).points
        )

    def result(
        self, found: Sequence[Point], different: Sequence[Point], partial: bool
    ) -> SearchResult:
        """`found` has the best design first. `different` are those to give as alternatives."""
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
        notes += [*side_effects(self._fleet, space, best), *damage_notes([vessel])]
        undamaged = repaired_engagements(space)
        repaired = self._measurer.fight(undamaged, before.points, trials) if undamaged else None

        count = max(4, len(space.changed_positions(best)))
        few = (
            None if partial else min(trials, fights_for(contest, contest.work.budget / 25 / count))
        )
        changes = self._measurer.changes(best, after, few)
        others = [point for point in different if point != best]
        close = self._alternatives(others, before, after, trials) if edits else ()
        file = vessel.design.place.source.path
        return SearchResult(
            command="improve",
            name=vessel.name,
            file=file,
            rules=vessel.rules,
            seed=self._options.seed,
            effort=self._options.effort,
            partial=partial,
            outcome=outcome,
            sought=self._request.maximize or "wins, with a draw or a timeout as half",
            is_rate=_is_rate(after) if self._request.maximize else True,
            engagements=tuple((s.engagement.scenario.scene.name, s.side) for s in space.matchups),
            before=before,
            after=after,
            budget=None
            if vessel.budget is None
            else after.points + int(space.check(best, 0).spare),
            changes=changes,
            alternatives=tuple(sorted(close, key=lambda other: -other.figures.value)),
            text=Declarations(file, edits).text("ship", vessel.name),
            edits=edits,
            designs=len(contest.designs),
            trials=contest.work.fights,
            notes=tuple(notes),
            repaired=repaired,
        )

    def _measure(self, point: Point, trials: int) -> Figures:
        figures = self._measurer.figures(point, trials)
        assert figures
        return figures

    def _first_sound(self, found: Sequence[Point]) -> tuple[Point, list[FileChange]]:
        for point in found[:_MOST_REWRITES]:
            if (edits := self._rewriter.edits(point)) is not None:
                return point, edits
        return self._space.written, []

    def _alternatives(
        self, points: Sequence[Point], before: Figures, after: Figures, trials: int
    ) -> Iterator[Alternative]:
        """Those that make at least half of the gain."""
        for point in points[:MOST_ALTERNATIVES]:
            figures = self._measure(point, trials)
            if point != self._space.written and figures.value >= (before.value + after.value) / 2:
                yield Alternative(self._measurer.changes(point, figures), figures)


def _is_rate(figures: Figures) -> bool:
    inputs = figures.batches[0].engagement.expectations[0].formula.inputs
    return all(is_rate(question) for _, question, _ in inputs)
