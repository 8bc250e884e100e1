"""A turn's flying by the autopilot, made of ordinary orders and within the structure rating.

It takes the course that its plan wants, steers if that is the better way to it, spins its arcs
toward the target, and shares out the MP that are left among momentum, slip and climb (R20).
"""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.course import plot_flight, plot_pursuit, plot_stop
from shipctl.rulesets.abyss.combat.facing import (
    best_turn,
    size_up_guns,
)
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Course,
    Ship,
    level_speed,
    separation,
    speed_of,
)
from shipctl.rulesets.abyss.combat.hexes import (
    SIXTHS,
    across,
    along,
    distance,
    in_arc,
    points_from,
    points_off,
    points_to,
    turned,
)
from shipctl.rulesets.abyss.combat.movement import spin, steer, thrust
from shipctl.rulesets.abyss.combat.plan import FirstMove
from shipctl.rulesets.abyss.combat.prices import (
    fastest_steer,
    most_affordable,
    plain_thrust_price,
    spare_mp,
    spin_price,
    steer_price,
)
from shipctl.rulesets.abyss.combat.stance import can_steer, usual_method
from shipctl.rulesets.abyss.design.tables import (
    ABOUT,
    AXES,
    ORDINARY_TURN_EASING,
    Axis,
    Method,
    can_turn,
    most_thrust,
    ordinary_method,
    strain_of_turn,
    thrust_cost,
    turn_cost,
)

# A steer at speed loses about a turn, so in a chase it must close this many times as fast, and
# there must be more than so many turns still to go.
_WORTH_A_STEER = 1.5
_LONG_CHASE = 3


@rare_rule
def follow_plan(fight: Battle, ship: Ship, target: Ship, move: int) -> None:
    """By `fight.plan`, with this as the turn's move."""
    course = fight.course
    plot_stop(course)
    if speed_of(ship) > ship.build.safe_speed:
        _slow_down(fight, ship, target)
    elif ship.fleeing:
        plot_flight(course, ship, target)
        _take_course(fight, ship, target)
    elif move == FirstMove.BRAKE:
        _want_rest(course)
    elif move == FirstMove.STOP or (move != FirstMove.COAST and plot_pursuit(fight, ship, target)):
        _take_course(fight, ship, target)
    else:
        _want_motion_of(course, ship)
    _bring_to_bear(fight, ship, target)
    _thrust_as_wanted(fight, ship)


@rare_rule
def follow_leader(fight: Battle, ship: Ship, leader: Ship) -> None:
    ship.stance.last_plan = leader.stance.last_plan
    if leader.heading != ship.heading:
        points = points_from(ship.heading, leader.heading)
        _steer_safely(fight, ship, points, leader.motion[Axis.MOMENTUM])
    _spin_if_it_can(fight, ship, leader.spin)
    _want_motion_of(fight.course, leader)
    _thrust_as_wanted(fight, ship)


@rule
def _want_motion_of(course: Course, ship: Ship) -> None:
    for axis in range(AXES):
        course.wanted[axis] = ship.motion[axis]


@rule
def _want_rest(course: Course) -> None:
    for axis in range(AXES):
        course.wanted[axis] = 0


@rare_rule
def _slow_down(fight: Battle, ship: Ship, target: Ship) -> None:
    """A ship that starts the turn too fast brakes, or stops by a steer if braking won't do."""
    course = fight.course
    for axis in range(AXES):
        course.wanted[axis] = int(ship.motion[axis] * ship.build.safe_speed / speed_of(ship))
    if _cost_of(course, ship, ship.motion[Axis.MOMENTUM]) > spare_mp(ship):
        _steer_safely(fight, ship, _slightest_turn(fight, ship, target), 0)


@rule
def _take_course(fight: Battle, ship: Ship, target: Ship) -> None:
    course = fight.course
    if course.share == 0 and course.climb == 0 and not course.chasing:
        _want_rest(course)
        _come_to_rest(fight, ship, target)
    elif not can_steer(ship) or course.backing:
        _want(course, ship, ship.heading)
    elif course.chasing:
        _chase(fight, ship, target)
    else:
        _head_straight(fight, ship, target)


