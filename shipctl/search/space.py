"""Every design that a search may try: which of them are legal, and the engagements of each."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf, prod
from typing import NamedTuple

from shipctl import codes
from shipctl.experiments.changes import DesignChange, EngagementChange, ReplaceVessel
from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.refitting import reassess
from shipctl.findings import Finding, Severity
from shipctl.loading.assessment import AnyVessel, Assessment
from shipctl.model.engagement import Engagement
from shipctl.search.dimensions import Dimension, KeyDimension, Point, with_value
from shipctl.search.hints import hints_for
from shipctl.search.tactics import TacticsDimension
from shipctl.search.work import Work


def same_design(first: AnyVessel, second: AnyVessel) -> bool:
    return bool(first.design.place == second.design.place)


class Subject(NamedTuple):
    """A ship that the search refits."""

    vessel: AnyVessel
    # The messages of the findings that it may keep.
    tolerated: frozenset[str]
    # What it may cost if it has no budget, and what it may cost whatever its budget.
    unbudgeted: float
    granted: int
    stays_armed: bool = False


def subject(vessel: AnyVessel, must_be_legal: bool, unbudgeted: float = inf) -> Subject:
    """It keeps its warnings, and gains none."""
    _, findings, _ = reassess(vessel, [])
    kept = [f for f in findings if f.severity != Severity.ERROR or not must_be_legal]
    messages = frozenset([*(f.message for f in kept), *(w.message for w in vessel.waivers)])
    excused = not must_be_legal or any(w.code is codes.OVER_BUDGET for w in vessel.waivers)
    return Subject(vessel, messages, unbudgeted, vessel.points if excused else 0)


class Matchup(NamedTuple):
    """An engagement that a design is judged in, or must at least be fit for."""

    engagement: EditableEngagement
    # The side whose wins are reported.
    side: int
    # For each subject, its `ship` lines.
    lines: tuple[tuple[int, ...], ...]


class Check(NamedTuple):
    """What the rules and the campaign make of one ship's design."""

    points: int
    # How many more it may spend; below 0 if it is over its budget.
    spare: float
    # The keys that each of its other new findings rests on.
    faults: tuple[tuple[str, ...], ...]

    @property
    def legal(self) -> bool:
        return self.spare >= 0 and not self.faults


