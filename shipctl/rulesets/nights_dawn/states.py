"""What can change about a ship."""

from collections.abc import Iterator
from enum import IntEnum

from shipctl import codes
from shipctl.findings import Finding
from shipctl.language.values import WHOLE
from shipctl.model.state import Settings, State, setting
from shipctl.model.vessel import find_part
from shipctl.rulesets.nights_dawn.design import Battery
from shipctl.rulesets.nights_dawn.stats import NightsDawnVessel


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


STATES = (
    State(Reading.DAMAGE_CAPACITY, "What is left of it", WHOLE),
    *(State(Reading(system), "Its level now", WHOLE) for system in System),
    State(Reading.WASPS, "Wasps left; set battery by battery", WHOLE, by_part=True),
    State(Reading.CREW_DAMAGE, "The damage that each person has taken", WHOLE),
)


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
        else:
            yield from found.within(vessel.stat(found.word), int(found.word == "damage_capacity"))
