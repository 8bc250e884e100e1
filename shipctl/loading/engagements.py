"""An engagement's block to sides of placed ships, with every name in it resolved."""

from dataclasses import replace
from typing import Any, NamedTuple, Protocol

from shipctl import codes, limits
from shipctl.findings import Finding, Severity, reporting
from shipctl.language.schema import Block, build, read_entries
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold
from shipctl.loading.expectations import read_expectations
from shipctl.loading.planning import plan_lines
from shipctl.loading.ship_names import Roster
from shipctl.model.engagement import (
    Engagement,
    Placed,
    Placement,
    Scene,
    Side,
    SideBlock,
)
from shipctl.model.state import read_state
from shipctl.model.tactics import Tactics
from shipctl.model.vessel import Vessel
from shipctl.rulesets.ruleset import Ruleset


class Catalog(Protocol):
    """Where an engagement finds what it names. None means that a mistake has been reported."""

    @property
    def ruleset(self) -> Ruleset[Any, Any]: ...

    @property
    def house(self) -> Block: ...

    def vessel(self, name: Reference) -> Vessel[Any, Any] | None: ...

    def tactics(self, written: Reference | Statement | None) -> Tactics | None: ...


class Contingent(NamedTuple):
    """One `ship` line of a side."""

    ship: Reference
    alias: Reference | None
    placement: Placement


class Force(NamedTuple):
    side: SideBlock
    contingents: tuple[Contingent, ...]


class Scenario(NamedTuple):
    """An engagement as written, with every block read and no name yet resolved."""

    scene: Scene
    forces: tuple[Force, ...]


def read_scenario(
    name: str, statement: Statement, ruleset: Ruleset[Any, Any], findings: list[Finding]
) -> Scenario:
    def read(cls: type[Any], name: str, statement: Statement) -> Any:
        entries = read_entries(cls, statement.block or (), findings)
        return build(cls, entries, name, statement.place, findings)

    scene: Scene = read(ruleset.scene, name, statement)
    forces = []
    for written in scene.sides[: limits.SHIPS]:
        side: SideBlock = read(SideBlock, *written)
        contingents = (
            Contingent(ship, alias, read(ruleset.placement, ship.name, line))
            for ship, alias, line in side.ships
        )
        forces.append(Force(side, tuple(contingents)))
        if not side.ships and not side.doubts:
            findings.append(codes.EMPTY_SIDE.at(side.place, f'side "{side.name}" has no ship'))
    if not forces and not scene.doubts:
        findings.append(codes.EMPTY_SIDE.at(scene.place, f'engagement "{name}" has no side'))
    return Scenario(scene, tuple(forces))


def arrange(scenario: Scenario, catalog: Catalog, findings: list[Finding]) -> Engagement | None:
    """None if a mistake, here or in a ship that it places, leaves nothing sound to fight."""
    scene, forces = scenario
    before = len(findings)
    contingents = [(number, c) for number, force in enumerate(forces) for c in force.contingents]
    if sum(c.placement.count for _, c in contingents) > limits.SHIPS:
        message = f"the limit is {limits.SHIPS} ships in an engagement"
        findings.append(codes.TOO_LARGE.at(scene.place, message))
        return None
    blocks = [scene, *(force.side for force in forces), *(c.placement for _, c in contingents)]
    # With a line lost, any name that now seems unknown may have been on it.
    whole = forces and all(f.contingents for f in forces) and not any(b.doubts for b in blocks)
    vessels = {c: catalog.vessel(c.ship) for _, c in contingents}
    roster = Roster(
        [(side, _called(c, vessels[c]), c.placement.count) for side, c in contingents], findings
    )

    ships: list[Placed] = []
    for (side, contingent), numbers in zip(contingents, roster.numbers_by_line, strict=True):
        first = _place(contingent, vessels[contingent], side, catalog, findings)
        if first is not None:
            lines = roster.aim(first, findings if whole else [])
            ships += (replace(first, name=roster.names[n], number=n, lines=lines) for n in numbers)
    if not whole:
        return None
    sides = [Side(f.side.name, f.side.goal, ()) for f in forces]
    for number, force in enumerate(forces):
        with reporting(findings):
            concerned = roster.concerned(force.side, number)
            sides[number] = sides[number]._replace(concerned=concerned)
    expectations = read_expectations(scene, sides, roster, catalog.ruleset, findings)
    if len(ships) < len(roster.names):
        return None
    engagement = Engagement(
        catalog.ruleset.name,
        scene,
        catalog.house,
        tuple(sides),
        tuple(ships),
        expectations,
        roster.groups,
    )
    findings.extend(catalog.ruleset.check_engagement(engagement))
    sound = all(finding.severity is not Severity.ERROR for finding in findings[before:])
    return engagement if sound else None


def _called(contingent: Contingent, vessel: Vessel[Any, Any] | None) -> Reference:
    """Its alias, or else its name as that was declared, however it is typed here."""
    name = contingent.alias or contingent.ship
    same = vessel and not contingent.alias and fold(vessel.name) == name.folded
    return name._replace(name=vessel.name) if vessel and same else name


def _place(
    contingent: Contingent,
    vessel: Vessel[Any, Any] | None,
    side: int,
    catalog: Catalog,
    findings: list[Finding],
) -> Placed | None:
    ruleset, placement = catalog.ruleset, contingent.placement
    own_state = read_state(placement.state, ruleset.states, findings)
    tactics = catalog.tactics(placement.tactics or (vessel.design.tactics if vessel else None))
    if vessel is None or tactics is None or vessel.design.doubts:
        return None
    state = {**vessel.state, **own_state}
    before = len(findings)
    with reporting(findings):
        findings.extend(ruleset.check_state(vessel, state))
    if len(findings) > before:
        return None
    if placement.damage >= (left := ruleset.hit_points(vessel, state)):
        message = f'"{vessel.name}" has {left:,} hit points left, and would start out of the fight'
        findings.append(codes.BAD_VALUE.at(placement.where("damage"), message, "lower its damage"))
    lines = plan_lines(vessel, tactics, ruleset, findings)
    return Placed("", 0, side, vessel, placement, state, tactics, lines)
