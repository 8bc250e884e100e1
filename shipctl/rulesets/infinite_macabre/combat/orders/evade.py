"""`evade`: flying evasively until the ship's next turn (R13)."""

from shipctl.combat.fight import NOBODY
from shipctl.model.tactics import POSSIBLE, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, pays
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_DONE,
    WISELY,
    MacabreLine,
    MacabreOrder,
    Task,
    is_wise,
)
from shipctl.rulesets.infinite_macabre.design.crew import EVASION, roster_of
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel


def plan_evade(vessel: MacabreVessel, instruction: Instruction) -> list[Plan]:
    roster = roster_of(vessel.design)
    flyers = tuple(member for member in roster.best_first(EVASION) if member in roster.flyers)
    return [Plan(Task(dice=roster.dice(EVASION), wisely=is_wise(instruction)), flyers)]


@rule
def cannot_evade(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    return POSSIBLE if ship.evader == NOBODY else ALREADY_DONE


@rule
def unwise_to_evade(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    return pays(fight, ship, line, Question.EVADE)


@rule
def evade(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    ship.evader, ship.evasion_dice = member, line.task.dice[member]


EVADE = MacabreOrder(
    "evade",
    "The pilot rolls in place of Defense, where that does better, until the ship's next turn",
    arguments=(WISELY,),
    plan=plan_evade,
    blocked_by=cannot_evade,
    blocked_at=unwise_to_evade,
    perform=evade,
    readies_others=False,
)
