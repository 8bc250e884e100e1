"""Whom a ship goes for, whether it runs, and the range that favors it."""

from shipctl.combat.distance import NO_ENEMY, nearest_distance
from shipctl.combat.fight import Fate
from shipctl.combat.targets import part_in_goal
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import (
    SHORT_EDGE,
    apart,
    longest_approach,
)
from shipctl.rulesets.infinite_macabre.combat.fight import BOOST_THRUST, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    endurance,
    longest_reach,
    next_volley,
)
from shipctl.rulesets.infinite_macabre.combat.modules import can_pay_for
from shipctl.rulesets.infinite_macabre.combat.order import MacabreLine

# A ship that was built without weapons runs from one that does this many times its harm.
_HOPELESS = 10.0
# Added to the enemy's harm, so that of two ranges that are even the one with more shots is taken.
_IMPATIENCE = 0.02
# A range that it can fire from in this turn is worth this much more.
_AT_HAND = 1.3


@rule
def promise_of_closing(fight: Battle, ship: Ship, line: MacabreLine, other: Ship) -> float:
    return 1.0 if len(ship.enemies) == 1 or next_volley(fight, ship, other, 0) > 0 else 0.0


@rule
def main_enemy(ship: Ship) -> Ship:
    return ship.enemies[0] if len(ship.enemies) == 1 else _first_of_enemies(ship)


@rare_rule
def _first_of_enemies(ship: Ship) -> Ship:
    """The one that the goal names, else the nearest and most dangerous. Itself, with none."""
    first, best = ship, (-1, 0, 0.0)
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE:
            danger = enemy.build.firepower / endurance(enemy)
            rank = (part_in_goal(ship, enemy), -apart(ship, enemy), danger)
            if rank > best:
                first, best = enemy, rank
    return first


@rule
def wants_to_leave(ship: Ship) -> bool:
    return ship.escaping or ship.side.goal == GoalKind.SURVIVE


@rule
def is_leaving(ship: Ship) -> bool:
    return ship.withdrew and wants_to_leave(ship)


@rule
def is_running(fight: Battle, ship: Ship, enemy: Ship) -> bool:
    if wants_to_leave(ship):
        return _can_get_away(fight, ship)
    return ship.build.weapons[0].improvised and _is_helpless(fight, ship, enemy)


@rare_rule
def _can_get_away(fight: Battle, ship: Ship) -> bool:
    """Whether it can outrun its enemies, or is as yet beyond their guns."""
    fastest, under_fire = 0, False
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE:
            fastest = max(fastest, enemy.thrust)
            under_fire = under_fire or apart(ship, enemy) <= longest_reach(enemy)
    thrust = ship.thrust if ship.boosted or ship.power == 0 else ship.thrust + BOOST_THRUST
    turns = fight.turn_limit - fight.turn + 1
    gain = max(0, thrust - fastest) * turns
    burns = max(0, thrust + ship.afterburner - fastest) * min(turns, ship.power)
    needed = fight.house.escape_distance - nearest_distance(fight, ship) - fastest
    return not under_fire or max(gain, burns) >= needed


@rare_rule
def _is_helpless(fight: Battle, ship: Ship, enemy: Ship) -> bool:
    return next_volley(fight, ship, enemy, 0) * _HOPELESS < next_volley(fight, enemy, ship, 0)


@rule
def is_near_enough(ship: Ship, enemy: Ship) -> bool:
    """Whether every weapon is in range of an enemy that is not getting away."""
    distance = apart(ship, enemy)
    for weapon in ship.build.weapons:
        if distance > weapon.reach and not weapon.improvised:
            return False
    strongest = ship.build.weapons[0]
    return not strongest.improvised and can_pay_for(ship, strongest) and not is_leaving(enemy)


@rule
def favored_distance(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """It is at the edge of one of its weapons' ranges, since going nearer adds only the enemy's."""
    if is_leaving(enemy):
        return 0
    nearest, farthest = NO_ENEMY, 0
    for weapon in ship.build.weapons:
        if not weapon.improvised and can_pay_for(ship, weapon):
            nearest, farthest = min(nearest, weapon.reach), max(farthest, weapon.reach)
    return farthest if nearest >= farthest else _best_exchange(fight, ship, enemy)


@rare_rule
def _best_exchange(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """The distance at which its harm is greatest beside the enemy's."""
    favored, best = 0, 0.0
    at_hand = apart(ship, enemy) - longest_approach(ship, enemy, ship.thrust + ship.burn)
    for weapon in ship.build.weapons:
        if weapon.improvised or (weapon.reach == favored and best > 0):
            continue
        # An enemy that is faster will have the range that it likes.
        reply = weapon.reach if enemy.thrust <= ship.thrust else 0
        suffered = next_volley(fight, enemy, ship, reply) + _IMPATIENCE
        worth = next_volley(fight, ship, enemy, weapon.reach) / suffered
        if weapon.reach >= at_hand:
            worth *= _AT_HAND
        if worth > best or (worth == best and weapon.reach > favored):
            favored, best = weapon.reach, worth
    return favored


@rule
def _longest_move(ship: Ship) -> int:
    """With a boost or an afterburn, if that leaves somebody free to fire."""
    if ship.power == 0 or len(ship.last_acted) == 1:
        return ship.thrust
    return ship.thrust + max(ship.afterburner, 0 if ship.boosted else BOOST_THRUST)


@rare_rule
def wise_approach(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """How far it would like to close, which may be more than its Thrust."""
    distance = apart(ship, enemy)
    if distance == 0 or is_running(fight, ship, enemy):
        return 0
    wanted, reach = distance - favored_distance(fight, ship, enemy), longest_reach(ship)
    if distance - ship.thrust - ship.burn > reach and not enemy.withdrew:
        # It cannot fire in this turn, so it stops once just short of where the enemy could.
        safe = longest_reach(enemy) + _longest_move(enemy) + 1
        if safe < distance and safe <= reach + _longest_move(ship) + 1:
            return min(wanted, distance - safe)
    return wanted


@rare_rule
def wise_withdrawal(fight: Battle, ship: Ship) -> int:
    """All the way if it is running, and otherwise no farther than it can come back from."""
    enemy, thrust = main_enemy(ship), ship.thrust + ship.burn
    if enemy is ship or is_running(fight, ship, enemy):
        return thrust
    if ship.crippled or is_leaving(enemy):
        return 0
    distance, favored = apart(ship, enemy), favored_distance(fight, ship, enemy)
    farthest = favored + ship.thrust if favored > 0 else SHORT_EDGE
    moved = min(thrust, min(farthest, fight.house.escape_distance - 1) - distance)
    if moved <= 0 or distance + moved <= favored:
        return moved
    followed = distance + moved - enemy.thrust
    for weapon in enemy.build.weapons:
        if weapon.reach < followed and distance - enemy.thrust <= weapon.reach:
            return moved
    return favored - distance


@rule
def firing_distance(ship: Ship, enemy: Ship) -> int:
    """The nearest that it can be in this turn."""
    thrust = 0 if ship.moved else ship.thrust + ship.burn
    return apart(ship, enemy) - longest_approach(ship, enemy, thrust)
