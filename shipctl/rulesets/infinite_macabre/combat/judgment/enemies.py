"""Whom a ship reckons with, and whether it runs.

It looks its enemies over once in its turn, and again after it has moved or lost its main enemy.
"""

from shipctl.combat.distance import NO_ENEMY
from shipctl.combat.fight import NOBODY, Fate, Squadron
from shipctl.combat.targets import part_in_goal
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import BOOST_THRUST, Battle, Ship, is_of_fleets
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    endurance,
    longest_reach,
    next_volley,
)

# A ship that was built without weapons runs from one that does this many times its harm.
_HOPELESS = 10.0


@rule
def review_enemies(fight: Battle, ship: Ship) -> None:
    if ship.main_enemy != NOBODY and main_enemy(fight, ship).fate == Fate.ACTIVE:
        return
    if len(ship.enemies) == 1 and ship.enemies[0].fate == Fate.ACTIVE and not wants_to_leave(ship):
        ship.main_enemy = ship.enemies[0].number
    else:
        _look_over_enemies(fight, ship)


@rule
def main_enemy(fight: Battle, ship: Ship) -> Ship:
    """The one that the goal names, else the nearest and most dangerous. Itself, with none."""
    return fight.ships[ship.main_enemy]


@rare_rule
def _look_over_enemies(fight: Battle, ship: Ship) -> None:
    """Of a fleet, it looks only at its last target and at one of each squadron."""
    ship.main_enemy, ship.head_start = ship.number, NO_ENEMY
    ship.fastest_enemy, ship.under_fire = 0, False
    if not is_of_fleets(fight):
        for enemy in ship.enemies:
            _reckon_with(fight, ship, enemy)
        return
    if ship.last_target != NOBODY:
        _reckon_with(fight, ship, fight.ships[ship.last_target])
    for squadron in fight.squadrons:
        if squadron.active > 0 and squadron.side is not ship.side:
            _reckon_with(fight, ship, _one_of(fight, squadron))


@rule
def _one_of(fight: Battle, squadron: Squadron) -> Ship:
    """An active ship. The actor's place in the order of play picks it, so that no lot is drawn."""
    members = squadron.members
    at = fight.place % len(members)
    while fight.ships[members[at]].fate != Fate.ACTIVE:
        at = at + 1 if at + 1 < len(members) else 0
    return fight.ships[members[at]]


@rule
def _reckon_with(fight: Battle, ship: Ship, enemy: Ship) -> None:
    if enemy.fate != Fate.ACTIVE:
        return
    first = main_enemy(fight, ship)
    if first is ship or _urgency(ship, enemy) > _urgency(ship, first):
        ship.main_enemy = enemy.number
    if wants_to_leave(ship):
        ship.fastest_enemy = max(ship.fastest_enemy, enemy.thrust)
        ship.under_fire = ship.under_fire or apart(ship, enemy) <= longest_reach(enemy)
        ship.head_start = min(ship.head_start, apart(ship, enemy))


@rule
def _urgency(ship: Ship, enemy: Ship) -> tuple[int, int, float]:
    danger = enemy.menace / endurance(enemy)
    return part_in_goal(ship, enemy), -apart(ship, enemy), danger


@rule
def wants_to_leave(ship: Ship) -> bool:
    return ship.escaping or ship.side.goal == GoalKind.SURVIVE


@rule
def is_leaving(ship: Ship) -> bool:
    return ship.withdrew and wants_to_leave(ship)


@rule
def is_running(fight: Battle, ship: Ship, enemy: Ship) -> bool:
    if wants_to_leave(ship):
        return not ship.under_fire or _can_outrun(fight, ship)
    return ship.build.weapons[0].improvised and _is_helpless(fight, ship, enemy)


@rule
def _can_outrun(fight: Battle, ship: Ship) -> bool:
    thrust = ship.thrust if ship.boosted or ship.power == 0 else ship.thrust + BOOST_THRUST
    turns, fastest = fight.turn_limit - fight.turn + 1, ship.fastest_enemy
    gain = max(0, thrust - fastest) * turns
    burns = max(0, thrust + ship.afterburner - fastest) * min(turns, ship.power)
    return max(gain, burns) >= fight.house.escape_distance - ship.head_start - fastest


@rare_rule
def _is_helpless(fight: Battle, ship: Ship, enemy: Ship) -> bool:
    return next_volley(fight, ship, enemy, 0, 0.0) * _HOPELESS < next_volley(
        fight, enemy, ship, 0, 0.0
    )
