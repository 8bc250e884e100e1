"""A whole fight, from the first die to the outcome."""

from typing import Any, NamedTuple

from shipctl.combat.conditions import read_state
from shipctl.combat.dice import shake
from shipctl.combat.events import Event, Standing, log
from shipctl.combat.fight import Combatant, Fight, Game, Outcome
from shipctl.combat.outcomes import is_over, judge
from shipctl.combat.setup import set_up
from shipctl.language.words import word_of
from shipctl.model.engagement import Engagement
from shipctl.model.state import INTEGRITY
from shipctl.portable import rule


@rule
def play(fight: Fight[Any], seed: int, trial: int) -> None:
    shake(fight.cup, seed, trial)
    log_standings(fight)
    fight.game.begin(fight)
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


class Aftermath(NamedTuple):
    """How one ship came out of a fight."""

    name: str
    side: str
    fate: str
    state: dict[str, Any]


class FightResult(NamedTuple):
    engagement: Engagement
    seed: int
    trial: int
    # "win", "draw" or "timeout".
    outcome: str
    winner: str | None
    turns: int
    ships: tuple[Aftermath, ...]
    # Each with its turn; what comes before the first turn has turn 0.
    events: tuple[tuple[int, Event], ...]


def record_fight(
    engagement: Engagement, game: Game[Any, Any], seed: int, trial: int
) -> FightResult:
    fight = set_up(engagement, game)
    events: list[tuple[int, Event]] = []
    fight.events = events
    play(fight, seed, trial)
    sides = [side.name for side in engagement.sides]
    return FightResult(
        engagement,
        seed,
        trial,
        word_of(fight.outcome),
        sides[fight.winner] if fight.outcome == Outcome.WIN else None,
        fight.turn,
        tuple(
            Aftermath(ship.name, sides[ship.team.number], word_of(ship.fate), state_of(fight, ship))
            for ship in fight.ships
        ),
        tuple(events),
    )
