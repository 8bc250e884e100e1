"""An engagement that can be changed, and put together again with all that is unchanged shared."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar

from shipctl.experiments.changes import (
    DesignChange,
    EngagementChange,
    RefitLine,
    ReplaceVessel,
    SetHouseKey,
    SetPlacementKey,
    SetSceneKey,
    SetSideKey,
)
from shipctl.experiments.entries import entry_for, find_key
from shipctl.experiments.refitting import own_tactics, reassess
from shipctl.findings import Finding, Refusal, Severity
from shipctl.language.schema import Block
from shipctl.language.syntax import Statement
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.engagements import Arrangement, Resolved, Scenario, ScenarioSide, rearrange
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import FileResolver
from shipctl.loading.named_tactics import VisibleTactics, find_tactics
from shipctl.model.engagement import Engagement, Placed, Placement
from shipctl.model.tactics import Tactics
from shipctl.rulesets.ruleset import Ruleset

B = TypeVar("B", bound=Block)


class CheckedVessel(NamedTuple):
    vessel: AnyVessel
    # Its breaches, and after a refit any graver errors too.
    errors: tuple[Finding, ...]
    # As `ReplaceVessel` gave them.
    tactics: Tactics | None = None


class Assembly(NamedTuple):
    # None if an error leaves nothing sound to fight.
    engagement: Engagement | None
    errors: list[Finding]


@dataclass(frozen=True, eq=False)
class EditableEngagement:
    """`editable(fleet, engagement).changed(changes).assemble()` makes a variant."""

    ruleset: Ruleset[Any, Any]
    scenario: Scenario
    house: Block
    # One for each `ship` line.
    vessels: tuple[CheckedVessel, ...]
    # Those that a `ship` line can name; None if it has no file, and each sees what its ship does.
    named_tactics: Mapping[str, Tactics] | None = None
    # The engagement that it was made from, whose placed ships it shares.
    earlier: Arrangement | None = None

    def changed(self, changes: Iterable[EngagementChange]) -> "EditableEngagement":
        """Each vessel is assessed once at most, after all the changes to it and to the house."""
        scene, written_sides = self.scenario
        house, vessels = self.house, list(self.vessels)
        refits: dict[int, list[DesignChange]] = {}
        for change in changes:
            if isinstance(change, RefitLine):
                refits.setdefault(self._line(change.line), []).extend(change.changes)
            elif isinstance(change, ReplaceVessel):
                vessel = change.vessel
                if vessel.rules != self.ruleset.name:
                    raise Refusal(f'"{vessel.name}" is not a ship for {self.ruleset.title}')
                vessels[self._line(change.line)] = CheckedVessel(
                    vessel, vessel.breaches, change.tactics
                )
                refits.pop(change.line, None)
            elif isinstance(change, SetPlacementKey):
                written_sides = _with_placement_key(written_sides, self._line(change.line), change)
            elif isinstance(change, SetSideKey):
                written_sides = _with_side_key(written_sides, change)
            elif isinstance(change, SetSceneKey):
                scene = _with_key(scene, change.key, change.value)
            elif isinstance(change, SetHouseKey):
                house = _with_key(house, change.key, change.value)
            else:
                raise Refusal(f"{change!r} is not a change to an engagement")
        repriced: dict[AnyVessel, CheckedVessel] = {}
        for line, (vessel, _, tactics) in enumerate(vessels):
            if line in refits:
                vessels[line] = _checked(vessel, refits[line], house)
            elif vessel.house is not house and vessel.house.key_values != house.key_values:
                if vessel not in repriced:
                    repriced[vessel] = _checked(vessel, [], house)
                vessels[line] = repriced[vessel]._replace(tactics=tactics)
        scenario = Scenario(scene, written_sides)
        return type(self)(
            self.ruleset, scenario, house, tuple(vessels), self.named_tactics, self.earlier
        )

    def expecting(self, expectations: Iterable[Statement]) -> "EditableEngagement":
        """With these `expect` statements in place of its own."""
        scene = replace(self.scenario.scene, expectations=tuple(expectations))
        return replace(self, scenario=self.scenario._replace(scene=scene))

    def assemble(self) -> Assembly:
        errors = [error for checked in self.vessels for error in checked.errors]
        if any(error.blocks_play for error in errors):
            return Assembly(None, errors)
        findings: list[Finding] = []
        arranged = self.arrange(findings)
        errors += [finding for finding in findings if finding.severity is Severity.ERROR]
        return Assembly(arranged.engagement if arranged else None, errors)

    def arrange(self, findings: list[Finding]) -> Arrangement | None:
        def tactics(placement: Placement, vessel: AnyVessel | None) -> Tactics | None:
            return self.tactics(placement, vessel, findings) if vessel else None

        vessels = [checked.vessel for checked in self.vessels]
        resolved = Resolved(self.ruleset, self.house, vessels, tactics)
        return rearrange(self.scenario, resolved, findings, self.earlier)

    def tactics(
        self, placement: Placement, vessel: AnyVessel, findings: list[Finding]
    ) -> Tactics | None:
        """Those that a vessel follows when it is so placed."""
        if placement.tactics is None:
            given = (each.tactics for each in self.vessels if each.vessel is vessel)
            return next(given, None) or own_tactics(vessel, findings)
        named = vessel.origin.named_tactics if self.named_tactics is None else self.named_tactics
        return find_tactics(placement.tactics, named, self.ruleset, findings)

    def points(self, side: int) -> int:
        lines = zip(self.scenario.lines, self.vessels, strict=True)
        return sum(v.vessel.points * line.placement.count for (n, line), v in lines if n == side)

    def _line(self, number: int) -> int:
        if not 0 <= number < len(self.vessels):
            raise Refusal(f"the `ship` lines run from 0 to {len(self.vessels) - 1}, not {number}")
        return number


def editable(fleet: Fleet, engagement: Engagement) -> EditableEngagement:
    """One of the fleet's engagements, as written."""
    scenario, resolver = fleet.scenarios[engagement]
    assert isinstance(resolver, FileResolver)
    ships: dict[Placement, list[Placed]] = {}
    for ship in engagement.ships:
        ships.setdefault(ship.placement, []).append(ship)
    vessels = tuple(CheckedVessel(s.vessel, s.vessel.breaches) for s, *_ in ships.values())
    named = VisibleTactics(resolver.loader.imports, engagement.place.source.path)
    earlier = Arrangement(engagement, ships)
    first = EditableEngagement(resolver.ruleset, scenario, resolver.house, vessels, named, earlier)
    # Arranging it once more gives the ships' names, which a loaded engagement does not keep.
    return replace(first, earlier=first.arrange([]))


