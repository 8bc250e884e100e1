"""A ship's repair, as its bill and the new text of its file. Nothing is written here."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from shipctl import rulesets
from shipctl.experiments.file_changes import FileChange
from shipctl.experiments.saving import notes_on_heirs
from shipctl.experiments.state_edits import StateEditor
from shipctl.findings import Refusal
from shipctl.language.words import fold, squash
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.model.losses import as_losses
from shipctl.model.state import State
from shipctl.rulesets.bills import Bill, bill_for
from shipctl.suggestions import suggest

Slots = set[tuple[str, str]]


class Repair(NamedTuple):
    ship: str
    bill: Bill
    # What has yet to be repaired.
    remaining: Bill
    changes: list[FileChange]
    notes: list[str]


def repaired(fleet: Fleet, vessel: AnyVessel, keys: Sequence[str]) -> Repair:
    """Without keys, it clears all of the ship's state but where it is and how it is moving."""
    rules = rulesets.ruleset(vessel.rules)
    losses = as_losses(vessel, rules.states)
    if keys:
        named = {slot for key in keys for slot in _slots_named(key, vessel, rules.states)}
        words = {word for word, _ in named}
        named |= {(s.word, "") for s in rules.states if s.lasts and s.lasts.repaired_with in words}
    else:
        course = rules.placement.START_STATES
        named = {slot for slot, line in losses.items() if line.word not in course}
    kept = {slot: line for slot, line in losses.items() if slot not in named}
    editor = StateEditor(vessel.rules)
    if len(kept) < len(losses):
        editor.set_state(vessel, kept)
    notes = notes_on_heirs(editor, fleet.all_ships)
    return Repair(
        vessel.name, bill_for(vessel, named), bill_for(vessel, kept), editor.finish(), notes
    )


def _slots_named(key: str, vessel: AnyVessel, states: Iterable[State]) -> Slots:
    """By a state's word, a part's name, or both, as in `wasps.Lances`."""
    slots: Slots = set()
    known = []
    for state in (state for state in states if state.kind):
        parts = [name for name in state.built(vessel) if name]
        known += [state.word, *parts]
        if squash("".join(key.removesuffix(":").split())) == squash(state.word):
            return {(state.word, fold(name)) for name in ("", *parts)}
        for name in parts:
            spellings = (name, f"{state.word}.{name}", f"{state.word} {name}")
            if fold(key.replace('"', "")) in map(fold, spellings):
                slots.add((state.word, fold(name)))
    if not slots:
        raise Refusal(f'`{key}` is no path, and no state of "{vessel.name}": {suggest(key, known)}')
    return slots
