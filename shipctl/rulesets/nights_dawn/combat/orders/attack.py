"""`attack`: `launch` and `fire` as one order, so that the most promising weapon goes first."""

from collections.abc import Iterator

from shipctl.combat.actions import NO_TARGET
from shipctl.combat.prizes import wants_to_take
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Ship
from shipctl.rulesets.nights_dawn.combat.fronts import may_have_an_enemy_within
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.order import AIMING, DawnLine, DawnOrder, uses_wasps
from shipctl.rulesets.nights_dawn.combat.orders.fire import (
    cannot_fire,
    fire,
    fire_promise,
    out_of_laser_range,
    plan_fire,
)
from shipctl.rulesets.nights_dawn.combat.orders.launch import (
    cannot_launch,
    cannot_launch_at,
    launch,
    launch_promise,
    plan_launches,
)
from shipctl.rulesets.nights_dawn.combat.shots import actions_left, shots_left
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import System

# More than any attack can promise.
_FIRST = 500.0


def plan_attacks(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    yield from plan_launches(vessel, instruction)
    yield from plan_fire(vessel, instruction)


@rule
def cannot_attack(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if uses_wasps(line):
        return cannot_launch(fight, ship, line)
    obstacle = cannot_fire(fight, ship, line)
    # The log says why a scripted line has no target, and needs one to have been looked for.
    if obstacle is not POSSIBLE or line.scripted:
        return obstacle
    if len(ship.enemies) == 1:
        # That is quicker to see than its promise.
        enemy, most = ship.enemies[0], ship.levels[System.SENSORS]
        harms = laser_damage(fight, ship, line.task.laser, most, enemy) > 0
        return POSSIBLE if harms and in_laser_range(fight, ship, enemy) else NO_TARGET
    in_reach = may_have_an_enemy_within(fight, ship, fight.house.laser_range * KM)
    return POSSIBLE if in_reach else NO_TARGET


@rule
def out_of_reach(fight: Battle, ship: Ship, line: DawnLine, other: Ship) -> Obstacle:
    return POSSIBLE if uses_wasps(line) else out_of_laser_range(fight, ship, line, other)


@rare_rule
def _clears_the_way(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Any salvo uses up an evasion (R24), which would otherwise meet a laser."""
    if fight.ranged or wants_to_take(ship, target) or ship.last_launched == fight.turn:
        return False
    return 0 < shots_left(fight, ship, target) < actions_left(fight, ship)


@rule
def attack_promise(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> float:
    if uses_wasps(line):
        decoy = target.evasion != NO_ROLL and _clears_the_way(fight, ship, target)
        return _FIRST if decoy else launch_promise(fight, ship, line, target)
    return fire_promise(fight, ship, line, target)


@rule
def cannot_attack_at(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> Obstacle:
    return cannot_launch_at(fight, ship, line, target) if uses_wasps(line) else POSSIBLE


@rule
def attack(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    if uses_wasps(line):
        launch(fight, ship, line, target, member)
    else:
        fire(fight, ship, line, target, member)


ATTACK = DawnOrder(
    "attack",
    "Both `launch` and `fire`: uses each weapon, the most promising first",
    arguments=(AIMING,),
    aim=Aim.ENEMY,
    plan=plan_attacks,
    needs="a laser, or a battery that is not on `defense` duty",
    blocked_by=cannot_attack,
    out_of_reach=out_of_reach,
    promise=attack_promise,
    blocked_at=cannot_attack_at,
    perform=attack,
    needs_sensors=True,
)
