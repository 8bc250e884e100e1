"""`fire`: a ship's own lasers. Each kind fires once a turn, as one shot (R13)."""

from collections.abc import Iterator

from shipctl.combat.events import log
from shipctl.combat.fight import NOBODY
from shipctl.combat.prizes import wants_to_take
from shipctl.language.values import choice
from shipctl.language.words import word_of
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.aiming import best_aim
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, can_aim, skill_bonus
from shipctl.rulesets.nights_dawn.combat.chances import (
    NO_HARM,
    chance_of_success,
    damage_to_finish,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.crew_choice import best_free, who_would_take
from shipctl.rulesets.nights_dawn.combat.damage import hit
from shipctl.rulesets.nights_dawn.combat.defense import is_evaded
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import (
    Laser,
    in_laser_range,
    laser_damage,
    laser_force,
    laser_levels,
    laser_weapon,
)
from shipctl.rulesets.nights_dawn.combat.order import (
    AIMING,
    ALREADY_DONE,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    Task,
    aim_of,
    aiming_cost,
    by_the_best,
)
from shipctl.rulesets.nights_dawn.combat.prizes import may_fire_at
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.combat.shots import (
    WORSE_HAND,
    has_actions_for_shots,
    worth_of_a_hit,
    worth_of_finishing,
)
from shipctl.rulesets.nights_dawn.combat.threats import (
    has_wasps_to_attack,
    importance,
    worth_of_forestalling,
)
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM, System
from shipctl.rulesets.nights_dawn.telling.events import Shot
from shipctl.rulesets.nights_dawn.telling.log import system_word

GUNNERY = Skill(
    "laser", (("perception", "gunnery"),), System.SENSORS, capped=True, penalty="aiming"
)
BEYOND_LASERS = Obstacle("it is beyond laser range")
# A share of a ship beside which the hit's Toughness roll may be worth more.
_SCRATCH = 0.05
_WORDS = {laser: word_of(laser) for laser in Laser}


def plan_fire(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    named = instruction.arguments.get("laser")
    for laser, word in _WORDS.items():
        if named in (None, laser) and vessel.stat(word):
            plan = by_the_best(vessel, GUNNERY, False, laser=laser, **aim_of(vessel, instruction))
            yield Plan(plan.task, plan.crew, word if named is None else "")


@rule
def cannot_fire(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.last_fired[line.task.laser] == fight.turn:
        return ALREADY_DONE
    return POSSIBLE if laser_levels(ship, line.task.laser) > 0 else SYSTEM_OUT


@rule
def out_of_laser_range(fight: Battle, ship: Ship, line: DawnLine, other: Ship) -> Obstacle:
    return POSSIBLE if in_laser_range(fight, ship, other) else BEYOND_LASERS


@rule
def _shots_to_finish(fight: Battle, ship: Ship, task: Task, bonus: int, target: Ship) -> float:
    """Of those that hit."""
    damage = laser_damage(fight, ship, task.laser, max(1, usual_levels(bonus)), target)
    if damage == 0:
        return NO_HARM
    return damage_to_finish(fight, target, target.levels[System.ARMOR]) / damage


@rare_rule
def _claim_on_programmer(fight: Battle, ship: Ship, target: Ship, member: int, bonus: int) -> float:
    """What the shot would lose if a salvo went first, and took the member who is best at both."""
    gunnery, other = ship.build.gunnery, best_free(fight, ship, ship.build.gunnery, member)
    if other == NOBODY or ship.build.combat_wasp[member] < ship.combat_wasp:
        return 0.0
    if not has_actions_for_shots(fight, ship, target, 1):
        return 0.0
    worse = chance_of_success(bonus + gunnery[other] - gunnery[member])
    return WORSE_HAND * max(0.0, chance_of_success(bonus) - worse)


@rule
def fire_promise(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> float:
    member = who_would_take(fight, ship, line)
    bonus = skill_bonus(ship, member, line.task.roll) - ship.viruses[System.SENSORS]
    damage = laser_damage(fight, ship, line.task.laser, max(1, usual_levels(bonus)), target)
    if damage == 0:
        return 0.0
    if wants_to_take(ship, target) and not may_fire_at(fight, ship, line.task.laser, target):
        return 0.0
    share = min(1.0, damage / damage_to_finish(fight, target, target.levels[System.ARMOR]))
    chance = chance_of_success(bonus)
    # Beside a salvo. Among several enemies, it matters more to finish one.
    if len(ship.enemies) > 1 and share < _SCRATCH and has_wasps_to_attack(ship):
        share = max(share, worth_of_a_hit(target, damage) / 2)
    elif len(ship.enemies) == 1 and has_wasps_to_attack(ship):
        share = max(share, worth_of_a_hit(target, damage))
        if fight.ranged:
            chance += _claim_on_programmer(fight, ship, target, member, bonus)
        elif share == 1:
            chance = worth_of_finishing(chance)
    return chance * share * worth_of_forestalling(fight, ship, target, share) * importance(target)


@rule
def fire(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """Nothing intercepts it."""
    task, laser, system = line.task, line.task.laser, line.task.system
    ship.last_fired[laser] = fight.turn
    if not can_aim(fight, ship, member):
        return
    weapon = laser_weapon(laser)
    if system == BEST_SYSTEM:
        shots = _shots_to_finish(fight, ship, task, skill_bonus(ship, member, task.roll), target)
        system = best_aim(fight, ship, task, target, weapon, shots)
    log(fight, Shot(ship.name, word_of(Laser(laser)), target.name, system_word(system)))
    _, total, levels = attempt(fight, ship, member, task.roll, 0, aiming_cost(task, system))
    if not is_evaded(fight, target, total) and total >= TARGET_NUMBER:
        force = laser_force(fight, laser, laser_levels(ship, laser), target.build.voidhawk)
        hit(fight, ship, target, weapon, force, levels, system)


FIRE = DawnOrder(
    "fire",
    "Fires each kind of laser, or the one named",
    arguments=(Argument("laser", choice(Laser)), AIMING),
    aim=Aim.ENEMY,
    plan=plan_fire,
    needs="a `maser` or an `xray` of the kind that it fires",
    blocked_by=cannot_fire,
    out_of_reach=out_of_laser_range,
    promise=fire_promise,
    perform=fire,
    needs_sensors=True,
)
