"""The state of an Abyss fight, and how it starts."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from shipctl.combat.fight import Combatant, Fight
from shipctl.language.words import fold, word_of
from shipctl.model.engagement import Engagement, Placed
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.hexes import distance, ring, turned
from shipctl.rulesets.abyss.combat.orders import Task
from shipctl.rulesets.abyss.design.engagement import starting_states
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.keys import Arc, Weapon
from shipctl.rulesets.abyss.design.starting_state import hit_points
from shipctl.rulesets.abyss.design.stats import AbyssVessel, engine_mp
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT, MP_PER_GEE, Axis, braking_rate

# Near enough to hit well, and far enough for a bearing to hold steady.
STANDOFF = 3


@dataclass(slots=True)
class Gun:
    weapon: Weapon
    # Shots left this turn, and the last round of it in which it fired.
    left: int = 0
    fired: int = 0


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
    guns: tuple[Gun, ...]
    # For the autopilot: how many weapons can do harm, from how far, and where most of them point.
    weapons: int
    reach: int
    standoff: int
    arc: int


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[Task]):
    build: Build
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
    # The verb that its autopilot has flown, or 0.
    piloted: int = 0
    leaving: bool = False
    # How many of its lines are open this round: a `hold` shuts those below it.
    open_lines: int = 0
    # For the log alone: the last turn in which it told of each line that it had to pass over.
    excused: dict[int, int] = field(default_factory=dict)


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
    return distance(other.q - ship.q, other.r - ship.r) + abs(other.height - ship.height)


@lru_cache(maxsize=8)
def _postings(engagement: Engagement) -> list[int]:
    """By side: 2 if a ship of it is given a hex, 1 if only a direction, and otherwise 0."""
    postings = [0] * len(engagement.sides)
    for placed in engagement.ships:
        start = starting_states(placed).keys()
        posting = 2 if start & {"q", "r"} else 1 if start & {"heading", "facing"} else 0
        postings[placed.side] = max(postings[placed.side], posting)
    return postings


@lru_cache(maxsize=8)
def _seats(engagement: Engagement) -> list[int]:
    """Each side's place on the ring. A stated hex or direction makes the places differ, and then
    they must not go by the order of listing."""
    postings, sides = _postings(engagement), list(range(len(engagement.sides)))
    if not any(postings):
        return sides
    ranked = sorted(sides, key=lambda side: (-postings[side], fold(engagement.sides[side].name)))
    return [ranked.index(side) for side in sides]


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    vessel: AbyssVessel = placed.vessel
    start = starting_states(placed)
    q, r, heading = ring(len(engagement.sides), engagement.scene.range)[
        _seats(engagement)[placed.side]
    ]
    if "q" in start or "r" in start:
        q, r, heading = start.get("q", 0), start.get("r", 0), 0
    degrees = start.get("heading", heading * DEGREES_PER_POINT)
    build = _build(placed, engagement, start.get("drives", vessel.design.drives))
    maneuver = start.get("maneuver", vessel.design.maneuver.gees)
    motion = [start.get(word_of(axis), 0) for axis in Axis]
    return Ship(
        build=build,
        hit_points=hit_points(vessel, placed.state) - placed.placement.damage,
        full_hit_points=vessel.design.hull,
        q=q,
        r=r,
        height=start.get("height", 0),
        heading=turned(0, degrees // DEGREES_PER_POINT),
        facing=turned(0, start.get("facing", degrees) // DEGREES_PER_POINT),
        spin=start.get("spin", 0),
        maneuver=maneuver,
        motion=motion,
        run=[0, 0],
        mp=build.engine_mp + MP_PER_GEE * maneuver,
        load=sum(map(abs, motion)),
    )


def _build(placed: Placed, engagement: Engagement, drives: int) -> Build:
    vessel: AbyssVessel = placed.vessel
    design, penalty = vessel.design, engagement.house.range_penalty
    useful = [weapon for weapon in design.weapons if weapon.bac and weapon.most_damage]
    reaches = [min(w.range, (w.bac - 1) // penalty) if penalty else w.range for w in useful]
    thrust = vessel.stat("atmospheric_thrust" if engagement.scene.atmosphere else "thrust")
    firepower = {
        arc: sum(w.firepower for w in useful if w.arc == arc) for arc in (Arc.FORE, Arc.AFT)
    }
    return Build(
        drives=drives,
        engine_mp=engine_mp(thrust, drives),
        detachable=design.maneuver.detachable,
        braking=braking_rate(drives, design.grav_plates),
        safe_speed=vessel.stat("safe_speed"),
        armor=design.armor,
        cover=placed.placement.cover,
        computer=design.computer,
        computer_speed=design.computer_speed,
        space_tactics=design.pilot.space_tactics,
        pnspd=design.pilot.pnspd,
        guns=tuple(map(Gun, design.weapons)),
        weapons=len(useful),
        reach=max(reaches, default=STANDOFF),
        standoff=min([STANDOFF, *(reach // 2 for reach in reaches)]),
        arc=max(firepower, key=firepower.__getitem__) if any(firepower.values()) else Arc.ALL,
    )


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    sides = range(len(engagement.sides))
    ranked = sorted(
        zip(ships, engagement.ships, strict=True),
        key=lambda pair: (-pair[0].build.space_tactics, -pair[0].build.computer),
    )
    # With three sides or more, it matters who is on whose left.
    drawn = len(sides) > 2 and not any(_postings(engagement))
    return Battle(
        ships=ships,
        house=engagement.house,
        atmosphere=engagement.scene.atmosphere,
        wings=tuple(tuple(ship for ship, p in ranked if p.side == side) for side in sides),
        stations=[Station(*at) for at in ring(len(sides), engagement.scene.range) if drawn],
        movers=list(ships),
    )
