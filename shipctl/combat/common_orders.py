"""`hold` and `surrender`, the orders that every game has. Neither takes anyone's action."""

from collections.abc import Callable
from typing import Any

from shipctl.combat.events import Holds, Surrenders, log
from shipctl.combat.fight import AnyFight, AnyLine, AnyShip, Fate
from shipctl.combat.lines import OrderType
from shipctl.combat.outcomes import meet_fate
from shipctl.model.tactics import Instruction, Plan
from shipctl.portable import rare_rule, rule


def _planner(task: Any) -> Callable[[Any, Instruction], list[Plan]]:
    return lambda vessel, instruction: [Plan(task, None)]


def hold_order(order_class: type[OrderType], task: Any, **traits: Any) -> OrderType:
    """`traits` are what the game's own kind of order says of it."""
    help = "Spends the ship's remaining actions"
    return order_class("hold", help, plan=_planner(task), perform=hold, **traits)


@rule
def hold(fight: AnyFight, ship: AnyShip, line: AnyLine, target: AnyShip, member: int) -> None:
    ship.held = fight.turn
    log(fight, Holds(ship.name))


def surrender_order(order_class: type[OrderType], task: Any, **traits: Any) -> OrderType:
    help = "Gives up the fight; the ship counts as disabled"
    return order_class("surrender", help, plan=_planner(task), perform=surrender, **traits)


@rare_rule
def surrender(fight: AnyFight, ship: AnyShip, line: AnyLine, target: AnyShip, member: int) -> None:
    ship.hidden = False
    log(fight, Surrenders(ship.name))
    meet_fate(fight, ship, Fate.DISABLED)
