"""Whether a `state` is one that a ship could be in, and what it leaves the ship."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.cursor import Cursor
from shipctl.language.values import WHOLE, read_whole
from shipctl.model.state import StartingState, StateLine, part_value, state_value
from shipctl.model.vessel import find_part
from shipctl.rulesets.abyss.design.keys import Starship, Weapon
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


def ammunition_left(state: StartingState, weapon: Weapon) -> int:
    """For a weapon that can run out."""
    return part_value(state, "ammunition", weapon.name, weapon.carried)


def _check_ammunition(ship: Starship, found: StateLine) -> Iterator[Finding]:
    weapons = ship.weapons
    if found.part is not None:
        names = (weapon.name for weapon in weapons)
        weapons = (weapons[find_part(names, found.part, "weapon", ship.name)],)
    limited = [weapon for weapon in weapons if weapon.ammunition is not None]
    if not limited:
        message = f'"{found.part.name if found.part else ship.name}" carries no ammunition'
        yield codes.BAD_VALUE.at(found.place, message, "give the weapon its `ammunition N`")
    elif len(limited) > 1 and found.value:
        help = f'write it as: ammunition "{limited[0].name}" {found.value}'
        yield codes.BAD_VALUE.at(found.place, "several weapons carry ammunition", help)
    else:
        yield from found.within(limited[0].carried)


def check_state(vessel: AbyssVessel, state: StartingState) -> Iterator[Finding]:
    for found in state.values():
        if found.word in ("hull", "drives", "maneuver"):
            yield from found.within(vessel.stat(found.word), int(found.word == "hull"))
        elif found.word == "ammunition":
            yield from _check_ammunition(vessel.design, found)
