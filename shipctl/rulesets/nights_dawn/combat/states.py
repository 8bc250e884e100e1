"""A ship's states, as conditions, `state` blocks and results name them."""

from typing import Any

from shipctl.combat import lasting
from shipctl.combat.distance import nearest_distance
from shipctl.combat.fight import NEVER, is_present
from shipctl.combat.targets import has_hidden_enemy
from shipctl.language.expressions import EITHER, TRUTH, Type
from shipctl.language.values import DECIMAL, FLAG, WHOLE
from shipctl.model.engagement import GoalKind
from shipctl.model.losses import rating
from shipctl.model.state import Lasting, state
from shipctl.rulesets.nights_dawn.combat.blasts import nuke_reach
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import jamming_level
from shipctl.rulesets.nights_dawn.combat.movement import (
    can_reach_jump_point,
    is_short_of_jump_point,
)
from shipctl.rulesets.nights_dawn.combat.power import effective_level
from shipctl.rulesets.nights_dawn.combat.threats import can_delay_a_salvo, is_leaving, is_threatened
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.design.repairs import carried, wasp_price
from shipctl.rulesets.nights_dawn.design.starting_state import half_points
from shipctl.rulesets.nights_dawn.design.systems import System

_KM = Type(number=True, unit="km")
_LEVEL = "Its level now"
# A ship that has only to survive does better to fight than to run for more turns than this.
_SHORT_RUN = 4
_FOR_TACTICS: dict[str, Any] = {"type": TRUTH, "flag": True, "in_results": False}


# In every game.
DISABLED = lasting.disabled


@state("What is left of it", WHOLE, lasts=rating("damage_capacity"))
def damage_capacity(fight: Battle, ship: Ship) -> int:
    return ship.hit_points


@state(_LEVEL, WHOLE, lasts=rating("armor"))
def armor(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.ARMOR]


@state(_LEVEL, WHOLE, lasts=rating("engines"))
def engines(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.ENGINES]


@state(_LEVEL, WHOLE, lasts=rating("life_support"))
def life_support(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.LIFE_SUPPORT]


@state(_LEVEL, WHOLE, lasts=rating("maneuvering"))
def maneuvering(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.MANEUVERING]


@state(_LEVEL, WHOLE, lasts=rating("sensors"))
def sensors(fight: Battle, ship: Ship) -> int:
    return ship.levels[System.SENSORS]


def _wasps_by_battery(fight: Battle, ship: Ship) -> dict[str, int]:
    return {rack.battery.name: rack.wasps for rack in ship.racks}


@state(
    "Wasps left; set battery by battery",
    WHOLE,
    by_part=True,
    lasts=Lasting(carried, "spent", _wasps_by_battery, wasp_price),
)
def wasps(fight: Battle, ship: Ship) -> int:
    left = 0
    for rack in ship.racks:
        left += rack.wasps
    return left


def _short_crew_damage(fight: Battle, ship: Ship) -> dict[str, float]:
    """With the fewest decimals that give the same half points when it is read again."""
    rounded = (round(crew_damage.read(fight, ship), digits) for digits in range(1, 12))
    people, total = ship.build.people, ship.crew_half_points
    return {"": next(each for each in rounded if half_points(each, people) == total)}


@state("The damage that each person has taken", DECIMAL, lasts=Lasting(read=_short_crew_damage))
def crew_damage(fight: Battle, ship: Ship) -> float:
    return ship.crew_half_points / 2 / max(1, ship.build.people)


@state("Wasps in flight at it", type=EITHER)
def incoming(fight: Battle, ship: Ship) -> int:
    return ship.incoming if is_present(ship) else 0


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


@state("Drama points left", WHOLE, lasts=rating("drama_points", "spent")._replace(price=None))
def drama_points(fight: Battle, ship: Ship) -> int:
    return ship.drama_points


@state(
    "The levels that its lasers, jammers and space defense have lost on backup power",
    WHOLE,
    in_results=False,
    lasts=Lasting(repaired_with="engines"),
    only_at_start=True,
)
def faded(fight: Battle, ship: Ship) -> int:
    return ship.faded


@state(
    "Lifeboats that are still aboard",
    WHOLE,
    in_results=False,
    lasts=rating("lifeboats"),
    only_at_start=True,
)
def lifeboats(fight: Battle, ship: Ship) -> int:
    seats = max(1, fight.house.lifeboat_seats)
    return ship.build.lifeboats - (ship.survivors + seats - 1) // seats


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


@state(
    "Whether it has nodes, and a jump would serve its side's goal",
    only_if=lambda engagement, ship: is_leaving(ship),
    **_FOR_TACTICS,
)
def leaving(fight: Battle, ship: Ship) -> bool:
    return is_leaving(ship)


@state(
    "Whether it is leaving, and short of a jump point that is worth running for",
    only_if=lambda engagement, ship: is_leaving(ship),
    **_FOR_TACTICS,
)
def outbound(fight: Battle, ship: Ship) -> bool:
    if not is_leaving(ship) or not is_short_of_jump_point(fight, ship):
        return False
    turns = fight.turn_limit - fight.turn
    return can_reach_jump_point(fight, ship, turns if ship.escaping else min(turns, _SHORT_RUN))


@state("Whether an attack can strike it before its next turn's actions", **_FOR_TACTICS)
def threatened(fight: Battle, ship: Ship) -> bool:
    return is_threatened(fight, ship)


@state(
    "Whether it is hidden, and its side's goal is to survive",
    only_if=lambda engagement, ship: ship.hidden,
    **_FOR_TACTICS,
)
def lying_low(fight: Battle, ship: Ship) -> bool:
    return ship.hidden and ship.side.goal == GoalKind.SURVIVE


@state(
    "Whether it has only to survive, or is within reach of its own nukes",
    only_if=lambda engagement, ship: engagement.scene.range is not None,
    **_FOR_TACTICS,
)
def too_close(fight: Battle, ship: Ship) -> bool:
    if ship.side.goal == GoalKind.SURVIVE:
        return fight.ranged
    for rack in ship.racks:
        if rack.battery.payload == Payload.NUKE and rack.wasps > 0 and fight.ranged:
            return nearest_distance(fight, ship) <= nuke_reach(fight)
    return False


@state(
    "Whether withdrawing would put off the next salvo by a turn, and leave its lasers in range",
    only_if=lambda engagement, ship: engagement.scene.range is not None,
    **_FOR_TACTICS,
)
def can_delay(fight: Battle, ship: Ship) -> bool:
    return can_delay_a_salvo(fight, ship)


@state(
    "Whether more than one enemy is active",
    only_if=lambda engagement, ship: len(ship.enemies) > 1,
    **_FOR_TACTICS,
)
def facing_several(fight: Battle, ship: Ship) -> bool:
    enemies = 0
    for side in fight.sides:
        if side is not ship.side:
            enemies += side.active
    return enemies > 1


@state(
    "Whether an enemy is hidden",
    only_if=lambda engagement, ship: any(enemy.hidden for enemy in ship.enemies),
    **_FOR_TACTICS,
)
def searching(fight: Battle, ship: Ship) -> bool:
    return has_hidden_enemy(ship)


@state(
    "Whether the engagement has cover",
    only_if=lambda engagement, ship: engagement.scene.cover,
    **_FOR_TACTICS,
)
def has_cover(fight: Battle, ship: Ship) -> bool:
    return fight.cover
