"""One fight, played for its events and how each ship came out of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from shipctl.combat.events import Event
from shipctl.combat.fight import AnyFight, Outcome
from shipctl.combat.game import Game
from shipctl.combat.play import play, state_of
from shipctl.combat.setup import set_up
from shipctl.language.words import word_of
from shipctl.model.engagement import Engagement

# Called with each event's turn and the event, as it happens.
OnEvent = Callable[[int, Event], object]


class Audience(NamedTuple):
    """Whom a fight is told to."""

    # The side that is told only what it could know; None for the referee.
    side: str | None = None
    secrets: bool = False


REFEREE = Audience()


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
    # Each with its turn; what comes before the first turn has turn 0. Empty if they were streamed.
    events: tuple[tuple[int, Event], ...] = ()
    audience: Audience = REFEREE


class _EventStream:
    """Takes the place of a fight's list of events, and passes each one on."""

    def __init__(self, on_event: OnEvent) -> None:
        self._on_event = on_event

    def append(self, entry: tuple[int, Event], /) -> None:
        self._on_event(*entry)


def stream_fight(
    engagement: Engagement, game: Game[Any, Any], seed: int, trial: int, on_event: OnEvent
) -> FightResult:
    """Play a fight, and keep none of its events. An exception from `on_event` ends it."""
    fight = set_up(engagement, game)
    fight.events = _EventStream(on_event)
    play(fight, seed, trial)
    return result_of(fight, engagement, seed, trial)


def result_of(fight: AnyFight, engagement: Engagement, seed: int, trial: int) -> FightResult:
    """As the fight stands, without its events."""
    sides = [side.name for side in engagement.sides]
    return FightResult(
        engagement,
        seed,
        trial,
        word_of(fight.outcome),
        sides[fight.winner] if fight.outcome == Outcome.WIN else None,
        fight.turn,
        tuple(
            Aftermath(ship.name, sides[ship.side.number], word_of(ship.fate), state_of(fight, ship))
            for ship in fight.ships
        ),
    )