class Space:
    def __init__(
        self,
        dimensions: Sequence[Dimension],
        subjects: Sequence[Subject],
        matchups: Sequence[Matchup],
        work: Work,
        unjudged: Sequence[Matchup] = (),
    ) -> None:
        self.dimensions, self.subjects, self.matchups = dimensions, subjects, matchups
        self.work, self._unjudged = work, unjudged
        self.written = tuple(dimension.written for dimension in dimensions)
        # By position, all but the tactics.
        self.keyed = {n: d for n, d in enumerate(dimensions) if isinstance(d, KeyDimension)}
        self.tactics = next((d for d in dimensions if isinstance(d, TacticsDimension)), None)
        # By the position of each key of a part that may be left out, that of the part.
        self.parts = {
            n: dimensions.index(d.fitted_by) for n, d in self.keyed.items() if d.fitted_by
        }
        self._copies: dict[str, list[int]] = {}
        for position, dimension in self.keyed.items():
            if dimension.copy_of:
                self._copies.setdefault(dimension.copy_of, []).append(position)
        # For each subject, the positions that refit it.
        self.by_ship = [
            [n for n, dimension in self.keyed.items() if dimension.ship == ship]
            for ship in range(len(subjects))
        ]
        self._checks: dict[tuple[int, Point], Check] = {}
        self._assess = lru_cache(maxsize=512)(self._assess_anew)
        self._tolerated = {
            error.message
            for matchup in (*matchups, *unjudged)
            for error in matchup.engagement.assemble().errors
        }

    @property
    def size(self) -> float:
        return inf if self.tactics else prod(dimension.count for dimension in self.keyed.values())

    @property
    def start(self) -> Point:
        """The point that is nearest to what is written."""
        return tuple(
            d.nearest if isinstance(d, KeyDimension) else d.written for d in self.dimensions
        )

    def active(self, point: Sequence[int], positions: Iterable[int]) -> list[int]:
        """Those whose values matter, as the keys of a part that is left out do not."""
        return [n for n in positions if n not in self.parts or point[self.parts[n]]]

    def normal(self, values: Sequence[int]) -> Point:
        """The one point that stands for all those that differ only where it does not matter."""
        point = list(values)
        for copies in self._copies.values():
            fitted = sum(point[position] for position in copies)
            for number, position in enumerate(copies):
                point[position] = int(number < fitted)
        for position, part in self.parts.items():
            if not point[part]:
                point[position] = self.written[position]
        return tuple(point)

    def tactics_in(self, point: Point) -> int:
        """The value of its tactics, which is 0 if they are as written."""
        return point[self.dimensions.index(self.tactics)] if self.tactics else 0

    def with_tactics(self, point: Point, value: int) -> Point:
        return (
            with_value(point, self.dimensions.index(self.tactics), value) if self.tactics else point
        )

    def changed_positions(self, point: Point) -> list[int]:
        return [n for n, value in enumerate(point) if value != self.written[n]]

    def listed_changes(self, point: Point) -> list[int]:
        """The changed positions that a report lists: a new part is one change with its keys."""
        changed = self.changed_positions(point)
        return [n for n in changed if n not in self.parts or self.written[self.parts[n]]]

    def distance(self, first: Point, second: Point) -> float:
        pairs = zip(self.dimensions, first, second, strict=True)
        return sum([d.distance(one, other) for d, one, other in pairs if one != other])

    def check(self, point: Sequence[int], ship: int) -> Check:
        key = ship, self._design(point, ship)
        if key not in self._checks:
            vessel, findings, _ = self._assess(*key)
            _, tolerated, unbudgeted, granted, stays_armed = self.subjects[ship]
            raised = [
                (f.code, f.message, f.rests_on) for f in findings if f.severity != Severity.NOTE
            ]
            raised += ((waived.code, waived.message, ()) for waived in vessel.waivers)
            faults = tuple(
                rests_on
                for code, message, rests_on in raised
                if code is not codes.OVER_BUDGET and message not in tolerated
            )
            if stays_armed and not hints_for(vessel.rules).is_armed(vessel.design):
                faults += ((),)
            most = unbudgeted if vessel.budget is None else max(vessel.budget, granted)
            self._checks[key] = Check(vessel.points, most - vessel.points, faults)
        return self._checks[key]

    def is_legal(self, point: Point) -> bool:
        return all(self.check(point, ship).legal for ship in range(len(self.subjects)))

    def points(self, point: Point) -> int:
        return sum(self.check(point, ship).points for ship in range(len(self.subjects)))

    def _design(self, point: Sequence[int], ship: int) -> Point:
        return tuple([point[position] for position in self.by_ship[ship]])

    def _refit(self, ship: int, design: Point) -> list[DesignChange]:
        chosen = zip(self.by_ship[ship], design, strict=True)
        return [
            change
            for position, value in chosen
            if value != self.written[position]
            for change in self.dimensions[position].option(value).refit
        ]

    def _assess_anew(self, ship: int, design: Point) -> Assessment:
        assessment = reassess(self.subjects[ship].vessel, self._refit(ship, design))
        self.work.assessed(assessment.vessel)
        return assessment

    def refitted(self, point: Point, ship: int) -> AnyVessel:
        """As it is to be written, with its tactics as a block of source."""
        chosen = zip(self.dimensions, point, strict=True)
        changes = [c for d, value in chosen if d.ship == ship for c in d.option(value).refit]
        return reassess(self.subjects[ship].vessel, changes).vessel

    def engagement_changes(self, point: Point) -> list[EngagementChange]:
        own = ((d, point[n]) for n, d in self.keyed.items() if d.ship is None)
        return [change for dimension, value in own for change in dimension.option(value).changes]

    def engagements(self, point: Point, legal: bool = True) -> list[Engagement] | None:
        """One for each matchup. None if any has a new error, or if not `legal`, a grave one."""
        vessels = []
        for ship in range(len(self.subjects)):
            vessel, findings, _ = self._assess(ship, self._design(point, ship))
            if any(finding.blocks_play for finding in findings):
                return None
            vessels.append(vessel)
        tried = None
        if self.tactics and (value := self.tactics_in(point)):
            tried = self.tactics.tactics(value)
        own = self.engagement_changes(point)
        arranged = []
        for number, matchup in enumerate((*self.matchups, *(self._unjudged if legal else ()))):
            refits = [
                ReplaceVessel(line, vessel, None if ship else tried)
                for ship, vessel in enumerate(vessels)
                for line in matchup.lines[ship]
            ]
            changes = [*refits, *own] if number == 0 else refits
            engagement, errors = matchup.engagement.changed(changes).assemble()
            self.work.arranged()
            if engagement is None or (legal and any(map(self._is_new, errors))):
                return None
            arranged.append(engagement)
        return arranged[: len(self.matchups)]

    def _is_new(self, error: Finding) -> bool:
        known = error.message in self._tolerated
        # `check` has judged the budgets of the ships that are refitted.
        designs = (each.vessel.design for each in self.subjects)
        places = (place for design in designs for place in (design.place, design.where("budget")))
        return not known and not (error.code is codes.OVER_BUDGET and error.place in places)
