"""The state of a fight. Each game extends `Combatant` and `Fight` with its own fields.

All that a fight is at a decision is held here, its place in the turn included, so a copy can be
played on from there. Between the trials of a batch it is rewound, but for each `Tally`.
"""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from shipctl.combat.dice import Cup
from shipctl.combat.lines import Line, OrderType, TaskType
from shipctl.model.engagement import GoalKind
from shipctl.portable import Tally, rule

if TYPE_CHECKING:
    from shipctl.combat.game import Game

ShipType = TypeVar("ShipType", bound="Combatant[Any, Any]")

# In place of the number of a ship, a side or a crew member.
NOBODY = -1
# A decision looks at each of this many ships. More are a fleet, and call for shortcuts.
FEW_SHIPS = 8
# A turn that never comes.
NEVER = 1 << 40
# Taken off the initiative of a ship that is not in the fight, so that it comes after all others.
OUT_OF_THE_FIGHT = 1 << 60


class Fate(IntEnum):
    ACTIVE = 0
    DISABLED = 1
    DESTROYED = 2
    ESCAPED = 3
    UNARRIVED = 4


class Outcome(IntEnum):
    UNDECIDED = auto()
    WIN = auto()
    DRAW = auto()
    TIMEOUT = auto()


class Stage(IntEnum):
    SET_UP = auto()
    # The actor has a decision to make.
    DECIDING = auto()
    # It has been made, and has yet to be carried out.
    DECIDED = auto()
    OVER = auto()


class Log(Protocol):
    def append(self, turn_and_event: tuple[int, Any], /) -> None: ...


@dataclass(slots=True)
class ShipTally(Tally):
    # By Fate.
    fates: list[int]
    # For each line in turn, by obstacle: how often it was taken, or passed over for that reason.
    lines: list[int]
    damage_dealt: int = 0
    damage_taken: int = 0
    ammunition_spent: int = 0
    # The turns that its tactics have played out in forecasts. This is a measure of work and no
    # result, since it depends on what was remembered from earlier trials.
    turns_foreseen: int = 0


@dataclass(slots=True, eq=False)
class SideInPlay:
    number: int
    goal: GoalKind
    # Its goal is met when this many more ships have escaped, or have been put out of the fight.
    still_needed: int
    # How many of the ships that could count toward that are active, or have yet to arrive.
    still_available: int
    active: int
    escaped: int = 0
    unarrived: int = 0


@dataclass(slots=True, eq=False)
class Squadron:
    """The ships of a side that start alike: in design, in hit points and in their part in goals."""

    side: SideInPlay
    members: tuple[int, ...] = ()
    active: int = 0
    # The one that an enemy last chose as its best target.
    last_target: int = NOBODY


@dataclass(slots=True, kw_only=True, eq=False)
class Combatant(Generic[OrderType, TaskType]):
    """A ship in a fight. A game fills in the first group of fields, and `set_up` the rest."""

    hit_points: int
    full_hit_points: int
    # Those who have an action each, and the last turn in which each acted. NEVER puts a member
    # out of the fight.
    crew_names: tuple[str, ...] = ()
    last_acted: list[int] = field(default_factory=list)
    # No target for an enemy until it is found.
    hidden: bool = False
    # From the centre of the field, in games where ships only close and withdraw.
    distance: int = 0

    name: str = ""
    number: int = 0
    fate: Fate = Fate.ACTIVE
    # The turn in which it enters the fight.
    arrives: int = 1
    side: SideInPlay = field(init=False)
    squadron: Squadron = field(init=False)
    enemies: tuple[Self, ...] = ()
    # The sides that are out to destroy or disable it, and whether its own side needs it to escape.
    hunted_by: tuple[SideInPlay, ...] = ()
    escaping: bool = False
    # How many turns running have ended with it `beaten`.
    turns_beaten: int = 0
    lines: tuple[Line[OrderType, TaskType], ...] = ()
    # The last turn in which each line was taken.
    last_used: list[int] = field(init=False)
    # The last turn in which it held.
    held: int = 0
    # The enemy that it last chose as its best target, from among many.
    last_target: int = NOBODY
    # What it is worth to its enemies to finish it. Only the ratio between two ships has a meaning.
    menace: float = 1.0
    # Higher goes first.
    initiative: int = 0
    tally: ShipTally = field(init=False)


@dataclass(slots=True, kw_only=True, eq=False)
class Fight(Generic[ShipType]):
    ships: tuple[ShipType, ...]
    game: "Game[Any, Any]" = field(init=False)
    cup: Cup = field(default_factory=Cup)
    sides: tuple[SideInPlay, ...] = ()
    squadrons: tuple[Squadron, ...] = ()
    by_initiative: list[ShipType] = field(init=False)
    turn_limit: int = 0
    next_arrival: int = NEVER
    # Whether any side's goal is `disable`.
    has_prizes: bool = False

    stage: Stage = Stage.SET_UP
    turn: int = 0
    round: int = 1
    # The ship whose decision it is, its place in the order of play, and the first of its lines
    # that has yet to be weighed.
    actor: ShipType = field(init=False)
    place: int = 0
    next_line: int = 0
    # Whether it has decided to do anything; if so what, at whom, and by which of its crew.
    acts: bool = False
    chosen: Line[Any, Any] = field(init=False)
    target: ShipType = field(init=False)
    member: int = NOBODY

    outcome: Outcome = Outcome.UNDECIDED
    winner: int = NOBODY
    # Whether a ship has met its fate since the outcome was last looked at, or it is decided.
    fates_changed: bool = False
    # Where conditions are worked out, and where possible targets and those that tie are listed.
    registers: list[float] = field(init=False)
    shortlist: list[int] = field(init=False)
    tied: list[int] = field(init=False)
    # The rank of the target that was chosen last.
    target_rank: int = 0

    # Takes each event with its turn; None when nobody is watching.
    events: Log | None = None
    # For the log: the last turn in which it told why a ship had to pass a line over.
    explained: dict[tuple[int, int], int] = field(default_factory=dict)


# For rules that every game shares.
AnyShip = Combatant[Any, Any]
AnyFight = Fight[Any]
AnyLine = Line[Any, Any]


@rule
def is_present(ship: AnyShip) -> bool:
    """Whether it is still on the field, able to fight or not."""
    return ship.fate == Fate.ACTIVE or ship.fate == Fate.DISABLED
