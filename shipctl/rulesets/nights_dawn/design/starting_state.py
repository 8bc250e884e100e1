"""What can change about a ship."""

from collections.abc import Iterator
from enum import IntEnum

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.expressions import EITHER, Type
from shipctl.language.values import FLAG, WHOLE
from shipctl.model.state import Settings, State, setting
from shipctl.model.vessel import find_part
from shipctl.rulesets.nights_dawn.design.keys import Battery
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel


class System(IntEnum):
    """In the order of the d10 table, two faces each."""

    ARMOR = 0
    ENGINES = 1
    LIFE_SUPPORT = 2
    MANEUVERING = 3
    SENSORS = 4


class Reading(IntEnum):
    """The first five are the systems, under the same numbers."""

    ARMOR = 0
    ENGINES = 1
    LIFE_SUPPORT = 2
    MANEUVERING = 3
    SENSORS = 4
    DAMAGE_CAPACITY = 5
    WASPS = 6
    CREW_DAMAGE = 7
    INCOMING = 8
    OFFLINE = 9
    OFF_COURSE = 10
    EFFECTIVE_ENGINES = 11
    GEES = 12
    SPEED = 13
    WITHDRAWN = 14
    AUTOPILOT = 15
    RECHARGE = 16
    RAPID_JUMPS = 17
    DRAMA_POINTS = 18
    CRISIS = 19
    HIDDEN = 20
    JAMMED = 21
    FLEEING = 22
    SURVIVORS = 23


_KM = Type(number=True, unit="km")

STATES = (
    State(Reading.DAMAGE_CAPACITY, "What is left of it", WHOLE),
    *(State(Reading(system), "Its level now", WHOLE) for system in System),
    State(Reading.WASPS, "Wasps left; set battery by battery", WHOLE, by_part=True),
    State(Reading.CREW_DAMAGE, "The damage that each person has taken", WHOLE),
    State(Reading.INCOMING, "Wasps in flight at it", type=EITHER),
    State(Reading.OFFLINE, "Turns of EMP left, this one included", WHOLE, EITHER),
    State(Reading.OFF_COURSE, "Whether its last jump went astray", FLAG, EITHER, flag=True),
    State(Reading.EFFECTIVE_ENGINES, "Engines now, after drains, pushing and strain"),
    State(Reading.GEES, "Its acceleration", type=Type(number=True, unit="g")),
    State(Reading.SPEED, "How far it closes in a turn; negative if it withdraws", type=_KM),
    State(Reading.WITHDRAWN, "How far it has withdrawn from its start", type=_KM),
    State(Reading.AUTOPILOT, "The level of its programmed course; 0 if none", type=EITHER),
    State(Reading.RECHARGE, "Turns until its nodes can jump", type=EITHER),
    State(Reading.RAPID_JUMPS, "Hastened recharges since the engines last rested", WHOLE),
    State(Reading.DRAMA_POINTS, "Drama points left", WHOLE),
    State(Reading.CRISIS, "Whether its life support is in crisis", FLAG, EITHER, flag=True),
    State(Reading.HIDDEN, "Whether it is still unseen", type=EITHER, flag=True),
    State(Reading.JAMMED, "The level of the strongest jammer on it", type=EITHER),
    State(Reading.FLEEING, "Whether its side's goal is its escape", type=EITHER, flag=True),
    State(Reading.SURVIVORS, "People who have left in lifeboats"),
)
# Those that the ship as built puts no ceiling on.
_UNBOUNDED = ("offline", "off_course", "rapid_jumps", "crisis")


def hit_points(vessel: NightsDawnVessel, state: Settings) -> int:
    return setting(state, "damage_capacity", vessel.design.damage_capacity)


def wasps_left(state: Settings, battery: Battery) -> int:
    return setting(state, "wasps", setting(state, "wasps", battery.count), battery.name)


def check_state(vessel: NightsDawnVessel, state: Settings) -> Iterator[Finding]:
    ship = vessel.design
    for found in state.values():
        if found.word == "wasps" and found.part is not None:
            names = (battery.name for battery in ship.batteries)
            battery = ship.batteries[find_part(names, found.part, "battery", ship.name)]
            yield from found.within(battery.count)
        elif found.word == "wasps" and len(ship.batteries) > 1 and found.value:
            help = f'write it as: wasps "{ship.batteries[0].name}" {found.value}'
            yield codes.BAD_VALUE.at(found.place, "the ship has several batteries", help)
        elif found.word == "crew_damage":
            yield from found.within(vessel.house.crew_life - 1 if vessel.stat("complement") else 0)
        elif found.word not in _UNBOUNDED:
            yield from found.within(vessel.stat(found.word), int(found.word == "damage_capacity"))
