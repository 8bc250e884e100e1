"""Ships as a fight finds them, and where each starts."""

from functools import lru_cache

from shipctl.language.words import fold, word_of
from shipctl.model.engagement import Engagement, Placed
from shipctl.rulesets.abyss.combat.fight import Battle, Build, Gun, Ship, Station
from shipctl.rulesets.abyss.combat.hexes import ring, turned
from shipctl.rulesets.abyss.design.engagement import starting_states
from shipctl.rulesets.abyss.design.keys import Arc
from shipctl.rulesets.abyss.design.starting_state import hit_points
from shipctl.rulesets.abyss.design.stats import AbyssVessel, engine_mp
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT, MP_PER_GEE, Axis, braking_rate

# Near enough to hit well, and far enough for a bearing to hold steady.
STANDOFF = 3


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
        guns=tuple(map(Gun, vessel.design.weapons)),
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


@lru_cache(maxsize=256)
def _build(vessel: AbyssVessel, atmosphere: bool, cover: int, drives: int) -> Build:
    design, penalty = vessel.design, vessel.house.range_penalty
    useful = [weapon for weapon in design.weapons if weapon.bac and weapon.most_damage]
    reaches = [min(w.range, (w.bac - 1) // penalty) if penalty else w.range for w in useful]
    thrust = vessel.stat("atmospheric_thrust" if atmosphere else "thrust")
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
        cover=cover,
        computer=design.computer,
        computer_speed=design.computer_speed,
        space_tactics=design.pilot.space_tactics,
        pnspd=design.pilot.pnspd,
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
    drawn = len(sides) > 2 and not any(_stated_starts(engagement))
    return Battle(
        ships=ships,
        house=engagement.house,
        atmosphere=engagement.scene.atmosphere,
        wings=tuple(tuple(ship for ship, p in ranked if p.side == side) for side in sides),
        stations=[Station(*at) for at in ring(len(sides), engagement.scene.range) if drawn],
        movers=list(ships),
    )
