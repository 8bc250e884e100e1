"""Where an autopilot wants to go: the motion that it would have if MP were no object."""

import math

from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Course,
    Ship,
    safe_mp,
    separation,
    speed_of,
    top_speed,
)
from shipctl.rulesets.abyss.combat.gunnery import drift_of
from shipctl.rulesets.abyss.combat.hexes import (
    STRIDE_Q,
    STRIDE_R,
    distance,
    in_arc,
    points_between,
    points_to,
    turned,
)
from shipctl.rulesets.abyss.combat.order import UNSTATED
from shipctl.rulesets.abyss.combat.outlook import is_best_let_go
from shipctl.rulesets.abyss.combat.stance import (
    can_steer,
    choose_bearing_to_follow,
    is_good_enough,
    is_worth_closing,
    loses_most_fire,
)
from shipctl.rulesets.abyss.design.tables import ABOUT, POINTS_PER_HEX_SIDE, Axis

# The speed at which to come under fire: slow enough to stop for a point or two of dodge.
_CREEP = 3
# Above this speed, stopping costs much of a turn's dodge.
_SLOW = 4
# An enemy with less than this share of its hull may be about to run.
_HURT = 0.75
# From within so many hexes of the range to keep, a runner is under fire as it gathers speed.
_NEAR = 2


@rule
def plot_stop(course: Course) -> None:
    course.drift_q, course.drift_r, course.share, course.climb = 0, 0, 0.0, 0.0
    course.chasing, course.backing, course.waiting = False, False, False


@rule
def plot_flight(course: Course, ship: Ship, target: Ship) -> None:
    """Flat out and straight away. Within a point of that, the range opens as fast."""
    plot_stop(course)
    points = points_to(ship.q - target.was_q, ship.r - target.was_r, ship.heading)
    if abs(points) <= 1:
        points = 0
    elif abs(points) >= ABOUT - 1 and not can_steer(ship):
        points = ABOUT
    away = turned(ship.heading, points)
    course.dq, course.dr, course.share = STRIDE_Q[away], STRIDE_R[away], ship.build.safe_speed / 2


@rule
def _is_good_range(fight: Battle, ship: Ship, target: Ship, hexes: int, keep: int) -> bool:
    stance = ship.stance
    if keep != UNSTATED:
        return hexes == keep
    if hexes == stance.range or (
        hexes < stance.range
        and stance.range <= stance.enemy_reach
        and not _can_hold_off(ship, target)
    ):
        return True
    if hexes > stance.range + _NEAR and not stance.is_loath_to_move and _may_run(target, ship):
        return False
    return hexes <= stance.reach and is_good_enough(fight, ship, target, hexes)


@rule
def _may_run(enemy: Ship, ship: Ship) -> bool:
    """Whether an enemy is getting the worst of it, and is fast enough to get away."""
    share = min(_HURT, ship.hit_points / ship.full_hit_points)
    return enemy.hit_points < share * enemy.full_hit_points and top_speed(enemy) >= top_speed(ship)


@rule
def _can_hold_off(ship: Ship, target: Ship) -> bool:
    """Whether it can run before the enemy, out of its reach, and still fire at it."""
    stance = ship.stance
    fires_astern = stance.all_round or stance.bearing == ABOUT
    is_safe = 0 <= stance.enemy_reach < stance.range
    return fires_astern and is_safe and can_steer(ship) and top_speed(ship) >= top_speed(target)


