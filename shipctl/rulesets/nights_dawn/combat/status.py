"""What follows from a ship's state: whether it is online, its power, and how far others are."""

from shipctl.combat.distance import gap
from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.design.stats import GEES_PER_ENGINE


@rule
def is_offline(fight: Battle, ship: Ship) -> bool:
    return ship.offline_until >= fight.turn


@rule
def is_working(fight: Battle, ship: Ship) -> bool:
    return ship.fate == Fate.ACTIVE and not is_offline(fight, ship)


@rule
def effective_engines(ship: Ship) -> int:
    level = ship.levels[System.ENGINES]
    return max(0, level - ship.build.drains + ship.pushed - ship.strain) if level > 0 else 0


@rule
def max_gees(ship: Ship) -> int:
    return effective_engines(ship) * GEES_PER_ENGINE


@rule
def engines_for_rolls(ship: Ship) -> int:
    """Full acceleration takes a level."""
    return max(0, effective_engines(ship) - (ship.gees >= max_gees(ship)))


@rule
def apart(fight: Battle, ship: Ship, other: Ship) -> int:
    if ship.team is other.team:
        return max(fight.field.spacing, abs(ship.distance - other.distance))
    return gap(ship, other)


@rare_rule
def jamming_of(fight: Battle, ship: Ship) -> tuple[int, bool]:
    """The level of the strongest jammer on a ship, and whether any static is unfiltered."""
    level, blinded = 0, False
    for enemy in ship.enemies:
        if enemy.jamming == ship.number and is_working(fight, enemy):
            level = max(level, enemy.build.electronic_warfare)
            blinded = blinded or enemy.jam_blinds
    return level, blinded


@rule
def in_static(fight: Battle, ship: Ship) -> bool:
    """Unfiltered static keeps a crew from reprogramming its wasps."""
    return ship.jammers > 0 and jamming_of(fight, ship)[1]
