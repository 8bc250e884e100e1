"""The figures that follow from a ship's ratings."""

from collections.abc import Sequence

from shipctl.language.expressions import NUMBER, TRUTH, Type
from shipctl.model.vessel import Cost, Stat, StatValue, Vessel
from shipctl.rulesets.abyss.design.arcs import share_of_turret
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.keys import Configuration, Role, Starship
from shipctl.rulesets.abyss.design.tables import (
    MP_PER_GEE,
    Method,
    braking_rate,
    can_turn,
    ordinary_method,
)

AbyssVessel = Vessel[Starship, House]

IN_GEES = Type(number=True, unit="g")
_AS_WRITTEN = {
    "thrust": IN_GEES,
    "atmospheric_thrust": IN_GEES,
    "drives": NUMBER,
    "maneuver": IN_GEES,
    "structure": IN_GEES,
    "hull": NUMBER,
    "armor": NUMBER,
    "computer": NUMBER,
    "computer_speed": NUMBER,
}

STATS = (
    Stat("configuration", "A, B or other", Type(choices=Configuration)),
    Stat("role", "Civilian or military", Type(choices=Role)),
    *(Stat(word, "The rating", unit) for word, unit in _AS_WRITTEN.items()),
    Stat("detachable", "Whether its maneuver drives are", TRUTH),
    Stat("grav_plates", "Whether it has them", TRUTH),
    Stat("engine_mp", "Movement points a turn from its engines, in space"),
    Stat("maneuver_mp", "Movement points a turn from its maneuver drives"),
    Stat("safe_speed", "The most speed, and the most MP a turn, that its structure bears"),
    Stat("braking_mp", "What a point of braking or slip costs"),
    Stat("emergency_turns", "Whether it can turn on its engines alone", TRUTH),
    Stat("maneuver_turns", "Whether it can turn on its maneuver drives", TRUTH),
    Stat("weapons", "How many it has, with each `count`"),
    Stat("turrets", "How many of them bear in more than one arc"),
    Stat("ammunition", "The shots carried for those that can run out"),
    Stat("weapon_range", "The longest range of any weapon"),
    Stat("max_damage", "The most that any one hit can do"),
    Stat("max_unlimited_damage", "The same, of the weapons that never run out"),
    Stat("firepower", "The most that all its shots can do in a turn"),
    Stat("crew_count", "Its crew"),
    Stat("space_tactics", "Its pilot's"),
    Stat("pnspd", "Its pilot's"),
)


def engine_mp(thrust: int, drives: int) -> int:
    return MP_PER_GEE * thrust if drives else 0


def work_out_stats(ship: Starship, house: House, ledger: Sequence[Cost]) -> dict[str, StatValue]:
    drives, maneuver = ship.drives, ship.maneuver.gees
    return {
        "configuration": ship.configuration,
        "role": ship.role,
        **{word: ship.rating(word) for word in _AS_WRITTEN},
        "detachable": ship.maneuver.detachable,
        "grav_plates": ship.grav_plates,
        "engine_mp": engine_mp(ship.thrust, drives),
        "maneuver_mp": MP_PER_GEE * maneuver,
        "safe_speed": MP_PER_GEE * ship.structure,
        "braking_mp": braking_rate(drives, ship.grav_plates),
        "emergency_turns": can_turn(Method.EMERGENCY, drives, maneuver),
        "maneuver_turns": can_turn(ordinary_method(drives), drives, maneuver),
        "weapons": sum(weapon.count for weapon in ship.weapons),
        "turrets": sum(w.count for w in ship.weapons if share_of_turret(w.arc)),
        "ammunition": sum(weapon.carried for weapon in ship.weapons),
        "weapon_range": max((weapon.range for weapon in ship.weapons), default=0),
        "max_damage": max((weapon.most_damage for weapon in ship.weapons), default=0),
        "max_unlimited_damage": max(
            (w.most_damage for w in ship.weapons if w.ammunition is None), default=0
        ),
        "firepower": sum(weapon.count * weapon.firepower for weapon in ship.weapons),
        "crew_count": len(ship.crew),
        "space_tactics": ship.pilot.space_tactics,
        "pnspd": ship.pilot.pnspd,
    }
