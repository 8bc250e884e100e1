"""An engagement's block to sides of placed ships, with every name in it resolved."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Severity, reporting
from shipctl.language.schema import Block, build, read_entries
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold
from shipctl.loading.expectations import read_expectations
from shipctl.loading.planning import plan_lines
from shipctl.loading.ship_names import ShipNames
from shipctl.model.engagement import (
    Engagement,
    Expectation,
    Placed,
    Placement,
    Scene,
    Side,
    SideBlock,
)
from shipctl.model.state_reading import read_state
from shipctl.model.tactics import Tactics
from shipctl.model.vessel import Vessel
from shipctl.rulesets.ruleset import Ruleset


class Resolver(Protocol):
    """Where an engagement finds what it names. None means that a mistake has been reported."""

    @property
    def ruleset(self) -> Ruleset[Any, Any]: ...

    @property
    def house(self) -> Block: ...

    def vessel(self, name: Reference) -> Vessel[Any, Any] | None: ...

    def tactics(self, written: Reference | Statement | None) -> Tactics | None: ...


class ShipLine(NamedTuple):
    """One `ship` line of a side."""

    ship: Reference
    alias: Reference | None
    placement: Placement


class ScenarioSide(NamedTuple):
    side: SideBlock
    ship_lines: tuple[ShipLine, ...]


class Scenario(NamedTuple):
    """An engagement as written, with every block read and no name yet resolved."""

    scene: Scene
    written_sides: tuple[ScenarioSide, ...]

    @property
    def lines(self) -> list[tuple[int, ShipLine]]:
        """Every `ship` line in order, with its side's number."""
        return [
            (n, line)
            for n, written_side in enumerate(self.written_sides)
            for line in written_side.ship_lines
        ]


class Resolved(NamedTuple):
    """What a scenario's names stand for. None means that a mistake has been reported."""

    ruleset: Ruleset[Any, Any]
    house: Block
    # One for each `ship` line.
    vessels: Sequence[Vessel[Any, Any] | None]
    tactics: Callable[[Placement, Vessel[Any, Any] | None], Tactics | None]


class Arrangement(NamedTuple):
    """A sound engagement, with what can be used again in arranging one that is much like it."""

    engagement: Engagement
    # The ships of each `ship` line.
    ships: Mapping[Placement, Sequence[Placed]]
    ship_names: ShipNames | None = None


def read_scenario(
    name: str, statement: Statement, ruleset: Ruleset[Any, Any], findings: list[Finding]
) -> Scenario:
    def read(cls: type[Any], name: str, statement: Statement) -> Any:
        entries = read_entries(cls, statement.block or (), findings)
        return build(cls, entries, name, statement.place, findings)

    scene: Scene = read(ruleset.scene, name, statement)
    written_sides = []
    for written in scene.sides[: limits.SHIPS]:
        side: SideBlock = read(SideBlock, *written)
        ship_lines = (
            ShipLine(ship, alias, read(ruleset.placement, ship.name, line))
            for ship, alias, line in side.ships
        )
        written_sides.append(ScenarioSide(side, tuple(ship_lines)))
        if not side.ships and not side.doubts:
            findings.append(codes.EMPTY_SIDE.at(side.place, f'side "{side.name}" has no ship'))
    if not written_sides and not scene.doubts:
        findings.append(codes.EMPTY_SIDE.at(scene.place, f'engagement "{name}" has no side'))
    return Scenario(scene, tuple(written_sides))


def arrange(scenario: Scenario, resolver: Resolver, findings: list[Finding]) -> Engagement | None:
    """None if a mistake, here or in a ship that it places, leaves nothing sound to fight."""

    def tactics(placement: Placement, vessel: Vessel[Any, Any] | None) -> Tactics | None:
        return resolver.tactics(placement.tactics or (vessel.design.tactics if vessel else None))

    before = len(findings)
    vessels = [resolver.vessel(line.ship) for _, line in scenario.lines]
    resolved = Resolved(resolver.ruleset, resolver.house, vessels, tactics)
    arranged = rearrange(scenario, resolved, findings)
    return arranged.engagement if arranged and _sound(findings[before:]) else None


