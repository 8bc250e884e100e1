"""Movement orders as tactics give them: whether each is possible now, and carrying it out."""

from enum import IntEnum

from shipctl.combat.fight import Hindrance, Line
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.autopilot import fly
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.combat.movement import (
    SPIN_COST,
    dodge,
    spare_mp,
    spin,
    steer,
    thrust,
    turn_for,
)
from shipctl.rulesets.abyss.combat.orders import UNSTATED, Task, Verb
from shipctl.rulesets.abyss.design.tables import Axis, can_turn, thrust_cost, turn_cost
from shipctl.rulesets.abyss.telling.log import (
    log_no_method,
    log_short,
    log_short_thrust,
    log_short_turn,
)


class Obstacle(IntEnum):
    NO_MP = Hindrance.GAME
    NEEDLESS = Hindrance.GAME + 1
    NO_METHOD = Hindrance.GAME + 2
    STEERED = Hindrance.GAME + 3
    PILOTED = Hindrance.GAME + 4
    NO_SHOT = Hindrance.GAME + 5


@rule
def _change_for(ship: Ship, line: Line[Task]) -> int:
    return -ship.motion[Axis.CLIMB] if line.verb == Verb.LEVEL else line.order.amount


@rule
def _dodge_for(ship: Ship, task: Task) -> int:
    return spare_mp(ship) if task.amount == UNSTATED else task.amount


@rule
def helm_hindrance(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> int:
    task = line.order
    if line.verb == Verb.STEER:
        return _turn_hindrance(fight, ship, line, target)
    if line.verb == Verb.PURSUE or line.verb == Verb.FLEE:
        return Obstacle.PILOTED if ship.piloted else Hindrance.NONE
    if line.verb <= Verb.LEVEL:
        change = _change_for(ship, line)
        cost = thrust_cost(task.axis, ship.motion[task.axis], change, ship.build.braking)
        if cost > ship.mp:
            log_short_thrust(fight, ship, line, change, cost)
            return Obstacle.NO_MP
        return Hindrance.NONE if cost else Obstacle.NEEDLESS
    if line.verb == Verb.SPIN and ship.spin == task.turn:
        return Obstacle.NEEDLESS
    cost = SPIN_COST if line.verb == Verb.SPIN else _dodge_for(ship, task)
    if cost > ship.mp:
        log_short(fight, ship, line, cost)
    return Hindrance.NONE if 0 < cost <= ship.mp else Obstacle.NO_MP


@rule
def _turn_hindrance(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> int:
    method, points, momentum = turn_for(ship, line.order, target)
    if points == 0:
        return Obstacle.NEEDLESS
    if ship.steered or not can_turn(method, ship.build.drives, ship.maneuver):
        log_no_method(fight, ship, line, method, points)
        return Obstacle.STEERED if ship.steered else Obstacle.NO_METHOD
    if turn_cost(method, points, ship.motion[Axis.MOMENTUM], momentum) > ship.mp:
        log_short_turn(fight, ship, line, method, points, momentum)
        return Obstacle.NO_MP
    return Hindrance.NONE


@rule
def obey_helm(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> None:
    task = line.order
    if line.verb <= Verb.LEVEL:
        thrust(fight, ship, task.axis, _change_for(ship, line))
    elif line.verb == Verb.DODGE:
        dodge(fight, ship, _dodge_for(ship, task))
    elif line.verb == Verb.SPIN:
        spin(fight, ship, task.turn)
    elif line.verb == Verb.STEER:
        method, points, momentum = turn_for(ship, task, target)
        steer(fight, ship, method, points, momentum)
    else:
        fly(fight, ship, line, target)
