"""`repair`: Damage Control (R17)."""

from shipctl.combat.actions import free_member
from shipctl.combat.events import log
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.hull import mend, mendable_boxes
from shipctl.rulesets.infinite_macabre.combat.judgment.actions import is_idle, may_yet_evade
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import Question, pays
from shipctl.rulesets.infinite_macabre.combat.order import (
    NO_NEED,
    WISELY,
    MacabreLine,
    MacabreOrder,
    by_the_best,
)
from shipctl.rulesets.infinite_macabre.combat.pools import repair_pool
from shipctl.rulesets.infinite_macabre.combat.rolls import log_roller, roll_pool
from shipctl.rulesets.infinite_macabre.design.crew import REPAIR
from shipctl.rulesets.infinite_macabre.telling.events import Repair
from shipctl.rulesets.infinite_macabre.telling.log import last_pool, log_hull


@rule
def cannot_repair(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    return POSSIBLE if mendable_boxes(ship) > 0 else NO_NEED


@rule
def unwise_to_repair(fight: Battle, ship: Ship, line: MacabreLine, target: Ship) -> Obstacle:
    # The commonest case is quicker to see than to look up.
    if line.task.wisely and not ship.crippled and not may_yet_evade(ship):
        ship.wise_member = free_member(fight, ship, line)
        if is_idle(fight, ship, ship.wise_member):
            return POSSIBLE
    return pays(fight, ship, line, Question.REPAIR)


@rule
def repair(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    if line.task.wisely:
        # The line stays open, for another member who can be spared.
        ship.last_used[line.number] = 0
        fight.next_line = min(fight.next_line, line.number)
    dice = repair_pool(ship, line.task.dice[member])
    log_roller(fight, ship, member, REPAIR, None)
    successes = roll_pool(fight, dice)
    log(fight, Repair(ship.name, last_pool(fight, dice, successes)))
    if successes > 0:
        mend(ship, successes)
        log_hull(fight, ship)


REPAIR_ORDER = MacabreOrder(
    "repair",
    "Damage Control: clears Superficial, downgrades Structural",
    arguments=(WISELY,),
    plan=lambda vessel, instruction: by_the_best(vessel, instruction, REPAIR),
    blocked_by=cannot_repair,
    blocked_at=unwise_to_repair,
    perform=repair,
)
