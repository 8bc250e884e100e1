"""Whom a ship reckons with, and whether it runs.

It looks its enemies over once in its turn, and again after it has moved or lost its main enemy.
"""

from shipctl.combat.distance import nearest_distance
from shipctl.combat.fight import NOBODY, Fate
from shipctl.combat.targets import FEW_CANDIDATES, part_in_goal
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import BOOST_THRUST, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    endurance,
    longest_reach,
    next_volley,
)

# A ship that was built without weapons runs from one that does this many times its harm.
_HOPELESS = 10.0
# In a fleet, how many ships of any side it looks over besides those that it has in mind.
_LOOKED_OVER = 8


@rule
def review_enemies(fight: Battle, ship: Ship) -> None:
    if ship.main_enemy != NOBODY and fight.ships[ship.main_enemy].fate == Fate.ACTIVE:
        return
    if len(ship.enemies) == 1 and ship.enemies[0].fate == Fate.ACTIVE:
        ship.main_enemy = ship.enemies[0].number
    else:
        ship.main_enemy = _first_of_enemies(fight, ship).number
    if wants_to_leave(ship):
        _review_pursuit(fight, ship)


@rule
def main_enemy(fight: Battle, ship: Ship) -> Ship:
    """Itself, if no enemy is active."""
    return fight.ships[ship.main_enemy]


@rare_rule
def _first_of_enemies(fight: Battle, ship: Ship) -> Ship:
    """The one that the goal names, else the nearest and most dangerous."""
    first = ship
    if len(ship.enemies) > FEW_CANDIDATES and not fight.goals_name_ships:
        first = _first_of_a_few(fight, ship)
    if first is ship:
        for enemy in ship.enemies:
            first = _more_pressing(ship, first, enemy)
    return first


@rule
def _first_of_a_few(fight: Battle, ship: Ship) -> Ship:
    """Of its last target, its side's, and the enemies that are next in the order of play."""
    first = ship
    for number in (ship.last_target, ship.side.last_target):
        if number != NOBODY:
            first = _more_pressing(ship, first, fight.ships[number])
    for place in range(fight.place + 1, fight.place + 1 + _LOOKED_OVER):
        other = fight.by_initiative[place % len(fight.ships)]
        if other.side is not ship.side:
            first = _more_pressing(ship, first, other)
    return first


@rule
def _more_pressing(ship: Ship, first: Ship, enemy: Ship) -> Ship:
    """`first` is the ship itself until an enemy has been found."""
    if enemy.fate != Fate.ACTIVE:
        return first
    return enemy if first is ship or _urgency(ship, enemy) > _urgency(ship, first) else first


@rule
def _urgency(ship: Ship, enemy: Ship) -> tuple[int, int, float]:
    danger = enemy.build.firepower / endurance(enemy)
    return part_in_goal(ship, enemy), -apart(ship, enemy), danger


@rare_rule
def _review_pursuit(fight: Battle, ship: Ship) -> None:
    ship.fastest_enemy, ship.under_fire = 0, False
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE:
            ship.fastest_enemy = max(ship.fastest_enemy, enemy.thrust)
            ship.under_fire = ship.under_fire or apart(ship, enemy) <= longest_reach(enemy)
    ship.head_start = nearest_distance(fight, ship)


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
    return next_volley(fight, ship, enemy, 0) * _HOPELESS < next_volley(fight, enemy, ship, 0)
