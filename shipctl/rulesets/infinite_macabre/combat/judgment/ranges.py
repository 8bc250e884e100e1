"""The range that favors a ship, and how far it should move."""

from shipctl.combat.distance import NO_ENEMY
from shipctl.combat.fight import NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import (
    SHORT_EDGE,
    apart,
    longest_approach,
)
from shipctl.rulesets.infinite_macabre.combat.fight import (
    BOOST_THRUST,
    Battle,
    Ship,
    Switch,
    has_allies,
)
from shipctl.rulesets.infinite_macabre.combat.hull import mendable_boxes
from shipctl.rulesets.infinite_macabre.combat.judgment.enemies import (
    is_leaving,
    is_running,
    wants_to_leave,
)
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import (
    NO_SPENDING,
    endurance,
    longest_reach,
    next_volley,
    volley,
)
from shipctl.rulesets.infinite_macabre.combat.modules import can_pay_for

# Added to the enemy's harm, so that of two ranges that are even the one with more shots is taken.
_IMPATIENCE = 0.05
# A range that it can fire from in this turn is worth this much more.
_AT_HAND = 1.3
# How many turns of its own repairs a damaged ship counts on, at a range where it is hit less.
_TURNS_TO_RECOVER = 2.0


@rule
def is_near_enough(ship: Ship, enemy: Ship) -> bool:
    """Whether every weapon is in range of an enemy that is not getting away."""
    distance = apart(ship, enemy)
    if _should_hold_close(ship, enemy, distance):
        return False
    for weapon in ship.build.weapons:
        if distance > weapon.reach and not weapon.improvised:
            return False
    strongest = ship.build.weapons[0]
    return not strongest.improvised and can_pay_for(ship, strongest) and not is_leaving(enemy)


