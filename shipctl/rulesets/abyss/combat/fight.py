"""The state of an Abyss fight."""

from dataclasses import dataclass, field
from enum import IntEnum, auto
from typing import NamedTuple

from shipctl.combat.fight import NOBODY, Combatant, Fight
from shipctl.combat.memory import Memory
from shipctl.language.dice import Dice
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.hexes import distance
from shipctl.rulesets.abyss.combat.order import AbyssOrder, Task
from shipctl.rulesets.abyss.combat.plan import FLAT_OUT, NO_PLAN, Plan
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.tables import MP_PER_GEE, Axis


class Piloting(IntEnum):
    """What a ship's autopilot has flown this turn."""

    NOTHING = auto()
    PURSUIT = auto()
    FLIGHT = auto()


# The ammunition of a weapon that never runs out.
UNLIMITED = 1 << 40
# How many of the plans that one search has weighed are kept in mind.
_MOST_TRIES = 48


@dataclass(frozen=True, slots=True)
class Mount:
    """What never changes about a weapon."""

    name: str
    bac: int
    damage: Dice
    range: int
    # Of each of its `count`, in a turn.
    shots: int
    count: int
    limited: bool
    # The middle of each of its arcs, in points clockwise from the bow; none if it bears all round.
    arcs: tuple[int, ...]
    # For weighing a shot: the most that a hit does, the mean, and how far from that it may fall.
    most: int
    mean: float
    spread: float


@dataclass(slots=True)
class Gun:
    mount: Mount
    ammunition: int
    # Shots left this turn, the last round of it in which it fired, and how often it fired then.
    left: int = 0
    last_fired: int = 0
    fired: int = 0
    # The working of facing.py: what a shot is worth, the rounds until the target is in range, and
    # whether the weapon bears before and after a steer.
    worth: float = 0.0
    out_of_range_for: int = 0
    bears_now: bool = False
    would_bear: bool = False
    # The working of a forecast: the shots left in its turn and in all, and a hit's share of a hull.
    foreseen_left: int = 0
    foreseen_ammunition: int = 0
    foreseen_hit: float = 0.0


@dataclass(slots=True)
class Stance:
    """How a ship stands against one enemy. It is worked out anew only for another."""

    enemy: int = NOBODY
    # From how far each ship can harm the other.
    reach: int = 0
    enemy_reach: int = 0
    # Whether all its weapons bear all round, and whether they all bear ahead.
    all_round: bool = False
    bow_bears: bool = False
    # The number of the plan that it last chose against this enemy.
    last_plan: int = NO_PLAN


@dataclass(slots=True, eq=False)
class Flight:
    """A side's ships of one design, which fly as one while they are together."""

    # That of its first ship.
    number: int
    # The last of them to choose a plan, and the turn in which it did.
    leader: int
    led_in: int = 0
    # The working of company.py: how many of them count in the plan being made, and one of those.
    counted: int = 0
    sample: int = 0


@dataclass(slots=True)
class Motion:
    """How a ship was moving across the plane at some moment of this turn."""

    heading: int = 0
    momentum: int = 0
    slip: int = 0
    # The MP that it has spent on momentum, slip and steering since then.
    paid: int = 0


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship in this fight."""

    drives: int
    engine_mp: int
    detachable: bool
    braking: int
    safe_speed: int
    armor: int
    cover: int
    computer: int
    computer_speed: int
    space_tactics: int
    pnspd: int
    # The numbers of its weapons, in an order that does not hang on how they were declared.
    best_first: tuple[int, ...]
    # Where a target is worth having, in points clockwise from the bow.
    bearings: tuple[int, ...]
    # For timing and aiming shots: its mean damage in a turn at point-blank range, its hardest
    # hit, and the range of its longest weapon.
    threat: float
    hardest_hit: int
    longest_range: int


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[AbyssOrder, Task]):
    build: Build
    guns: tuple[Gun, ...]
    q: int
    r: int
    height: int
    # In points of the compass.
    heading: int
    facing: int
    spin: int
    maneuver: int
    # By Axis: its speed, and the hexes that it has gone since its heading last changed.
    motion: list[int]
    run: list[int]
    # Below 0 if it takes half headings anticlockwise first; 0 until an autopilot has drawn it.
    handedness: int = 0
    # Where it was as the round began, so that an autopilot can allow for the order of moving.
    was_q: int = 0
    was_r: int = 0
    was_height: int = 0
    stance: Stance = field(default_factory=Stance)
    # Whether its autopilot was fleeing when it last flew.
    fleeing: bool = False
    flight: Flight = field(init=False)
    # The last turn in which it fired.
    last_fired: int = -1
    # Whether it is only the copy that a forecast flies, which the log leaves out.
    is_stand_in: bool = False

    # These last one turn. Both pools are `mp`, of which the engines' share is spent first.
    mp: int
    spent: int = 0
    # The MP spent, as they count toward the load (R23).
    strain: int = 0
    # The peak of speed or strain: twice the G.
    load: int
    dodge: int = 0
    shots_left: int = 0
    adrift: bool = False
    steered: bool = False
    # What a steer is priced against (R22). The last two hold once it has steered.
    at_turn_start: Motion = field(default_factory=Motion)
    before_steering: Motion = field(default_factory=Motion)
    method: int = 0
    piloting: Piloting = Piloting.NOTHING
    leaving: bool = False
    # How many of its lines are open this round: a `hold` shuts those below it.
    open_lines: int = 0
    # The lines outside these need not be looked at: when firing, and when moving after round 1.
    first_firing_line: int = 0
    first_late_line: int = 0
    moving_lines: int = 0


@dataclass(slots=True, eq=False)
class Wing:
    """A side's ships."""

    # Leader first.
    ships: tuple[Ship, ...]
    # In a fleet of many designs, only the first few.
    flights: tuple[Flight, ...]
    # For the order of battle: how many of its ships have no place in it yet, and its leader's roll.
    to_pick: int = 0
    initiative: int = 0
    # By point of the compass, how far that way its furthest enemy lies. Empty if those are few.
    enemy_extent: list[int] = field(default_factory=list)


