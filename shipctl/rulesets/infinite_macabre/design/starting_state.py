"""Whether a `state` is one that a ship could be in, and what it leaves the ship."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.words import word_of
from shipctl.model.state import StartingState, state_value
from shipctl.rulesets.infinite_macabre.design.keys import Grade
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel, full_power, hull_boxes


def hit_points(vessel: MacabreVessel, state: StartingState) -> int:
    """The Structural points that would disable it."""
    lost = state_value(state, "structural", 0) + state_value(state, "critical", 0)
    return hull_boxes(vessel.design) - lost


def check_state(vessel: MacabreVessel, state: StartingState) -> Iterator[Finding]:
    stores = {"power": full_power(vessel.design), "mana": vessel.stat("mana_capacity")}
    for found in state.values():
        if found.word in stores:
            yield from found.within(stores[found.word])
    marks = [found for found in state.values() if found.word in map(word_of, Grade)]
    marked, boxes = sum(found.value for found in marks), hull_boxes(vessel.design)
    if marked > boxes:
        message = f"{marked:,} hull boxes are marked, and the ship has {boxes:,}"
        yield codes.BAD_VALUE.at(marks[-1].place, message, "each box holds one mark")
