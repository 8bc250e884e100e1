"""Whether a `state` is one that a ship could be in, and what it leaves the ship."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Finding
from shipctl.model.state import StartingState, state_value
from shipctl.model.vessel import find_part
from shipctl.rulesets.nights_dawn.design.keys import Battery
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel

# Those that the ship as built puts no ceiling on.
_UNBOUNDED = ("offline", "off_course", "rapid_jumps", "crisis")


def hit_points(vessel: NightsDawnVessel, state: StartingState) -> int:
    return state_value(state, "damage_capacity", vessel.design.damage_capacity)


def wasps_left(state: StartingState, battery: Battery) -> int:
    if not state:
        return battery.count
    return state_value(state, "wasps", state_value(state, "wasps", battery.count), battery.name)


def check_state(vessel: NightsDawnVessel, state: StartingState) -> Iterator[Finding]:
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
