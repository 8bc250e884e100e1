"""`fire`: arcs, the chance to hit, and damage."""

from collections.abc import Iterator

from shipctl.combat.actions import NO_TARGET
from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY, Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.combat.prizes import wants_to_take
from shipctl.language.dice import Dice
from shipctl.language.values import NAME
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.model.vessel import find_part
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.extent import is_fleet_out_of_reach
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Ship, separation
from shipctl.rulesets.abyss.combat.gunnery import (
    bears,
    can_hurt,
    chance_against,
    shots_ready,
    worth_of_shot,
)
from shipctl.rulesets.abyss.combat.order import AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.combat.prizes import may_fire_at
from shipctl.rulesets.abyss.combat.timing import is_better_kept
from shipctl.rulesets.abyss.design.keys import best_first
from shipctl.rulesets.abyss.design.rolls import (
    BEST_CHANCE,
    CRITICAL_ONE_IN,
    PERCENTILE,
)
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.telling.events import Hit
from shipctl.rulesets.abyss.telling.log import log_shot

NO_SHOT = Obstacle("the weapon had no shot ready")
NO_AMMUNITION = Obstacle("the weapon was out of ammunition")
TOO_SOON = Obstacle("a later round promised more")
OUT_OF_RANGE = Obstacle("it is out of the weapon's range")
OUTSIDE_ARC = Obstacle("it is outside the weapon's arc")
NO_CHANCE = Obstacle("the shot has no chance to hit")
# What is left of the worth of an enemy that is out of its own range, and is firing at nobody.
_WORTH_OF_IDLE = 0.2


def plan_fire(vessel: AbyssVessel, instruction: Instruction) -> Iterator[Plan]:
    weapons, named = vessel.design.weapons, instruction.arguments.get("weapon")
    numbers = best_first(weapons)
    if named:
        numbers = [find_part((weapon.name for weapon in weapons), named, "weapon", vessel.name)]
    patient = "patiently" in instruction.arguments
    for number in numbers:
        task = Task(weapon=number, several=weapons[number].count > 1, patient=patient)
        yield Plan(task, None, "" if named else weapons[number].name)


@rule
def cannot_fire(fight: Battle, ship: Ship, line: AbyssLine) -> Obstacle:
    gun = ship.guns[line.task.weapon]
    if gun.ammunition == 0:
        return NO_AMMUNITION
    if shots_ready(fight, gun) == 0:
        return NO_SHOT
    # A scripted line goes on to its targets, so that the log can say what keeps it from them.
    if fight.has_fleets and not (line.scripted or line.named):
        return NO_TARGET if is_fleet_out_of_reach(fight, ship, gun.mount) else POSSIBLE
    return POSSIBLE


@rule
def cannot_hit(fight: Battle, ship: Ship, line: AbyssLine, other: Ship) -> Obstacle:
    mount, hexes = ship.guns[line.task.weapon].mount, separation(fight, ship, other)
    if hexes > mount.range:
        return OUT_OF_RANGE
    if chance_against(fight, mount, other, hexes) <= 0:
        # The shot is kept (R17).
        return NO_CHANCE
    in_arcs = bears(mount, other.q - ship.q, other.r - ship.r, ship.facing)
    return POSSIBLE if in_arcs else OUTSIDE_ARC


@rule
def promise_of_fire(fight: Battle, ship: Ship, line: AbyssLine, other: Ship) -> float:
    gun = ship.guns[line.task.weapon]
    if wants_to_take(ship, other) and not may_fire_at(fight, ship, gun.mount, other):
        return 0.0
    if len(ship.enemies) == 1:
        # There is nothing to choose between, so this saves the arithmetic.
        return 1.0 if can_hurt(gun, other) else 0.0
    hexes = separation(fight, ship, other)
    is_idle = other.last_fired < fight.turn - 1 and hexes > other.build.longest_range
    worth = other.menace * (_WORTH_OF_IDLE if is_idle else 1.0)
    return worth_of_shot(fight, gun.mount, other, hexes) * worth


@rule
def is_too_soon(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    if line.task.patient and is_better_kept(fight, ship, ship.guns[line.task.weapon], target):
        return TOO_SOON
    return POSSIBLE


@rule
def _spend_shot(fight: Battle, ship: Ship, gun: Gun, target: Ship) -> None:
    gun.fired = gun.fired + 1 if gun.last_fired == fight.round else 1
    gun.left, gun.last_fired = gun.left - 1, fight.round
    ship.shots_left, ship.last_fired = ship.shots_left - 1, fight.turn
    ship.tally.ammunition_spent += 1
    if gun.mount.limited:
        gun.ammunition -= 1
        if gun.ammunition == 0:
            ship.stance.enemy = target.stance.enemy = NOBODY


@rule
def fire(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    gun = ship.guns[line.task.weapon]
    _spend_shot(fight, ship, gun, target)
    chance = chance_against(fight, gun.mount, target, separation(fight, ship, target))
    die = roll(fight.cup, PERCENTILE, ship, "attack", target=target)
    hit = die <= min(chance, BEST_CHANCE)
    critical = hit and die <= chance // CRITICAL_ONE_IN
    log_shot(fight, ship, gun, target, chance, die, hit, critical)
    if not hit:
        return
    rolled, armor = roll_damage(fight, ship, gun.mount.damage, target, critical), target.build.armor
    damage = max(0, rolled - armor)
    lose_hit_points(ship, target, damage)
    log(fight, Hit(target.name, str(gun.mount.damage), rolled, armor, damage, target.hit_points))
    if target.hit_points == 0:
        meet_fate(fight, target, Fate.DESTROYED)


@rule
def roll_damage(fight: Battle, ship: Ship, dice: Dice, target: Ship, critical: bool) -> int:
    """On a critical hit the dice do their most (R16)."""
    total = dice.bonus
    for term in dice.terms:
        for left in range(term.number, 0, -1):
            if critical:
                fallen = term.sides if term.factor > 0 else 1
            else:
                fallen = roll(fight.cup, term.sides, ship, "damage", target=target, left=left)
            total += fallen * term.factor
    return total


FIRE = AbyssOrder(
    "fire",
    "Fires each weapon, or the one named; `patiently` waits for the turn's best rounds",
    arguments=(
        Argument("weapon", NAME._replace(form='"Weapon"')),
        Argument("patiently", None, labelled=True),
    ),
    aim=Aim.ENEMY,
    plan=plan_fire,
    needs="a weapon",
    blocked_by=cannot_fire,
    out_of_reach=cannot_hit,
    promise=promise_of_fire,
    blocked_at=is_too_soon,
    perform=fire,
    while_moving=False,
    while_firing=True,
    works_adrift=True,
)
