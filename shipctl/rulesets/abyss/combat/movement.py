"""Spending movement points, and moving."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, full_mp, level_speed, speed_of
from shipctl.rulesets.abyss.combat.hexes import RIGHT_ANGLE, travel, turned
from shipctl.rulesets.abyss.combat.prices import (
    note_motion,
    spin_price,
    steer_price,
    strain_after_thrust,
    thrust_price,
)
from shipctl.rulesets.abyss.design.tables import (
    POINTS_PER_HEX_SIDE,
    Axis,
    hexes_in_round,
    strain_of_turn,
)
from shipctl.rulesets.abyss.telling.log import log_dodge, log_move, log_spin, log_thrust, log_turn


@rule
def _pay(ship: Ship, cost: int, strain: int) -> None:
    """From both pools (R7). The load is the peak of speed or strain (R8)."""
    ship.mp -= cost
    ship.spent += cost
    ship.strain = strain
    ship.load = max(ship.load, strain, speed_of(ship))


@rule
def _count_toward_steering(ship: Ship, cost: int) -> None:
    ship.at_turn_start.paid += cost
    ship.before_steering.paid += cost


@rare_rule
def thrust(fight: Battle, ship: Ship, axis: int, change: int) -> None:
    cost = thrust_price(ship, axis, change)
    strain = strain_after_thrust(ship, axis, change, cost)
    ship.motion[axis] += change
    if axis != Axis.CLIMB:
        _count_toward_steering(ship, cost)
    _pay(ship, cost, strain)
    if not ship.is_stand_in:
        log_thrust(fight, ship, axis, change, cost)


@rare_rule
def steer(fight: Battle, ship: Ship, method: int, points: int, momentum: int) -> None:
    """Slip and facing turn with the heading (R6)."""
    cost, old = steer_price(ship, method, points, momentum), level_speed(ship)
    note_motion(ship.before_steering, ship)
    ship.heading, ship.facing = turned(ship.heading, points), turned(ship.facing, points)
    ship.motion[Axis.MOMENTUM], ship.steered, ship.method = momentum, True, method
    ship.run[Axis.MOMENTUM] = ship.run[Axis.SLIP] = 0
    _count_toward_steering(ship, cost)
    _pay(ship, cost, strain_of_turn(method, cost, ship.load, ship.strain))
    if not ship.is_stand_in:
        log_turn(fight, ship, method, points, old, cost)


@rule
def dodge(fight: Battle, ship: Ship, amount: int) -> None:
    ship.dodge += amount
    _pay(ship, amount, ship.strain + amount)
    log_dodge(fight, ship, amount)


@rule
def spin(fight: Battle, ship: Ship, direction: int) -> None:
    cost = spin_price(ship, direction)
    ship.spin = direction
    _pay(ship, cost, ship.strain + cost)
    if not ship.is_stand_in:
        log_spin(fight, ship, cost)


@rule
def refill(ship: Ship) -> None:
    """A turn's MP, with none of the last turn's load or dodge."""
    ship.mp, ship.load, ship.dodge = full_mp(ship), speed_of(ship), 0
    ship.spent, ship.strain = 0, 0


@rule
def swing(ship: Ship) -> None:
    """At the turn's end, a spin turns the facing by a hex side."""
    ship.facing = turned(ship.facing, POINTS_PER_HEX_SIDE * ship.spin)


@rule
def move(fight: Battle, ship: Ship) -> None:
    advance(ship, fight.round)
    log_move(fight, ship)


@rule
def advance(ship: Ship, number: int) -> None:
    """Momentum, slip and climb each follow their own row of the five-round table."""
    if ship.motion[Axis.MOMENTUM] != 0:
        _advance_on(ship, Axis.MOMENTUM, ship.heading, number)
    if ship.motion[Axis.SLIP] != 0:
        _advance_on(ship, Axis.SLIP, turned(ship.heading, RIGHT_ANGLE), number)
    if ship.motion[Axis.CLIMB] != 0:
        ship.height += hexes_in_round(ship.motion[Axis.CLIMB], number)


@rule
def _advance_on(ship: Ship, axis: int, heading: int, number: int) -> None:
    hexes = hexes_in_round(ship.motion[axis], number)
    dq, dr = travel(heading, ship.run[axis], hexes, ship.handedness >= 0)
    ship.q, ship.r = ship.q + dq, ship.r + dr
    ship.run[axis] += hexes
