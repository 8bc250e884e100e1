"""`pursue` and `flee`: a turn's flying, made of ordinary orders and within the structure rating.

The autopilot settles on the motion that it wants, steers if that is the cheaper way to it, spins
its arcs toward the target, and shares out the MP that are left among momentum, slip and climb.
"""

import math

from shipctl.combat.dice import lot
from shipctl.combat.events import log
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Course,
    Piloting,
    Ship,
    full_mp,
    separation,
    speed_of,
)
from shipctl.rulesets.abyss.combat.hexes import (
    RIGHT_ANGLE,
    SIXTHS,
    STRIDE_Q,
    STRIDE_R,
    across,
    along,
    distance,
    points_off,
    points_to,
    turned,
)
from shipctl.rulesets.abyss.combat.movement import spare_mp, spin, steer, thrust
from shipctl.rulesets.abyss.combat.order import UNSTATED
from shipctl.rulesets.abyss.design.keys import Arc
from shipctl.rulesets.abyss.design.tables import (
    ABOUT,
    AXES,
    SPIN_COST,
    Axis,
    Method,
    can_turn,
    fastest_turn,
    most_thrust,
    ordinary_method,
    thrust_cost,
    turn_cost,
)
from shipctl.rulesets.abyss.telling.events import Anticlockwise, Autopilot

_NO_METHOD = -1
# Widens the 15° within which a heading counts as on course to about 24°.
_LEEWAY = 0.6


@rule
def fly(fight: Battle, ship: Ship, target: Ship, piloting: Piloting, keep: int) -> None:
    course, fleeing = fight.course, piloting == Piloting.FLIGHT
    ship.piloting = piloting
    log(fight, Autopilot(ship.name, target.name, fleeing, separation(fight, ship, target)))
    if ship.handedness == 0:
        # Were it always clockwise, one of two mirror images could gain a hex on the other (R5).
        ship.handedness = _toss(fight)
        if ship.handedness < 0:
            log(fight, Anticlockwise(ship.name))
    course.dq, course.dr = target.was_q - ship.q, target.was_r - ship.r
    engaged = False
    if fleeing:
        _plot_flight(course, ship)
    else:
        engaged = _plot_pursuit(course, ship, target, keep)
    if speed_of(ship) > ship.build.safe_speed:
        _want_less(course, ship)
    else:
        _choose_heading(fight, ship, engaged)
        _bring_to_bear(fight, ship)
    _share_out(course, ship)
    # What slows the ship comes first, so that it is never over its rating in between.
    for slowing in (True, False):
        for axis in range(AXES):
            now, wanted = ship.motion[axis], course.wanted[axis]
            if wanted != now and (abs(wanted) < abs(now)) == slowing:
                thrust(fight, ship, axis, wanted - now)


@rule
def _toss(fight: Battle) -> int:
    """1 for right, or −1 for left."""
    return 2 * lot(fight.cup, 2) - 1


@rule
def _drift_along(course: Course, heading: int, speed: int) -> None:
    course.drift_q += speed * STRIDE_Q[heading]
    course.drift_r += speed * STRIDE_R[heading]


@rule
def _plot_flight(course: Course, ship: Ship) -> None:
    """Flat out and straight away. Within a point of that, the range opens as fast."""
    points = points_to(-course.dq, -course.dr, ship.heading)
    course.drift_q, course.drift_r, course.share, course.climb = 0, 0, 0.0, 0.0
    away = turned(ship.heading, points if abs(points) > 1 else 0)
    _drift_along(course, away, ship.build.safe_speed)


@rule
def _plot_pursuit(course: Course, ship: Ship, target: Ship, keep: int) -> bool:
    """Match the target's motion, and close no faster than the ship can stop again.

    Returns whether that brings the target into range this turn.
    """
    build = ship.build
    course.drift_q, course.drift_r = 0, 0
    _drift_along(course, target.heading, target.motion[Axis.MOMENTUM])
    _drift_along(course, turned(target.heading, RIGHT_ANGLE), target.motion[Axis.SLIP])
    flat, rise = distance(course.dq, course.dr), target.was_height - ship.height
    if flat == 0 and keep > 0:
        course.dq, course.dr = STRIDE_Q[ship.heading], STRIDE_R[ship.heading]
    excess = max(0, flat - build.standoff) if keep == UNSTATED else flat - keep
    gap = abs(excess) + abs(rise)
    # On the worst heading, a point of closing speed takes one and a half to undo.
    braking = max(0.5, min(full_mp(ship), build.safe_speed) / (1.5 * build.braking))
    stoppable = (math.sqrt(braking * (braking + 8.0 * gap)) - braking) / 2
    closing = min(stoppable, float(min(gap, build.safe_speed + speed_of(target))))
    share = closing / max(1, gap)
    course.share = share * excess / max(1, distance(course.dq, course.dr))
    course.climb = target.motion[Axis.CLIMB] + share * rise
    return flat + abs(rise) - closing <= max(build.reach, keep)


