"""What can change about a ship."""

from collections.abc import Iterator
from enum import IntEnum

from shipctl.findings import Finding
from shipctl.language.cursor import Cursor
from shipctl.language.expressions import TRUTH
from shipctl.language.values import SIGNED, WHOLE, read_whole, whole
from shipctl.model.state import Settings, State, setting
from shipctl.rulesets.abyss.design.keys import GEES
from shipctl.rulesets.abyss.design.stats import IN_GEES, AbyssVessel
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT


class Reading(IntEnum):
    """The first three are the axes of a ship's motion, under the same numbers."""

    MOMENTUM = 0
    SLIP = 1
    CLIMB = 2
    SPEED = 3
    Q = 4
    R = 5
    HEIGHT = 6
    HEADING = 7
    FACING = 8
    SPIN = 9
    HULL = 10
    DRIVES = 11
    MANEUVER = 12
    MP = 13
    GEES = 14
    DODGE = 15
    WEAPONS = 16
    ESCAPING = 17
    BEARING = 18


def read_degrees(cursor: Cursor, least: int = 0, most: int = 360) -> int:
    place = cursor.here
    degrees = read_whole(cursor, least, most)
    cursor.skip("DEGREES")
    if degrees % DEGREES_PER_POINT:
        hint = "; one hex side, which the text's table calls 45, is 60" * (degrees == 45)
        raise cursor.mistake(f"angles go in steps of 30 degrees{hint}", place)
    cursor.word("degrees")
    return degrees


DEGREES = WHOLE._replace(form="DEGREES", read=read_degrees)

STATES = (
    State(Reading.Q, "Its column on the map", SIGNED),
    State(Reading.R, "Its row on the map; heading 0 lowers it", SIGNED),
    State(Reading.HEIGHT, "Levels above the 0-plane", SIGNED),
    State(Reading.HEADING, "The line of its momentum, in degrees clockwise", DEGREES),
    State(Reading.FACING, "Where its bow points, in degrees clockwise", DEGREES),
    State(Reading.MOMENTUM, "Hexes a turn along its heading", SIGNED),
    State(Reading.SLIP, "Hexes a turn to the right of its heading", SIGNED),
    State(Reading.CLIMB, "Levels a turn upward", SIGNED),
    State(Reading.SPEED, "The sizes of momentum, slip and climb, added up"),
    State(Reading.SPIN, "Hex sides a turn that its facing turns: 1 right, −1 left", whole(-1, 1)),
    State(Reading.HULL, "What is left of it", WHOLE),
    State(Reading.DRIVES, "Drives that work; with none it has no engine MP", WHOLE),
    State(Reading.MANEUVER, "Its maneuver drives; 0 once they have detached", GEES, IN_GEES),
    State(Reading.MP, "Movement points left this turn, in both pools"),
    State(Reading.GEES, "This turn's peak load", type=IN_GEES),
    State(Reading.DODGE, "What comes off attacks on it this turn"),
    State(Reading.WEAPONS, "How many of its weapons can do harm"),
    State(Reading.ESCAPING, "Whether its side's goal is its escape", type=TRUTH, flag=True),
    State(Reading.BEARING, "Degrees off the observer's facing, from 0 to 180", relative=True),
)


def hit_points(vessel: AbyssVessel, state: Settings) -> int:
    return setting(state, "hull", vessel.design.hull)


def check_state(vessel: AbyssVessel, state: Settings) -> Iterator[Finding]:
    for found in state.values():
        if found.word in ("hull", "drives", "maneuver"):
            yield from found.within(vessel.stat(found.word), int(found.word == "hull"))