@rule
def _off_bearing(fight: Battle, ship: Ship, dq: int, dr: int) -> int:
    """The points by which its best arc misses an offset."""
    if ship.stance.all_round:
        return 0
    return points_to(dq, dr, turned(ship.facing, fight.plan.bearing))


@rule
def _slightest_turn(fight: Battle, ship: Ship, target: Ship) -> int:
    """One point, to the side that the target is on."""
    aim = turned(ship.facing, fight.plan.bearing)
    side = across(target.was_q - ship.q, target.was_r - ship.r, aim)
    return ship.handedness if side == 0 else 1 if side > 0 else -1


@rule
def _come_to_rest(fight: Battle, ship: Ship, target: Ship) -> None:
    """A steer to speed 0 stops a ship for less than braking, and turns its weapons as well."""
    if not can_steer(ship):
        return
    stance, waiting = ship.stance, fight.course.waiting
    if not stance.bow_bears and not waiting and level_speed(ship) == 0:
        # A forecast takes every arc of such a ship to bear, so a stand-in need not turn.
        if ship.is_stand_in:
            return
        if size_up_guns(fight, ship, target):
            points = best_turn(fight, ship, target)
            if points != 0:
                _steer_safely(fight, ship, points, 0)
            return
    dq, dr, momentum = target.was_q - ship.q, target.was_r - ship.r, ship.motion[Axis.MOMENTUM]
    points = 0
    if waiting:
        points = points_to(dq, dr, ship.heading)
    elif stance.all_round:
        # With its bow to the enemy, it can follow at once.
        if momentum == 0 and not in_arc(dq, dr, ship.heading):
            points = points_to(dq, dr, ship.heading)
    elif not in_arc(dq, dr, turned(ship.facing, fight.plan.bearing)):
        points = _off_bearing(fight, ship, dq, dr)
    braking = plain_thrust_price(ship, Axis.MOMENTUM, -momentum)
    if points != 0:
        _steer_safely(fight, ship, points, 0)
    # Braking leaves the turn's one steer for later, and so is worth a point more.
    if not ship.steered and braking > 2:
        _steer_safely(fight, ship, _slightest_turn(fight, ship, target), 0)


@rule
def _head_straight(fight: Battle, ship: Ship, target: Ship) -> None:
    """Bow first and with no slip. A point off the line is seldom worth the price of a steer."""
    course, old = fight.course, ship.motion[Axis.MOMENTUM]
    sign = 1 if course.share >= 0 else -1
    points = points_to(sign * course.dq, sign * course.dr, ship.heading)
    speed = abs(course.share) * distance(course.dq, course.dr)
    scale = min(1.0, ship.build.safe_speed / max(1.0, speed + abs(course.climb)))
    momentum, climb = round(speed * scale), round(course.climb * scale)
    course.wanted[Axis.MOMENTUM], course.wanted[Axis.SLIP] = momentum, 0
    course.wanted[Axis.CLIMB] = climb
    if momentum == 0:
        _come_to_rest(fight, ship, target)
    elif abs(points) > 1 or (points != 0 and _should_line_up(fight, ship, target, momentum)):
        if not _steer_safely(fight, ship, points, momentum):
            # It is too fast for that turn, so it slows by whatever means it has.
            course.wanted[Axis.MOMENTUM] = 0
            _steer_safely(fight, ship, _slightest_turn(fight, ship, target), 0)
    elif (
        plain_thrust_price(ship, Axis.MOMENTUM, momentum - old) > spare_mp(ship) and old > momentum
    ):
        _steer_safely(
            fight, ship, points if points else _slightest_turn(fight, ship, target), momentum
        )


