"""What a change of motion costs a ship now, and how it loads the hull."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Motion, Ship
from shipctl.rulesets.abyss.combat.hexes import points_between, points_off, turned
from shipctl.rulesets.abyss.design.tables import (
    ORDINARY_TURN_EASING,
    SPIN_COST,
    Axis,
    Method,
    most_thrust,
    new_momentum_rate,
    thrust_cost,
    turn_cost,
)


@rule
def note_motion(motion: Motion, ship: Ship) -> None:
    motion.heading, motion.paid = ship.heading, 0
    motion.momentum, motion.slip = ship.motion[Axis.MOMENTUM], ship.motion[Axis.SLIP]


@rule
def _direction(heading: int, momentum: int, slip: int) -> int:
    if slip == 0 and momentum >= 0:
        return heading
    return turned(heading, points_off(float(momentum), float(slip), heading))


@rule
def table_price(method: int, old: tuple[int, int, int], new: tuple[int, int, int]) -> int:
    """What the table asks to turn the old motion into this one, slip and all (R21).

    Each is a heading, a momentum and a slip. The angle is that between the headings or, if it is
    wider, between the true courses.
    """
    old_heading, old_momentum, old_slip = old
    heading, momentum, slip = new
    points = points_between(old_heading, heading)
    new_speed = abs(momentum) + abs(slip)
    if new_speed > 0:
        was = _direction(old_heading, old_momentum, old_slip)
        points = max(points, points_between(was, _direction(heading, momentum, slip)))
    return turn_cost(method, points, abs(old_momentum) + abs(old_slip), new_speed)


@rare_rule
def _still_owed(method: int, old: Motion, heading: int, momentum: int, slip: int) -> int:
    return (
        table_price(method, (old.heading, old.momentum, old.slip), (heading, momentum, slip))
        - old.paid
    )


@rare_rule
def steer_price(ship: Ship, method: int, points: int, momentum: int) -> int:
    """The table's price from the present motion, or what is left of that from the turn's start.

    So slowing down first never makes a turn cheaper (R22).
    """
    heading, slip = turned(ship.heading, points), ship.motion[Axis.SLIP]
    now = ship.heading, ship.motion[Axis.MOMENTUM], slip
    price = table_price(method, now, (heading, momentum, slip))
    if ship.at_turn_start.paid == 0:
        return price
    return max(price, _still_owed(method, ship.at_turn_start, heading, momentum, slip))


@rule
def plain_thrust_price(ship: Ship, axis: int, change: int) -> int:
    return thrust_cost(axis, ship.motion[axis], change, ship.build.braking)


@rare_rule
def thrust_price(ship: Ship, axis: int, change: int) -> int:
    """After a steer, it is at least what the table would have asked for the result (R22)."""
    price = plain_thrust_price(ship, axis, change)
    if not ship.steered or axis == Axis.CLIMB or change == 0:
        return price
    momentum = ship.motion[Axis.MOMENTUM] + (change if axis == Axis.MOMENTUM else 0)
    slip = ship.motion[Axis.SLIP] + (change if axis == Axis.SLIP else 0)
    return max(
        price,
        _still_owed(ship.method, ship.before_steering, ship.heading, momentum, slip),
        _still_owed(ship.method, ship.at_turn_start, ship.heading, momentum, slip),
    )


@rule
def strain_after_thrust(ship: Ship, axis: int, change: int, price: int) -> int:
    """What is paid toward the table after a steer counts as the steer's own MP did (R23)."""
    eased = price if ship.method == Method.EMERGENCY else price // ORDINARY_TURN_EASING
    return ship.strain + max(eased, plain_thrust_price(ship, axis, change))


@rule
def spin_price(ship: Ship, direction: int) -> int:
    """To reverse a spin is to stop it and start another (R24)."""
    return SPIN_COST * abs(direction - ship.spin)


@rule
def spare_mp(ship: Ship) -> int:
    """What it can still spend this turn without going over its structure rating."""
    return max(0, min(ship.mp, ship.build.safe_speed - ship.strain))


@rare_rule
def most_affordable(ship: Ship, axis: int, change: int, mp: int) -> int:
    """As much of a change along an axis as the MP can pay for."""
    most = most_thrust(axis, ship.motion[axis], change, ship.build.braking, mp)
    if not ship.steered or thrust_price(ship, axis, most) <= mp:
        return most
    sign, enough, too_much = (1 if most > 0 else -1), 0, abs(most)
    while too_much - enough > 1:
        middle = (enough + too_much) // 2
        if thrust_price(ship, axis, sign * middle) <= mp:
            enough = middle
        else:
            too_much = middle
    return sign * enough


@rare_rule
def fastest_steer(ship: Ship, method: int, points: int, mp: int) -> int:
    """The highest new momentum that the MP can pay for; negative if they pay for none."""
    rate = new_momentum_rate(method)
    fastest = (mp - steer_price(ship, method, points, 0)) // rate
    # With slip or from flying backward, a faster steer can be through a wider angle too.
    while fastest > 0 and steer_price(ship, method, points, fastest) > mp:
        fastest -= (steer_price(ship, method, points, fastest) - mp + rate - 1) // rate
        fastest = max(0, fastest)
    return fastest
