"""An order's `if`, as the fight stands now."""

from typing import Any

from shipctl.combat.fight import NOBODY, Combatant, Condition, Fate, Fight, Input
from shipctl.language.evaluation import UNKNOWN, holds
from shipctl.model.state import INTEGRITY
from shipctl.model.tactics import Subject
from shipctl.portable import rare_rule, rule


@rare_rule
def condition_holds(
    fight: Fight[Any], ship: Combatant[Any], condition: Condition, target: int
) -> bool:
    for name in condition.inputs:
        condition.registers[name.register] = _value(fight, ship, name, target)
    return holds(condition.steps, condition.registers)


@rule
def _value(fight: Fight[Any], ship: Combatant[Any], name: Input, target: int) -> float:
    match name.subject:
        case Subject.TURN:
            return float(fight.turn)
        case Subject.ROUND:
            return float(fight.round)
        case Subject.ALLIES:
            return float(ship.team.active - 1)
        case Subject.ENEMIES:
            enemies = 0
            for enemy in ship.enemies:
                enemies += enemy.fate == Fate.ACTIVE
            return float(enemies)
    if name.subject != Subject.SELF and target == NOBODY:
        return UNKNOWN
    other = ship if name.subject == Subject.SELF else fight.ships[target]
    if name.subject == Subject.RANGE:
        return fight.game.range_between(fight, ship, other)
    return read_state(fight, other, ship, name.reading)


@rule
def read_state(
    fight: Fight[Any], ship: Combatant[Any], observer: Combatant[Any], reading: int
) -> float:
    if reading == INTEGRITY:
        return ship.hit_points / ship.full_hit_points
    return fight.game.read(fight, ship, observer, reading)
