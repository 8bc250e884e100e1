"""What an Infinite Macabre order is, and what the orders in `orders/` share."""

from dataclasses import dataclass
from typing import NamedTuple

from shipctl.combat.lines import Line
from shipctl.language.values import NAME
from shipctl.language.words import Reference
from shipctl.model.tactics import Argument, Instruction, Obstacle, Order, Plan
from shipctl.model.vessel import find_part
from shipctl.rulesets.infinite_macabre.design.crew import Skill, roster_of
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel

ALREADY_DONE = Obstacle("it had been done already")
ALREADY_MOVED = Obstacle("the ship had moved this turn")
ALONGSIDE = Obstacle("every enemy was at Close")
MODULE_OFF = Obstacle("the module was off")
NO_NEED = Obstacle("there was no need")
UNWISE = Obstacle("it was not worth what it would cost")

WISELY = Argument("wisely", None, labelled=True)
MODULE = Argument("module", NAME._replace(form='"Module"'))


class Task(NamedTuple):
    """The particulars of one line of tactics."""

    power: int = 0
    mana: int = 0
    # The Power that must be left afterwards.
    reserve: int = 0
    # The module's number in the ship's equipment.
    module: int = 0
    # By member, for an order that takes a roll.
    dice: tuple[int, ...] = ()
    # The weapon's place among `Build.weapons`.
    weapon: int = 0
    # Whether the order has a line for each of several weapons.
    one_of_several: bool = False
    # Whether the line is passed over unless it is worth what it costs.
    wisely: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class MacabreOrder(Order):
    # Whether it is a maneuver, which the log tells of and a Crippled ship pays for (R19).
    is_maneuver: bool = True
    # Whether a hidden ship stays hidden through it (R26).
    stays_hidden: bool = False
    # Whether taking it could make possible a line that was not.
    readies_others: bool = True
    # Whether a shot could give it another target, and so make it possible when it was not.
    follows_shots: bool = False


MacabreLine = Line[MacabreOrder, Task]


def by_the_best(vessel: MacabreVessel, instruction: Instruction, skill: Skill) -> list[Plan]:
    """The plan of an order that is one roll."""
    roster = roster_of(vessel.design)
    return [
        Plan(Task(dice=roster.dice(skill), wisely=is_wise(instruction)), roster.best_first(skill))
    ]


def is_wise(instruction: Instruction) -> bool:
    return WISELY.name in instruction.arguments


def spare_crew(vessel: MacabreVessel, instruction: Instruction) -> tuple[int, ...]:
    """Who takes an order that has no roll."""
    roster = roster_of(vessel.design)
    if is_wise(instruction):
        return roster.idle_first(len(vessel.design.weapons))
    return roster.most_easily_spared


def find_module(vessel: MacabreVessel, named: Reference) -> int:
    return find_part(
        (module.name for module in vessel.design.modules), named, "module", vessel.name
    )
