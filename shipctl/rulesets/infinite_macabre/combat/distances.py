"""Where ships are (R25).

Each has a distance from a common centre, which is negative once it has passed the centre. With two
sides that is a line, on which a ship can pass another and leave it behind.
"""

from shipctl.combat.fight import Fate
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import STEPS, Ship
from shipctl.rulesets.infinite_macabre.design.bands import Band, far_edge

SHORT_EDGE = far_edge(Band.SHORT)


@rule
def apart(ship: Ship, enemy: Ship) -> int:
    """In Thrust."""
    return abs(ship.distance + enemy.distance) // STEPS


@rule
def has_passed(ship: Ship, enemy: Ship) -> bool:
    return ship.distance + enemy.distance < 0


@rule
def longest_approach(ship: Ship, enemy: Ship, thrust: int) -> int:
    """A move from beyond Short stops there, unless the ship's last move got as near (R23)."""
    distance = apart(ship, enemy)
    if distance > SHORT_EDGE and ship.closed_with != enemy.number:
        return min(thrust, distance - SHORT_EDGE)
    return min(thrust, distance)


@rule
def move_toward(ship: Ship, enemy: Ship, thrust: int) -> None:
    ship.distance += thrust * STEPS if has_passed(ship, enemy) else -thrust * STEPS


@rule
def move_away(ship: Ship, thrust: int) -> None:
    """Back the way it came, unless it has passed an enemy and has none left in front of it."""
    passed, ahead = False, False
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and apart(ship, enemy) > 0:
            if has_passed(ship, enemy):
                passed = True
            else:
                ahead = True
    ship.distance += -thrust * STEPS if passed and not ahead else thrust * STEPS
