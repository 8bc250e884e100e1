"""A fight's end, as the new text of its ships' files. Nothing is written here."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from shipctl.combat.fight import AnyFight, Fate
from shipctl.combat.lasting import lasting_state
from shipctl.experiments.file_changes import FileChange
from shipctl.experiments.state_edits import StateEditor
from shipctl.findings import Refusal
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.fleet import Fleet
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.losses import as_losses, is_harm
from shipctl.model.state import StartingState


class Saved(NamedTuple):
    changes: list[FileChange]
    # What was not saved of the side's ships, and why.
    unsaved: list[str]
    # What else the changes mean for the files.
    notes: list[str]


def ships_to_save(fleet: Fleet, engagement: Engagement, side: str) -> list[Placed]:
    """Refuses whatever would leave a ship's end with no one declaration to be written in."""
    if engagement not in fleet.scenarios:
        raise Refusal("a varied fight cannot be saved, since its ships are not those of the files")
    number = engagement.side_named(side)
    ships = [placed for placed in engagement.ships if placed.side == number]
    times = Counter(placed.vessel.design.place for placed in engagement.ships)
    for placed in ships:
        if times[placed.vessel.design.place] > 1:
            name = placed.vessel.name
            raise Refusal(
                f'"{name}" is placed more than once, and its declaration can hold only one state: '
                f'declare a ship for each, as in: ship "{name} II" from "{name}"'
            )
    return ships


def saved_state(fleet: Fleet, engagement: Engagement, side: str, fight: AnyFight) -> Saved:
    editor, states = StateEditor(engagement.rules), fight.game.states
    lasts = {state.word for state in states if state.lasts}
    unsaved, notes = [], []
    for placed in ships_to_save(fleet, engagement, side):
        vessel = placed.vessel
        if fight.ships[placed.number].fate == Fate.DESTROYED:
            unsaved.append(f'"{vessel.name}" is not saved, since it was destroyed')
            continue
        passing = {slot: line for slot, line in vessel.state.items() if line.word not in lasts}
        wanted = {**passing, **lasting_state(fight, placed)}
        if wanted or vessel.state:
            editor.set_state(vessel, wanted)
        if editor.clear_placed_damage(placed):
            notes.append(
                f'the damage that "{vessel.name}" was placed with is now in its own state, and has '
                "been taken out of the engagement"
            )
    # A ship that was in this fight is not the one that it is `from`, and must not share its damage.
    present = {placed.vessel.design.place: placed.vessel for placed in engagement.ships}
    while heir := next(editor.heirs(present.values()), None):
        editor.set_state(heir, _harms(as_losses(heir, states), lasts))
    notes += notes_on_heirs(editor, fleet.all_ships)
    changes = editor.finish()
    return Saved(changes, unsaved, notes if changes else [])


def _harms(state: StartingState, lasts: set[str]) -> StartingState:
    return {slot: line for slot, line in state.items() if line.word not in lasts or is_harm(line)}


def notes_on_heirs(editor: StateEditor, vessels: Iterable[AnyVessel]) -> list[str]:
    return [
        f'"{heir.name}" inherits the new state; if it is another ship, give it `state {{}}`'
        for heir in editor.heirs(vessels)
    ]
