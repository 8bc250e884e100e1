"""A ship's states, as conditions, `state` blocks and results name them."""

from shipctl.combat.fight import NEVER, is_present
from shipctl.language.expressions import EITHER, Type
from shipctl.language.values import FLAG, WHOLE
from shipctl.model.state import state
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import jamming_level
from shipctl.rulesets.nights_dawn.combat.power import effective_level
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.systems import System

_KM = Type(number=True, unit="km")
_LEVEL = "Its level now"


@state("What is left of it", WHOLE)
def damage_capacity(fight: Battle, ship: Ship) -> int:
    return ship.hit_points


@state(_LEVEL, WHOLE)
def armor(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.ARMOR]


@state(_LEVEL, WHOLE)
def engines(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.ENGINES]


@state(_LEVEL, WHOLE)
def life_support(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.LIFE_SUPPORT]


@state(_LEVEL, WHOLE)
def maneuvering(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.MANEUVERING]


@state(_LEVEL, WHOLE)
def sensors(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.SENSORS]


@state("Wasps left; set battery by battery", WHOLE, by_part=True)
def wasps(fight: Battle, ship: Ship) -> int:
    left = 0
    for rack in ship.racks:
        left += rack.wasps
    return left


@state("The damage that each person has taken", WHOLE)
def crew_damage(fight: Battle, ship: Ship) -> float:
    return ship.crew_half_points / 2 / max(1, ship.build.people)


@state("Wasps in flight at it", type=EITHER)
def incoming(fight: Battle, ship: Ship) -> int:
    count = 0
    for number in range(fight.in_flight):
        salvo = fight.salvos[number]
        if salvo.target is ship and is_present(ship):
            count += salvo.wasps
    return count


@state("Turns of EMP left, this one included", WHOLE, type=EITHER)
def offline(fight: Battle, ship: Ship) -> int:
    return max(0, ship.offline_until - max(1, fight.turn) + 1)


@state("Whether its last jump went astray", FLAG, type=EITHER, flag=True)
def off_course(fight: Battle, ship: Ship) -> bool:
    return ship.off_course


@state("Engines now, after drains, pushing and strain")
def effective_engines(fight: Battle, ship: Ship) -> int:
    return effective_level(ship)


@state("Its acceleration", type=Type(number=True, unit="g"))
def gees(fight: Battle, ship: Ship) -> int:
    return ship.gees


@state("How far it closes in a turn; negative if it withdraws", type=_KM)
def speed(fight: Battle, ship: Ship) -> float:
    return ship.speed / KM


@state("How far it has withdrawn from its start", type=_KM)
def withdrawn(fight: Battle, ship: Ship) -> float:
    return (ship.distance - fight.start) / KM


@state("The level of its programmed course; 0 if none", type=EITHER)
def autopilot(fight: Battle, ship: Ship) -> int:
    return ship.autopilot


@state("Turns until its nodes can jump", type=EITHER)
def recharge(fight: Battle, ship: Ship) -> int:
    return max(0, ship.jump_turn - max(1, fight.turn))


@state("Hastened recharges since the engines last rested", WHOLE)
def rapid_jumps(fight: Battle, ship: Ship) -> int:
    return ship.rapid_jumps


@state("Drama points left", WHOLE)
def drama_points(fight: Battle, ship: Ship) -> int:
    return ship.drama_points


@state("Whether its life support is in crisis", FLAG, type=EITHER, flag=True)
def crisis(fight: Battle, ship: Ship) -> bool:
    return ship.crisis_due != NEVER


@state("Whether it is still unseen", type=EITHER, flag=True)
def hidden(fight: Battle, ship: Ship) -> bool:
    return ship.hidden


@state("The level of the strongest jammer on it", type=EITHER)
def jammed(fight: Battle, ship: Ship) -> int:
    return jamming_level(fight, ship)


@state("Whether its side's goal is its escape", type=EITHER, flag=True)
def fleeing(fight: Battle, ship: Ship) -> bool:
    return ship.escaping


@state("People who have left in lifeboats")
def survivors(fight: Battle, ship: Ship) -> int:
    return ship.survivors
