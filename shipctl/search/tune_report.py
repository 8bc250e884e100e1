"""What `tune` found, measured on dice that the search never saw."""

from collections.abc import Sequence
from functools import cache

from shipctl.loading.fleet import Fleet
from shipctl.search.contest import Contest
from shipctl.search.damage import damage_notes
from shipctl.search.declarations import Declarations
from shipctl.search.dimensions import Point
from shipctl.search.goals import FirstFigure, is_rate
from shipctl.search.measuring import Measurer
from shipctl.search.options import SearchOptions
from shipctl.search.results import Alternative, Outcome, SearchResult
from shipctl.search.rewriting import Rewriter
from shipctl.search.side_effects import side_effects
from shipctl.search.tune_space import changed_sides, points_by_side
from shipctl.search.windows import Demands


class TuneReport:
    def __init__(
        self, fleet: Fleet, contest: Contest, options: SearchOptions, side: int, demands: Demands
    ) -> None:
        self._fleet, self._contest, self._space = fleet, contest, contest.space
        self._options, self._demands = options, demands
        self._sides = changed_sides(contest.space) or (side,)
        self._edits = cache(Rewriter(fleet, contest.space).edits)
        self._measurer = Measurer(contest, options, FirstFigure(), self._points)

    def will_do(self, point: Point, trials: int) -> bool:
        """Whether it can be written, and meets all that is sought by more than sampling error."""
        figures = None if self._edits(point) is None else self._measurer.figures(point, trials)
        if figures is None:
            return False
        (batch,) = figures.batches
        verdicts = (batch.expectations[number] for number in self._demands.sought)
        return all(verdict.passed and not verdict.close for verdict in verdicts)

    def _points(self, point: Point) -> int:
        points = points_by_side(self._space, point)
        return sum(points[side] for side in self._sides)

    def result(self, found: Sequence[Point], trials: int, partial: bool) -> SearchResult:
        """`found` has the best design first."""
        space, measurer = self._space, self._measurer
        before = measurer.figures(space.written, trials)
        assert before
        measured = [
            (point, figures, edits)
            for point in found
            if (edits := self._edits(point)) is not None
            and (figures := measurer.figures(point, trials))
        ]
        (best, after, edits), *others = measured or [(space.written, before, [])]
        outcome: Outcome = "unmet"
        if self.will_do(best, trials) and not self._demands.notes:
            outcome = "kept" if best == space.written else "changed"
        written = before.batches[0].engagement
        notes = [*self._demands.notes, *damage_notes(ship.vessel for ship in written.ships)]
        notes += side_effects(self._fleet, space, best)
        if outcome == "unmet" and not self._demands.notes and not partial:
            notes.insert(0, self._advice())
        each = max(1, trials // max(2, len(space.changed_positions(best))))
        alternatives = (Alternative(measurer.changes(p, own), own) for p, own, _ in others)
        sought, question = FirstFigure.of(written)
        file = written.place.source.path
        return SearchResult(
            command="tune",
            name=written.name,
            file=file,
            rules=written.rules,
            seed=self._options.seed,
            effort=self._options.effort,
            partial=partial,
            outcome=outcome,
            sought=sought,
            is_rate=is_rate(question),
            engagements=((written.name, space.matchups[0].side),),
            before=before,
            after=after,
            budget=None,
            changes=measurer.changes(best, after, None if partial else each),
            alternatives=tuple(alternatives) if outcome == "changed" else (),
            text=Declarations(file, edits).text("engagement", written.name),
            edits=edits,
            designs=len(self._contest.tried),
            trials=space.work.fights,
            notes=tuple(notes),
            changed_sides=self._sides,
        )

    def _advice(self) -> str:
        if len(self._contest.scores) >= self._space.size:
            return "Every choice was tried. --vary can give it other keys or values."
        return "Not every choice was tried. More --effort, or other keys in --vary, may find one."
