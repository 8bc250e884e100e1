"""What a Night's Dawn order is, and what the orders in `orders/` share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, NamedTuple

from shipctl.combat.lines import Line
from shipctl.language.cursor import spellings
from shipctl.language.values import Kind
from shipctl.language.words import word_of
from shipctl.model.tactics import Argument, Instruction, Obstacle, Order, Plan
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.design.crew import INITIATIVE, CrewSkill, Skill, roster_of
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM, NO_SYSTEM, System

ALREADY_DONE = Obstacle("it had been done already")
NO_NEED = Obstacle("there was no need")
NO_WASPS = Obstacle("the wasps had run out")
SYSTEM_OUT = Obstacle("a system that it needs was out")

# In place of a number of wasps: as many as suit the job.
TO_SUIT = 0

NEEDS_MANEUVERING = "`maneuvering` above 0, and it has maneuvering 0"
_SYSTEMS = spellings({word_of(system): int(system) for system in System} | {"best": BEST_SYSTEM})
SYSTEM = Kind("SYSTEM|best", lambda cursor: cursor.guess(_SYSTEMS, "system"), ("WORD",))
AIMING = Argument("aiming", SYSTEM, labelled=True)


class Course(IntEnum):
    """The sign that it gives to a ship's speed."""

    CLOSE = 1
    WITHDRAW = -1


class Task(NamedTuple):
    """The particulars of one line of tactics."""

    # The roll that it takes, if any.
    roll: CrewSkill = CrewSkill(INITIATIVE, ())
    # The numbers of the batteries that it draws on, in that order. Their wasps are all alike.
    batteries: tuple[int, ...] = ()
    # A Laser, if it fires one.
    laser: int = 0
    # Wasps or gees.
    amount: int = 0
    # The one aimed at, or presented.
    system: int = NO_SYSTEM
    # What aiming takes off the attack.
    aiming: int = 0
    standoff: int = 0
    # A Course, or 0 for the last one flown.
    course: int = 0
    # Whether the line is passed over unless it is worth more than an attack.
    wisely: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class DawnOrder(Order):
    # Whether a ship can carry it out while an EMP has it offline (R25).
    works_offline: bool = False
    # Whether a hidden ship stays hidden through it (R33).
    stays_hidden: bool = False
    # Whether a ship without sensors has first to reckon where its target is.
    needs_sensors: bool = False


DawnLine = Line[DawnOrder, Task]


def by_the_best(
    vessel: NightsDawnVessel, skill: Skill, flying: bool = False, **particulars: Any
) -> Plan:
    """A plan for whoever is best at a roll; if it is `flying`, of those who can fly the ship."""
    roster = roster_of(vessel)
    roll = roster.skill(skill)
    return Plan(Task(roll, **particulars), roster.ranked(roll.totals, flying))


def if_it_has(
    stat: str, skill: Skill, flying: bool = False
) -> Callable[[NightsDawnVessel, Instruction], Iterator[Plan]]:
    """The `plan` of an order without arguments, which takes one roll and needs one rating."""

    def plan(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
        if vessel.stat(stat):
            yield by_the_best(vessel, skill, flying)

    return plan


def aim_of(vessel: NightsDawnVessel, instruction: Instruction) -> dict[str, Any]:
    """The particulars of `aiming`, which costs what the house says (R14)."""
    if "aiming" not in instruction.arguments:
        return {}
    return {"system": instruction.arguments["aiming"], "aiming": vessel.house.aiming_penalty}


@rule
def uses_wasps(line: DawnLine) -> bool:
    return len(line.task.batteries) > 0


@rule
def aiming_cost(task: Task, system: int) -> int:
    """`aiming best` costs nothing when it leaves the system to the dice."""
    return 0 if system == NO_SYSTEM else task.aiming
