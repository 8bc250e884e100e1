"""Ships as a fight finds them, and where each starts."""

from copy import copy
from functools import lru_cache
from math import sqrt

from shipctl.combat.fight import FEW_SHIPS
from shipctl.combat.lasting import refuse_if_disabled
from shipctl.combat.memory import memory_for
from shipctl.language.words import fold, word_of
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import StartingState
from shipctl.rulesets.abyss.combat.fight import (
    UNLIMITED,
    Battle,
    Build,
    Flight,
    Foresight,
    Gun,
    Motion,
    Mount,
    Ship,
    Station,
    Wing,
)
from shipctl.rulesets.abyss.combat.hexes import ring, turned
from shipctl.rulesets.abyss.combat.orders.piloting import PURSUE
from shipctl.rulesets.abyss.design.arcs import middles_of, useful_bearings
from shipctl.rulesets.abyss.design.engagement import starting_states
from shipctl.rulesets.abyss.design.keys import Weapon, best_first
from shipctl.rulesets.abyss.design.rolls import PERCENTILE, order_of_battle_bonus
from shipctl.rulesets.abyss.design.starting_state import ammunition_left, hit_points
from shipctl.rulesets.abyss.design.stats import AbyssVessel, engine_mp
from shipctl.rulesets.abyss.design.tables import (
    DEGREES_PER_POINT,
    MP_PER_GEE,
    POINTS,
    Axis,
    braking_rate,
)

# How many plans are remembered.
_FEW_PLANS = 1 << 13
_MANY_PLANS = 1 << 15


@lru_cache(maxsize=8)
def _stated_starts(engagement: Engagement) -> list[int]:
    """By side: 2 if a ship of it is given a hex, 1 if only a direction, and otherwise 0."""
    stated = [0] * len(engagement.sides)
    for placed in engagement.ships:
        start = starting_states(placed).keys()
        precision = 2 if start & {"q", "r"} else 1 if start & {"heading", "facing"} else 0
        stated[placed.side] = max(stated[placed.side], precision)
    return stated


