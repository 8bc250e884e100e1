"""Lines of the stock tactics that a ship could never take in this fight.

The stock tactics have lines for every goal, and weighing those for the other goals before each
action would be a quarter of a duel's time.
"""

from functools import lru_cache
from typing import Any

from shipctl.caching import cache
from shipctl.combat.fight import AnyShip
from shipctl.combat.game import Game
from shipctl.language.evaluation import Operation
from shipctl.language.expressions import Formula
from shipctl.model.engagement import Engagement
from shipctl.model.state import State
from shipctl.model.tactics import Aim, Instruction, Subject


@cache
def _foreseeable(game: Game[Any, Any]) -> list[State]:
    return [state for state in game.states if state.only_if]


def never_true(game: Game[Any, Any], engagement: Engagement, ship: AnyShip) -> tuple[State, ...]:
    """The states that the ship cannot have at any time in the fight."""
    states = _foreseeable(game)
    return tuple(
        [state for state in states if state.only_if and not state.only_if(engagement, ship)]
    )


@lru_cache(maxsize=4096)
def is_dead(instruction: Instruction, false_states: tuple[State, ...], has_allies: bool) -> bool:
    """Leaving such a line out changes no die, since it would be passed over before any lot."""
    if instruction.order.aim == Aim.ALLY and not has_allies:
        return True
    return instruction.condition is not None and _is_false(instruction.condition, false_states)


def _is_false(condition: Formula, false_states: tuple[State, ...]) -> bool:
    false = set()
    for register, (subject, state), _ in condition.inputs:
        if subject in (Subject.TARGET, Subject.RANGE):
            return False
        if state in false_states:
            false.add(register)
    for step in condition.steps:
        left, right = step.left in false, step.right in false
        if (step.operation == Operation.AND and (left or right)) or (
            step.operation == Operation.OR and left and right
        ):
            false.add(step.result)
    return condition.steps[-1].result in false
