"""What a side could know of a fight: a filter on its events, and on its result.

A side knows all about its own ships, and of the others only what an onlooker would see. An event
that involves another side is left out unless its game says what is seen of it.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from shipctl.combat.events import (
    Arrives,
    Event,
    FateMet,
    OrderOfPlay,
    OutOfReach,
    Seen,
    Standing,
    Surrenders,
    facts_of,
)
from shipctl.combat.record import FightResult
from shipctl.findings import Refusal
from shipctl.language.words import fold
from shipctl.model.engagement import Engagement
from shipctl.suggestions import suggest

# Fields that can hold a ship's name by chance, without being about that ship.
_OTHER_NAMES = frozenset({"crew", "battery", "weapon", "module", "means"})


class Sight(NamedTuple):
    """What an onlooker sees in one game."""

    # The event itself, what is seen of it, or None. It is asked only about ships that are in sight.
    see: Callable[[Any, "SideView"], Event | None]
    # What can be seen of an enemy that is still fighting, in a few words.
    describe: Callable[[Standing, "SideView"], str]
    # The ship that an event brings out of hiding, if any.
    revealed_by: Callable[[Any], str | None] = lambda event: None
    # The states that anyone can see, and those of a side's own ships that tell of an enemy.
    open_states: frozenset[str] = frozenset()
    telltale_states: frozenset[str] = frozenset()


class SideView:
    """Give `see` every event of one fight, in order. Several sides pool what they know."""

    def __init__(self, engagement: Engagement, sides: Iterable[str], sight: Sight) -> None:
        self.engagement, self._sight = engagement, sight
        numbers = sorted({_side_number(engagement, name) for name in sides})
        self.sides = tuple(engagement.sides[number].name for number in numbers)
        self._names = {ship.name for ship in engagement.ships}
        self._own = {ship.name for ship in engagement.ships if ship.side in numbers}
        self._placed_hidden = {
            ship.name
            for ship in engagement.ships
            if ship.name not in self._own and getattr(ship.placement, "hidden", False)
        }
        late = {ship.name for ship in engagement.ships if ship.placement.arrives > 1}
        self._unseen = self._placed_hidden | late
        self._full_hit_points: dict[str, int] = {}
        # The last event that was let through.
        self.last_seen: Event | None = None

    def owns(self, ship: str) -> bool:
        return ship in self._own

    def knows_of(self, ship: str) -> bool:
        """Whether the ship is in sight, or has been, as of the last event."""
        return ship not in self._unseen

    def sees_an_enemy(self) -> bool:
        return bool(self._names - self._own - self._unseen)

    def condition(self, ship: str, hit_points: int) -> str:
        """How damaged a ship looks."""
        full = self._full_hit_points[ship]
        if hit_points >= full:
            return "undamaged"
        if 3 * hit_points > 2 * full:
            return "lightly damaged"
        return "damaged" if 3 * hit_points > full else "badly damaged"

    def if_own(self, event: Event) -> Event | None:
        """The rule for any event that has no other: it is seen if it is about own ships only."""
        ships = set(self._ships_in(event))
        return event if ships and ships <= self._own else None

    def see(self, event: Event) -> Event | None:
        """The event as the side knows it, or None if it knows nothing of it."""
        self._notice(event)
        event = self._without_unseen(event)
        if not self._unseen.isdisjoint(self._ships_in(event)):
            return None
        seen: Event | None
        match event:
            case Standing():
                seen = self._standing(event)
            case Arrives() | FateMet() | Surrenders() | OrderOfPlay():
                seen = event
            case OutOfReach():
                seen = event if self.owns(event.ship) else None
            case _:
                seen = self._sight.see(event, self)
        if seen is not None:
            self.last_seen = seen
        return seen

    def filter(self, events: Iterable[tuple[int, Event]]) -> Iterator[tuple[int, Event]]:
        for turn, event in events:
            if (seen := self.see(event)) is not None:
                yield turn, seen

    def state(self, ship: str, state: Mapping[str, Any]) -> dict[str, Any]:
        """The part of a ship's state that the side knows."""
        if self.owns(ship):
            return {word: v for word, v in state.items() if word not in self._sight.telltale_states}
        return {word: value for word, value in state.items() if word in self._sight.open_states}

    def ending(self, result: FightResult) -> FightResult:
        """How the fight ended, once its events have been seen. They are left as they are."""
        known = (ship for ship in result.ships if self.knows_of(ship.name))
        ships = tuple(ship._replace(state=self.state(ship.name, ship.state)) for ship in known)
        return result._replace(ships=ships)

    def _notice(self, event: Event) -> None:
        match event:
            case Standing():
                self._full_hit_points[event.ship] = event.full_hit_points
                if not event.state.get("hidden"):
                    self._unseen.discard(event.ship)
            case FateMet() | Surrenders():
                self._unseen.discard(event.ship)
            case Arrives() if event.ship not in self._placed_hidden:
                self._unseen.discard(event.ship)
            case _ if revealed := self._sight.revealed_by(event):
                self._unseen.discard(revealed)

    def _ships_in(self, event: Event) -> Iterator[str]:
        for field, value in facts_of(event).items():
            for name in value if type(value) is tuple else (value,):
                if isinstance(name, str) and name in self._names and field not in _OTHER_NAMES:
                    yield name

    def _without_unseen(self, event: Any) -> Any:
        """Ships that are out of sight come off any list, such as the order of play."""
        lists = {
            field: tuple(name for name in value if name not in self._unseen)
            for field, value in facts_of(event).items()
            if type(value) is tuple
        }
        return event._replace(**lists) if lists else event

    def _standing(self, standing: Standing) -> Event:
        ship, fate = standing.ship, standing.fate
        state, summary = self.state(ship, standing.state), self._sight.describe(standing, self)
        told = standing._replace(state=state, summary=summary)
        if self.owns(ship):
            return told
        condition = self.condition(ship, standing.hit_points)
        facts = {"ship": ship, "fate": fate, "condition": condition, "state": state}
        return Seen(Standing, facts | {"summary": summary}, told.tell())


def _side_number(engagement: Engagement, name: str) -> int:
    for number, side in enumerate(engagement.sides):
        if fold(side.name) == fold(name):
            return number
    help = suggest(name, (side.name for side in engagement.sides), '"')
    raise Refusal(f'"{engagement.name}" has no side called "{name}": {help}')