@rule
def _should_line_up(fight: Battle, ship: Ship, target: Ship, momentum: int) -> bool:
    """A ship that comes in spun keeps its arc on the target only if it heads straight for it.

    So it corrects its heading while it is out of reach, and has no use for dodge.
    """
    stance = ship.stance
    if fight.plan.bearing == 0 or ship.fleeing:
        return False
    return separation(fight, ship, target) - momentum - speed_of(target) > stance.enemy_reach


@rare_rule
def _chase(fight: Battle, ship: Ship, target: Ship) -> None:
    """Slip makes the small corrections. It steers to close faster, to save MP, or to fly ahead."""
    course, old = fight.course, ship.motion[Axis.MOMENTUM]
    points = _want(course, ship, ship.heading)
    borne, straight, ahead = course.borne, _cost_of(course, ship, old), course.wanted[Axis.MOMENTUM]
    if borne < 1:
        # On the target's own course, all the speed that it has to spare goes to closing.
        _want(course, ship, turned(ship.heading, points))
        direct = course.borne
        parallel = points_to(course.drift_q, course.drift_r, ship.heading)
        _want(course, ship, turned(ship.heading, parallel))
        if course.borne > direct:
            points = parallel
    if points != 0:
        _want(course, ship, turned(ship.heading, points))
        momentum = max(0, course.wanted[Axis.MOMENTUM])
        cost = turn_cost(usual_method(ship), points, old, momentum)
        cost += ship.build.braking * (abs(ship.motion[Axis.SLIP]) + abs(course.wanted[Axis.SLIP]))
        is_long = borne < 1 and borne * abs(course.share) * _LONG_CHASE < 1
        is_faster = is_long and course.borne > _WORTH_A_STEER * borne
        is_astray = abs(points) > 1 and (borne == 0 or cost <= _WORTH_A_STEER * straight)
        if ahead < 0 or is_faster or is_astray or cost < straight:
            if not _steer_safely(fight, ship, points, momentum):
                course.wanted[Axis.MOMENTUM], course.wanted[Axis.SLIP] = 0, 0
                _steer_safely(fight, ship, _slightest_turn(fight, ship, target), 0)
            return
    _want(course, ship, ship.heading)
    course.wanted[Axis.MOMENTUM] = max(0, course.wanted[Axis.MOMENTUM])


@rare_rule
def _steer_safely(fight: Battle, ship: Ship, points: int, momentum: int) -> bool:
    """Steer, as fast as it can up to this momentum, by the method that leaves the most to spare.

    Slip would be paid for twice, so it is stopped first. Returns whether it steered.
    """
    if ship.steered:
        return False
    slip = ship.motion[Axis.SLIP]
    if slip != 0:
        if plain_thrust_price(ship, Axis.SLIP, -slip) > spare_mp(ship):
            return False
        thrust(fight, ship, Axis.SLIP, -slip)
    safe = ship.build.safe_speed
    momentum = max(0, min(momentum, safe - abs(ship.motion[Axis.CLIMB])))
    best_method, best_speed, best_spare = 0, -1, 0
    for emergency in (False, True):
        method = Method.EMERGENCY if emergency else ordinary_method(ship.build.drives)
        bearable = safe - ship.load if emergency else ORDINARY_TURN_EASING * (safe - ship.strain)
        if can_turn(method, ship.build.drives, ship.maneuver):
            speed = min(momentum, fastest_steer(ship, method, points, min(ship.mp, bearable)))
            cost = steer_price(ship, method, points, max(0, speed))
            spare = min(ship.mp - cost, safe - strain_of_turn(method, cost, ship.load, ship.strain))
            if speed > best_speed or (speed == best_speed and spare > best_spare):
                best_method, best_speed, best_spare = method, speed, spare
    if best_speed < 0:
        return False
    steer(fight, ship, best_method, points, best_speed)
    fight.course.wanted[Axis.MOMENTUM], fight.course.wanted[Axis.SLIP] = best_speed, 0
    return True


