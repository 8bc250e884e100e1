"""Arcs, the chance to hit, and damage."""

from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Ship, separation
from shipctl.rulesets.abyss.combat.hexes import in_arc
from shipctl.rulesets.abyss.design.keys import Arc, Weapon
from shipctl.rulesets.abyss.telling.events import Hit
from shipctl.rulesets.abyss.telling.log import log_shot


@rule
def is_ready(fight: Battle, gun: Gun) -> bool:
    return gun.left > 0 and gun.fired != fight.round


@rule
def attack_chance(fight: Battle, weapon: Weapon, target: Ship, hexes: int) -> int:
    return weapon.bac - fight.house.range_penalty * hexes - target.dodge - target.build.cover


@rule
def can_hit(fight: Battle, ship: Ship, weapon: Weapon, target: Ship) -> bool:
    """No shot is thrown away on a target that it has no chance to hit."""
    hexes = separation(fight, ship, target)
    if hexes > weapon.range or attack_chance(fight, weapon, target, hexes) <= 0:
        return False
    way = -1 if weapon.arc == Arc.AFT else 1
    dq, dr = way * (target.q - ship.q), way * (target.r - ship.r)
    return weapon.arc == Arc.ALL or in_arc(dq, dr, ship.facing)


@rule
def fire(fight: Battle, ship: Ship, gun: Gun, target: Ship) -> None:
    dice = gun.weapon.damage
    gun.left, gun.fired = gun.left - 1, fight.round
    ship.tally.ammunition_spent += 1
    chance = attack_chance(fight, gun.weapon, target, separation(fight, ship, target))
    die = roll(fight.cup, 100)
    hit = die <= min(chance, 99)
    critical = hit and die <= chance // 10
    log_shot(fight, ship, gun, target, chance, die, hit, critical)
    if hit:
        rolled = dice.bonus
        for _ in range(dice.number):
            rolled += dice.sides if critical else roll(fight.cup, dice.sides)
        damage = max(0, rolled - target.build.armor)
        lose_hit_points(ship, target, damage)
        log(
            fight,
            Hit(target.name, str(dice), rolled, target.build.armor, damage, target.hit_points),
        )
        if target.hit_points == 0:
            meet_fate(fight, target, Fate.DESTROYED)
