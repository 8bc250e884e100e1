"""`boost` and `afterburn`: Power for Thrust (R21)."""

from shipctl.model.tactics import POSSIBLE, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import THRUST_COST, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, pays
from shipctl.rulesets.infinite_macabre.combat.judgment.power import has_no_use_for_afterburn
from shipctl.rulesets.infinite_macabre.combat.modules import review_modules
from shipctl.rulesets.infinite_macabre.combat.order import (
    ALREADY_DONE,
    ALREADY_MOVED,
    MODULE_OFF,
    UNWISE,
    WISELY,
    MacabreLine,
    MacabreOrder,
    Task,
    is_wise,
    spare_crew,
)
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel
from shipctl.rulesets.infinite_macabre.telling.log import log_ratings


def plan_boost(vessel: MacabreVessel, instruction: Instruction) -> list[Plan]:
    return [
        Plan(Task(power=THRUST_COST, wisely=is_wise(instruction)), spare_crew(vessel, instruction))
    ]


@rule
def cannot_boost(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    return ALREADY_DONE if ship.boosted else POSSIBLE


@rule
def unwise_to_boost(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    return pays(fight, ship, line, Question.BOOST)


@rule
def boost(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    ship.boosted = True
    review_modules(ship)
    log_ratings(fight, ship)


BOOST = MacabreOrder(
    "boost",
    "Spends 1 Power for +1 Thrust, once a fight",
    arguments=(WISELY,),
    plan=plan_boost,
    blocked_by=cannot_boost,
    blocked_at=unwise_to_boost,
    perform=boost,
)


def plan_afterburn(vessel: MacabreVessel, instruction: Instruction) -> list[Plan]:
    return plan_boost(vessel, instruction) if vessel.design.total("afterburner") else []


@rule
def cannot_afterburn(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    if ship.moved:
        return ALREADY_MOVED
    return POSSIBLE if ship.afterburner > 0 else MODULE_OFF


@rule
def unwise_to_afterburn(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    # The commonest case is quicker to see than to look up.
    if line.task.wisely and has_no_use_for_afterburn(fight, ship):
        return UNWISE
    return pays(fight, ship, line, Question.AFTERBURN)


@rule
def afterburn(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """The best afterburner adds to this turn's move, and to nothing else."""
    ship.burn = ship.afterburner


AFTERBURN = MacabreOrder(
    "afterburn",
    "Spends 1 Power to lengthen the move that follows",
    arguments=(WISELY,),
    plan=plan_afterburn,
    needs="a module with an `afterburner`",
    blocked_by=cannot_afterburn,
    blocked_at=unwise_to_afterburn,
    perform=afterburn,
)
