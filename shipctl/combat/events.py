"""What happens in a fight, as data, and the events that every game has.

An event is a NamedTuple with a `tell` method; its `kind` in JSON is its class's name in
snake_case. A statement that calls `log`, or a function whose name starts with `log_`, is left out
when the rules are compiled. It may hold any Python, but must roll no die and change no state.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple, Protocol

from shipctl.combat.fight import Fight


class Event(Protocol):
    def tell(self) -> str:
        """What a referee would say. Lines after the first are details of it."""


def log(fight: Fight[Any], event: Event | None) -> None:
    """None is for a rule that has something to tell only sometimes, and no branch to spare."""
    if fight.events is not None and event is not None:
        fight.events.append((fight.turn, event))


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


class Holds(NamedTuple):
    ship: str

    def tell(self) -> str:
        return f"{self.ship} holds."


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
    """One ship as a turn ends, or at turn 0 as the fight starts."""

    ship: str
    fate: str
    hit_points: int
    full_hit_points: int
    state: Mapping[str, Any]
    summary: str

    def tell(self) -> str:
        return f"{self.ship}: {self.summary if self.fate == 'active' else self.fate}"
