"""`fire`: arcs, the chance to hit, and damage."""

from collections.abc import Iterator

from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.language.values import NAME
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.model.vessel import find_part
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Ship, separation
from shipctl.rulesets.abyss.combat.hexes import in_arc
from shipctl.rulesets.abyss.combat.order import AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.design.keys import Arc, Weapon
from shipctl.rulesets.abyss.design.rolls import (
    BEST_CHANCE,
    CRITICAL_ONE_IN,
    PERCENTILE,
    attack_chance,
)
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.telling.events import Hit
from shipctl.rulesets.abyss.telling.log import log_shot

NO_SHOT = Obstacle("the weapon had no shot ready")
OUT_OF_RANGE = Obstacle("it is out of the weapon's range")
OUTSIDE_ARC = Obstacle("it is outside the weapon's arc")
NO_CHANCE = Obstacle("the shot has no chance to hit")


def plan_fire(vessel: AbyssVessel, instruction: Instruction) -> Iterator[Plan]:
    weapons, named = vessel.design.weapons, instruction.arguments.get("weapon")
    if named:
        number = find_part((weapon.name for weapon in weapons), named, "weapon", vessel.name)
        yield Plan(Task(weapon=number), None)
    else:
        for number, weapon in enumerate(weapons):
            yield Plan(Task(weapon=number), None, weapon.name)


@rule
def is_ready(fight: Battle, gun: Gun) -> bool:
    """A weapon fires once a round at most."""
    return gun.left > 0 and gun.last_fired != fight.round


@rule
def cannot_fire(fight: Battle, ship: Ship, line: AbyssLine) -> Obstacle:
    return POSSIBLE if is_ready(fight, ship.guns[line.task.weapon]) else NO_SHOT


@rule
def chance_against(fight: Battle, weapon: Weapon, target: Ship, hexes: int) -> int:
    return attack_chance(
        weapon.bac, fight.house.range_penalty, hexes, target.dodge + target.build.cover
    )


@rule
def bears_on(ship: Ship, arc: int, target: Ship) -> bool:
    dq, dr = target.q - ship.q, target.r - ship.r
    if arc == Arc.FORE:
        return in_arc(dq, dr, ship.facing)
    if arc == Arc.AFT:
        return in_arc(-dq, -dr, ship.facing)
    return True


@rule
def cannot_hit(fight: Battle, ship: Ship, line: AbyssLine, other: Ship) -> Obstacle:
    weapon, hexes = ship.guns[line.task.weapon].weapon, separation(fight, ship, other)
    if hexes > weapon.range:
        return OUT_OF_RANGE
    if chance_against(fight, weapon, other, hexes) <= 0:
        # The shot is kept (R17).
        return NO_CHANCE
    return POSSIBLE if bears_on(ship, weapon.arc, other) else OUTSIDE_ARC


@rule
def fire(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    gun = ship.guns[line.task.weapon]
    gun.left, gun.last_fired = gun.left - 1, fight.round
    ship.tally.ammunition_spent += 1
    chance = chance_against(fight, gun.weapon, target, separation(fight, ship, target))
    die = roll(fight.cup, PERCENTILE, ship, "attack", target=target)
    hit = die <= min(chance, BEST_CHANCE)
    critical = hit and die <= chance // CRITICAL_ONE_IN
    log_shot(fight, ship, gun, target, chance, die, hit, critical)
    if not hit:
        return
    rolled, armor = roll_damage(fight, ship, gun.weapon, target, critical), target.build.armor
    damage = max(0, rolled - armor)
    lose_hit_points(ship, target, damage)
    log(fight, Hit(target.name, str(gun.weapon.damage), rolled, armor, damage, target.hit_points))
    if target.hit_points == 0:
        meet_fate(fight, target, Fate.DESTROYED)


@rule
def roll_damage(fight: Battle, ship: Ship, weapon: Weapon, target: Ship, critical: bool) -> int:
    """On a critical hit the dice do their most (R16)."""
    total = weapon.damage.bonus
    for term in weapon.damage.terms:
        for left in range(term.number, 0, -1):
            if critical:
                fallen = term.sides if term.factor > 0 else 1
            else:
                fallen = roll(fight.cup, term.sides, ship, "damage", target=target, left=left)
            total += fallen * term.factor
    return total


FIRE = AbyssOrder(
    "fire",
    "Fires each weapon, or the one named, every round while it has shots",
    arguments=(Argument("weapon", NAME._replace(form='"Weapon"')),),
    aim=Aim.ENEMY,
    plan=plan_fire,
    needs="a weapon",
    blocked_by=cannot_fire,
    out_of_reach=cannot_hit,
    perform=fire,
    while_moving=False,
    while_firing=True,
    works_adrift=True,
)
