"""What happens in a fight, as data, and the events that every game has.

An event is a NamedTuple with a `tell` method; its `kind` in JSON is its class's name in snake_case.
"""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar

from shipctl.combat.fight import AnyFight, AnyLine, AnyShip
from shipctl.portable import log_only

FightType = TypeVar("FightType", bound=AnyFight)
P = ParamSpec("P")


class Event(Protocol):
    def tell(self) -> str:
        """What a referee would say. Lines after the first are details of it."""


@log_only
def log(fight: AnyFight, event: Event) -> None:
    if fight.events is not None:
        fight.events.append((fight.turn, event))


def logged(
    make: Callable[Concatenate[FightType, P], Event | None],
) -> Callable[Concatenate[FightType, P], None]:
    """Turns a function that makes an event into one that logs it, if anybody is watching."""

    @wraps(make)
    def write(fight: FightType, /, *arguments: P.args, **keywords: P.kwargs) -> None:
        if fight.events is not None and (event := make(fight, *arguments, **keywords)) is not None:
            log(fight, event)

    return log_only(write)


def once_a_turn(fight: AnyFight, ship: AnyShip, line: AnyLine, event: Event) -> Event | None:
    """A line that is passed over is weighed again and again, but told of only the first time."""
    if fight.explained.get((ship.number, line.number)) == fight.turn:
        return None
    fight.explained[ship.number, line.number] = fight.turn
    return event


class Seen(NamedTuple):
    """The part of an event that one side knows. In JSON it has that event's `kind`."""

    event_class: type
    facts: Mapping[str, Any]
    words: str

    def tell(self) -> str:
        return self.words


def seen(event: Event, words: str, /, *fields: str, **more: Any) -> Seen:
    """It keeps only the fields that are named."""
    return Seen(type(event), {field: getattr(event, field) for field in fields} | more, words)


def class_of(event: Event) -> type:
    return event.event_class if isinstance(event, Seen) else type(event)


def facts_of(event: Any) -> Mapping[str, Any]:
    """Its fields, by name."""
    facts: Mapping[str, Any] = event.facts if isinstance(event, Seen) else event._asdict()
    return facts


def signed(value: int) -> str:
    return f"{'−' if value < 0 else '+'} {abs(value):,}"


class Roll(NamedTuple):
    """A die, what was added to it, and the total that the rules went on with."""

    sides: int
    die: int
    modifiers: Mapping[str, int]
    total: int

    def __str__(self) -> str:
        terms = (f" {signed(n)} {label.replace('_', ' ')}" for label, n in self.modifiers.items())
        name = "d%" if self.sides == 100 else f"d{self.sides}"
        return f"{name} ({self.die}){''.join(terms)} = {self.total:,}".replace("= -", "= −")


def rolled(sides: int, die: int, total: int, /, **modifiers: int) -> Roll:
    return Roll(sides, die, {label: n for label, n in modifiers.items() if n}, total)


class Secret(NamedTuple):
    """No rule logs this. It is put before a fight's events when secrets are asked for."""

    ship: str
    secret: str

    def tell(self) -> str:
        return "\n  ".join(f"Secret of {self.ship}: {self.secret}".splitlines())


class Arrives(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"{self.ship} arrives."


class Holds(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"{self.ship} holds."


class Surrenders(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"{self.ship} surrenders."


class OutOfReach(NamedTuple):
    ship: str
    order: str
    target: str
    reason: str

    def tell(self) -> str:
        return f"{self.ship} cannot {self.order} at {self.target}: {self.reason}."


class Initiative(NamedTuple):
    ship: str
    roll: Roll

    def tell(self) -> str:
        return f"Initiative, {self.ship}: {self.roll}"


class OrderOfPlay(NamedTuple):
    ships: tuple[str, ...]

    def tell(self) -> str:
        return f"Order: {', '.join(self.ships)}."


class FateMet(NamedTuple):
    ship: str
    fate: str

    def tell(self) -> str:
        return f"{self.ship} {'has' if self.fate == 'escaped' else 'is'} {self.fate}."


class Standing(NamedTuple):
    """One ship as a turn ends, at turn 0 as the fight starts, or as it arrives."""

    ship: str
    fate: str
    hit_points: int
    full_hit_points: int
    state: Mapping[str, Any]
    summary: str

    def tell(self) -> str:
        return f"{self.ship}: {self.summary if self.fate == 'active' else self.fate}"
