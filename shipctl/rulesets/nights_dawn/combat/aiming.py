"""`aiming best`: the system whose loss would shorten the target's part in the fight most."""

import math

from shipctl.combat.fight import NEVER
from shipctl.combat.prizes import wants_to_take
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import skill_bonus
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_harm,
    chance_of_success,
    explosions_a_roll,
    failures_to_ruin,
    hits_a_wasp,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.damage import (
    ARMOR_LOST,
    LEVELS_LOST,
    against_damage,
    crew_life,
    toughness_penalty,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import (
    Laser,
    is_laser,
    laser_damage,
)
from shipctl.rulesets.nights_dawn.combat.movement import can_thrust, is_short_of_jump_point
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.outlook import turns_to_be_finished, update_outlook
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    best_attack,
    fatal_hits,
    leads,
    wasps_to_attack,
)
from shipctl.rulesets.nights_dawn.combat.shots import chance_to_hit, share_by_lasers, worth_of_a_hit
from shipctl.rulesets.nights_dawn.combat.threats import is_leaving, would_blast_own_side
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.keys import Duty
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM, NO_SYSTEM, System

# The share of the target's fight that aiming has to save, for each point that it costs.
_WORTH_OF_A_POINT = 0.08
# Failures that are aimed at engines and lost to `present`. Those at armor would still be of use.
_MISLAID = 0.4
# A ship is losing if its enemy needs less than this part of the turns that it needs.
_LOSING = 0.8
# Failed Toughness rolls that take a while to come. Armor that they would strip is still worth
# aiming for, on a prize.
_FEW_FAILURES = 3
# What a blind ship still does counts to this power, since a shot that it loses also wears no armor.
_BLIND_AND_SLOW = 1.5
# What blinding counts for among several enemies, where an early end frees the guns for the next.
_AMONG_SEVERAL = 0.6
# In a fight of more hits than this, it does not matter that they are whole.
_FEW_HITS = 12
# What armor counts for, to a ship whose wasps are all that it has and may not be enough.
_EVERY_POINT_COUNTS = 2


@rare_rule
def best_aim(fight: Battle, ship: Ship, task: Task, target: Ship, weapon: int, hits: float) -> int:
    """`hits` is how many of this weapon's would finish the target anyway."""
    if _chance_of_failure(target, weapon, System.SENSORS) == 0:
        return NO_SYSTEM
    if wants_to_take(ship, target):
        return _aim_at_prize(fight, target, weapon)
    if hits <= 1:
        return NO_SYSTEM
    aims = ship.outlook.aims
    if _is_outdated(fight, ship, target, aims[weapon]):
        ship.outlook.until = fight.turn
    update_outlook(fight, ship, target)
    if aims[weapon] == BEST_SYSTEM:
        aims[weapon] = _weigh_systems(fight, ship, task, target, weapon)
    return aims[weapon]


@rule
def _is_outdated(fight: Battle, ship: Ship, target: Ship, aim: int) -> bool:
    """If the system is ruined. Engines at 0 can still explode, but may have come too near."""
    if aim == BEST_SYSTEM or aim == NO_SYSTEM:
        return False
    if aim == System.ENGINES and explosions_a_roll(target) > 0:
        return fight.ranged and would_blast_own_side(fight, ship, target)
    return target.levels[aim] == 0


@rare_rule
def _weigh_systems(fight: Battle, ship: Ship, task: Task, target: Ship, weapon: int) -> int:
    levels, unaimed = target.levels, max(0.001, ship.outlook.unaimed)
    best, most = NO_SYSTEM, task.aiming * _WORTH_OF_A_POINT
    # In the whole fight, if its armor were left alone. The hit that finishes it brings none.
    rolls = ship.outlook.rolls / unaimed - 1
    failures = rolls * chance_of_harm(target)
    saved = _saved_by_armor(fight, ship, target, weapon) if levels[System.ARMOR] > 0 else 0.0
    if saved > most:
        best, most = System.ARMOR, saved

    # Wasps that have a way to fly would blind it too late, and a whole salvo is too much to spend
    # on a ship whose lasers do nothing.
    may_blind = is_laser(weapon) or (not fight.ranged and share_by_lasers(fight, target, ship) > 0)
    if levels[System.SENSORS] > 0 and may_blind:
        chance = _chance_of_failure(target, weapon, System.SENSORS)
        needed = failures_to_ruin(target, System.SENSORS)
        blind = _share_left(rolls * chance, needed)
        if blind > most and _has_time_for(fight, ship, target, needed / chance):
            # Once it is blind, the aim can go to its armor.
            done = _share_done_blind(fight, ship, target) ** _BLIND_AND_SLOW
            saved = blind * (1 - unaimed * done) * (_AMONG_SEVERAL if target.side.active > 1 else 1)
            if saved > most:
                best, most = System.SENSORS, saved

    saved, explosions = 0.0, explosions_a_roll(target)
    if explosions > 0:
        mislaid = _MISLAID if len(target.last_acted) > 1 else 0.0
        saved = _share_left(failures, chance_of_harm(target) / explosions + mislaid)
    if is_leaving(target) and levels[System.ENGINES] > 0:
        # Every lost level spoils its jump.
        saved += _share_left(failures, 1)
    if saved > most and not (
        explosions > 0 and fight.ranged and would_blast_own_side(fight, ship, target)
    ):
        best, most = System.ENGINES, saved

    if is_leaving(target) and is_short_of_jump_point(fight, target) and can_thrust(target):
        saved = _share_left(failures, failures_to_ruin(target, System.MANEUVERING))
        if saved > most:
            best = System.MANEUVERING
    return best


