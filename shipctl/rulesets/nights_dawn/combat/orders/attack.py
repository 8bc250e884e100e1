"""`attack`: `launch` and `fire` as one order, so that the most promising weapon goes first."""

from collections.abc import Iterator

from shipctl.combat.actions import NO_TARGET
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.fronts import may_have_an_enemy_within
from shipctl.rulesets.nights_dawn.combat.order import AIMING, DawnLine, DawnOrder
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
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel


def plan_attacks(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    yield from plan_launches(vessel, instruction)
    yield from plan_fire(vessel, instruction)


@rule
def uses_wasps(line: DawnLine) -> bool:
    return len(line.task.batteries) > 0


@rule
def cannot_attack(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if uses_wasps(line):
        return cannot_launch(fight, ship, line)
    obstacle = cannot_fire(fight, ship, line)
    # The log says why a scripted line has no target, and needs one to have been looked for.
    if obstacle is not POSSIBLE or line.scripted:
        return obstacle
    in_reach = may_have_an_enemy_within(fight, ship, fight.house.laser_range * KM)
    return POSSIBLE if in_reach else NO_TARGET


@rule
def out_of_reach(fight: Battle, ship: Ship, line: DawnLine, other: Ship) -> Obstacle:
    return POSSIBLE if uses_wasps(line) else out_of_laser_range(fight, ship, line, other)


@rule
def attack_promise(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> float:
    if uses_wasps(line):
        return launch_promise(fight, ship, line, target)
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
)
