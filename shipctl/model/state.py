"""What can change about a ship in a fight: seen by conditions, and set by `state { … }`."""

import math
from collections.abc import Iterable, Mapping
from enum import IntEnum
from typing import NamedTuple

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake, Place
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.expressions import NUMBER, Type
from shipctl.language.syntax import Statement
from shipctl.language.values import Kind
from shipctl.language.words import Reference, word_of

# Every game has this reading; each numbers its own from 0.
INTEGRITY = -1


class State(NamedTuple):
    reading: IntEnum
    help: str
    # How `state { … }` reads it; None if it follows from others and cannot be set.
    kind: Kind | None = None
    type: Type = NUMBER
    # Whether results show it as true or false.
    flag: bool = False
    # Whether it is set part by part, as in `wasps "Lances" 7`.
    by_part: bool = False
    # Whether it has a meaning only as one ship sees another, and so is left out of results.
    relative: bool = False

    @property
    def word(self) -> str:
        return word_of(self.reading)

    @property
    def form(self) -> str:
        words = (self.word, '["Name"]' * self.by_part, self.kind.form if self.kind else "")
        return " ".join(filter(None, words))

    def plain(self, value: float) -> bool | int | float | str | None:
        """A reading as results show it."""
        if math.isnan(value):
            return None
        if self.type.choices:
            return word_of(self.type.choices(int(value)))
        if self.flag:
            return bool(value)
        return int(value) if float(value).is_integer() else value


class Setting(NamedTuple):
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
Settings = Mapping[tuple[str, str], Setting]


def setting(state: Settings, word: str, otherwise: int, part: str = "") -> int:
    found = state.get((word, Reference(part).folded))
    return otherwise if found is None else found.value


def read_state(
    statement: Statement | None, states: Iterable[State], findings: list[Finding]
) -> Settings:
    if statement is None:
        return {}
    if len(statement.block or ()) > limits.STATE_LINES:
        message = f"the limit is {limits.STATE_LINES} lines of state"
        findings.append(codes.TOO_LARGE.at(statement.place, message))
        return {}
    known = spellings({state.word: state for state in states})
    settings: dict[tuple[str, str], Setting] = {}
    for line in statement.block or ():
        if line.broken:
            continue
        cursor = Cursor(line, findings)
        try:
            found = _read_setting(cursor, known)
            slot = (found.word, found.part.folded if found.part else "")
            if slot in settings:
                raise codes.DUPLICATE.mistake(line.place, f"`{found.word}` is given twice")
            settings[slot] = found
        except Mistake as mistake:
            cursor.abandon(mistake)
    return settings


def _read_setting(cursor: Cursor, known: Mapping[str, tuple[str, State]]) -> Setting:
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
    return Setting(state.word, part, value, cursor.statement.place)
