"""What can change about a ship."""

from collections.abc import Iterator
from enum import IntEnum

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.expressions import TRUTH, Type
from shipctl.language.values import WHOLE
from shipctl.language.words import word_of
from shipctl.model.state import Settings, State, setting
from shipctl.rulesets.infinite_macabre.design.bands import Band
from shipctl.rulesets.infinite_macabre.design.keys import Grade
from shipctl.rulesets.infinite_macabre.design.stats import MacabreVessel, full_power, hull_boxes


class Reading(IntEnum):
    SUPERFICIAL = 0
    STRUCTURAL = 1
    CRITICAL = 2
    POWER = 3
    MANA = 4
    THRUST = 5
    DEFENSE = 6
    ARMOR = 7
    SHIELDS = 8
    CRIPPLED = 9
    HIDDEN = 10
    DISTANCE = 11
    ARMED = 12
    REACH = 13


STATES = (
    State(Reading.SUPERFICIAL, "Hull boxes marked /", WHOLE),
    State(Reading.STRUCTURAL, "Hull boxes marked X", WHOLE),
    State(Reading.CRITICAL, "Hull boxes marked *", WHOLE),
    State(Reading.POWER, "What is left of it", WHOLE),
    State(Reading.MANA, "What is left of it", WHOLE),
    State(Reading.THRUST, "With any boost, and the boosters that are running"),
    State(Reading.DEFENSE, "Against the next attack this turn"),
    State(Reading.ARMOR, "Of the modules that are running"),
    State(Reading.SHIELDS, "Of the modules that are running"),
    State(Reading.CRIPPLED, "Whether its last hull box is Superficial", type=TRUTH, flag=True),
    State(Reading.HIDDEN, "Whether it has yet to be found", type=TRUTH, flag=True),
    State(Reading.DISTANCE, "To the nearest enemy, in Thrust"),
    State(Reading.ARMED, "Whether it has a weapon that it can pay for", type=TRUTH, flag=True),
    State(
        Reading.REACH,
        "The farthest band at which every weapon that it can pay for is in range",
        type=Type(choices=Band),
    ),
)


def hit_points(vessel: MacabreVessel, state: Settings) -> int:
    """The Structural points that would disable it."""
    lost = setting(state, "structural", 0) + setting(state, "critical", 0)
    return hull_boxes(vessel.design) - lost


def check_state(vessel: MacabreVessel, state: Settings) -> Iterator[Finding]:
    stores = {"power": full_power(vessel.design), "mana": vessel.stat("mana_capacity")}
    for found in state.values():
        if found.word in stores:
            yield from found.within(stores[found.word])
    marks = [found for found in state.values() if found.word in map(word_of, Grade)]
    marked, boxes = sum(found.value for found in marks), hull_boxes(vessel.design)
    if marked > boxes:
        message = f"{marked:,} hull boxes are marked, and the ship has {boxes:,}"
        yield codes.BAD_VALUE.at(marks[-1].place, message, "each box holds one mark")
