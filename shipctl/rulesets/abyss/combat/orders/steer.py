"""`steer`: changing the heading."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.language.cursor import Cursor
from shipctl.language.values import WHOLE, Kind, choice
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.combat.hexes import points_to
from shipctl.rulesets.abyss.combat.movement import steer
from shipctl.rulesets.abyss.combat.order import (
    NO_CHANGE,
    NO_MP,
    UNSTATED,
    AbyssLine,
    AbyssOrder,
    Direction,
    Task,
)
from shipctl.rulesets.abyss.combat.prices import steer_price
from shipctl.rulesets.abyss.design.starting_state import read_degrees
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import (
    DEGREES_PER_POINT,
    Axis,
    Method,
    can_turn,
    ordinary_method,
)
from shipctl.rulesets.abyss.telling.log import log_no_method, log_short_turn

NO_METHOD = Obstacle("the ship lacked the drives for that turn")
ALREADY_STEERED = Obstacle("the ship had already steered this turn")


def _read_turn(cursor: Cursor) -> int:
    direction: int = choice(Direction).read(cursor)
    return direction * read_degrees(cursor, 30, 180) // DEGREES_PER_POINT


def plan_steer(vessel: AbyssVessel, instruction: Instruction) -> Iterator[Plan]:
    given, aimed = instruction.arguments, instruction.target is not None
    if aimed == ("turn" in given):
        message = "`steer` takes either an angle or a ship to steer toward"
        help = "write it as `steer left 60` or `steer toward nearest`"
        raise codes.BAD_VALUE.mistake(instruction.place, message, help)
    speed, turn = given.get("speed", UNSTATED), given.get("turn", 0)
    yield Plan(Task(speed, turn=turn, emergency="emergency" in given), None, aimed=aimed)


@rule
def turn_for(ship: Ship, task: Task, target: Ship) -> tuple[int, int, int]:
    """The method, points and new momentum of a `steer`. No points means that it is on course."""
    method = Method.EMERGENCY if task.emergency else ordinary_method(ship.build.drives)
    points = task.turn
    if points == 0:
        points = points_to(target.q - ship.q, target.r - ship.r, ship.heading)
    momentum = abs(ship.motion[Axis.MOMENTUM]) if task.amount == UNSTATED else task.amount
    return method, points, momentum


@rule
def cannot_steer(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    """A ship steers once a turn, since a chain of small turns would undercut the table (R4)."""
    method, points, momentum = turn_for(ship, line.task, target)
    if points == 0:
        return NO_CHANGE
    if ship.steered or not can_turn(method, ship.build.drives, ship.maneuver):
        log_no_method(fight, ship, line, method, points)
        return ALREADY_STEERED if ship.steered else NO_METHOD
    if steer_price(ship, method, points, momentum) > ship.mp:
        log_short_turn(fight, ship, line, method, points, momentum)
        return NO_MP
    return POSSIBLE


@rule
def give_steer(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    method, points, momentum = turn_for(ship, line.task, target)
    steer(fight, ship, method, points, momentum)


STEER = AbyssOrder(
    "steer",
    "Changes heading, once a turn, by an angle or toward a ship; `speed` is the new momentum",
    arguments=(
        Argument("turn", Kind("left|right DEGREES", _read_turn, ("WORD",))),
        Argument("speed", WHOLE, labelled=True),
        Argument("emergency", None, labelled=True),
    ),
    aim=Aim.ENEMY,
    preposition="toward",
    plan=plan_steer,
    blocked_at=cannot_steer,
    perform=give_steer,
)
