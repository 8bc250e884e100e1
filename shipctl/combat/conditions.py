"""An order's `if`, as the fight stands now."""

from shipctl.combat.fight import NOBODY, AnyFight, AnyShip
from shipctl.combat.lines import Condition, Input
from shipctl.combat.prizes import is_beaten, is_prize
from shipctl.combat.targets import active_enemies, is_alone
from shipctl.language.evaluation import UNKNOWN, holds
from shipctl.language.expressions import SHARE, TRUTH
from shipctl.model.engagement import GoalKind
from shipctl.model.state import state
from shipctl.model.tactics import Subject
from shipctl.portable import rare_rule, rule


@state("The share of its hit points that is left", type=SHARE)
def integrity(fight: AnyFight, ship: AnyShip) -> float:
    return ship.hit_points / ship.full_hit_points


@state("Whether its side's goal is its escape", type=TRUTH, flag=True)
def escaping(fight: AnyFight, ship: AnyShip) -> bool:
    return ship.escaping


@state("Whether its side's goal is to survive", type=TRUTH, flag=True, in_results=False)
def surviving(fight: AnyFight, ship: AnyShip) -> bool:
    return ship.side.goal == GoalKind.SURVIVE


@state("Whether an enemy's goal names it", type=TRUTH, flag=True, in_results=False)
def hunted(fight: AnyFight, ship: AnyShip) -> bool:
    return len(ship.hunted_by) > 0


@state(
    "Whether its enemies are all out or yet to arrive",
    only_if=lambda engagement, ship: any(enemy.arrives > 1 for enemy in ship.enemies),
    type=TRUTH,
    flag=True,
    in_results=False,
)
def waiting(fight: AnyFight, ship: AnyShip) -> bool:
    return is_alone(ship)


@state(
    "Whether an enemy's goal is to disable it, and it has reason to surrender",
    only_if=lambda engagement, ship: len(ship.hunted_by) > 0,
    type=TRUTH,
    flag=True,
    in_results=False,
)
def beaten(fight: AnyFight, ship: AnyShip) -> bool:
    return is_prize(ship) and is_beaten(fight, ship)


@rare_rule
def condition_holds(fight: AnyFight, ship: AnyShip, condition: Condition, target: int) -> bool:
    registers = fight.registers
    for constant in condition.constants:
        registers[constant.register] = constant.value
    for name in condition.inputs:
        registers[name.register] = _value(fight, ship, name, target)
    return holds(condition.steps, registers)


@rule
def _value(fight: AnyFight, ship: AnyShip, name: Input, target: int) -> float:
    match name.subject:
        case Subject.TURN:
            return float(fight.turn)
        case Subject.ROUND:
            return float(fight.round)
        case Subject.ALLIES:
            return float(ship.side.active - 1)
        case Subject.ENEMIES:
            return float(active_enemies(fight, ship))
    if name.subject != Subject.SELF and target == NOBODY:
        return UNKNOWN
    other = ship if name.subject == Subject.SELF else fight.ships[target]
    if name.subject == Subject.RANGE:
        return fight.game.range_between(fight, ship, other)
    return float(name.state.read(fight, other))
