"""What a ship's lasers can be expected to do."""

import math

from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_harm,
    chance_of_success,
    explosions_a_roll,
)
from shipctl.rulesets.nights_dawn.combat.damage import ARMOR_LOST
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import Laser, in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.design.systems import System

# Where a salvo and a laser both want one member, what either would lose with the next best counts
# this many times over in deciding which goes first.
WORSE_HAND = 2


@rule
def chance_to_hit(ship: Ship, gunner: int) -> float:
    """For its best gunner, who is 0, or the next."""
    if gunner >= len(ship.build.gunners):
        return 0.0
    bonus = ship.build.gunnery[ship.build.gunners[gunner]]
    return chance_of_success(bonus + ship.penalty - ship.viruses[System.SENSORS])


@rule
def worth_of_a_hit(target: Ship, damage: int) -> float:
    """As a share of the target. The Toughness roll may be worth more than the damage: each failure
    at armor adds to every later hit, and enough at the engines end the ship."""
    if damage == 0:
        return 0.0
    if chance_of_harm(target) == 0:
        return min(1.0, damage / target.hit_points)
    wear = min(ARMOR_LOST, target.levels[System.ARMOR]) * chance_of_harm(target)
    worn = (damage + math.sqrt(damage * damage + 2 * wear * target.hit_points)) / 2
    return min(1.0, max(worn / target.hit_points, explosions_a_roll(target)))


@rule
def worth_of_finishing(chance: float) -> float:
    """Of an attack that does all or nothing, beside a share of the target's hit points. A good
    chance is worth more, since it spares the reply, and a poor one less."""
    return chance * (0.5 + 1.5 * min(1.0, chance))


@rule
def share_by_lasers(fight: Battle, ship: Ship, target: Ship) -> float:
    """Of the target's hit points, in a turn."""
    damage = 0
    for laser in range(len(ship.last_fired) if in_laser_range(fight, ship, target) else 0):
        damage += laser_damage(fight, ship, laser, 1, target)
    return damage * chance_to_hit(ship, 0) / target.hit_points


@rule
def shot_damage(fight: Battle, ship: Ship, laser: int, target: Ship) -> int:
    """Of a laser that has yet to fire this turn, and is in range."""
    if ship.build.lasers[laser] == 0 or ship.last_fired[laser] == fight.turn:
        return 0
    return laser_damage(fight, ship, laser, 1, target) if in_laser_range(fight, ship, target) else 0


@rule
def shots_left(fight: Battle, ship: Ship, target: Ship) -> int:
    """In this turn, of those that could do harm."""
    shots = 0
    for laser in range(len(ship.last_fired)):
        shots += 1 if shot_damage(fight, ship, laser, target) > 0 else 0
    return shots


@rule
def worth_of_shots(fight: Battle, ship: Ship, target: Ship) -> tuple[float, float]:
    """Of a hit by the better of the lasers that are left in this turn, and by the other."""
    maser = worth_of_a_hit(target, shot_damage(fight, ship, Laser.MASER, target))
    xray = worth_of_a_hit(target, shot_damage(fight, ship, Laser.XRAY, target))
    return max(maser, xray), min(maser, xray)


@rule
def actions_left(fight: Battle, ship: Ship) -> int:
    actions = 0
    for acted in ship.last_acted:
        actions += 1 if acted < fight.turn else 0
    return actions


@rule
def has_actions_for_shots(fight: Battle, ship: Ship, target: Ship, others: int) -> bool:
    """For all that it has left, and for so many other things."""
    actions, unfired = actions_left(fight, ship) - others, 0
    for laser in range(len(ship.last_fired)):
        unfired += 1 if ship.build.lasers[laser] > 0 and ship.last_fired[laser] < fight.turn else 0
    return actions >= unfired or actions >= shots_left(fight, ship, target)
