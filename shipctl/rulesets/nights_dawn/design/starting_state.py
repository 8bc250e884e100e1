"""Whether a `state` is one that a ship could be in, and what it leaves the ship."""

from collections.abc import Iterator

from shipctl import codes
from shipctl.findings import Finding
from shipctl.model.state import StartingState, StateLine, part_value, state_value
from shipctl.model.vessel import find_part
from shipctl.rulesets.nights_dawn.design.keys import Battery
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel

# Those that the ship as built puts no ceiling on.
_UNBOUNDED = ("offline", "off_course", "rapid_jumps", "crisis", "faded", "disabled")


def hit_points(vessel: NightsDawnVessel, state: StartingState) -> int:
    return state_value(state, "damage_capacity", vessel.design.damage_capacity)


def wasps_left(state: StartingState, battery: Battery) -> int:
    if not state:
        return battery.count
    return part_value(state, "wasps", battery.name, battery.count)


def half_points(damage_each: float, people: int) -> int:
    """All the damage that the people aboard have shared."""
    return round(2 * people * damage_each)


def _check_crew_damage(
    vessel: NightsDawnVessel, state: StartingState, found: StateLine
) -> Iterator[Finding]:
    people, life = vessel.stat("complement"), vessel.house.crew_life
    # A voidhawk fights on alone.
    may_be_out = vessel.design.voidhawk or state_value(state, "disabled", 0)
    if not people:
        yield from found.within(0)
    elif half_points(found.value, people) >= half_points(life, people) and not may_be_out:
        message = f"a crew_damage of {life:,} or more puts its crew out"
        yield codes.BAD_VALUE.at(found.place, message, "lower it, or add `disabled` to its state")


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
            yield from _check_crew_damage(vessel, state, found)
        elif found.word not in _UNBOUNDED:
            yield from found.within(vessel.stat(found.word), int(found.word == "damage_capacity"))
