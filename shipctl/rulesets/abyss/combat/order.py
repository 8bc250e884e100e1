"""What an Abyss order is, and what the orders in `orders/` share. None takes anyone's action."""

from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from shipctl.combat.lines import Line
from shipctl.language.values import whole
from shipctl.model.tactics import Argument, Obstacle, Order
from shipctl.rulesets.abyss.design.tables import Axis

# In place of a number that the order leaves to the moment.
UNSTATED = -1

NO_MP = Obstacle("it had too few MP")
NO_CHANGE = Obstacle("it would have changed nothing")

AMOUNT = Argument("amount", whole(1), required=True)


class Direction(IntEnum):
    LEFT = -1
    RIGHT = 1


class Spin(IntEnum):
    LEFT = -1
    RIGHT = 1
    STOP = 0


class Task(NamedTuple):
    """The particulars of one line of tactics."""

    # The change along an axis, the dodge, the new momentum, or the range to keep.
    amount: int = UNSTATED
    axis: int = Axis.MOMENTUM
    # To the right: the points of a turn, or the hex sides of a spin.
    turn: int = 0
    emergency: bool = False
    fleeing: bool = False
    weapon: int = 0
    # Whether the weapon has a `count`, and whether it waits for the round that promises most.
    several: bool = False
    patient: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class AbyssOrder(Order):
    # In each round, whether it is given before the ship moves, and whether once all have moved.
    while_moving: bool = True
    while_firing: bool = False
    # Whether a ship that has lost control can give it.
    works_adrift: bool = False


AbyssLine = Line[AbyssOrder, Task]
