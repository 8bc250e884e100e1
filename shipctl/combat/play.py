"""A whole fight, from the first die to the outcome."""

from typing import Any

from shipctl.combat.conditions import read_state
from shipctl.combat.dice import shake
from shipctl.combat.events import Standing, log
from shipctl.combat.fight import Combatant, Fight, Outcome
from shipctl.combat.outcomes import is_over, judge
from shipctl.language.words import word_of
from shipctl.model.state import INTEGRITY
from shipctl.portable import rule


@rule
def play(fight: Fight[Any], seed: int, trial: int) -> None:
    shake(fight.cup, seed, trial)
    fight.game.begin(fight)
    log_standings(fight)
    while fight.turn < fight.turn_limit and not is_over(fight):
        fight.turn += 1
        fight.game.play_turn(fight)
        log_standings(fight)
    if fight.outcome == Outcome.UNDECIDED:
        judge(fight, True)


def state_of(fight: Fight[Any], ship: Combatant[Any]) -> dict[str, Any]:
    """Every state that the game lists, each as the plainest value that holds it."""
    state: dict[str, Any] = {"integrity": read_state(fight, ship, ship, INTEGRITY)}
    for declared in fight.game.states:
        if not declared.relative:
            state[declared.word] = declared.plain(read_state(fight, ship, ship, declared.reading))
    return state


def log_standings(fight: Fight[Any]) -> None:
    for ship in fight.ships if fight.events is not None else ():
        state, summary = state_of(fight, ship), fight.game.describe(fight, ship)
        hit_points = ship.hit_points, ship.full_hit_points
        log(fight, Standing(ship.name, word_of(ship.fate), *hit_points, state, summary))
