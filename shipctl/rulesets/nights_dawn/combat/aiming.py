"""`aiming best`: the system whose loss would shorten the target's part in the fight most."""

import math

from shipctl.combat.fight import NEVER
from shipctl.combat.prizes import wants_to_take
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import chance_of_success
from shipctl.rulesets.nights_dawn.combat.damage import (
    ARMOR_LOST,
    LEVELS_LOST,
    Weapon,
    against_damage,
    armor_against,
    crew_life,
    toughness_penalty,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import (
    in_laser_range,
    laser_force,
    laser_levels,
    laser_weapon,
)
from shipctl.rulesets.nights_dawn.combat.movement import can_thrust, is_short_of_jump_point
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.threats import is_leaving, would_blast_own_side
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.systems import NO_SYSTEM, System

# The share of the target's fight that aiming has to save, for each point that it costs.
_WORTH_OF_A_POINT = 0.08
# The share of the rest that is saved by thinning armor until a laser gets through it.
_WORTH_OF_A_LASER = 0.3
# Armor that this many failed Toughness rolls would strip is worth aiming for, on a prize.
_FEW_FAILURES = 3


@rare_rule
def best_aim(fight: Battle, ship: Ship, task: Task, target: Ship, weapon: int, hits: float) -> int:
    """`hits` is how many of this weapon's would finish the target anyway."""
    levels, build = target.levels, target.build
    best, most = NO_SYSTEM, task.aiming * _WORTH_OF_A_POINT
    if _chance_of_failure(target, weapon, System.SENSORS) == 0:
        return NO_SYSTEM
    if wants_to_take(ship, target):
        return _aim_at_prize(fight, target, weapon)
    rolls = min(hits, 1000.0) - 1
    failures = rolls * _chance_of_failure(target, weapon, System.ENGINES)

    if levels[System.ARMOR] > 0:
        # Each failure adds to every later hit, so the damage grows with the square of the hits.
        growth = max(0.0, failures) * ARMOR_LOST * hits / target.hit_points
        saved = 1 - 2 / (1 + math.sqrt(1 + 2 * growth))
        if failures >= 1 and _barely_stops_a_laser(fight, ship, target):
            saved += (1 - saved) * _WORTH_OF_A_LASER
        if saved > most:
            best, most = System.ARMOR, saved

    if levels[System.SENSORS] > 0 and build.firepower > 0:
        blinding = rolls * _chance_of_failure(target, weapon, System.SENSORS)
        saved = _share_left(blinding, _failures_to_ruin(target, System.SENSORS))
        saved *= 1 - chance_of_success(build.blind_aim + target.penalty)
        if saved > most:
            best, most = System.SENSORS, saved

    saved, explosive = 0.0, not build.voidhawk and build.levels[System.ENGINES] > 0
    if explosive:
        saved = _share_left(failures, _failures_to_ruin(target, System.ENGINES) + 1)
    if is_leaving(target) and levels[System.ENGINES] > 0:
        # Every lost level spoils its jump.
        saved += _share_left(failures, 1)
    if saved > most and not (
        explosive and fight.ranged and would_blast_own_side(fight, ship, target)
    ):
        best, most = System.ENGINES, saved

    if is_leaving(target) and is_short_of_jump_point(fight, target) and can_thrust(target):
        saved = _share_left(failures, _failures_to_ruin(target, System.MANEUVERING))
        if saved > most:
            best = System.MANEUVERING
    return best


@rare_rule
def _aim_at_prize(fight: Battle, prize: Ship, weapon: int) -> int:
    """To keep it from jumping, or to put out its crew; and away from engines that could explode."""
    engines, adamist = prize.levels[System.ENGINES], not prize.build.voidhawk
    one_hit = weapon == Weapon.MASER or weapon == Weapon.XRAY
    if is_leaving(prize) and engines > 0 and (one_hit or not adamist):
        return System.ENGINES
    life = crew_life(fight, prize) - prize.crew_half_points
    if adamist and prize.build.people > 0:
        # Without armor, each point of damage takes a half point of the crew's life.
        failures = (prize.levels[System.ARMOR] + ARMOR_LOST - 1) // ARMOR_LOST
        if 0 < failures <= _FEW_FAILURES and 2 * life < prize.hit_points:
            return System.ARMOR
        minutes = (fight.turn_limit - fight.turn) // TURNS_A_MINUTE
        choking = 2 * fight.house.crisis_damage * prize.build.people * minutes
        if choking >= life and prize.crisis_due == NEVER:
            return System.LIFE_SUPPORT
    at_risk = adamist and engines <= (LEVELS_LOST if one_hit else 2 * LEVELS_LOST)
    return System.SENSORS if at_risk and prize.build.levels[System.ENGINES] > 0 else NO_SYSTEM


@rule
def _barely_stops_a_laser(fight: Battle, ship: Ship, target: Ship) -> bool:
    for laser in range(len(ship.last_fired)):
        force = laser_force(fight, laser, laser_levels(ship, laser), target.build.voidhawk)
        short = armor_against(fight, target, laser_weapon(laser)) - force
        if force > 0 and -ARMOR_LOST <= short <= 2 * ARMOR_LOST:
            return in_laser_range(fight, ship, target)
    return False


@rule
def _chance_of_failure(ship: Ship, weapon: int, system: int) -> float:
    return 1 - chance_of_success(against_damage(ship) - toughness_penalty(weapon, system))


@rule
def _failures_to_ruin(ship: Ship, system: int) -> int:
    return (ship.levels[system] + LEVELS_LOST - 1) // LEVELS_LOST


@rule
def _share_left(failures: float, needed: int) -> float:
    """Roughly how much of the fight is still to come once `needed` rolls have failed, if
    `failures` are expected in all of it. The second term is for the luck of failing early."""
    ratio = max(0.001, failures / needed)
    nearness = min(ratio, 1 / ratio)
    return max(0.0, 1 - 1 / ratio) + 0.4 * nearness * nearness / math.sqrt(needed)