@lru_cache(maxsize=8)
def _ring_places(engagement: Engagement) -> list[int]:
    """Each side's place on the ring. A stated hex or direction makes the places differ, and then
    they must not go by the order of listing."""
    stated, sides = _stated_starts(engagement), list(range(len(engagement.sides)))
    if not any(stated):
        return sides
    ranked = sorted(sides, key=lambda side: (-stated[side], fold(engagement.sides[side].name)))
    return [ranked.index(side) for side in sides]


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    refuse_if_disabled(placed)
    vessel: AbyssVessel = placed.vessel
    start = starting_states(placed)
    q, r, heading = ring(len(engagement.sides), engagement.scene.range)[
        _ring_places(engagement)[placed.side]
    ]
    if "q" in start or "r" in start:
        q, r, heading = start.get("q", 0), start.get("r", 0), 0
    degrees = start.get("heading", heading * DEGREES_PER_POINT)
    drives = start.get("drives", vessel.design.drives)
    build = _build(vessel, engagement.scene.atmosphere, placed.placement.cover, drives)
    maneuver = start.get("maneuver", vessel.design.maneuver.gees)
    motion = [start.get(word_of(axis), 0) for axis in Axis]
    return Ship(
        build=build,
        guns=tuple([_gun(weapon, placed.state) for weapon in vessel.design.weapons]),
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


def _gun(weapon: Weapon, state: StartingState) -> Gun:
    limited = weapon.ammunition is not None
    return Gun(_mount(weapon), ammunition_left(state, weapon) if limited else UNLIMITED)


@lru_cache(maxsize=1024)
def _mount(weapon: Weapon) -> Mount:
    variance = sum(t.number * t.factor**2 * (t.sides**2 - 1) / 12 for t in weapon.damage.terms)
    return Mount(
        name=weapon.name,
        bac=weapon.bac,
        damage=weapon.damage,
        range=weapon.range,
        shots=weapon.shots_a_turn,
        count=weapon.count,
        limited=weapon.ammunition is not None,
        arcs=middles_of(weapon.arc),
        most=weapon.most_damage,
        mean=weapon.damage.mean,
        # That of an even spread with the same variance.
        spread=sqrt(3 * variance),
    )


@lru_cache(maxsize=256)
def _build(vessel: AbyssVessel, atmosphere: bool, cover: int, drives: int) -> Build:
    design, order = vessel.design, best_first(vessel.design.weapons)
    weapons = [design.weapons[number] for number in order]
    thrust = vessel.stat("atmospheric_thrust" if atmosphere else "thrust")
    return Build(
        drives=drives,
        engine_mp=engine_mp(thrust, drives),
        detachable=design.maneuver.detachable,
        braking=braking_rate(drives, design.grav_plates),
        safe_speed=vessel.stat("safe_speed"),
        armor=design.armor,
        cover=cover,
        computer=design.computer,
        computer_speed=design.computer_speed,
        space_tactics=design.pilot.space_tactics,
        pnspd=design.pilot.pnspd,
        best_first=tuple(order),
        bearings=useful_bearings({middle for w in weapons for middle in middles_of(w.arc)}),
        threat=sum(w.count * w.shots_a_turn * w.promise for w in weapons) / PERCENTILE,
        hardest_hit=max((weapon.most_damage for weapon in weapons), default=0),
        longest_range=max((weapon.range for weapon in weapons), default=0),
    )


def _note_lines(ship: Ship) -> None:
    """Most of a fight's decisions come to nothing, and this lets them pass over fewer lines."""
    moving = [line for line in ship.lines if line.order.while_moving]
    firing = (line.number for line in ship.lines if line.order.while_firing)
    late = (line.number for line in moving if line.last_round > 1)
    ship.first_firing_line = next(firing, len(ship.lines))
    ship.first_late_line = next(late, len(ship.lines))
    ship.moving_lines = moving[-1].number + 1 if moving else 0


def _form_flights(ships: list[Ship]) -> tuple[Flight, ...]:
    alike: dict[tuple[object, ...], Flight] = {}
    for ship in ships:
        design = ship.build, ship.full_hit_points, *[gun.mount for gun in ship.guns]
        ship.flight = alike.setdefault(design, Flight(ship.number, leader=ship.number))
    return tuple(alike.values())


def _wing(ships: list[Ship]) -> Wing:
    faces_a_fleet = any(len(ship.enemies) > FEW_SHIPS for ship in ships)
    flights = _form_flights(ships)[:FEW_SHIPS]
    return Wing(tuple(ships), flights, enemy_extent=[0] * POINTS if faces_a_fleet else [])


def _stand_ins(ship: Ship) -> tuple[Ship, ...]:
    """Two, at rest on the map's centre. Any ship will do, since a forecast sets what it reads."""
    pair = copy(ship), copy(ship)
    for twin in pair:
        twin.q = twin.height = twin.spin = 0
        twin.motion, twin.run, twin.is_stand_in = [0] * len(Axis), [0, 0], True
        twin.at_turn_start, twin.before_steering = Motion(), Motion()
    return pair


def _plans_to_remember(ships: tuple[Ship, ...]) -> int:
    if not any(line.order is PURSUE for ship in ships for line in ship.lines):
        return 1
    return _FEW_PLANS if len(ships) <= 2 else _MANY_PLANS


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    for ship in ships:
        _note_lines(ship)
    sides = range(len(engagement.sides))
    # R25.
    ranked = sorted(
        ships,
        key=lambda ship: -order_of_battle_bonus(ship.build.computer, ship.build.space_tactics),
    )
    # With three sides or more, it matters who is on whose left.
    drawn = len(sides) > 2 and not any(_stated_starts(engagement))
    wings = [_wing([ship for ship in ranked if ship.side.number == side]) for side in sides]
    is_melee = len({(ship.q, ship.r, ship.height) for ship in ships}) > 2
    return Battle(
        ships=ships,
        house=engagement.house,
        atmosphere=engagement.scene.atmosphere,
        wings=tuple(wings),
        pickers=wings,
        has_fleets=any(wing.enemy_extent for wing in wings),
        is_melee=is_melee,
        stations=[Station(*at) for at in ring(len(sides), engagement.scene.range) if drawn],
        movers=list(ships),
        foresight=Foresight(_stand_ins(ships[0]), _stand_ins(ships[0]) if is_melee else ()),
        memory=memory_for(_plans_to_remember(ships)),
    )
