"""`accelerate`, `brake`, `slip`, `climb`, `dive` and `level`: thrust along one axis."""

from functools import partial

from shipctl.language.values import choice
from shipctl.model.tactics import POSSIBLE, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.combat.movement import thrust
from shipctl.rulesets.abyss.combat.order import (
    AMOUNT,
    NO_CHANGE,
    NO_MP,
    AbyssLine,
    AbyssOrder,
    Direction,
    Task,
)
from shipctl.rulesets.abyss.combat.prices import thrust_price
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import Axis
from shipctl.rulesets.abyss.telling.log import log_short_thrust


def plan_thrust(axis: Axis, sign: int, vessel: AbyssVessel, instruction: Instruction) -> list[Plan]:
    """An order without an amount is to stop."""
    given = instruction.arguments
    return [Plan(Task(sign * given.get("direction", 1) * given.get("amount", 0), axis), None)]


@rule
def change_for(ship: Ship, task: Task) -> int:
    return -ship.motion[task.axis] if task.amount == 0 else task.amount


@rule
def cannot_thrust(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    axis, change = line.task.axis, change_for(ship, line.task)
    cost = thrust_price(ship, axis, change)
    if cost > ship.mp:
        log_short_thrust(fight, ship, line, change, cost)
        return NO_MP
    return POSSIBLE if cost > 0 else NO_CHANGE


@rule
def give_thrust(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    thrust(fight, ship, line.task.axis, change_for(ship, line.task))


def _order(word: str, help: str, axis: Axis, sign: int, *arguments: Argument) -> AbyssOrder:
    """The log tells of a move that cannot be afforded, so the cost is asked after the condition."""
    return AbyssOrder(
        word,
        help,
        arguments=arguments,
        plan=partial(plan_thrust, axis, sign),
        blocked_at=cannot_thrust,
        perform=give_thrust,
    )


ACCELERATE = _order("accelerate", "Adds momentum, at 1 MP each", Axis.MOMENTUM, 1, AMOUNT)
BRAKE = _order(
    "brake",
    "Takes off momentum, past 0 if need be: 2 MP each, or 1 with grav plates or four drives",
    Axis.MOMENTUM,
    -1,
    AMOUNT,
)
SLIP = _order(
    "slip",
    "Adds sideslip, which lasts until it is paid off; costs as braking",
    Axis.SLIP,
    1,
    Argument("direction", choice(Direction), required=True),
    AMOUNT,
)
CLIMB = _order(
    "climb", "Adds climb, at 1 MP each; against a dive, as braking", Axis.CLIMB, 1, AMOUNT
)
DIVE = _order(
    "dive", "Adds dive, at 1 MP each; against a climb, as braking", Axis.CLIMB, -1, AMOUNT
)
LEVEL = _order("level", "Stops a climb or a dive; costs as braking", Axis.CLIMB, 0)
