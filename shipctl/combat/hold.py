"""`hold`, the order that every game has."""

from collections.abc import Iterator
from typing import Any

from shipctl.combat.events import Holds, log
from shipctl.combat.fight import AnyFight, AnyLine, AnyShip
from shipctl.combat.lines import OrderType
from shipctl.model.tactics import Instruction, Plan
from shipctl.portable import rule


def hold_order(order_class: type[OrderType], task: Any, **traits: Any) -> OrderType:
    """`traits` are what the game's own kind of order says of it."""

    def plan(vessel: Any, instruction: Instruction) -> Iterator[Plan]:
        yield Plan(task, None)

    help = "Spends the ship's remaining actions"
    return order_class("hold", help, plan=plan, perform=hold, **traits)


@rule
def hold(fight: AnyFight, ship: AnyShip, line: AnyLine, target: AnyShip, member: int) -> None:
    ship.held = fight.turn
    log(fight, Holds(ship.name))
