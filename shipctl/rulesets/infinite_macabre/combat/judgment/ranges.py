"""The range that favors a ship, and how far it should move."""

from shipctl.combat.distance import NO_ENEMY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import (
    SHORT_EDGE,
    apart,
    longest_approach,
)
from shipctl.rulesets.infinite_macabre.combat.fight import BOOST_THRUST, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import mendable_boxes
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import (
    is_leaving,
    is_running,
    main_enemy,
    review_enemies,
    wants_to_leave,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    endurance,
    longest_reach,
    next_volley,
)
from shipctl.rulesets.infinite_macabre.combat.modules import can_pay_for

# Added to the enemy's harm, so that of two ranges that are even the one with more shots is taken.
_IMPATIENCE = 0.02
# A range that it can fire from in this turn is worth this much more.
_AT_HAND = 1.3
# The share of its turns in which the enemy is taken to repair.
_TURNS_REPAIRING = 0.6
# How many turns of its own repairs a damaged ship counts on, at a range where it is hit less.
_TURNS_TO_RECOVER = 2.0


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
    # The enemy will repair once it is hit. Its own repairs count only if it has need of them.
    theirs = _TURNS_REPAIRING * enemy.build.repair_dice * fight.odds.per_die
    in_a_turn = min(ship.build.repair_dice * fight.odds.per_die, mendable_boxes(ship))
    ours = _TURNS_TO_RECOVER * in_a_turn
    for weapon in ship.build.weapons:
        if weapon.improvised or (weapon.reach == favored and best > 0):
            continue
        # An enemy that is faster will have the range that it likes.
        reply = weapon.reach if enemy.thrust <= ship.thrust else 0
        suffered = _lasting_harm(fight, enemy, ship, reply, ours) + _IMPATIENCE
        worth = _lasting_harm(fight, ship, enemy, weapon.reach, theirs) / suffered
        if weapon.reach >= at_hand:
            worth *= _AT_HAND
        if worth > best or (worth == best and weapon.reach > favored):
            favored, best = weapon.reach, worth
    return favored


@rule
def _lasting_harm(fight: Battle, ship: Ship, target: Ship, distance: int, mended: float) -> float:
    """Of a volley, if the target mends so many boxes a turn. Little is left of a light one."""
    harm = next_volley(fight, ship, target, distance)
    return harm * harm / (harm + mended / endurance(target)) if harm > 0 else 0.0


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
    if firing_distance(ship, enemy) > reach and not enemy.withdrew:
        # It cannot fire in this turn, so it stops once just short of where the enemy could.
        safe = longest_reach(enemy) + _longest_move(enemy) + 1
        if longest_reach(enemy) == 0:
            # The enemy's move would have to stop at Short (R23).
            safe = min(safe, SHORT_EDGE + 1)
        if safe < distance and safe <= reach + _longest_move(ship) + 1:
            return min(wanted, distance - safe)
    return wanted


@rule
def wise_withdrawal(fight: Battle, ship: Ship) -> int:
    """All the way if it is running, and otherwise as far as it can come back from.

    That costs it no shot, and the enemy must use its own move to follow.
    """
    review_enemies(fight, ship)
    enemy, thrust = main_enemy(fight, ship), ship.thrust + ship.burn
    if enemy is ship:
        # It keeps its place until an enemy arrives, unless it is to get away.
        return thrust if wants_to_leave(ship) or len(ship.enemies) == 0 else 0
    if is_running(fight, ship, enemy):
        return thrust
    if ship.crippled or is_leaving(enemy) or _could_slip_away(ship, enemy):
        return 0
    distance, reach = apart(ship, enemy), longest_reach(ship)
    if ship.last_fired == fight.turn and len(ship.enemies) == 1:
        # A gun that has just had its last Power still counts, or the enemy would get the next shot.
        reach = max(reach, distance)
    farthest = reach + ship.thrust if reach > 0 else SHORT_EDGE
    return min(thrust, min(farthest, fight.house.escape_distance - 1) - distance)


@rule
def _could_slip_away(ship: Ship, enemy: Ship) -> bool:
    """Whether a losing enemy, once out of range, would be fast enough to stay there."""
    is_losing = 2 * enemy.hit_points < enemy.full_hit_points and enemy.hit_points < ship.hit_points
    return is_losing and len(ship.enemies) == 1 and enemy.thrust >= ship.thrust


@rule
def firing_distance(ship: Ship, enemy: Ship) -> int:
    """The nearest that it can be in this turn."""
    thrust = 0 if ship.moved else ship.thrust + ship.burn
    return apart(ship, enemy) - longest_approach(ship, enemy, thrust)
