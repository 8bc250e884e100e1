"""A ship's `state`, which is the same loss on an heir or a refit as where it was written."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from shipctl.findings import Finding, Source
from shipctl.language.parser import parse
from shipctl.language.schema import Entries
from shipctl.language.syntax import Statement
from shipctl.loading.inheritance import STATE_SLOT, InheritedState
from shipctl.model.losses import as_losses, is_harm, with_same_losses
from shipctl.model.state import StartingState, State
from shipctl.model.state_reading import read_state
from shipctl.model.vessel import Vessel, Wear


def with_state(
    built: Vessel[Any, Any], statement: Statement, states: Sequence[State], findings: list[Finding]
) -> Vessel[Any, Any]:
    origin = built.origin
    if origin.wear is None or origin.wear.statement is not statement:
        vessel = replace(built, state=read_state(statement, states, findings, built))
        wear = Wear(statement, as_losses(vessel, states))
        return replace(vessel, origin=origin._replace(wear=wear))

    state = with_same_losses(origin.wear.lines, built, states)
    if not isinstance(statement, InheritedState) and not _says(statement, state, built, states):
        # So that the refit is the same ship once it has been written to its file.
        by_word = {each.word: each for each in states}
        lines = [by_word[s.word].write(s) for s in state.values() if s.lost is None or is_harm(s)]
        restated = _parsed(f"state {{ {'; '.join(lines)} }}", statement.source.path)
        entry = origin.entries.given[STATE_SLOT]._replace(value=restated)
        entries = Entries(origin.entries.given | {STATE_SLOT: entry}, origin.entries.doubts)
        origin = origin._replace(entries=entries, wear=Wear(restated, state))
    return replace(built, state=state, origin=origin)


def _says(
    statement: Statement, state: StartingState, built: Vessel[Any, Any], states: Sequence[State]
) -> bool:
    """Whether the block, read for this ship, gives that state."""
    mistakes: list[Finding] = []
    written = read_state(statement, states, mistakes, built)
    by_word = {each.word: each for each in states}
    for line in written.values():
        amounts = by_word[line.word].built(built)
        if line.lost is None and amounts and line.value > max(amounts.values()):
            return False
    read = as_losses(replace(built, state=written), states)
    return not mistakes and len(read) >= len(written) and _amounts(read) == _amounts(state)


def _amounts(state: StartingState) -> dict[tuple[str, str], tuple[Any, int | None]]:
    return {slot: (line.value, line.lost) for slot, line in state.items()}


# A search refits one worn ship over and over.
@lru_cache(maxsize=64)
def _parsed(text: str, file: Path) -> Statement:
    [statement] = parse(Source(file, text), []) or []
    return statement