@rare_rule
def _want(course: Course, ship: Ship, heading: int) -> int:
    """Work out the course as motion on a heading. Returns the points that it lies off that.

    If the structure cannot bear it all, the drift is kept whole and the closing is cut.
    """
    safe = ship.build.safe_speed
    drift_ahead = along(course.drift_q, course.drift_r, heading) / (2 * SIXTHS)
    drift_right = across(course.drift_q, course.drift_r, heading) / (2 * SIXTHS)
    closing_ahead = along(course.dq, course.dr, heading) * course.share / SIXTHS
    closing_right = across(course.dq, course.dr, heading) * course.share / SIXTHS
    ahead, right = drift_ahead + closing_ahead, drift_right + closing_right
    points, climb = points_off(ahead, right, heading), course.climb
    course.borne = 1.0
    if abs(ahead) + abs(right) + abs(climb) > safe:
        # Speed is a sum of sizes, so it is within the limit if every signed sum is.
        for forward in (1, -1):
            for sideways in (1, -1):
                growth = forward * closing_ahead + sideways * closing_right + abs(climb)
                room = safe - forward * drift_ahead - sideways * drift_right
                if growth > 0:
                    course.borne = max(0.0, min(course.borne, room / growth))
        kept_ahead = drift_ahead + course.borne * closing_ahead
        kept_right = drift_right + course.borne * closing_right
        if course.borne > 0 and abs(kept_ahead) + abs(kept_right) < safe + 0.5:
            ahead, right, climb = kept_ahead, kept_right, course.borne * climb
        else:
            course.borne = 0.0
    scale = min(1.0, safe / max(1.0, abs(ahead) + abs(right) + abs(climb)))
    course.wanted[Axis.MOMENTUM] = round(ahead * scale)
    course.wanted[Axis.SLIP] = round(right * scale)
    course.wanted[Axis.CLIMB] = round(climb * scale)
    return points


@rule
def _cost_of(course: Course, ship: Ship, momentum: int) -> int:
    """The MP that would take the ship from this momentum, and its slip and climb, to the wanted."""
    cost = 0
    for axis in range(AXES):
        now = momentum if axis == Axis.MOMENTUM else ship.motion[axis]
        cost += thrust_cost(axis, now, course.wanted[axis] - now, ship.build.braking)
    return cost


@rule
def _bring_to_bear(fight: Battle, ship: Ship, target: Ship) -> None:
    """Spin the best arc toward the target, unless the ship is to be at rest and can steer free."""
    wanted, direction = fight.course.wanted, 0
    is_moving = wanted[Axis.MOMENTUM] != 0 or wanted[Axis.SLIP] != 0
    if is_moving or fight.course.waiting or not can_steer(ship):
        points = _off_bearing(fight, ship, target.was_q - ship.q, target.was_r - ship.r)
        if points == ABOUT:
            direction = ship.spin if ship.spin else ship.handedness
        elif abs(points) > 1:
            direction = 1 if points > 0 else -1
    _spin_if_it_can(fight, ship, direction)


@rule
def _spin_if_it_can(fight: Battle, ship: Ship, direction: int) -> None:
    if direction != ship.spin and spare_mp(ship) >= spin_price(ship, direction):
        spin(fight, ship, direction)


@rare_rule
def _thrust_as_wanted(fight: Battle, ship: Ship) -> None:
    """What slows the ship comes first, so that it is never over its rating in between."""
    course = fight.course
    if _cost_of(course, ship, ship.motion[Axis.MOMENTUM]) == 0:
        return
    _share_out(course, ship)
    for slowing in (True, False):
        for axis in range(AXES):
            now, wanted = ship.motion[axis], course.wanted[axis]
            if wanted != now and (abs(wanted) < abs(now)) == slowing:
                change = most_affordable(ship, axis, wanted - now, spare_mp(ship))
                speed = speed_of(ship) - abs(now) + abs(now + change)
                if change != 0 and (slowing or speed <= ship.build.safe_speed):
                    thrust(fight, ship, axis, change)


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