class Station(NamedTuple):
    q: int
    r: int
    heading: int


@dataclass(slots=True)
class Course:
    """An autopilot's working. It wants a drift, plus a share of an offset."""

    # Twice the hexes a turn, so that a half heading is whole.
    drift_q: int = 0
    drift_r: int = 0
    dq: int = 0
    dr: int = 0
    share: float = 0.0
    climb: float = 0.0
    # Whether it is following a moving ship, and whether it is to back away with its bow to one.
    chasing: bool = False
    backing: bool = False
    # Whether it is keeping out of reach until a spin has brought its best arc round.
    waiting: bool = False
    # By Axis: all that as motion on some heading, and how much of the share the structure bears.
    wanted: list[int] = field(default_factory=lambda: [0] * len(Axis))
    borne: float = 1.0


@dataclass(slots=True)
class Foresight:
    """The working of the search for a plan, and of its forecasts."""

    # For the ship and for its target.
    stand_ins: tuple[Ship, ...]
    # In a melee, the pair that plans are made for in place of the real ones.
    meeting: tuple[Ship, ...]
    # What a turn's delay costs, and the fastest that a plan may close.
    impatience: float = 0.0
    pace: int = FLAT_OUT
    # A hash of the ships that count beside the two, or 0 if none does.
    company: int = 0
    # The numbers of the plans that have been weighed are the first `tries` of these.
    tried: list[int] = field(default_factory=lambda: [NO_PLAN] * _MOST_TRIES)
    tries: int = 0
    # The best prospect at any range; the best plan so far, by number, and its forecast.
    ideal: float = 0.0
    best_plan: int = NO_PLAN
    best: float = 0.0
    # Within a forecast: the chances that the duel is won and that it goes on, and whether the last
    # turn's fire used up ammunition.
    won: float = 0.0
    undecided: float = 1.0
    spent_ammunition: bool = False


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    house: House
    atmosphere: bool
    # By side, and in the order in which they pick this turn.
    wings: tuple[Wing, ...]
    pickers: list[Wing]
    # Whether any side has so many enemies that it keeps their extent.
    has_fleets: bool
    # Whether ships start from more than two places.
    is_melee: bool
    # By side, if lots are to be drawn for them.
    stations: list[Station]
    # The first `moving` of these are this turn's order of battle.
    movers: list[Ship]
    moving: int = 0
    # Whether all have moved in this round.
    firing: bool = False
    any_disabled: bool = False
    # The points that a `face` which has been decided on will steer.
    turn_to_face: int = 0
    course: Course = field(default_factory=Course)
    # What the autopilot is flying, or weighing.
    plan: Plan = field(default_factory=Plan)
    foresight: Foresight
    # The plans that have been chosen.
    memory: Memory


@rule
def speed_of(ship: Ship) -> int:
    motion = ship.motion
    return abs(motion[Axis.MOMENTUM]) + abs(motion[Axis.SLIP]) + abs(motion[Axis.CLIMB])


@rule
def level_speed(ship: Ship) -> int:
    """Its speed across the plane, which is the motion that a steer turns (R21)."""
    return abs(ship.motion[Axis.MOMENTUM]) + abs(ship.motion[Axis.SLIP])


@rule
def full_mp(ship: Ship) -> int:
    return ship.build.engine_mp + MP_PER_GEE * ship.maneuver


@rule
def top_speed(ship: Ship) -> int:
    """The most that it can keep up unharmed, or what it drifts at if it has no MP."""
    return ship.build.safe_speed if full_mp(ship) > 0 else speed_of(ship)


@rule
def safe_mp(ship: Ship) -> int:
    """What it can spend in a whole turn within its structure rating."""
    return min(full_mp(ship), ship.build.safe_speed)


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    """Hexes plus the difference in height (R14)."""
    return distance(other.q - ship.q, other.r - ship.r) + abs(other.height - ship.height)
