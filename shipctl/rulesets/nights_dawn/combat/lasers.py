"""A ship's own lasers: their levels, reach and force."""

from enum import IntEnum

from shipctl.combat.distance import gap
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.damage import Weapon, armor_against
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.power import on_backup_power
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.systems import System


class Laser(IntEnum):
    """Each is an index into a ship's `lasers` and `last_fired`."""

    MASER = 0
    XRAY = 1


@rule
def laser_levels(ship: Ship, laser: int) -> int:
    return on_backup_power(ship, ship.build.lasers[laser])


@rule
def has_lasers(ship: Ship) -> bool:
    return laser_levels(ship, Laser.MASER) + laser_levels(ship, Laser.XRAY) > 0


@rule
def in_laser_range(fight: Battle, ship: Ship, other: Ship) -> bool:
    return gap(ship, other) <= fight.house.laser_range * KM


@rule
def laser_weapon(laser: int) -> int:
    return Weapon.XRAY if laser == Laser.XRAY else Weapon.MASER


@rule
def is_laser(weapon: int) -> bool:
    return weapon == Weapon.MASER or weapon == Weapon.XRAY


@rule
def laser_force(fight: Battle, laser: int, levels: int, at_voidhawk: bool) -> int:
    if laser == Laser.XRAY:
        return levels * fight.house.xray_damage
    if at_voidhawk:
        return levels * fight.house.maser_organic_damage
    return levels * fight.house.maser_damage


@rule
def laser_damage(fight: Battle, ship: Ship, laser: int, success: int, target: Ship) -> int:
    """What a hit would do with this many success levels, as far as the sensors allow them."""
    levels = laser_levels(ship, laser)
    force = laser_force(fight, laser, levels, target.build.voidhawk)
    force += min(success, ship.levels[System.SENSORS])
    through = max(0, force - armor_against(fight, target, laser_weapon(laser)))
    return through * target.build.damage_multiplier if levels > 0 else 0
