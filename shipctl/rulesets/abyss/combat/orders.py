"""The orders, and what each comes to for a given ship. None takes a crew member's action."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from shipctl import codes
from shipctl.language.cursor import Cursor
from shipctl.language.values import NAME, WHOLE, Kind, choice, whole
from shipctl.model.tactics import Aim, Argument, Instruction, Order, Plan
from shipctl.model.vessel import find_part
from shipctl.rulesets.abyss.design.keys import HEXES
from shipctl.rulesets.abyss.design.starting_state import read_degrees
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT, Axis

# In place of a number that the order leaves to the moment.
UNSTATED = -1


class Verb(IntEnum):
    """The first six are thrust along one axis."""

    ACCELERATE = 1
    BRAKE = 2
    SLIP = 3
    CLIMB = 4
    DIVE = 5
    LEVEL = 6
    DODGE = 7
    SPIN = 8
    STEER = 9
    PURSUE = 10
    FLEE = 11
    FIRE = 12


class Direction(IntEnum):
    LEFT = -1
    RIGHT = 1


class Spin(IntEnum):
    LEFT = -1
    RIGHT = 1
    STOP = 0


def _read_turn(cursor: Cursor) -> int:
    direction: int = choice(Direction).read(cursor)
    return direction * read_degrees(cursor, 30, 180) // DEGREES_PER_POINT


_AMOUNT = Argument("amount", whole(1), required=True)

ORDERS = (
    Order("accelerate", Verb.ACCELERATE, "Adds momentum, at 1 MP each", (_AMOUNT,)),
    Order(
        "brake",
        Verb.BRAKE,
        "Takes off momentum, past 0 if need be: 2 MP each, or 1 with grav plates or four drives",
        (_AMOUNT,),
    ),
    Order(
        "slip",
        Verb.SLIP,
        "Adds sideslip, which lasts until it is paid off; costs as braking",
        (Argument("direction", choice(Direction), required=True), _AMOUNT),
    ),
    Order("climb", Verb.CLIMB, "Adds climb, at 1 MP each; against a dive, as braking", (_AMOUNT,)),
    Order("dive", Verb.DIVE, "Adds dive, at 1 MP each; against a climb, as braking", (_AMOUNT,)),
    Order("level", Verb.LEVEL, "Stops a climb or a dive; costs as braking"),
    Order(
        "dodge",
        Verb.DODGE,
        "Takes N off attacks on it this turn, at 1 MP each; without N, all that it safely can",
        (_AMOUNT._replace(required=False),),
    ),
    Order(
        "spin",
        Verb.SPIN,
        "For 1 MP, starts or stops its facing turning one hex side at each turn's end",
        (Argument("direction", choice(Spin, "direction"), required=True),),
    ),
    Order(
        "steer",
        Verb.STEER,
        "Changes heading, once a turn, by an angle or toward a ship; `speed` is the new momentum",
        (
            Argument("turn", Kind("left|right DEGREES", _read_turn, ("WORD",))),
            Argument("speed", WHOLE, labelled=True),
            Argument("emergency", None, labelled=True),
        ),
        Aim.ENEMY,
        "toward",
    ),
    Order(
        "pursue",
        Verb.PURSUE,
        "Autopilot: closes, brings its arcs to bear and stays there; `range` holds it off",
        (Argument("range", HEXES, labelled=True),),
        Aim.ENEMY,
        "",
    ),
    Order("flee", Verb.FLEE, "Autopilot: opens the range until it escapes", (), Aim.ENEMY, "from"),
    Order(
        "fire",
        Verb.FIRE,
        "Fires each weapon, or the one named, every round while it has shots",
        (Argument("weapon", NAME._replace(form='"Weapon"')),),
        Aim.ENEMY,
    ),
)

_THRUSTS: dict[int, tuple[Axis, int]] = {
    Verb.ACCELERATE: (Axis.MOMENTUM, 1),
    Verb.BRAKE: (Axis.MOMENTUM, -1),
    Verb.SLIP: (Axis.SLIP, 1),
    Verb.CLIMB: (Axis.CLIMB, 1),
    Verb.DIVE: (Axis.CLIMB, -1),
    Verb.LEVEL: (Axis.CLIMB, 0),
}


@dataclass(frozen=True, slots=True)
class Task:
    # The change along an axis, the dodge, the new momentum, or the range to keep.
    amount: int = UNSTATED
    axis: int = Axis.MOMENTUM
    # To the right: the points of a turn, or the hex sides of a spin.
    turn: int = 0
    emergency: bool = False
    weapon: int = 0


def plan(vessel: AbyssVessel, instruction: Instruction) -> Iterator[Plan]:
    ship, verb, given = vessel.design, instruction.order.verb, instruction.arguments
    if verb in _THRUSTS:
        axis, sign = _THRUSTS[verb]
        yield Plan(Task(sign * given.get("direction", 1) * given.get("amount", 0), axis), None)
    elif verb == Verb.SPIN:
        yield Plan(Task(turn=int(given["direction"])), None)
    elif verb == Verb.STEER:
        yield _plan_turn(instruction)
    elif verb != Verb.FIRE:
        yield Plan(Task(given.get("amount", given.get("range", UNSTATED))), None)
    elif "weapon" in given:
        names = (weapon.name for weapon in ship.weapons)
        yield Plan(Task(weapon=find_part(names, given["weapon"], "weapon", ship.name)), None)
    else:
        for number, weapon in enumerate(ship.weapons):
            yield Plan(Task(weapon=number), None, weapon.name)


def _plan_turn(instruction: Instruction) -> Plan:
    given, aimed = instruction.arguments, instruction.target is not None
    if aimed == ("turn" in given):
        message = "`steer` takes either an angle or a ship to steer toward"
        help = "write it as `steer left 60` or `steer toward nearest`"
        raise codes.BAD_VALUE.mistake(instruction.place, message, help)
    speed, turn = given.get("speed", UNSTATED), given.get("turn", 0)
    return Plan(Task(speed, turn=turn, emergency="emergency" in given), None, aimed=aimed)