@rule
def plot_pursuit(fight: Battle, ship: Ship, target: Ship, keep: int) -> bool:
    """False if the ship does best to coast as it is. `keep` is the range that was ordered."""
    course = fight.course
    plot_stop(course)
    if keep == UNSTATED and target.fleeing and is_best_let_go(fight, ship, target):
        return True
    dq, dr, rise = target.was_q - ship.q, target.was_r - ship.r, target.was_height - ship.height
    drift_q, drift_r = drift_of(target)
    # Twice the offset at the turn's end, if this ship were at rest.
    end_q, end_r, end_rise = 2 * dq + drift_q, 2 * dr + drift_r, rise + target.motion[Axis.CLIMB]
    flat, end_flat = distance(dq, dr), distance(end_q, end_r) // 2
    end_range = end_flat + abs(end_rise)
    can_rest = _is_good_range(fight, ship, target, end_range, keep)
    if can_rest and speed_of(ship) == 0:
        return True
    # Only at rest can it turn one arc after another on the target.
    prefers_rest = can_rest and not ship.stance.one_bearing and can_steer(ship)
    keeps_pace = not prefers_rest and _is_keeping_pace(ship, target)
    if end_flat > flat and not can_rest and not _is_running_away(target):
        choose_bearing_to_follow(fight, ship, target)
    if keep == UNSTATED and _would_coast_off_bearing(fight, ship, target):
        return True
    if speed_of(ship) > 0 and not prefers_rest and _can_coast(fight, ship, target, keep):
        return False
    if can_rest and not keeps_pace:
        return True

    stance, fastest = ship.stance, float(ship.build.safe_speed + speed_of(target))
    spins = _spins_to_come(ship) if keep == UNSTATED else 0
    in_reach = end_range <= min(stance.reach, stance.enemy_reach)
    bears_only_at_rest = spins > 0 or (keep == UNSTATED and _passes_out_of_arc(ship, end_q, end_r))
    if in_reach and bears_only_at_rest and not _should_rush(fight, ship, target, end_range):
        return True
    is_coming = flat - end_flat > 1
    if in_reach and is_coming and keep == UNSTATED and _would_steer_to_meet(ship, end_q, end_r):
        return True
    if flat + abs(rise) <= stance.enemy_reach < end_range and end_flat > flat:
        # The target is passing out of the range at which it can fire.
        if keep == UNSTATED and not keeps_pace and _can_follow_later(ship, target):
            # It spends nothing: it stays at rest, or coasts on.
            return speed_of(ship) == 0
        if spins > 0:
            # To follow now would be to take fire that it cannot return.
            return True
    if spins > 0 and flat + abs(rise) > stance.enemy_reach >= 0:
        # It is not to come under fire before it can answer.
        outside = min(flat, end_flat) + abs(rise) - stance.enemy_reach - 1
        if end_flat <= stance.reach:
            return True
        course.waiting, fastest = True, float(max(0, outside) // spins)

    hexes = ship.stance.range if keep == UNSTATED else keep
    passes = _are_opposed(dq, dr, end_q, end_r)
    # Were it to set off after a ship that then stopped, it would run in with nothing bearing.
    may_chase = not course.waiting or speed_of(ship) > max(_SLOW, flat - stance.enemy_reach)
    is_drawing_off = speed_of(target) > 0 and end_flat >= flat and not passes
    if (is_drawing_off or keeps_pace) and may_chase:
        # Match its motion, and close on top of that.
        course.chasing, course.drift_q, course.drift_r = True, drift_q, drift_r
        course.dq, course.dr = dq, dr
        if flat == 0:
            # It draws away so as to leave the target in its best arc.
            aim = turned(ship.facing, stance.bearing)
            course.dq, course.dr = STRIDE_Q[aim], STRIDE_R[aim]
        excess = max(flat - hexes, flat - end_flat)
        gap = abs(excess) + abs(rise)
        closing = min(_stoppable(ship, gap), float(gap), fastest)
        if not _is_running_away(target):
            # There is time to creep up on it, and so not to brake under fire.
            closing = min(closing, _approach_speed(ship, gap, keep))
        _close(course, excess, rise, closing)
        course.climb += target.motion[Axis.CLIMB]
        return True

    excess = (-end_flat if passes else end_flat) - hexes
    course.dq, course.dr = end_q, end_r
    if excess < 0:
        course.dq, course.dr = dq, dr
        if keep != UNSTATED:
            course.backing = ship.stance.bearing == 0 and not ship.stance.all_round
        elif not _can_hold_off(ship, target):
            excess = 0
        if flat == 0:
            course.dq, course.dr = STRIDE_Q[ship.heading], STRIDE_R[ship.heading]
    gap = abs(excess) + abs(end_rise)
    closing = float(gap)
    if excess >= 0:
        closing = min(closing, _approach_speed(ship, gap, keep), fastest)
    _close(course, excess, end_rise, closing)
    return True


@rule
def _should_rush(fight: Battle, ship: Ship, target: Ship, hexes: int) -> bool:
    """Whether to cross the enemy's fire, though its best guns would bear only if it stopped."""
    stance, gap = ship.stance, hexes - ship.stance.range
    if not stance.outranged:
        return False
    if gap <= 0:
        return True
    turns = max(1.0, gap / max(1.0, _approach_speed(ship, gap, UNSTATED)))
    bearing = turned(ship.heading, -ship.facing) if _spins_to_come(ship) > 0 else stance.bearing
    return is_worth_closing(fight, ship, target, hexes, turns, bearing)


@rule
def _would_coast_off_bearing(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether it is to fly on under a halted enemy's fire, with its best guns turned away."""
    stance = ship.stance
    if stance.bearing == 0 or speed_of(ship) == 0 or speed_of(target) > 0 or not can_steer(ship):
        return False
    if separation(fight, ship, target) > min(stance.reach, stance.enemy_reach):
        return False
    end_q, end_r, rise = _offset_after_coasting(ship, target)
    hexes = distance(end_q, end_r) // 2 + abs(rise)
    return loses_most_fire(fight, ship, target, hexes, points_to(end_q, end_r, ship.facing))


@rule
def _would_steer_to_meet(ship: Ship, end_q: int, end_r: int) -> bool:
    """A steer at speed costs much dodge, and is not needed to meet a target that comes nearer."""
    if ship.stance.outranged or not can_steer(ship):
        return False
    return abs(points_to(end_q, end_r, ship.heading)) > 1


@rule
def _passes_out_of_arc(ship: Ship, end_q: int, end_r: int) -> bool:
    """For a ship whose guns are abeam or astern, so that steering after the target won't do."""
    if ship.stance.bearing == 0 or not can_steer(ship):
        return False
    return not in_arc(end_q, end_r, turned(ship.facing, ship.stance.bearing))


@rule
def _can_follow_later(ship: Ship, target: Ship) -> bool:
    """Whether to keep its MP for dodging while a slower ship goes by, and catch that up after."""
    if _is_running_away(target) or ship.stance.reach > ship.stance.enemy_reach:
        return False
    return _CREEP <= speed_of(target) < top_speed(ship)


@rule
def _is_running_away(ship: Ship) -> bool:
    return ship.fleeing or ship.escaping


@rule
def _is_keeping_pace(ship: Ship, target: Ship) -> bool:
    """Whether it is flying along with a fast target, so that to stop would be to lose it."""
    if speed_of(target) <= _SLOW:
        return False
    own_q, own_r = drift_of(ship)
    drift_q, drift_r = drift_of(target)
    return distance(drift_q - own_q, drift_r - own_r) < distance(own_q, own_r)


@rule
def _spins_to_come(ship: Ship) -> int:
    """The turns of spin that it needs before its best arc bears on what it flies toward."""
    if ship.stance.all_round or not can_steer(ship):
        return 0
    aim = turned(ship.facing, ship.stance.bearing)
    return points_between(aim, ship.heading) // POINTS_PER_HEX_SIDE


@rule
def _close(course: Course, excess: int, rise: int, closing: float) -> None:
    """Share a closing speed between the hexes that are too many and the difference in height."""
    share = closing / max(1, abs(excess) + abs(rise))
    course.share = share * excess / max(1, distance(course.dq, course.dr))
    course.climb = share * rise


@rule
def _are_opposed(dq: int, dr: int, other_q: int, other_r: int) -> bool:
    """Whether two offsets are more than a right angle apart."""
    return 2 * (dq * other_q + dr * other_r) + dq * other_r + dr * other_q < 0


@rule
def _offset_after_coasting(ship: Ship, target: Ship) -> tuple[int, int, int]:
    """Twice the target's offset at the turn's end if both ships coast, and its height above."""
    own_q, own_r = drift_of(ship)
    drift_q, drift_r = drift_of(target)
    dq, dr = target.was_q - ship.q, target.was_r - ship.r
    end_q, end_r = 2 * dq + drift_q - own_q, 2 * dr + drift_r - own_r
    rise = target.was_height - ship.height + target.motion[Axis.CLIMB] - ship.motion[Axis.CLIMB]
    return end_q, end_r, rise


@rule
def _can_coast(fight: Battle, ship: Ship, target: Ship, keep: int) -> bool:
    """Whether doing nothing ends the turn at a good range, with its weapons bearing."""
    dq, dr = target.was_q - ship.q, target.was_r - ship.r
    end_q, end_r, rise = _offset_after_coasting(ship, target)
    flat, stance = distance(end_q, end_r) // 2, ship.stance
    if ship.motion[Axis.MOMENTUM] < 0 and can_steer(ship):
        return False
    is_hurtling = distance(dq, dr) - flat > _SLOW and speed_of(ship) > _SLOW
    if is_hurtling and keep == UNSTATED and not stance.outranged:
        # It would be too fast to stop cheaply under fire.
        return False
    if not stance.all_round:
        aim = turned(ship.facing, stance.bearing)
        if _are_opposed(dq, dr, end_q, end_r) or not in_arc(end_q, end_r, aim):
            return False
        if speed_of(target) > 0 and max(distance(dq, dr), flat) <= 1 < stance.range:
            # So close beside a moving ship, each step of a zigzag can put it out of the arc.
            return False
    return _is_good_range(fight, ship, target, flat + abs(rise), keep)


@rule
def _stoppable(ship: Ship, gap: int) -> float:
    """The closing speed that braking can undo within a gap.

    On the worst heading, a point of closing speed takes one and a half to undo.
    """
    braking = max(0.5, safe_mp(ship) / (1.5 * ship.build.braking))
    return (math.sqrt(braking * (braking + 8.0 * gap)) - braking) / 2


@rule
def _approach_speed(ship: Ship, gap: int, keep: int) -> float:
    """It does its thrusting out of the enemy's reach, and coasts in with all its MP on dodge.

    A ship that is outranged crosses the enemy's fire as fast as it can.
    """
    stance, speed = ship.stance, _stoppable(ship, gap)
    if keep != UNSTATED:
        return speed
    if stance.outranged:
        # A steer stops it for a fraction of what braking costs.
        return max(speed, float(safe_mp(ship))) if ship.maneuver > 0 else speed
    under_fire = stance.enemy_reach + 1 - stance.range
    if under_fire <= 0:
        return speed
    creep = min(_CREEP, under_fire)
    outside = max(0, gap - under_fire - creep)
    # The enemy may come to meet it, so it takes little more than half of the way.
    share = min(outside, outside // 2 + _SLOW)
    return min(speed, max(float(creep), min(float(share), _stoppable(ship, outside) + creep)))