@rule
def _want(course: Course, ship: Ship, heading: int) -> int:
    """Work out the course as motion on a heading. Returns the points that it lies off that."""
    drift_q, drift_r, dq, dr = course.drift_q, course.drift_r, course.dq, course.dr
    ahead = (along(drift_q, drift_r, heading) / 2 + along(dq, dr, heading) * course.share) / SIXTHS
    right = (
        across(drift_q, drift_r, heading) / 2 + across(dq, dr, heading) * course.share
    ) / SIXTHS
    course.bearable = abs(ahead) + abs(right) + abs(course.climb) <= ship.build.safe_speed
    # Flat out, slip wastes speed and so does weaving: a ship that can steer later holds its line.
    holding = not course.bearable and _best_method(ship) != _NO_METHOD
    if holding and points_off(ahead, right * _LEEWAY, heading) == 0:
        right = 0.0
    speed = abs(ahead) + abs(right) + abs(course.climb)
    scale = 1.0 if speed <= ship.build.safe_speed else ship.build.safe_speed / speed
    course.wanted[Axis.MOMENTUM] = round(ahead * scale)
    course.wanted[Axis.SLIP] = round(right * scale)
    course.wanted[Axis.CLIMB] = round(course.climb * scale)
    return points_off(ahead, right, heading)


@rule
def _want_less(course: Course, ship: Ship) -> None:
    """A ship that starts the turn too fast does nothing but slow down."""
    for axis in range(AXES):
        course.wanted[axis] = int(ship.motion[axis] * ship.build.safe_speed / speed_of(ship))


@rule
def _cost_of(course: Course, ship: Ship, momentum: int) -> int:
    """The MP that would take the ship from this momentum, and its slip and climb, to the wanted."""
    cost = 0
    for axis in range(AXES):
        now = momentum if axis == Axis.MOMENTUM else ship.motion[axis]
        cost += thrust_cost(axis, now, course.wanted[axis] - now, ship.build.braking)
    return cost


@rule
def _best_method(ship: Ship) -> int:
    drives = ship.build.drives
    if can_turn(Method.EMERGENCY, drives, ship.maneuver):
        return Method.EMERGENCY
    method = ordinary_method(drives)
    return method if can_turn(method, drives, ship.maneuver) else _NO_METHOD


@rule
def _choose_heading(fight: Battle, ship: Ship, engaged: bool) -> None:
    """In range, a turn is for the guns if it costs no ground. Otherwise it is for the course."""
    course, method, old = fight.course, _best_method(ship), ship.motion[Axis.MOMENTUM]
    points = _want(course, ship, ship.heading)
    if ship.steered or method == _NO_METHOD:
        return
    spare, straight = spare_mp(ship), _cost_of(course, ship, old)
    # An oncoming target is met by backing away, and not by turning the bow guns from it.
    backing = abs(points_to(course.dq, course.dr, turned(ship.heading, points))) > RIGHT_ANGLE
    backing = backing and ship.build.arc == Arc.FORE and ship.piloting == Piloting.PURSUIT
    for_guns = course.bearable and (backing or (engaged and straight <= spare))
    too_slow = not course.bearable
    if for_guns:
        points = _off_target(course, ship)
    fastest = fastest_turn(method, points, old, spare)
    if points == 0 or fastest < 0:
        return
    _want(course, ship, turned(ship.heading, points))
    momentum = max(0, min(course.wanted[Axis.MOMENTUM], abs(old), fastest))
    cost = turn_cost(method, points, old, momentum) + _cost_of(course, ship, momentum)
    no_dearer = cost <= max(straight, spare)
    if for_guns:
        worth_it = no_dearer and course.bearable
    else:
        worth_it = no_dearer or (too_slow and straight <= spare)
    if worth_it:
        steer(fight, ship, method, points, momentum)
    else:
        _want(course, ship, ship.heading)


@rule
def _off_target(course: Course, ship: Ship) -> int:
    """The points by which its main arc misses the target; 0 if that is well inside it."""
    if ship.build.arc == Arc.ALL:
        return 0
    aim = turned(ship.facing, ABOUT if ship.build.arc == Arc.AFT else 0)
    points = points_to(course.dq, course.dr, aim)
    return points if abs(points) > 1 else 0


@rule
def _bring_to_bear(fight: Battle, ship: Ship) -> None:
    points = _off_target(fight.course, ship)
    direction = max(-1, min(1, points))
    if points == ABOUT:
        direction = ship.spin if ship.spin else _toss(fight)
    if direction != ship.spin and ship.build.arc != Arc.ALL and spare_mp(ship) >= SPIN_COST:
        spin(fight, ship, direction)


@rule
def _share_out(course: Course, ship: Ship) -> None:
    """Cut the wanted motion to what the MP pay for, each axis in proportion to its need."""
    braking, spare = ship.build.braking, spare_mp(ship)
    need, speed = _cost_of(course, ship, ship.motion[Axis.MOMENTUM]), 0
    for axis in range(AXES - 1, -1, -1):
        now = ship.motion[axis]
        change = course.wanted[axis] - now
        if need > spare:
            cost = thrust_cost(axis, now, change, braking)
            change = most_thrust(axis, now, round(change * (spare / need)), braking, spare)
            need, spare = need - cost, spare - thrust_cost(axis, now, change, braking)
        course.wanted[axis] = now + change
        speed += abs(now + change)
    # Where one axis could not be slowed enough, another must not take up its room.
    for axis in range(AXES):
        now, wanted = ship.motion[axis], course.wanted[axis]
        gained = abs(wanted) - (abs(now) if (now < 0) == (wanted < 0) else 0)
        cut = max(0, min(gained, speed - ship.build.safe_speed))
        course.wanted[axis] = wanted - cut if wanted > 0 else wanted + cut
        speed -= cut
