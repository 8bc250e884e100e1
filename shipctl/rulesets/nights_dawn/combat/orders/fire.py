"""`fire`: a ship's own lasers. Each kind fires once a turn, as one shot (R13)."""

from collections.abc import Iterator
from enum import IntEnum

from shipctl.combat.distance import gap
from shipctl.combat.events import log
from shipctl.language.values import choice
from shipctl.language.words import word_of
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, can_aim
from shipctl.rulesets.nights_dawn.combat.damage import Weapon, hit
from shipctl.rulesets.nights_dawn.combat.defense import is_evaded
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import (
    AIMING,
    ALREADY_DONE,
    DawnLine,
    DawnOrder,
    aim_of,
    by_the_best,
)
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Shot
from shipctl.rulesets.nights_dawn.telling.log import system_word

GUNNERY = Skill(
    "laser", (("perception", "gunnery"),), System.SENSORS, capped=True, penalty="aiming"
)
BEYOND_LASERS = Obstacle("it is beyond laser range")


class Laser(IntEnum):
    """Each is an index into a ship's `last_fired`."""

    MASER = 0
    XRAY = 1


_WORDS = {laser: word_of(laser) for laser in Laser}


def plan_fire(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    named = instruction.arguments.get("laser")
    for laser, word in _WORDS.items():
        if named in (None, laser) and (levels := vessel.stat(word)):
            aim = aim_of(vessel, instruction)
            plan = by_the_best(vessel, GUNNERY, False, weapon=laser, amount=levels, **aim)
            yield Plan(plan.task, plan.crew, word if named is None else "")


@rule
def cannot_fire(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    return ALREADY_DONE if ship.last_fired[line.task.weapon] == fight.turn else POSSIBLE


@rule
def out_of_laser_range(fight: Battle, ship: Ship, line: DawnLine, other: Ship) -> Obstacle:
    return BEYOND_LASERS if gap(ship, other) > fight.house.laser_range * KM else POSSIBLE


@rule
def laser_force(fight: Battle, laser: int, levels: int, at_voidhawk: bool) -> int:
    if laser == Laser.XRAY:
        return levels * fight.house.xray_damage
    if at_voidhawk:
        return levels * fight.house.maser_organic_damage
    return levels * fight.house.maser_damage


@rule
def fire(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """Nothing intercepts it."""
    if not can_aim(fight, ship, member):
        return
    task, laser = line.task, line.task.weapon
    ship.last_fired[laser] = fight.turn
    log(fight, Shot(ship.name, word_of(Laser(laser)), target.name, system_word(task.system)))
    _, total, levels = attempt(fight, ship, member, task.roll, 0, task.aiming)
    if not is_evaded(fight, target, total) and total >= TARGET_NUMBER:
        weapon = Weapon.XRAY if laser == Laser.XRAY else Weapon.MASER
        force = laser_force(fight, laser, task.amount, target.build.voidhawk)
        hit(fight, ship, target, weapon, force, levels, task.system)


FIRE = DawnOrder(
    "fire",
    "Fires each kind of laser, or the one named",
    arguments=(Argument("laser", choice(Laser)), AIMING),
    aim=Aim.ENEMY,
    plan=plan_fire,
    needs="that `maser` or `xray`",
    blocked_by=cannot_fire,
    out_of_reach=out_of_laser_range,
    perform=fire,
)
