"""Who can act aboard a ship, and the dice that each brings to a task."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from shipctl.model.crew import pilot_of
from shipctl.rulesets.infinite_macabre.design.keys import Starship


class Feat(IntEnum):
    ATTACK = 0
    EVASION = 1
    REPAIR = 2
    SCAN = 3
    INITIATIVE = 4


TRAITS = {
    Feat.ATTACK: ("dexterity", "firearms"),
    Feat.EVASION: ("dexterity", "drive"),
    Feat.REPAIR: ("intelligence", "crafts"),
    Feat.SCAN: ("wits", "composure"),
    Feat.INITIATIVE: ("dexterity", "composure"),
}


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    # By Feat: the two traits that go into it, and their sum.
    traits: tuple[Mapping[str, int], ...]
    dice: tuple[int, ...]


def _member(name: str, traits: list[dict[str, int]]) -> Member:
    return Member(name, tuple(traits), tuple(sum(pair.values()) for pair in traits))


def maneuverability(ship: Starship) -> int:
    return ship.propulsion - ship.chassis


def members(ship: Starship) -> tuple[Member, ...]:
    """The crew, and then the autopilot under its module's name. Several autopilots are one."""
    crew = [
        _member(one.name, [{word: getattr(one, word) for word in TRAITS[feat]} for feat in Feat])
        for one in ship.crew
    ]
    if autopilot := next((module for module in ship.modules if module.autopilot), None):
        stand_in = {"systems": ship.systems, "maneuverability": maneuverability(ship)}
        crew.append(_member(autopilot.name, [stand_in] * len(Feat)))
    return tuple(crew)


def flyers(ship: Starship) -> set[int]:
    """The numbers of the pilot and of the autopilot."""
    return {pilot_of(ship.crew), *([len(ship.crew)] if ship.total("autopilot") else [])}


def reflexes(ship: Starship) -> int:
    """The pilot's part of Defense."""
    if not ship.crew:
        return ship.systems
    pilot = ship.crew[pilot_of(ship.crew)]
    return min(pilot.wits, pilot.dexterity)
