"""`spin`: turning the facing, and not the heading."""

from shipctl.language.values import choice
from shipctl.language.words import word_of
from shipctl.model.tactics import POSSIBLE, Argument, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship
from shipctl.rulesets.abyss.combat.movement import spin
from shipctl.rulesets.abyss.combat.order import NO_CHANGE, NO_MP, AbyssLine, AbyssOrder, Spin, Task
from shipctl.rulesets.abyss.combat.prices import spin_price
from shipctl.rulesets.abyss.telling.log import log_short


@rule
def cannot_spin(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    if ship.spin == line.task.turn:
        return NO_CHANGE
    cost = spin_price(ship, line.task.turn)
    if ship.mp < cost:
        log_short(fight, ship, line, f"spin {word_of(Spin(line.task.turn))}", cost)
        return NO_MP
    return POSSIBLE


@rule
def give_spin(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    spin(fight, ship, line.task.turn)


SPIN = AbyssOrder(
    "spin",
    "For 1 MP, starts or stops its facing turning one hex side at each turn's end",
    arguments=(Argument("direction", choice(Spin, "direction"), required=True),),
    plan=lambda vessel, line: [Plan(Task(turn=int(line.arguments["direction"])), None)],
    blocked_at=cannot_spin,
    perform=give_spin,
)
