"""`dodge`: MP spent to be harder to hit."""

from shipctl.model.tactics import POSSIBLE, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.combat.movement import dodge
from shipctl.rulesets.abyss.combat.order import AMOUNT, NO_MP, UNSTATED, AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.combat.prices import spare_mp
from shipctl.rulesets.abyss.telling.log import log_short


@rule
def dodge_for(ship: Ship, task: Task) -> int:
    return spare_mp(ship) if task.amount == UNSTATED else task.amount


@rule
def cannot_dodge(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    cost = dodge_for(ship, line.task)
    if cost > ship.mp:
        log_short(fight, ship, line, f"dodge {cost:,}", cost)
    return POSSIBLE if 0 < cost <= ship.mp else NO_MP


@rule
def give_dodge(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    dodge(fight, ship, dodge_for(ship, line.task))


DODGE = AbyssOrder(
    "dodge",
    "Takes N off attacks on it this turn, at 1 MP each; without N, all that it safely can",
    arguments=(AMOUNT._replace(required=False),),
    plan=lambda vessel, line: [Plan(Task(line.arguments.get("amount", UNSTATED)), None)],
    blocked_at=cannot_dodge,
    perform=give_dodge,
)
