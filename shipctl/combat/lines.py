"""A ship's tactics as a fight follows them. These never change, so many fights can share them."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from shipctl.language.evaluation import Step
from shipctl.model.state import State
from shipctl.model.tactics import Order, Pick, Subject

# A game's kind of order, and its record of one line's particulars.
OrderType = TypeVar("OrderType", bound=Order, covariant=True)
TaskType = TypeVar("TaskType", covariant=True)


@dataclass(frozen=True, slots=True)
class Input:
    """A name in a condition, and the register that takes its value."""

    register: int
    subject: Subject
    # Read only if the subject is a ship.
    state: State


@dataclass(frozen=True, slots=True)
class Constant:
    register: int
    value: float


@dataclass(frozen=True, slots=True)
class Condition:
    steps: tuple[Step, ...]
    constants: tuple[Constant, ...]
    inputs: tuple[Input, ...]


@dataclass(frozen=True, slots=True)
class Line(Generic[OrderType, TaskType]):
    """A line of tactics, for one ship and one of its weapons."""

    # Its position in the ship's lines; its position among those that were planned, some of which
    # may have been left out; and where its counts start in the ship's tally.
    number: int
    planned_number: int
    first_count: int
    # How many of the lines after it are the same instruction with another weapon, where only one
    # of them can have the action.
    other_weapons: int
    order: OrderType
    task: TaskType
    first_turn: int
    last_turn: int
    first_round: int
    last_round: int
    # Whether it takes a crew member's action; if so, the numbers of those who can, best first.
    takes_action: bool
    crew: tuple[int, ...]
    aimed: bool
    hostile: bool
    # Whether it names its target. A disabled ship is a target by name only.
    named: bool
    pick: Pick
    # The numbers of the ships that it may be aimed at. If it is not aimed, these are the enemies,
    # for its condition.
    candidates: tuple[int, ...]
    condition: Condition
    # Which sort of condition it has, if any: one that asks about the target, or one that does not.
    asks_about_target: bool
    asks_about_self: bool
    # Whether a user wrote it for one ship or one moment, so that the log should say why it fails.
    scripted: bool
