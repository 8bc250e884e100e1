"""Reading a `state { … }` block by the game's declarations of its states."""

from collections.abc import Iterable, Mapping
from typing import Any

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold
from shipctl.model.state import StartingState, State, StateLine
from shipctl.suggestions import suggest

# Either is read for any rating or store. Each state has the one that shipctl writes.
_LOSS_WORDS = spellings({"lost": True, "spent": True})


def read_state(
    statement: Statement | None,
    states: Iterable[State],
    findings: list[Finding],
    vessel: Any = None,
) -> StartingState:
    """What saving writes, such as a loss, can be read only with the `vessel` that it is about."""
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
            found = _read_line(cursor, known, vessel)
            if found.slot in lines:
                raise codes.DUPLICATE.mistake(line.place, f"`{found.word}` is given twice")
            lines[found.slot] = found
        except Mistake as mistake:
            cursor.abandon(mistake)
    # Within a block, a line that names its part holds over one that names none.
    return {line.slot: line for line in sorted(lines.values(), key=lambda line: bool(line.part))}


def _read_line(cursor: Cursor, known: Mapping[str, tuple[str, State]], vessel: Any) -> StateLine:
    state = cursor.guess(known, "state", key=True)
    if state.kind is None:
        settable = ", ".join(word for word, other in known.values() if other.kind)
        message = f"`{state.word}` follows from the fight, and cannot be set"
        raise codes.BAD_VALUE.mistake(cursor.statement.place, message, f"these can: {settable}")
    cursor.form = state.form
    cursor.skip("ASSIGN")
    part = cursor.name() if state.by_part and cursor.next_type == "STRING" else None
    cursor.skip("ASSIGN")
    is_loss = state.lasts and state.lasts.built and cursor.match(_LOSS_WORDS)
    cursor.skip("ASSIGN")
    number = state.kind.read(cursor)
    cursor.finish()
    value = int(number) if number == int(number) else float(number)
    line = StateLine(state.word, part, value, cursor.statement.place)
    if vessel is None and (is_loss or state.only_at_start or isinstance(value, float)):
        message = f"`{line.place.text}` can be given only in a file's `state`"
        help = "" if state.only_at_start else f"give what it is now, as in: {line.label} 3"
        raise codes.BAD_VALUE.mistake(line.place, message, help)
    return line.losing(int(value), _built_for(line, state, vessel)) if is_loss else line


def _built_for(line: StateLine, state: State, vessel: Any) -> int:
    """What the ship was built with, of the one thing that a line is about."""
    built = state.built(vessel)
    about = [name for name in built if line.part is None or fold(name) == line.part.folded]
    if len(about) == 1:
        return built[about[0]]
    if vessel.design.doubts:
        # The part may be on a line that could not be read, which has been reported.
        return 0
    if line.part is not None:
        message = f'"{vessel.name}" has no {line.label}'
        help = suggest(line.part.name, built, '"') + "; if that part is gone, remove this line"
        raise codes.UNKNOWN_NAME.mistake(line.part.place, message, help)
    if not about:
        raise codes.BAD_VALUE.mistake(line.place, f'"{vessel.name}" has no {line.word}')
    example = state.write(line._replace(part=Reference(about[0]), lost=line.value))
    message = f"several parts have {line.word}"
    raise codes.BAD_VALUE.mistake(line.place, message, f"write it as: {example}")
