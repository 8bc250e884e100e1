"""Orders as a game declares them, as a user writes them, and as one ship will carry them out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum, auto
from typing import Any, NamedTuple

from shipctl import limits
from shipctl.findings import Place
from shipctl.language.expressions import Formula
from shipctl.language.values import Kind
from shipctl.language.words import Reference
from shipctl.portable import Declaration, rule

ALWAYS = range(1, limits.TURNS + 1)
# The orders by which a crew gives up its ship.
GIVING_UP = ("surrender", "abandon")


class Pick(IntEnum):
    """How a line chooses among the ships that it may be aimed at."""

    NEAREST = auto()
    WEAKEST = auto()
    STRONGEST = auto()
    RANDOM = auto()
    BEST = auto()


class Aim(IntEnum):
    NOBODY = auto()
    ENEMY = auto()
    ALLY = auto()


class Subject(IntEnum):
    """What a name in a condition asks about."""

    SELF = auto()
    TARGET = auto()
    RANGE = auto()
    TURN = auto()
    ROUND = auto()
    ENEMIES = auto()
    ALLIES = auto()


class Obstacle(Declaration):
    """A reason to pass a line of tactics over, in words that can follow "because"."""

    def __init__(self, words: str) -> None:
        self.words = words


# What a rule gives when nothing is in the way.
POSSIBLE = Obstacle("")


@rule
def never_blocked(fight: Any, ship: Any, line: Any) -> Obstacle:
    return POSSIBLE


@rule
def never_blocked_at(fight: Any, ship: Any, line: Any, target: Any) -> Obstacle:
    return POSSIBLE


@rule
def same_promise(fight: Any, ship: Any, line: Any, target: Any) -> float:
    return 1.0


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


@dataclass(frozen=True, eq=False, repr=False)
class Order(Declaration):
    """All that there is to one order. Each game extends this with what its own turn asks."""

    word: str
    help: str
    _: KW_ONLY
    arguments: tuple[Argument, ...] = ()
    aim: Aim = Aim.NOBODY
    # The word before the target; "" if the target follows the verb, as in `guard "Ally"`.
    preposition: str = "at"
    # (vessel, instruction): each way in which a ship could carry it out, and none if it never can.
    # Raises a Mistake if the instruction names a part that the ship lacks.
    plan: Callable[[Any, "Instruction"], Iterable["Plan"]]
    # What a ship that has no such plan lacks, in words that can follow "it needs".
    needs: str = ""

    # The rest are rules, asked in this order. Each takes (fight, ship, line) first.
    # What keeps the ship from it, whatever the target.
    blocked_by: Callable[[Any, Any, Any], Obstacle] = never_blocked
    # (…, other): what keeps another ship from being its target.
    out_of_reach: Callable[[Any, Any, Any, Any], Obstacle] = never_blocked_at
    # (…, other): how much it would do for the side against a ship in reach, from 0 to 1,000. It is
    # 0 if it can do nothing. `best` goes by this, and so does the choice among a ship's weapons.
    promise: Callable[[Any, Any, Any, Any], float] = same_promise
    # (…, target): what keeps it from the target that was chosen, once its condition holds.
    blocked_at: Callable[[Any, Any, Any, Any], Obstacle] = never_blocked_at
    # (…, target, member). Without an aim the target is the ship; without an action, no member.
    perform: Callable[[Any, Any, Any, Any, int], None]

    @property
    def form(self) -> str:
        target = f"[{self.preposition} TARGET]".replace("[ ", "[")
        plain = [argument.form for argument in self.arguments if not argument.labelled]
        options = [argument.form for argument in self.arguments if argument.labelled]
        aim = [] if self.aim == Aim.NOBODY else [target]
        return " ".join([self.word, *plain, *aim, *options])


@dataclass(frozen=True, eq=False, repr=False)
class Instruction:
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

    @property
    def text(self) -> str:
        """On one line, and without the blocks that it is in."""
        return " ".join(self.place.text.split())

    def blocks(self, rounds: int) -> tuple[str, ...]:
        """Those that it is in, outermost first, such as "turn 1..2". A turn has `rounds`."""
        every_round = range(1, max(1, rounds) + 1)
        spans = (("turn", self.turns, ALWAYS), ("round", self.rounds, every_round))
        return tuple(
            f"{word} {span.start}" if len(span) == 1 else f"{word} {span.start}..{span.stop - 1}"
            for word, span, whole in spans
            if span != whole
        )


class Tactics(NamedTuple):
    name: str
    instructions: tuple[Instruction, ...]
    stock: bool = False


class Plan(NamedTuple):
    """One way in which a ship can carry out an instruction: there is one for each weapon."""

    # The game's own record of the particulars, which its rules get as `line.task`.
    task: Any
    # The numbers of the crew who can do it, best first. None if it takes nobody's action.
    crew: tuple[int, ...] | None
    # The weapon or other part, to tell this plan from the instruction's others.
    part: str = ""
    # Set where the order takes a target only in some of its forms.
    aimed: bool | None = None
