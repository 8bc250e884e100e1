"""Where an autopilot wants to go: the motion that it would have if MP were no object."""

import math

from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Course,
    Ship,
    safe_mp,
    speed_of,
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
from shipctl.rulesets.abyss.combat.plan import Plan
from shipctl.rulesets.abyss.combat.stance import can_steer
from shipctl.rulesets.abyss.design.tables import ABOUT, POINTS_PER_HEX_SIDE, Axis

# Above this speed, stopping costs much of a turn's dodge.
_SLOW = 4


@rule
def plot_stop(course: Course) -> None:
    course.drift_q, course.drift_r, course.share, course.climb = 0, 0, 0.0, 0.0
    course.chasing, course.backing, course.waiting = False, False, False


@rule
def plot_flight(course: Course, ship: Ship, target: Ship) -> None:
    """Flat out and straight away. Within a point of that, the range opens as fast."""
    points = points_to(ship.q - target.was_q, ship.r - target.was_r, ship.heading)
    if abs(points) <= 1:
        points = 0
    elif abs(points) >= ABOUT - 1 and not can_steer(ship):
        points = ABOUT
    away = turned(ship.heading, points)
    course.dq, course.dr, course.share = STRIDE_Q[away], STRIDE_R[away], ship.build.safe_speed / 2


@rule
def _is_good_range(plan: Plan, hexes: int) -> bool:
    return hexes == plan.range if plan.keeps_off else hexes <= plan.range


@rule
def plot_pursuit(fight: Battle, ship: Ship, target: Ship) -> bool:
    """For `fight.plan`. False if coasting will do."""
    course, plan, stance = fight.course, fight.plan, ship.stance
    dq, dr, rise = target.was_q - ship.q, target.was_r - ship.r, target.was_height - ship.height
    drift_q, drift_r = drift_of(target)
    # Twice the offset at the turn's end, if this ship were at rest.
    end_q, end_r, end_rise = 2 * dq + drift_q, 2 * dr + drift_r, rise + target.motion[Axis.CLIMB]
    flat, end_flat = distance(dq, dr), distance(end_q, end_r) // 2
    can_rest = _is_good_range(plan, end_flat + abs(end_rise))
    if can_rest and speed_of(ship) == 0:
        return True
    if speed_of(ship) > 0 and _can_coast(plan, ship, target):
        return False
    keeps_pace = _is_keeping_pace(ship, target)
    if can_rest and not keeps_pace:
        return True

    fastest, spins = float(plan.speed), 0 if plan.keeps_off else _spins_to_come(plan, ship)
    # Out of the enemy's reach it goes faster, but leaves itself a turn in which to slow down.
    room = min(flat, end_flat) - max(stance.enemy_reach, plan.range) - 1
    fastest = max(
        fastest, min(float(fight.foresight.pace), float(room // 2), _stoppable(ship, max(0, room)))
    )
    if spins > 0 and flat + abs(rise) > stance.enemy_reach >= 0:
        # It is not to come under fire before it can answer.
        outside = min(flat, end_flat) + abs(rise) - stance.enemy_reach - 1
        course.waiting, fastest = True, min(fastest, float(max(0, outside) // spins))

    passes = _are_opposed(dq, dr, end_q, end_r)
    is_drawing_off = speed_of(target) > 0 and end_flat >= flat and not passes
    course.dq, course.dr = dq, dr
    if is_drawing_off or keeps_pace:
        _plot_chase(fight, ship, target, max(flat - plan.range, flat - end_flat), fastest)
        return True
    excess = (-end_flat if passes else end_flat) - plan.range
    if excess < 0:
        _plot_standing_off(fight, ship, excess, end_rise)
        return True
    course.dq, course.dr = end_q, end_r
    gap = excess + abs(end_rise)
    # A steer stops a ship cheaply, but not its climb, and not at an exact range.
    if plan.keeps_off or not can_steer(ship) or end_rise != 0:
        fastest = min(fastest, _stoppable(ship, gap))
    _close(course, excess, end_rise, min(float(gap), fastest))
    return True


@rule
def _plot_chase(fight: Battle, ship: Ship, target: Ship, excess: int, fastest: float) -> None:
    """Match the target's motion, and close on top of that."""
    course, rise = fight.course, target.was_height - ship.height
    course.chasing = True
    course.drift_q, course.drift_r = drift_of(target)
    if course.dq == 0 and course.dr == 0:
        # It draws away so as to leave the target in its best arc.
        aim = turned(ship.facing, fight.plan.bearing)
        course.dq, course.dr = STRIDE_Q[aim], STRIDE_R[aim]
    gap = abs(excess) + abs(rise)
    _close(course, excess, rise, min(_stoppable(ship, gap), float(gap), fastest))
    course.climb += target.motion[Axis.CLIMB]


@rule
def _plot_standing_off(fight: Battle, ship: Ship, excess: int, rise: int) -> None:
    """The target will be nearer than the plan's range, so it draws back or only matches height."""
    course, plan = fight.course, fight.plan
    if plan.keeps_off:
        course.backing = plan.bearing == 0 and not ship.stance.all_round
    else:
        excess = 0
    if course.dq == 0 and course.dr == 0:
        course.dq, course.dr = STRIDE_Q[ship.heading], STRIDE_R[ship.heading]
    _close(course, excess, rise, float(abs(excess) + abs(rise)))


@rule
def _is_keeping_pace(ship: Ship, target: Ship) -> bool:
    """Whether it is flying along with a fast target, so that to stop would be to lose it."""
    if speed_of(target) <= _SLOW:
        return False
    own_q, own_r = drift_of(ship)
    drift_q, drift_r = drift_of(target)
    return distance(drift_q - own_q, drift_r - own_r) < distance(own_q, own_r)


@rule
def _spins_to_come(plan: Plan, ship: Ship) -> int:
    """The turns of spin that it needs before its best arc bears on what it flies toward."""
    if ship.stance.all_round or not can_steer(ship):
        return 0
    aim = turned(ship.facing, plan.bearing)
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
def _can_coast(plan: Plan, ship: Ship, target: Ship) -> bool:
    """Whether doing nothing ends the turn at a good range, with its weapons bearing."""
    dq, dr = target.was_q - ship.q, target.was_r - ship.r
    end_q, end_r, rise = _offset_after_coasting(ship, target)
    flat = distance(end_q, end_r) // 2
    if ship.motion[Axis.MOMENTUM] < 0 and can_steer(ship):
        return False
    if not ship.stance.all_round:
        aim = turned(ship.facing, plan.bearing)
        if _are_opposed(dq, dr, end_q, end_r) or not in_arc(end_q, end_r, aim):
            return False
        if speed_of(target) > 0 and max(distance(dq, dr), flat) <= 1 < plan.range:
            # So close beside a moving ship, each step of a zigzag can put it out of the arc.
            return False
    return _is_good_range(plan, flat + abs(rise))


@rule
def _stoppable(ship: Ship, gap: int) -> float:
    """The closing speed that braking can undo within a gap.

    On the worst heading, a point of closing speed takes one and a half to undo.
    """
    braking = max(0.5, safe_mp(ship) / (1.5 * ship.build.braking))
    return (math.sqrt(braking * (braking + 8.0 * gap)) - braking) / 2