@rule
def favored_distance(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """The edge of one of its weapons' ranges, or Close to hold an enemy that could slip away."""
    if is_leaving(enemy):
        return 0
    nearest, farthest = NO_ENEMY, 0
    for weapon in ship.build.weapons:
        if not weapon.improvised and can_pay_for(ship, weapon):
            nearest, farthest = min(nearest, weapon.reach), max(farthest, weapon.reach)
    favored = farthest if nearest >= farthest else _best_exchange(fight, ship, enemy)
    return 0 if _should_hold_close(ship, enemy, favored) else favored


@rare_rule
def _best_exchange(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """The distance at which its harm is greatest beside the enemy's."""
    favored, best = 0, 0.0
    at_hand = apart(ship, enemy) - longest_approach(ship, enemy, ship.thrust + ship.burn)
    # The enemy will repair once it is hit. Its own repairs count only if it has need of them.
    theirs = enemy.build.repair_dice * fight.odds.per_die
    in_a_turn = min(ship.build.repair_dice * fight.odds.per_die, mendable_boxes(ship))
    ours = _TURNS_TO_RECOVER * in_a_turn
    for weapon in ship.build.weapons:
        if weapon.improvised or (weapon.reach == favored and best > 0):
            continue
        # An enemy that is faster will have the range that it likes.
        reply = weapon.reach if enemy.thrust <= ship.thrust else 0
        suffered = _lasting_harm(fight, enemy, ship, reply, ours, 0.0) + _IMPATIENCE
        worth = (
            _lasting_harm(fight, ship, enemy, weapon.reach, theirs, ship.price_of_power) / suffered
        )
        if weapon.reach >= at_hand:
            worth *= _AT_HAND
        if worth > best or (worth == best and weapon.reach > favored):
            favored, best = weapon.reach, worth
    return favored


@rule
def _lasting_harm(
    fight: Battle, ship: Ship, target: Ship, distance: int, mended: float, price: float
) -> float:
    """Of a volley, if the target mends so many boxes a turn. Little is left of a light one."""
    harm = next_volley(fight, ship, target, distance, price)
    return harm * harm / (harm + mended / endurance(target)) if harm > 0 else 0.0


@rule
def _longest_move(ship: Ship) -> int:
    """With a boost or an afterburn, if that leaves a gunner and the Power for its best shot."""
    if ship.power == 0 or len(ship.last_acted) == 1 or ship.build.weapons[0].power > 0:
        return ship.thrust
    return ship.thrust + max(ship.afterburner, 0 if ship.boosted else BOOST_THRUST)


@rule
def top_thrust(ship: Ship) -> int:
    """With the boost and the boosters that it has yet to pay for."""
    thrust = ship.thrust
    if ship.power > 0:
        thrust += 0 if ship.boosted else BOOST_THRUST
        for fitting in ship.fittings:
            thrust += fitting.module.boosters if fitting.switch == Switch.WAITING else 0
    return thrust


@rule
def _should_hold_close(ship: Ship, enemy: Ship, distance: int) -> bool:
    """Whether its only enemy is fast enough to slip away, and has every gun in range as it is."""
    could_slip_away = len(ship.enemies) == 1 and enemy.thrust >= ship.thrust
    return could_slip_away and distance <= enemy.build.shortest_reach


@rule
def _strongest_reach(ship: Ship) -> int:
    """Of the strongest weapon that it can pay for, and 0 with none."""
    for weapon in ship.build.weapons:
        if can_pay_for(ship, weapon):
            return weapon.reach
    return 0


@rule
def is_on_the_move(fight: Battle, ship: Ship) -> bool:
    """Whether it has moved in this turn or the last. In the first turn, every ship is."""
    return ship.last_moved >= fight.turn - 1


@rare_rule
def wise_approach(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """How far it would like to close, which may be more than its Thrust."""
    distance = apart(ship, enemy)
    if distance == 0 or is_running(fight, ship, enemy):
        return 0
    favored, strongest = favored_distance(fight, ship, enemy), _strongest_reach(ship)
    if is_leaving(enemy) or (enemy.withdrew and ship.thrust > top_thrust(enemy)):
        return distance - favored
    if has_allies(ship):
        # Ships that each waited for the first shot would come into the fight one at a time.
        return distance - favored
    nearest = _safe_distance(fight, ship, enemy, longest_reach(ship), longest_reach(enemy))
    if favored <= strongest:
        theirs = _strongest_reach(enemy)
        nearest = max(nearest, _safe_distance(fight, ship, enemy, strongest, theirs))
    return distance - max(favored, nearest)


@rare_rule
def _safe_distance(fight: Battle, ship: Ship, enemy: Ship, reach: int, their_reach: int) -> int:
    """Just outside the enemy's move and shot, if it cannot fire from within `reach` yet. Else 0.

    It waits there while the enemy is on the move. So the order of play settles which of two ships
    steps in, and neither gains the first shot by putting off its approach.
    """
    distance, nearest = apart(ship, enemy), firing_distance(ship, enemy)
    price = NO_SPENDING if ship.spent_power else 0.0
    if nearest <= reach and volley(fight, ship, enemy, nearest, fight.turn, NOBODY, price) > 0:
        return 0
    safe = their_reach + _longest_move(enemy) + 1
    if their_reach == 0:
        # The enemy's move would have to stop at Short (R23).
        safe = min(safe, SHORT_EDGE + 1)
    stops = safe < distance or (safe == distance and is_on_the_move(fight, enemy))
    return safe if stops and safe <= reach + _longest_move(ship) + 1 else 0


@rule
def has_no_use_for_withdrawal(ship: Ship, enemy: Ship) -> bool:
    """Whether it is staying to fight, and its only enemy could follow with every gun."""
    if wants_to_leave(ship) or ship.build.weapons[0].improvised:
        return False
    followed = apart(ship, enemy) + ship.thrust + ship.burn - enemy.thrust
    return enemy.thrust >= ship.thrust and _loses_nothing(enemy, followed)


@rule
def _loses_nothing(enemy: Ship, followed: int) -> bool:
    """By following to that distance. A Crippled ship pays for its move (R19)."""
    return followed <= enemy.build.shortest_reach and not enemy.crippled


@rare_rule
def wise_withdrawal(fight: Battle, ship: Ship, enemy: Ship) -> int:
    """All the way if it is running, and otherwise as far as it can come back from.

    That costs it no shot, and the enemy must use its own move to follow.
    """
    thrust = ship.thrust + ship.burn
    if enemy is ship:
        # It keeps its place until an enemy arrives, unless it is to get away.
        return thrust if wants_to_leave(ship) or len(ship.enemies) == 0 else 0
    if is_running(fight, ship, enemy):
        return thrust
    if ship.crippled or is_leaving(enemy):
        return 0
    distance, reach = apart(ship, enemy), longest_reach(ship)
    if len(ship.enemies) == 1:
        # A gun that has just had its last Power still counts, or the enemy would get the next shot.
        is_spent = ship.last_fired == fight.turn and reach < distance
        reach = distance if is_spent else favored_distance(fight, ship, enemy)
    farthest = min(distance + thrust, reach + ship.thrust if reach > 0 else SHORT_EDGE)
    if len(ship.enemies) == 1 and top_thrust(enemy) >= ship.thrust:
        followed = farthest - (top_thrust(enemy) if len(enemy.last_acted) > 1 else enemy.thrust)
        if _loses_nothing(enemy, followed):
            return 0
        is_ahead = enemy.hit_points * ship.full_hit_points < ship.hit_points * enemy.full_hit_points
        if is_ahead and (followed <= longest_reach(enemy) or top_thrust(enemy) > enemy.thrust):
            # An enemy that is losing could run, and would never be in range again.
            farthest = min(farthest, reach)
    return min(farthest, fight.house.escape_distance - 1) - distance


@rule
def firing_distance(ship: Ship, enemy: Ship) -> int:
    """The nearest that it can be in this turn."""
    thrust = 0 if ship.moved else ship.thrust + ship.burn
    return apart(ship, enemy) - longest_approach(ship, enemy, thrust)
