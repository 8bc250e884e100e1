"""One fight, played for its events and how each ship came out of it."""

from typing import Any, NamedTuple

from shipctl.combat.events import Event
from shipctl.combat.fight import Game, Outcome
from shipctl.combat.play import play, state_of
from shipctl.combat.setup import set_up
from shipctl.language.words import word_of
from shipctl.model.engagement import Engagement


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
