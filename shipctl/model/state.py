"""What can change about a ship in a fight: seen by conditions, and set by `state { … }`."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.expressions import NUMBER, Type
from shipctl.language.syntax import Statement
from shipctl.language.values import Kind
from shipctl.language.words import Reference, word_of
from shipctl.portable import Declaration, rule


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
    # Whether results give it. One that only helps tactics to decide is left out.
    in_results: bool = True

    @property
    def form(self) -> str:
        words = (self.word, '["Name"]' if self.by_part else "", self.kind.form if self.kind else "")
        return " ".join(filter(None, words))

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
    value: int
    place: Place

    def within(self, most: int, least: int = 0) -> Iterable[Finding]:
        """A finding, if the value is not one that the ship as built could have."""
        if not least <= self.value <= most:
            message = f"its state's {self.word} {self.value:,} is outside {least:,} to {most:,}"
            yield codes.BAD_VALUE.at(
                self.place, message, "state cannot improve on the ship as built"
            )


# By word and folded part name; the name is "" where there is no part.
StartingState = Mapping[tuple[str, str], StateLine]


def state_value(state: StartingState, word: str, otherwise: int, part: str = "") -> int:
    found = state.get((word, Reference(part).folded))
    return otherwise if found is None else found.value


def read_state(
    statement: Statement | None, states: Iterable[State], findings: list[Finding]
) -> StartingState:
    if statement is None:
        return {}
    if len(statement.block or ()) > limits.STATE_LINES:
        message = f"the limit is {limits.STATE_LINES} lines of state"
        findings.append(codes.TOO_LARGE.at(statement.place, message))
        return {}
    known = spellings({state.word: state for state in states})
    lines: dict[tuple[str, str], StateLine] = {}
    for line in statement.block or ():
        if line.broken:
            continue
        cursor = Cursor(line, findings)
        try:
            found = _read_line(cursor, known)
            slot = (found.word, found.part.folded if found.part else "")
            if slot in lines:
                raise codes.DUPLICATE.mistake(line.place, f"`{found.word}` is given twice")
            lines[slot] = found
        except Mistake as mistake:
            cursor.abandon(mistake)
    return lines


def _read_line(cursor: Cursor, known: Mapping[str, tuple[str, State]]) -> StateLine:
    state = cursor.guess(known, "state", key=True)
    if state.kind is None:
        settable = ", ".join(word for word, other in known.values() if other.kind)
        message = f"`{state.word}` follows from the fight, and cannot be set"
        raise codes.BAD_VALUE.mistake(cursor.statement.place, message, f"these can: {settable}")
    cursor.form = state.form
    cursor.skip("ASSIGN")
    part = cursor.name() if state.by_part and cursor.next_type == "STRING" else None
    cursor.skip("ASSIGN")
    value = int(state.kind.read(cursor))
    cursor.finish()
    return StateLine(state.word, part, value, cursor.statement.place)
