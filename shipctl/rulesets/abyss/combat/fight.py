"""The state of an Abyss fight."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from shipctl.combat.fight import Combatant, Fight
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.hexes import distance
from shipctl.rulesets.abyss.combat.order import AbyssOrder, Task
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.keys import Weapon
from shipctl.rulesets.abyss.design.tables import MP_PER_GEE, Axis


class Piloting(IntEnum):
    """What a ship's autopilot has flown this turn."""

    NOTHING = auto()
    PURSUIT = auto()
    FLIGHT = auto()


@dataclass(slots=True)
class Gun:
    weapon: Weapon
    # Shots left this turn, and the last round of it in which it fired.
    left: int = 0
    last_fired: int = 0


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship in this fight."""

    drives: int
    engine_mp: int
    detachable: bool
    braking: int
    safe_speed: int
    armor: int
    cover: int
    computer: int
    computer_speed: int
    space_tactics: int
    pnspd: int
    # For the autopilot: how many weapons can do harm, from how far, and where most of them point.
    weapons: int
    reach: int
    standoff: int
    arc: int


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[AbyssOrder, Task]):
    build: Build
    guns: tuple[Gun, ...]
    q: int
    r: int
    height: int
    # In points of the compass.
    heading: int
    facing: int
    spin: int
    maneuver: int
    # By Axis: its speed, and the hexes that it has gone since its heading last changed.
    motion: list[int]
    run: list[int]
    # Below 0 if it takes half headings anticlockwise first; 0 until an autopilot has drawn it.
    handedness: int = 0
    # Where it was as the round began, so that an autopilot can allow for the order of moving.
    was_q: int = 0
    was_r: int = 0
    was_height: int = 0

    # These last one turn. Both pools are `mp`, of which the engines' share is spent first.
    mp: int
    spent: int = 0
    # The peak of speed or MP spent: twice the G.
    load: int
    dodge: int = 0
    adrift: bool = False
    steered: bool = False
    piloting: Piloting = Piloting.NOTHING
    leaving: bool = False
    # How many of its lines are open this round: a `hold` shuts those below it.
    open_lines: int = 0


class Station(NamedTuple):
    q: int
    r: int
    heading: int


@dataclass(slots=True)
class Course:
    """An autopilot's working. It wants a drift, plus a share of the offset to its target."""

    # Twice the hexes a turn, so that a half heading is whole.
    drift_q: int = 0
    drift_r: int = 0
    dq: int = 0
    dr: int = 0
    share: float = 0.0
    climb: float = 0.0
    # By Axis: all that as motion on some heading, and whether the structure can bear the whole.
    wanted: list[int] = field(default_factory=lambda: [0] * len(Axis))
    bearable: bool = True


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    house: House
    atmosphere: bool
    # Each side's ships, best pilot first.
    wings: tuple[tuple[Ship, ...], ...]
    # By side, if lots are to be drawn for them.
    stations: list[Station]
    # The first `moving` of these are this turn's order of battle.
    movers: list[Ship]
    moving: int = 0
    # Whether all have moved in this round.
    firing: bool = False
    course: Course = field(default_factory=Course)


@rule
def speed_of(ship: Ship) -> int:
    motion = ship.motion
    return abs(motion[Axis.MOMENTUM]) + abs(motion[Axis.SLIP]) + abs(motion[Axis.CLIMB])


@rule
def full_mp(ship: Ship) -> int:
    return ship.build.engine_mp + MP_PER_GEE * ship.maneuver


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    """Hexes plus the difference in height (R14)."""
    return distance(other.q - ship.q, other.r - ship.r) + abs(other.height - ship.height)