@rule
def _saved_by_armor(fight: Battle, ship: Ship, target: Ship, weapon: int) -> float:
    saved, levels = 1 - ship.outlook.unaimed, max(1, usual_levels(ship.build.best_gunnery))
    maser = laser_damage(fight, ship, Laser.MASER, levels, target)
    xray = laser_damage(fight, ship, Laser.XRAY, levels, target)
    if maser + xray == 0:
        wasps = wasps_to_attack(ship) + target.incoming
        scarce = 2 * ship.outlook.rolls > wasps and wasps * explosions_a_roll(target) < 1
        return saved * _EVERY_POINT_COUNTS if scarce else saved
    if saved <= 0 or not is_laser(weapon) or ship.outlook.by_wasps:
        return saved
    strong, weak = max(maser, xray), min(maser, xray)
    if weak == 0 or len(ship.last_acted) == 1:
        return _saved_in_whole_hits(target, strong, strong, saved)
    # Either laser may miss, which blurs the count.
    return (saved + _saved_in_whole_hits(target, strong, weak, saved)) / 2


@rule
def _saved_in_whole_hits(target: Ship, strong: int, weak: int, saved: float) -> float:
    """In a short fight, thinner armor is of use only if it spares the last hit."""
    hits, lacking = 0, target.hit_points
    while hits < _FEW_HITS and lacking > (weak if hits % 2 else strong):
        hits, lacking = hits + 1, lacking - (weak if hits % 2 else strong)
    extra = ARMOR_LOST * chance_of_harm(target) * hits * (hits - 1) / 2
    if hits == _FEW_HITS or 2 * extra >= strong + weak:
        return saved
    # Roughly the chance that the extra damage makes up what the others lack.
    chance = min(1.0, 0.6 * (extra / lacking) ** 1.5)
    return max(0.001, chance / (hits + 1))


@rule
def _has_time_for(fight: Battle, ship: Ship, target: Ship, rolls: float) -> bool:
    """To spend so many on another system, and still win by the turn limit; or it is losing."""
    turns = ship.outlook.end - fight.turn
    if turns * (1 + rolls / max(1.0, ship.outlook.rolls)) <= fight.turn_limit - fight.turn:
        return True
    return turns_to_be_finished(fight, ship, target) < _LOSING * turns


@rule
def _share_done_blind(fight: Battle, ship: Ship, target: Ship) -> float:
    """Of the harm that the target does to the ship. A blind ship's lasers lose their success
    levels, and whoever fails to reckon loses a shot, but only puts off a salvo."""
    seeing = blind = 0.0
    build, levels = target.build, max(1, usual_levels(target.build.best_gunnery))
    maser = laser_damage(fight, target, Laser.MASER, levels, ship)
    stronger = (
        Laser.MASER if maser > laser_damage(fight, target, Laser.XRAY, levels, ship) else Laser.XRAY
    )
    # While that takes long, it thins the ship's armor, and no longer needs its success levels.
    kept = levels if failures_to_ruin(target, System.SENSORS) >= _FEW_FAILURES else 0
    for laser in range(len(build.lasers)):
        gunner = 0 if laser == stronger else 1
        chance = chance_to_hit(target, gunner)
        if chance > 0 and build.lasers[laser] > 0:
            seeing += chance * worth_of_a_hit(
                ship, laser_damage(fight, target, laser, levels, ship)
            )
            chance *= _chance_to_reckon(target, gunner)
            blind += chance * worth_of_a_hit(ship, laser_damage(fight, target, laser, kept, ship))
    for rack in target.racks:
        if rack.wasps > 0 and rack.battery.duty != Duty.DEFENSE:
            lead, _ = leads(fight, best_attack(fight, target, rack), rack, ship)
            share = rack.wasps * hits_a_wasp(lead) / max(1.0, fatal_hits(fight, target, rack, ship))
            share = min(1.0, share) / max(1.0, ship.outlook.end - fight.turn)
            seeing, blind = seeing + share, blind + share * (1 + _chance_to_reckon(target, 0)) / 2
    return blind / seeing if seeing > 0 else 1.0


@rule
def _chance_to_reckon(ship: Ship, gunner: int) -> float:
    """For its best gunner, who is 0, or the next. The first shot may go to a better reckoner."""
    best = 0.0
    for other in range(gunner, len(ship.build.gunners) if gunner == 0 else gunner + 1):
        bonus = skill_bonus(ship, ship.build.gunners[other], ship.build.reckoning)
        best = max(best, chance_of_success(bonus) * max(0.1, chance_to_hit(ship, other)))
    return best / max(0.1, chance_to_hit(ship, gunner))


@rare_rule
def _aim_at_prize(fight: Battle, prize: Ship, weapon: int) -> int:
    """To keep it from jumping, or to put out its crew; and away from engines that could explode."""
    engines, adamist = prize.levels[System.ENGINES], not prize.build.voidhawk
    one_hit = is_laser(weapon)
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
def _chance_of_failure(ship: Ship, weapon: int, system: int) -> float:
    return 1 - chance_of_success(against_damage(ship) - toughness_penalty(weapon, system))


@rule
def _share_left(failures: float, needed: float) -> float:
    """Roughly how much of the fight is still to come once `needed` rolls have failed, if
    `failures` are expected in all of it. The second term is for the luck of failing early."""
    ratio = max(0.001, failures / needed)
    nearness = min(ratio, 1 / ratio)
    return max(0.0, 1 - 1 / ratio) + 0.4 * nearness * nearness / math.sqrt(needed)
