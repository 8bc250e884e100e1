"""Orders as a game declares them, as a user writes them, and as one ship will carry them out."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, NamedTuple

from shipctl import limits
from shipctl.findings import Place
from shipctl.language.expressions import Formula
from shipctl.language.values import Kind
from shipctl.language.words import Reference

# Every game has this verb; each numbers its own from 1.
HOLD = 0
ALWAYS = range(1, limits.TURNS + 1)


class Pick(IntEnum):
    """How a line chooses among the ships that it may be aimed at."""

    NEAREST = 0
    WEAKEST = 1
    STRONGEST = 2
    RANDOM = 3


class Aim(IntEnum):
    NOBODY = 0
    ENEMY = 1
    ALLY = 2


class Subject(IntEnum):
    """What a name in a condition asks about."""

    SELF = 0
    TARGET = 1
    RANGE = 2
    TURN = 3
    ROUND = 4
    ENEMIES = 5
    ALLIES = 6


class Argument(NamedTuple):
    name: str
    # None for a bare word, such as `emergency`.
    kind: Kind | None
    # Whether its name is written before it, as in `aiming engines`.
    labelled: bool = False
    required: bool = False

    @property
    def form(self) -> str:
        words = [self.name if self.labelled else "", self.kind.form if self.kind else ""]
        form = " ".join(filter(None, words))
        return form if self.required else f"[{form}]"


class Order(NamedTuple):
    """A verb, as its game declares it."""

    word: str
    verb: int
    help: str
    arguments: tuple[Argument, ...] = ()
    aim: Aim = Aim.NOBODY
    # The word before the target; "" if the target follows the verb, as in `guard "Ally"`.
    preposition: str = "at"

    @property
    def form(self) -> str:
        target = f"[{self.preposition} TARGET]".replace("[ ", "[") if self.aim else ""
        plain = [argument.form for argument in self.arguments if not argument.labelled]
        options = [argument.form for argument in self.arguments if argument.labelled]
        return " ".join(filter(None, [self.word, *plain, target, *options]))


HOLD_ORDER = Order("hold", HOLD, "Spends the ship's remaining actions")


class Instruction(NamedTuple):
    """One line of tactics, as written."""

    order: Order
    arguments: Mapping[str, Any]
    # None if the line names none, which for an aimed order means the nearest.
    target: Pick | Reference | None
    by: Reference | None
    condition: Formula | None
    turns: range
    rounds: range
    place: Place


class Tactics(NamedTuple):
    name: str
    instructions: tuple[Instruction, ...]
    stock: bool = False


class Plan(NamedTuple):
    """One way in which a ship can carry out an instruction: there is one for each weapon."""

    # The game's own frozen record of what to do, which its combat rules get as `line.order`.
    order: Any
    # The crew who can do it, best first. None if it uses no action.
    hands: tuple[int, ...] | None
    # The weapon or other part, to tell this plan from the instruction's others.
    part: str = ""
    # Set where the order takes a target only in some of its forms.
    aimed: bool | None = None
