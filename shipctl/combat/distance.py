"""The geometry of games in which ships only close and withdraw.

Each ship has a distance from a common centre, which is negative once it has passed the centre.
With two sides, that is a line.
"""

from typing import Any

from shipctl.combat.fight import Combatant
from shipctl.portable import rule


@rule
def gap(ship: Combatant[Any], enemy: Combatant[Any]) -> int:
    return max(0, ship.distance + enemy.distance)
