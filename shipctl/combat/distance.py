"""The geometry of games in which ships only close and withdraw.

Each ship has a distance from a common centre, which is negative once it has passed the centre.
With two sides, that is a line.
"""

from typing import Any

from shipctl.combat.fight import Combatant
from shipctl.portable import rule

NO_ENEMY = 1 << 62


@rule
def gap(ship: Combatant[Any], enemy: Combatant[Any]) -> int:
    return max(0, ship.distance + enemy.distance)


@rule
def nearest_gap(ship: Combatant[Any], worst: int) -> int:
    """To the nearest enemy whose fate is no worse than this, or NO_ENEMY."""
    nearest = NO_ENEMY
    for enemy in ship.enemies:
        if enemy.fate <= worst:
            nearest = min(nearest, gap(ship, enemy))
    return nearest