def _checked(vessel: AnyVessel, changes: list[DesignChange], house: Block) -> CheckedVessel:
    refitted, findings, _ = reassess(vessel, changes, house)
    return CheckedVessel(refitted, tuple([f for f in findings if f.severity is Severity.ERROR]))


def _with_key(block: B, word: str, value: object) -> B:
    key = find_key(type(block), word)
    if key.most > 1:
        raise Refusal(f"`{key.word}` cannot be set by a change")
    return block.with_entry(entry_for(key, value, block.place.source.path))


def _with_side_key(
    written_sides: tuple[ScenarioSide, ...], change: SetSideKey
) -> tuple[ScenarioSide, ...]:
    if not 0 <= change.side < len(written_sides):
        raise Refusal(f"the sides run from 0 to {len(written_sides) - 1}, not {change.side}")
    changed = list(written_sides)
    side, ship_lines = written_sides[change.side]
    changed[change.side] = ScenarioSide(_with_key(side, change.key, change.value), ship_lines)
    return tuple(changed)


def _with_placement_key(
    written_sides: tuple[ScenarioSide, ...], line: int, change: SetPlacementKey
) -> tuple[ScenarioSide, ...]:
    changed = list(written_sides)
    for number, (side, ship_lines) in enumerate(written_sides):
        if line < len(ship_lines):
            lines = list(ship_lines)
            placement = _with_key(lines[line].placement, change.key, change.value)
            lines[line] = lines[line]._replace(placement=placement)
            changed[number] = ScenarioSide(side, tuple(lines))
            break
        line -= len(ship_lines)
    return tuple(changed)