def rearrange(
    scenario: Scenario,
    resolved: Resolved,
    findings: list[Finding],
    earlier: Arrangement | None = None,
) -> Arrangement | None:
    """The ships of `earlier` are shared wherever their line's vessel and keys are the same."""
    scene, written_sides = scenario
    before = len(findings)
    lines = list(zip(scenario.lines, resolved.vessels, strict=True))
    names = [(side, _called(line, vessel), line.placement.count) for (side, line), vessel in lines]
    if sum(count for _, _, count in names) > limits.SHIPS:
        message = f"the limit is {limits.SHIPS} ships in an engagement"
        findings.append(codes.TOO_LARGE.at(scene.place, message))
        return None
    # With a line lost, any name that now seems unknown may have been on it.
    whole = _is_whole(scenario)
    ship_names = earlier.ship_names if earlier else None
    renumbered = ship_names is None or ship_names.lines != names
    if ship_names is None or renumbered:
        ship_names = ShipNames(names, findings)

    by_line: dict[Placement, Sequence[Placed]] = {}
    for ((side, line), vessel), numbers in zip(lines, ship_names.numbers_by_line, strict=True):
        kept = earlier.ships.get(line.placement, ()) if earlier else ()
        if not kept or kept[0].vessel is not vessel:
            first = _place(line.placement, vessel, side, numbers[0], ship_names, resolved, findings)
            kept = _copies([first], numbers, ship_names, findings if whole else []) if first else ()
        elif renumbered:
            kept = _copies(kept, numbers, ship_names, findings)
        by_line[line.placement] = kept
    if not whole:
        return None
    findings.extend(_too_late(scenario))

    sides = tuple(
        _side(written_side.side, n, ship_names, findings)
        for n, written_side in enumerate(written_sides)
    )
    expectations: tuple[Expectation, ...] = ()
    if earlier and not renumbered and scene.expectations is earlier.engagement.scene.expectations:
        expectations = earlier.engagement.expectations
    elif scene.expectations:
        expectations = read_expectations(scene, sides, ship_names, resolved.ruleset, findings)
    ships = tuple(ship for placed in by_line.values() for ship in placed)
    if len(ships) < len(ship_names.names):
        return None
    engagement = Engagement(
        resolved.ruleset.name, scene, resolved.house, sides, ships, expectations, ship_names.groups
    )
    findings.extend(resolved.ruleset.check_engagement(engagement))
    return Arrangement(engagement, by_line, ship_names) if _sound(findings[before:]) else None


def _too_late(scenario: Scenario) -> Iterator[Finding]:
    turns = scenario.scene.turns
    for _, (ship, alias, placement) in scenario.lines:
        if placement.arrives > turns:
            message = (
                f'"{(alias or ship).name}" never arrives: it is due in turn '
                f"{placement.arrives:,}, and the fight ends with turn {turns:,}"
            )
            help = "lower `arrives`, or raise `turns`"
            yield codes.UNREACHABLE.at(placement.where("arrives"), message, help)


def _sound(findings: list[Finding]) -> bool:
    return all(finding.severity is not Severity.ERROR for finding in findings)


def _is_whole(scenario: Scenario) -> bool:
    """Whether every line of it could be read."""
    for side, ship_lines in scenario.written_sides:
        if side.doubts or not ship_lines or any(line.placement.doubts for line in ship_lines):
            return False
    return bool(scenario.written_sides) and not scenario.scene.doubts


def _called(ship_line: ShipLine, vessel: Vessel[Any, Any] | None) -> Reference:
    """Its alias, or else its name as that was declared, however it is typed here."""
    name = ship_line.alias or ship_line.ship
    if ship_line.alias or vessel is None or vessel.name == name.name:
        return name
    return name._replace(name=vessel.name) if fold(vessel.name) == name.folded else name


def _side(written: SideBlock, number: int, ship_names: ShipNames, findings: list[Finding]) -> Side:
    try:
        return Side(written.name, written.goal, ship_names.concerned(written, number))
    except Mistake as mistake:
        findings.append(mistake.finding)
        return Side(written.name, written.goal, ())


def _place(
    placement: Placement,
    vessel: Vessel[Any, Any] | None,
    side: int,
    number: int,
    ship_names: ShipNames,
    resolved: Resolved,
    findings: list[Finding],
) -> Placed | None:
    """The first ship of a `ship` line, with the targets that it names not yet looked up."""
    ruleset = resolved.ruleset
    own_state = read_state(placement.state, ruleset.states, findings, vessel) if vessel else {}
    tactics = resolved.tactics(placement, vessel)
    if vessel is None or tactics is None or vessel.design.doubts:
        return None
    state = {**vessel.state, **own_state}
    before = len(findings)
    if state:
        with reporting(findings):
            findings.extend(ruleset.check_state(vessel, state))
    if len(findings) > before:
        return None
    if placement.damage >= (left := ruleset.hit_points(vessel, state)):
        message = f'"{vessel.name}" has {left:,} hit points left, and would start out of the fight'
        findings.append(codes.BAD_VALUE.at(placement.where("damage"), message, "lower its damage"))
    lines = plan_lines(vessel, tactics, ruleset, findings)
    return Placed(ship_names.names[number], number, side, vessel, placement, state, tactics, lines)


def _copies(
    known: Sequence[Placed], numbers: range, ship_names: ShipNames, findings: list[Finding]
) -> list[Placed]:
    """Every ship of one `ship` line. Any of `known` that is still right is used as it is."""
    first = known[0]
    lines = ship_names.aim(first.lines, first.side, findings)
    if lines == first.lines:
        lines = first.lines
    right = {(ship.name, ship.number): ship for ship in known if ship.lines is lines}
    return [
        right.get((ship_names.names[n], n))
        or replace(first, name=ship_names.names[n], number=n, lines=lines)
        for n in numbers
    ]
