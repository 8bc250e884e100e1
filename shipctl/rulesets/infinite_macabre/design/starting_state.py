"""Whether a `state` is one that a ship could be in, and what it leaves the ship."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.words import word_of
from shipctl.model.design import in_fixed_order
from shipctl.model.state import StartingState, state_value
from shipctl.rulesets.infinite_macabre.design.keys import Grade
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel, full_power, hull_boxes


def _severe_marks(state: StartingState) -> int:
    return state_value(state, "structural", 0) + state_value(state, "critical", 0)


def reinforcements_in_use(vessel: MacabreVessel, state: StartingState) -> list[int]:
    """The modules that start activated, since its marks need the boxes that they gave (R20)."""
    severe, modules = _severe_marks(state), vessel.design.modules
    # A ship that is not disabled has a box that is neither Structural nor Critical.
    spare = 0 if state_value(state, "disabled", 0) else 1
    needed = severe + max(spare, state_value(state, "superficial", 0))
    lacking, in_use = needed - hull_boxes(vessel.design), []
    for number in in_fixed_order(modules) if lacking > 0 else ():
        if lacking > 0 and modules[number].switched and modules[number].hull_reinforcement:
            lacking -= modules[number].hull_reinforcement
            in_use.append(number)
    return in_use


def hit_points(vessel: MacabreVessel, state: StartingState) -> int:
    """The Structural points that would disable it."""
    if not state:
        return hull_boxes(vessel.design)
    modules = (vessel.design.modules[number] for number in reinforcements_in_use(vessel, state))
    boxes = hull_boxes(vessel.design) + sum(module.hull_reinforcement for module in modules)
    # One that was saved as disabled is refused when it is to fight, and is no error in its file.
    return max(boxes - _severe_marks(state), state_value(state, "disabled", 0))


def check_state(vessel: MacabreVessel, state: StartingState) -> Iterator[Finding]:
    stores = {"power": full_power(vessel.design), "mana": vessel.stat("mana_capacity")}
    for found in state.values():
        if found.word in stores:
            yield from found.within(stores[found.word])
    marks = [found for found in state.values() if found.word in map(word_of, Grade)]
    marked, boxes = sum(found.value for found in marks), vessel.stat("hull_integrity")
    if marked > boxes:
        message = f"{marked:,} hull boxes are marked, and the ship has {boxes:,}"
        yield codes.BAD_VALUE.at(marks[-1].place, message, "each box holds one mark")
    patched = state.get(("patched", ""))
    if patched and patched.value > state_value(state, "superficial", 0):
        help = f"a patched box is a Superficial one: write `superficial {patched.value}` or more"
        yield codes.BAD_VALUE.at(patched.place, "more boxes are patched than are Superficial", help)
