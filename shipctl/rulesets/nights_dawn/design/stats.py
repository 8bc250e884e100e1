"""The figures that follow from a ship's ratings."""

from collections.abc import Sequence

from shipctl.language.expressions import EITHER, TRUTH, Type
from shipctl.model.vessel import Cost, Stat, StatValue, Vessel
from shipctl.rulesets.nights_dawn.design.costs import score_steps, started
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.nights_dawn.design.keys import VOIDHAWK, Breed, Drive, Payload, Role, Starship

NightsDawnVessel = Vessel[Starship, House]

PEOPLE_PER_LEVEL = 20
WASPS_PER_TOUGHNESS = 10
GEES_PER_ENGINE = 4
BLAST_KM_A_LEVEL = 5
STEALTH = 4
VOIDHAWK_STEALTH = 7
MASS_SENSE = 3
_GEES = Type(number=True, unit="g")
_AS_WRITTEN = (
    "armor",
    "damage_capacity",
    "engines",
    "maneuvering",
    "sensors",
    "toughness",
    "life_support",
    "lifeboats",
    "zero_tau_pods",
    "electronic_warfare",
    "maser",
    "xray",
    "drama_points",
)

STATS = (
    Stat("kind", "Adamist or voidhawk", Type(choices=Breed)),
    Stat("role", "Private or military", Type(choices=Role)),
    *(Stat(word, "The rating") for word in _AS_WRITTEN),
    Stat("mental", "The Mental Score, after its armor's penalty"),
    Stat("nodes", "Whether it can jump", TRUTH),
    Stat("redundancy", "Its nodes' redundancy"),
    Stat("stealth", "Whether it has the coating", TRUTH),
    Stat("couches", "Whether it has acceleration couches", TRUTH),
    Stat("space_defense", "The score; 0 if it has none", EITHER),
    Stat("space_defense_level", "What space defense adds to wasps or a Mental Score"),
    Stat("spaceplanes", "How many it carries"),
    Stat("crew_count", "Its crew, not counting a voidhawk itself"),
    Stat("complement", "People aboard"),
    Stat("people", "How many its life support carries"),
    Stat("price", "Its points in dollars", Type(number=True, unit="$")),
    Stat("effective_engines", "Engines, less the drains on them"),
    Stat("max_gees", "Its greatest acceleration", _GEES),
    Stat("safe_gees", "The most that does its crew no harm", _GEES),
    Stat("jump_range", "Its longest jump; 0 without nodes", Type(number=True, unit="ly")),
    Stat("wasps", "Wasps in all batteries"),
    Stat("wasp_capacity", "The most wasps that it can carry"),
    Stat("antimatter", "Whether engines, drives or warheads use it", TRUTH),
    Stat("quarter_capacity", "The damage capacity at or below which it rolls at −2"),
    Stat("fifth_capacity", "The damage capacity at or below which it rolls at −4"),
)


def life_support_needed(ship: Starship) -> int:
    return started(ship.complement - ship.zero_tau_pods, PEOPLE_PER_LEVEL)


def life_support_running(ship: Starship) -> int:
    """Without a complement the ship is taken to be full."""
    if ship.wrote("complement"):
        return min(ship.life_support, life_support_needed(ship))
    return ship.life_support


def drains(ship: Starship) -> dict[str, int]:
    """The engine levels that each system takes."""
    return {
        "life support": life_support_running(ship) // 3,
        "zero-tau pods": ship.zero_tau_pods // 10,
        "lasers": (ship.maser + ship.xray) // 4,
    }


def after_drains(ship: Starship, engines: int) -> int:
    return max(0, engines - sum(drains(ship).values()))


def engine_blast(ship: Starship) -> int:
    """The damage to ships nearby if its engines explode. Those aboard take twice as much."""
    return 25 * ship.engines.level * (3 if ship.engines.antimatter else 1)


def work_out_stats(ship: Starship, house: House, ledger: Sequence[Cost]) -> dict[str, StatValue]:
    effective = after_drains(ship, ship.engines.level)
    dulled = started(ship.armor - VOIDHAWK["armor"], house.armor_per_point)
    return {
        "kind": ship.kind,
        "role": ship.role,
        **{word: ship.rating(word) for word in _AS_WRITTEN},
        "mental": max(0, ship.mental - dulled) if ship.voidhawk else 0,
        "nodes": ship.nodes is not None,
        "redundancy": ship.nodes.redundancy if ship.nodes else 0,
        "stealth": ship.stealth,
        "couches": ship.couches,
        "space_defense": ship.space_defense,
        "space_defense_level": 1 + score_steps(ship.space_defense, house)
        if ship.space_defense
        else 0,
        "spaceplanes": len(ship.spaceplanes),
        "crew_count": len(ship.crew),
        "complement": max(ship.complement, len(ship.crew)),
        "people": ship.life_support * PEOPLE_PER_LEVEL,
        "price": sum(cost.points for cost in ledger) * house.dollars_per_point,
        "effective_engines": effective,
        "max_gees": effective * GEES_PER_ENGINE,
        "safe_gees": 14 if ship.voidhawk else 8 if ship.couches else 4,
        "jump_range": 0 if ship.nodes is None else 15 if ship.voidhawk else 12,
        "wasps": sum(battery.count for battery in ship.batteries),
        "wasp_capacity": ship.toughness * WASPS_PER_TOUGHNESS,
        "antimatter": ship.engines.antimatter
        or any(
            battery.payload == Payload.ANTIMATTER or battery.drive == Drive.ANTIMATTER
            for battery in ship.batteries
        ),
        "quarter_capacity": ship.damage_capacity // 4,
        "fifth_capacity": ship.damage_capacity // 5,
    }
