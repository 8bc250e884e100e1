"""Whether a `state` is one that a ship could be in, and what it leaves the ship."""

from collections.abc import Iterator

from shipctl.findings import Finding
from shipctl.language.cursor import Cursor
from shipctl.language.values import WHOLE, read_whole
from shipctl.model.state import StartingState, state_value
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT

# The states that say where a ship is and how it is moving, and nothing of its condition.
COURSE_STATES = ("q", "r", "height", "heading", "facing", "momentum", "slip", "climb", "spin")


def read_degrees(cursor: Cursor, least: int = 0, most: int = 360) -> int:
    place = cursor.here
    degrees = read_whole(cursor, least, most)
    cursor.skip("DEGREES")
    if degrees % DEGREES_PER_POINT:
        hint = "; one hex side, which the text's table calls 45, is 60" if degrees == 45 else ""
        raise cursor.mistake(f"angles go in steps of 30 degrees{hint}", place)
    cursor.word("degrees")
    return degrees


DEGREES = WHOLE._replace(form="DEGREES", read=read_degrees, most=360)


def hit_points(vessel: AbyssVessel, state: StartingState) -> int:
    return state_value(state, "hull", vessel.design.hull)


def check_state(vessel: AbyssVessel, state: StartingState) -> Iterator[Finding]:
    for found in state.values():
        if found.word in ("hull", "drives", "maneuver"):
            yield from found.within(vessel.stat(found.word), int(found.word == "hull"))
