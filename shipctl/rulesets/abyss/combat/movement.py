"""Spending movement points, and moving."""

from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, speed_of
from shipctl.rulesets.abyss.combat.hexes import RIGHT_ANGLE, travel, turned
from shipctl.rulesets.abyss.design.tables import (
    SPIN_COST,
    Axis,
    hexes_in_round,
    thrust_cost,
    turn_cost,
)
from shipctl.rulesets.abyss.telling.log import log_dodge, log_move, log_spin, log_thrust, log_turn


@rule
def spare_mp(ship: Ship) -> int:
    """What it can still spend this turn without going over its structure rating."""
    return max(0, min(ship.mp, ship.build.safe_speed - ship.spent))


@rule
def _pay(ship: Ship, cost: int) -> None:
    """From both pools (R7). The load is the peak of speed or of MP spent (R8)."""
    ship.mp -= cost
    ship.spent += cost
    ship.load = max(ship.load, ship.spent, speed_of(ship))


@rule
def thrust(fight: Battle, ship: Ship, axis: int, change: int) -> None:
    cost = thrust_cost(axis, ship.motion[axis], change, ship.build.braking)
    ship.motion[axis] += change
    _pay(ship, cost)
    log_thrust(fight, ship, axis, change, cost)


@rule
def steer(fight: Battle, ship: Ship, method: int, points: int, momentum: int) -> None:
    old = ship.motion[Axis.MOMENTUM]
    ship.heading, ship.facing = turned(ship.heading, points), turned(ship.facing, points)
    ship.motion[Axis.MOMENTUM], ship.steered = momentum, True
    ship.run[Axis.MOMENTUM] = ship.run[Axis.SLIP] = 0
    _pay(ship, turn_cost(method, points, old, momentum))
    log_turn(fight, ship, method, points, old)


@rule
def dodge(fight: Battle, ship: Ship, amount: int) -> None:
    ship.dodge += amount
    _pay(ship, amount)
    log_dodge(fight, ship, amount)


@rule
def spin(fight: Battle, ship: Ship, direction: int) -> None:
    ship.spin = direction
    _pay(ship, SPIN_COST)
    log_spin(fight, ship, SPIN_COST)


@rule
def move(fight: Battle, ship: Ship) -> None:
    """Momentum, slip and climb each follow their own row of the five-round table."""
    _advance(fight, ship, Axis.MOMENTUM, ship.heading)
    _advance(fight, ship, Axis.SLIP, turned(ship.heading, RIGHT_ANGLE))
    ship.height += hexes_in_round(ship.motion[Axis.CLIMB], fight.round)
    log_move(fight, ship)


@rule
def _advance(fight: Battle, ship: Ship, axis: int, heading: int) -> None:
    if ship.motion[axis] != 0:
        hexes = hexes_in_round(ship.motion[axis], fight.round)
        dq, dr = travel(heading, ship.run[axis], hexes, ship.handedness >= 0)
        ship.q, ship.r = ship.q + dq, ship.r + dr
        ship.run[axis] += hexes
