"""`evade`: flying evasively until the ship's next turn (R13)."""

from shipctl.combat.actions import free_member
from shipctl.combat.fight import NOBODY
from shipctl.model.tactics import POSSIBLE, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import is_idle
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, pays
from shipctl.rulesets.infinite_macabre.combat.judgment.protection import is_lone_gunner
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_DONE,
    UNWISE,
    WISELY,
    MacabreLine,
    MacabreOrder,
    Task,
    is_wise,
)
from shipctl.rulesets.infinite_macabre.combat.setup import build_of
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel


def plan_evade(vessel: MacabreVessel, instruction: Instruction) -> list[Plan]:
    return [Plan(Task(wisely=is_wise(instruction)), build_of(vessel).flyers)]


@rule
def cannot_evade(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    return POSSIBLE if ship.evader == NOBODY else ALREADY_DONE


@rule
def unwise_to_evade(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    if not line.task.wisely:
        return POSSIBLE
    # The two commonest cases are quicker to see than to look up.
    ship.wise_member = free_member(fight, ship, line)
    if not ship.crippled and is_idle(fight, ship, ship.wise_member):
        return POSSIBLE
    return UNWISE if is_lone_gunner(fight, ship) else pays(fight, ship, line, Question.EVADE)


@rule
def evade(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    ship.evader = member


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
