"""How far an enemy fleet extends, so that a weapon need not try each of its ships in vain."""

from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Mount, Ship
from shipctl.rulesets.abyss.combat.hexes import SIXTHS, along, turned
from shipctl.rulesets.abyss.design.tables import POINTS, POINTS_PER_HEX_SIDE

_NOWHERE = -(1 << 60)


@rare_rule
def measure_extents(fight: Battle) -> None:
    """Once all have moved in a round."""
    for wing in fight.wings:
        extent = wing.enemy_extent
        if len(extent) == 0:
            continue
        for point in range(POINTS):
            extent[point] = _NOWHERE
        for enemy in wing.ships[0].enemies:
            if enemy.fate == Fate.ACTIVE:
                for point in range(POINTS):
                    extent[point] = max(extent[point], along(enemy.q, enemy.r, point))


@rare_rule
def is_fleet_out_of_reach(fight: Battle, ship: Ship, mount: Mount) -> bool:
    """True only if no active enemy is within both the weapon's range and its arcs."""
    extent = fight.wings[ship.side.number].enemy_extent
    if len(extent) == 0:
        return False
    # A distance in hexes is the most that an offset comes to along any half heading.
    for point in range(1, POINTS, POINTS_PER_HEX_SIDE):
        if _furthest(extent, ship, point) < -SIXTHS * mount.range:
            return True
    for middle in mount.arcs:
        aim = turned(ship.facing, middle)
        left, right = turned(aim, -1), turned(aim, 1)
        if _furthest(extent, ship, left) >= 0 and _furthest(extent, ship, right) >= 0:
            return False
    return len(mount.arcs) > 0


@rule
def _furthest(extent: list[int], ship: Ship, point: int) -> int:
    """How far the furthest enemy lies from the ship toward a point, in sixths of a hex."""
    return extent[point] - along(ship.q, ship.r, point)
