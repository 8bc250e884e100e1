"""The state of a fight. Each game extends `Combatant` and `Fight` with its own fields.

Between the trials of a batch, everything here is rewound except what is frozen or a `Tally`.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, Generic, Self, TypeVar

from shipctl.combat.dice import Cup
from shipctl.language.evaluation import Step
from shipctl.model.engagement import Aspiration, Engagement, Placed
from shipctl.model.state import State
from shipctl.model.tactics import Pick, Subject
from shipctl.portable import Tally, rule

Task = TypeVar("Task")
S = TypeVar("S", bound="Combatant[Any]")
F = TypeVar("F", bound="Fight[Any]")

# In place of the number of a ship, a side or a crew member.
NOBODY = -1
# A turn that never comes.
NEVER = 1 << 40


class Fate(IntEnum):
    ACTIVE = 0
    DISABLED = 1
    DESTROYED = 2
    ESCAPED = 3


class Outcome(IntEnum):
    UNDECIDED = 0
    WIN = 1
    DRAW = 2
    TIMEOUT = 3


class Hindrance(IntEnum):
    """Why a line was passed over. A game numbers its own reasons from `GAME`."""

    NONE = 0
    CONDITION = 1
    NO_TARGET = 2
    NO_CREW = 3
    GAME = 4


HINDRANCES: Mapping[int, str] = {
    Hindrance.CONDITION: "its condition was false",
    Hindrance.NO_TARGET: "no target was in reach",
    Hindrance.NO_CREW: "nobody who could do it was free",
}


@dataclass(slots=True)
class Hand:
    """A crew member's one action a turn."""

    member: int
    # The last turn in which it was spent; NEVER puts the member out of the fight.
    spent: int = 0


@dataclass(frozen=True, slots=True)
class Input:
    register: int
    subject: Subject
    reading: int


@dataclass(frozen=True, slots=True)
class Condition:
    # None at all for a line without an `if`.
    steps: tuple[Step, ...]
    registers: list[float]
    inputs: tuple[Input, ...]
    about_target: bool


@dataclass(slots=True)
class LineUse:
    """When a line was last taken, and at whom."""

    turn: int = 0
    target: int = NOBODY


@dataclass(slots=True)
class LineTally(Tally):
    # By Hindrance: how often it was taken (NONE), and how often passed over for each reason.
    counts: list[int]


@dataclass(frozen=True, slots=True)
class Line(Generic[Task]):
    """A line of tactics, for one ship and one of its weapons."""

    verb: int
    order: Task
    first_turn: int
    last_turn: int
    first_round: int
    last_round: int
    # Whether it needs no crew member's action; otherwise those who can do it, best first.
    free: bool
    hands: tuple[Hand, ...]
    aimed: bool
    hostile: bool
    # A disabled ship is a target by name only.
    worst_fate: Fate
    pick: Pick
    # 1 to pick the weakest, −1 the strongest, and otherwise 0.
    by_hit_points: int
    # Whom it may be aimed at. A line that is not aimed has the enemies here, for its condition.
    candidates: "tuple[Combatant[Task], ...]"
    conditional: bool
    condition: Condition
    use: LineUse
    tally: LineTally


@dataclass(slots=True)
class ShipTally(Tally):
    fates: list[int] = field(default_factory=lambda: [0] * len(Fate))
    damage_dealt: int = 0
    damage_taken: int = 0
    ammunition_spent: int = 0


@dataclass(slots=True)
class Team:
    """A side."""

    number: int
    aspiration: Aspiration
    # Its goal is met when this many more ships have escaped, or have been put out of the fight.
    wanted: int
    active: int


@dataclass(slots=True, kw_only=True, eq=False)
class Combatant(Generic[Task]):
    """A ship in a fight. A game gives it its hit points; `set_up` fills in the rest."""

    hit_points: int
    full_hit_points: int
    # No target for an enemy until it is found.
    hidden: bool = False
    # From the centre of the field, in games where ships only close and withdraw.
    distance: int = 0

    name: str = ""
    number: int = 0
    fate: Fate = Fate.ACTIVE
    team: Team = field(init=False)
    enemies: tuple[Self, ...] = ()
    allies: tuple[Self, ...] = ()
    # The sides whose goal is this ship's end, and its own if its goal is this ship's escape.
    hunted_by: tuple[Team, ...] = ()
    awaited: bool = False
    hands: tuple[Hand, ...] = ()
    lines: tuple[Line[Task], ...] = ()
    # The last turn in which it held.
    held: int = 0
    # Its standing in the order of play: higher goes first.
    precedence: int = 0
    tally: ShipTally = field(default_factory=ShipTally)


@dataclass(slots=True, kw_only=True, eq=False)
class Fight(Generic[S]):
    ships: tuple[S, ...]

    game: "Game[Any, Any]" = field(init=False)
    cup: Cup = field(default_factory=Cup)
    teams: tuple[Team, ...] = ()
    # The ships in their order of play.
    order: list[S] = field(default_factory=list)
    turn: int = 0
    round: int = 1
    turn_limit: int = 0
    outcome: Outcome = Outcome.UNDECIDED
    winner: int = NOBODY
    # Whether a ship has met its fate since the outcome was last looked at, or it is decided.
    unsettled: bool = False
    # Each event with its turn; None when nobody is watching.
    events: list[tuple[int, Any]] | None = None


@rule
def _roll_nothing(fight: Fight[Any]) -> None:
    pass


@rule
def _never_in_doubt(fight: Fight[Any]) -> bool:
    return False


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[F, S]):
    """What the core asks of a game. From `play_turn` on, each is a `@rule`."""

    name: str
    fight_class: type[F]
    ship_class: type[S]
    task_class: type[Any]
    # The words for each of its own reasons to pass a line over.
    hindrances: Mapping[int, str]
    # What a ship's `ammunition_spent` counts, such as "wasps".
    ammunition: str
    new_ship: Callable[[Placed, Engagement], S]
    new_fight: Callable[[Engagement, tuple[S, ...]], F]
    crew_size: Callable[[S], int]
    states: Sequence[State]
    # A ship's condition in a few words, for the log at the end of each turn.
    describe: Callable[[F, S], str]

    # Returns as soon as `is_over`.
    play_turn: Callable[[F], None]
    # (ship, observer, reading): a state's value.
    read: Callable[[F, S, S, int], float]
    # What `nearest` goes by, and what `range` is in a condition.
    separation: Callable[[F, S, S], int]
    range_between: Callable[[F, S, S], float]
    # What keeps a ship from a line whatever the target. It is asked first, as it is the cheapest.
    hindrance: Callable[[F, S, Line[Any]], int]
    # (ship, line, target): whether a ship could be the line's target, and then what keeps the line
    # from the one chosen. The target of a line that is not aimed is the ship itself.
    reaches: Callable[[F, S, Line[Any], S], bool]
    hindrance_at: Callable[[F, S, Line[Any], S], int]
    # (ship, line, target, member): the member is NOBODY for a free line.
    obey: Callable[[F, S, Line[Any], S, int], None]
    # Whatever is rolled once, before the first turn.
    begin: Callable[[F], None] = _roll_nothing
    # Whether something under way, such as a salvo in flight, could still change the outcome.
    in_doubt: Callable[[F], bool] = _never_in_doubt
