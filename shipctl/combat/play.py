"""Playing a fight: from one decision to the next, or by tactics to its end."""

from typing import Any

from shipctl.combat.actions import carry_out
from shipctl.combat.dice import shake
from shipctl.combat.events import Arrives, Event, Standing, log, logged
from shipctl.combat.fight import NEVER, AnyFight, AnyShip, Fate, Outcome, Stage
from shipctl.combat.menace import has_unlike_enemies, weigh_menace
from shipctl.combat.outcomes import arrive, is_over, judge
from shipctl.combat.prizes import count_turns_beaten
from shipctl.language.words import word_of
from shipctl.portable import log_only, rare_rule, rule


@rule
def play(fight: AnyFight, seed: int, trial: int) -> None:
    """From wherever the fight stands to its end, with every ship following its tactics."""
    shake(fight.cup, seed, trial)
    while fight.stage != Stage.OVER:
        if fight.stage == Stage.DECIDING:
            fight.game.follow_tactics(fight, fight.actor)
        go_on(fight)


@rule
def go_on(fight: AnyFight) -> None:
    """Carry out what has been decided, if anything, and play up to the next decision or the end."""
    if fight.stage == Stage.SET_UP:
        fight.game.begin(fight)
        log_standings(fight)
    elif fight.acts:
        carry_out(fight)

    while True:
        if fight.turn > 0:
            if fight.game.next_decision(fight):
                fight.stage, fight.acts = Stage.DECIDING, False
                return
            fight.game.end_turn(fight)
            if fight.has_prizes:
                count_turns_beaten(fight)
            log_standings(fight)
        if fight.turn == fight.turn_limit or is_over(fight):
            break
        fight.turn += 1
        fight.place, fight.acts = -1, False
        if fight.turn == fight.next_arrival:
            bring_in(fight)
        fight.game.start_turn(fight)
        if has_unlike_enemies(fight):
            weigh_menace(fight)

    if fight.outcome == Outcome.UNDECIDED:
        judge(fight, True)
    fight.stage = Stage.OVER


@rare_rule
def bring_in(fight: AnyFight) -> None:
    """Before anything else in a turn, each ship that is due enters where it was placed."""
    fight.next_arrival = NEVER
    for ship in fight.ships:
        if ship.fate == Fate.UNARRIVED and ship.arrives == fight.turn:
            arrive(ship)
            log(fight, Arrives(ship.name))
            fight.game.enter(fight, ship)
            log_standing(fight, ship)
        elif ship.fate == Fate.UNARRIVED:
            fight.next_arrival = min(fight.next_arrival, ship.arrives)


def state_of(fight: AnyFight, ship: AnyShip) -> dict[str, Any]:
    """Every state that the game lists, each as the plainest value that holds it."""
    shown = (state for state in fight.game.states if state.in_results and not state.relative)
    return {state.word: state.plain(state.read(fight, ship)) for state in shown}


@logged
def log_standing(fight: AnyFight, ship: AnyShip) -> Event | None:
    if ship.fate == Fate.UNARRIVED:
        return None
    state, summary = state_of(fight, ship), fight.game.describe(fight, ship)
    hit_points = ship.hit_points, ship.full_hit_points
    return Standing(ship.name, word_of(ship.fate), *hit_points, state, summary)


@log_only
def log_standings(fight: AnyFight) -> None:
    for ship in fight.ships if fight.events is not None else ():
        log_standing(fight, ship)
