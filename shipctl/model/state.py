"""What can change about a ship in a fight: seen by conditions, and set by `state { … }`."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from shipctl import codes
from shipctl.findings import Finding, Place
from shipctl.language.expressions import NUMBER, Type
from shipctl.language.values import Kind
from shipctl.language.words import Reference, fold, quote, word_of
from shipctl.portable import Declaration, rule


class Price(NamedTuple):
    points: Fraction
    # The arithmetic, such as "10 of 100, bought for 5".
    working: str


class Lasting(NamedTuple):
    """How a state is kept from one fight to the next."""

    # For a rating or a store: a vessel to what it has as built, by part name, which is "" if the
    # state has no parts. None for a harm that counts up from 0.
    built: Callable[[Any], Mapping[str, int]] | None = None
    loss_word: str = "lost"
    # A fight and a ship to its values by part name, where `State.read` does not give them.
    read: Callable[[Any, Any], Mapping[str, float]] | None = None
    # A vessel and a line of its state to what restoring that costs. None if it is free.
    price: Callable[[Any, "StateLine"], Price] | None = None
    # The state whose repair clears this one too.
    repaired_with: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class State(Declaration):
    word: str
    # A rule: (fight, ship) to its value now.
    read: Callable[[Any, Any], float]
    help: str
    # How `state { … }` reads it; None if it follows from others and cannot be set.
    kind: Kind | None = None
    type: Type = NUMBER
    # Whether results show it as true or false.
    flag: bool = False
    # Whether it is set part by part, as in `wasps "Lances" 7`.
    by_part: bool = False
    # Whether it has a meaning only as one ship sees another, who is `fight.actor`.
    relative: bool = False
    # (engagement, ship): what has to hold at the start, for it to be true at any time in a fight.
    only_if: Callable[[Any, Any], bool] | None = None
    # Whether results give it. One that only helps tactics to decide is left out.
    in_results: bool = True
    # None if it passes with the fight, as a position does.
    lasts: Lasting | None = None
    # Whether it only records how the last fight ended, and so cannot be set in the middle of one.
    only_at_start: bool = False

    @property
    def form(self) -> str:
        part = '["Name"]' if self.by_part else ""
        loss = f"[{self.lasts.loss_word}]" if self.lasts and self.lasts.built else ""
        return " ".join(filter(None, (self.word, part, loss, self.kind.form if self.kind else "")))

    def built(self, vessel: Any) -> Mapping[str, int]:
        """What a ship has of it as built, by part name. Nothing, unless it can be lost."""
        return self.lasts.built(vessel) if self.lasts and self.lasts.built else {}

    def write(self, line: "StateLine") -> str:
        """A line as a file would have it: as a loss, if that is known."""
        if self.flag:
            return line.label if line.value else f"{line.label} no"
        if self.lasts and line.lost is not None:
            return f"{line.label} {self.lasts.loss_word} {line.lost}"
        return f"{line.label} {Decimal(str(line.value)):f}"

    def plain(self, value: float) -> bool | int | float | str | None:
        """A value as results show it."""
        if math.isnan(value):
            return None
        if self.type.choices:
            return word_of(self.type.choices(int(value)))
        if self.flag:
            return bool(value)
        return int(value) if float(value).is_integer() else value


def state(
    help: str, kind: Kind | None = None, **traits: Any
) -> Callable[[Callable[[Any, Any], float]], State]:
    """Declare a state, which is spelt as the function that reads it is."""
    return lambda read: State(read.__name__, rule(read), help, kind, **traits)


class StateLine(NamedTuple):
    """One line of a `state` block."""

    word: str
    part: Reference | None
    # What it is now, however that was written: a whole number, or a float if its kind has decimals.
    value: Any
    place: Place
    # How far it is below the ship as built, if it is given as a loss. After a refit that can be
    # more than the ship has, which leaves it 0.
    lost: int | None = None

    @property
    def slot(self) -> tuple[str, str]:
        return self.word, self.part.folded if self.part else ""

    @property
    def label(self) -> str:
        return f"{self.word} {quote(self.part.name)}" if self.part else self.word

    def losing(self, lost: int, built: int) -> "StateLine":
        return self._replace(value=max(0, built - lost), lost=lost)

    def within(self, most: int, least: int = 0) -> Iterable[Finding]:
        """A finding, if the value is not one that the ship as built could have."""
        if self.lost is not None and self.value < least:
            message = (
                f"it has lost {self.lost:,} {self.word} of {most:,}, and would start destroyed"
            )
            yield codes.BAD_VALUE.at(
                self.place, message, f"repair it first, or keep more {self.word}"
            )
        elif not least <= self.value <= most:
            message = f"its state's {self.word} {self.value:,} is outside {least:,} to {most:,}"
            yield codes.BAD_VALUE.at(
                self.place, message, "state cannot improve on the ship as built"
            )


# By word and folded part name; the name is "" where there is no part.
StartingState = Mapping[tuple[str, str], StateLine]


def state_value(state: StartingState, word: str, otherwise: int, part: str = "") -> int:
    found = state.get((word, fold(part)))
    return otherwise if found is None else int(found.value)


def part_value(state: StartingState, word: str, part: str, otherwise: int) -> int:
    """By the last line that names the part or names none, so that a placed ship's own line wins."""
    slots = ((word, ""), (word, fold(part)))
    values = [line.value for slot, line in state.items() if slot in slots]
    return int(values[-1]) if values else otherwise
