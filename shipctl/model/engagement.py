"""A fight to be played: its keys as written, and its sides once every name is resolved."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple

from shipctl import limits
from shipctl.findings import Place, Refusal
from shipctl.language.cursor import Cursor
from shipctl.language.expressions import Formula
from shipctl.language.schema import MANY, Block, block, key
from shipctl.language.syntax import Statement
from shipctl.language.values import WHOLE, Kind, choice, limited, read_whole
from shipctl.language.words import Reference, fold
from shipctl.model.design import LATER, TACTICS
from shipctl.model.state import StartingState, State
from shipctl.model.tactics import Instruction, Plan, Tactics
from shipctl.model.vessel import Vessel
from shipctl.suggestions import suggest


class GoalKind(IntEnum):
    DESTROY = 0
    ESCAPE = 1
    SURVIVE = 2
    DISABLE = 3

    @property
    def names_enemies(self) -> bool:
        return self in (GoalKind.DESTROY, GoalKind.DISABLE)


class Goal(NamedTuple):
    kind: GoalKind = GoalKind.DESTROY
    # How many must escape.
    needed: int = 1
    # Which ships it concerns; None means any of its own, or all of the enemy's.
    ships: Reference | None = None


_GOAL_KIND = choice(GoalKind, "goal")


def _read_goal(cursor: Cursor) -> Goal:
    kind = _GOAL_KIND.read(cursor)
    counted = kind == GoalKind.ESCAPE and cursor.next_type == "SIGNED"
    needed = read_whole(cursor, 1) if counted else 1
    named = kind != GoalKind.SURVIVE and cursor.next_type == "STRING"
    return Goal(kind, needed, cursor.name() if named else None)


class WrittenShip(NamedTuple):
    ship: Reference
    alias: Reference | None
    statement: Statement


def _read_ship(cursor: Cursor) -> WrittenShip:
    ship = cursor.name()
    alias = cursor.name() if cursor.word("as") else None
    cursor.take_block()
    return WrittenShip(ship, alias, cursor.statement)


class WrittenSide(NamedTuple):
    name: str
    statement: Statement


def _read_side(cursor: Cursor) -> WrittenSide:
    name = cursor.name().name
    cursor.take_block()
    return WrittenSide(name, cursor.statement)


def _read_expectation(cursor: Cursor) -> Statement:
    cursor.take_expression()
    if cursor.next_type == "STRING":
        cursor.name()
    return cursor.statement


@block
class Placement(Block):
    """The block of a ship placed on a side. Each game adds its own keys."""

    # The states that say where a ship is and how it moves, and not what condition it is in.
    START_STATES: ClassVar[tuple[str, ...]] = ()

    count: int = key(limited(1, limits.SHIPS, "ships"), "How many, numbered from 1", default=1)
    arrives: int = key(
        limited(1, limits.TURNS, "turns"), "The turn in which it enters the fight", default=1
    )
    damage: int = key(WHOLE, "Damage that it starts with, on top of its state", default=0)
    tactics: Reference | Statement | None = key(TACTICS, "Its tactics here", default=None)
    state: Statement | None = key(LATER, "Its state here, over the ship's own", default=None)


@block
class SideBlock(Block):
    goal: Goal = key(
        Kind('destroy ["Ship"] | disable ["Ship"] | escape [N] ["Ship"] | survive', _read_goal),
        "What wins the fight for this side",
        default=Goal(),
    )
    ships: tuple[WrittenShip, ...] = key(
        Kind('"Name" [as "Name"] [{ … }]', _read_ship),
        "Places a ship",
        default=(),
        word="ship",
        most=limits.SHIPS,
    )


@block
class Scene(Block):
    """An engagement's block. Each game adds its own keys."""

    turns: int = key(limited(1, limits.TURNS, "turns"), "The turn limit", default=30)
    sides: tuple[WrittenSide, ...] = key(
        Kind('"Name" { … }', _read_side), "A side", default=(), word="side", most=limits.SHIPS
    )
    expectations: tuple[Statement, ...] = key(
        Kind('CONDITION ["reason"]', _read_expectation),
        "What `batch` must find, or else exit 1",
        default=(),
        word="expect",
        most=MANY,
    )


class PlannedLine(NamedTuple):
    instruction: Instruction
    plan: Plan
    # The ships that its target names, by number in the engagement; None if it names none.
    named: tuple[int, ...] | None = None


@dataclass(frozen=True, eq=False)
class Placed:
    """One ship in an engagement."""

    name: str
    # Its position among all the engagement's ships, and its side's among the sides.
    number: int
    side: int
    vessel: Vessel[Any, Any]
    placement: Any
    state: StartingState
    tactics: Tactics
    lines: tuple[PlannedLine, ...]


class Side(NamedTuple):
    name: str
    goal: Goal
    # The numbers of the ships that the goal concerns.
    concerned: tuple[int, ...]


class Measure(IntEnum):
    """What a name in an `expect` asks about."""

    WIN = 0
    DESTROYED = 1
    DISABLED = 2
    ESCAPED = 3
    DRAWS = 4
    TIMEOUTS = 5
    MEAN_TURNS = 6
    FINAL = 7


class Question(NamedTuple):
    measure: Measure
    # A side's number, or the numbers of the ships that share a name.
    about: tuple[int, ...] = ()
    # For FINAL, which state.
    state: State | None = None


class Expectation(NamedTuple):
    formula: Formula
    reason: str


@dataclass(frozen=True, eq=False)
class Engagement:
    rules: str
    scene: Any
    house: Any
    sides: tuple[Side, ...]
    ships: tuple[Placed, ...]
    expectations: tuple[Expectation, ...]
    # The ships that each name stands for, by folded name: "jackal" and "jackal 1" alike.
    groups: Mapping[str, tuple[int, ...]]

    @property
    def name(self) -> str:
        return str(self.scene.name)

    @property
    def place(self) -> Place:
        place: Place = self.scene.place
        return place

    def side_named(self, name: str) -> int:
        """Its number, or a Refusal."""
        for number, side in enumerate(self.sides):
            if fold(side.name) == fold(name):
                return number
        help = suggest(name, (side.name for side in self.sides), '"')
        raise Refusal(f'no side is called "{name}": {help}')
