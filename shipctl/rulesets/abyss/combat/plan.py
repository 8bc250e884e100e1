"""What an autopilot means to do about one enemy."""

from dataclasses import dataclass
from enum import IntEnum

from shipctl.portable import rule
from shipctl.rulesets.abyss.design.tables import POINTS

NO_PLAN = -1
# A speed that sets no limit.
FLAT_OUT = (1 << 20) - 1


class FirstMove(IntEnum):
    """What the ship does in this turn. In those after it, it makes for the plan's range."""

    MAKE_FOR_RANGE = 0
    COAST = 1
    # By a steer if it can, which is cheap; or by braking, which leaves the steer for its guns.
    STOP = 2
    BRAKE = 3


_FIRST_MOVES = len(FirstMove)


@dataclass(slots=True)
class Plan:
    # The range to come within, and whether to draw back to it from nearer.
    range: int = 0
    keeps_off: bool = False
    # Where the enemy should lie, in points clockwise from the bow.
    bearing: int = 0
    # The fastest that it is to close.
    speed: int = FLAT_OUT
    first_move: int = FirstMove.MAKE_FOR_RANGE


@rule
def make_for(plan: Plan, hexes: int, keeps_off: bool) -> None:
    plan.range, plan.keeps_off, plan.first_move = hexes, keeps_off, FirstMove.MAKE_FOR_RANGE


@rule
def number_of(plan: Plan) -> int:
    """The whole plan as one number, which can be remembered and compared."""
    number = (plan.range * (FLAT_OUT + 1) + plan.speed) * POINTS + plan.bearing
    return (number * 2 + int(plan.keeps_off)) * _FIRST_MOVES + plan.first_move


@rule
def set_from_number(plan: Plan, number: int) -> None:
    number, plan.first_move = number // _FIRST_MOVES, number % _FIRST_MOVES
    number, plan.keeps_off = number // 2, number % 2 == 1
    number, plan.bearing = number // POINTS, number % POINTS
    plan.range, plan.speed = number // (FLAT_OUT + 1), number % (FLAT_OUT + 1)
