"""The geometry of games in which ships only close and withdraw.

Each ship has a distance from a common centre, which is negative once it has passed the centre.
With two sides, that is a line.
"""

from shipctl.combat.fight import AnyFight, AnyShip, Fate
from shipctl.portable import rule

NO_ENEMY = 1 << 62


@rule
def gap(ship: AnyShip, enemy: AnyShip) -> int:
    return max(0, ship.distance + enemy.distance)


@rule
def nearest_distance(fight: AnyFight, ship: AnyShip) -> int:
    """To the nearest active enemy, or NO_ENEMY."""
    nearest = NO_ENEMY
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE:
            nearest = min(nearest, fight.game.separation(fight, ship, enemy))
    return nearest
