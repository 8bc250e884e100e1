"""What a salvo can be expected to do."""

import math

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    NO_HARM,
    chance_of_success,
    hits_to_finish,
    mean_hits,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.damage import ARMOR_LOST, against_damage
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    programming,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System


@rule
def wasps_for(ship: Ship, task: Task) -> int:
    left = 0
    for number in task.batteries:
        left += ship.racks[number].wasps
    return left


@rule
def leads(fight: Battle, attack: int, rack: Rack, target: Ship) -> tuple[int, int]:
    """Of the attack over the defense that it will meet, and over the target's without a screen."""
    nukes = rack.battery.payload == Payload.NUKE
    unscreened = attack - own_defense(fight, target, nukes)
    if screen_left(target) > 0:
        return attack - best_defense(fight, target, nukes), unscreened
    return unscreened, unscreened


@rule
def screen_left(target: Ship) -> int:
    return screening_wasps(target) - target.screens_needed


@rule
def best_attack(fight: Battle, ship: Ship, rack: Rack) -> int:
    return attack_bonus(rack, programming(fight, ship), ship.penalty)


@rare_rule
def fatal_hits(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    return hits_to_finish(fight, rack, usual_levels(best_attack(fight, ship, rack)), target)


@rule
def expected_share(fight: Battle, ship: Ship, task: Task, target: Ship, wasps: int) -> float:
    """Of the target, that a salvo should take now or, by emptying its screen, later."""
    rack = rack_of(ship, task)
    attack = best_attack(fight, ship, rack)
    fatal = hits_to_finish(fight, rack, usual_levels(attack), target)
    if fatal == NO_HARM or wasps == 0:
        return 0.0
    lead, unscreened = leads(fight, attack, rack, target)
    telling = min(wasps, math.ceil(fatal))
    hits = mean_hits(lead, telling)
    if unscreened > lead and wasps > screen_left(target):
        turns = 2 + screen_left(target) / fight.house.largest_screen
        hits = max(hits, mean_hits(unscreened, min(telling, wasps - screen_left(target))) / turns)
    share = hits / max(1.0, fatal)
    if hits > 1 and rack.battery.payload != Payload.EXPLOSIVE:
        share += hits * _armor_worn(target, (hits - 1) / 2) / target.hit_points
    return min(share, 1.0)


@rule
def _armor_worn(target: Ship, hits: float) -> float:
    """By so many hits that are aimed at it."""
    lost = hits * ARMOR_LOST * (1 - chance_of_success(against_damage(target)))
    return min(lost, float(target.levels[System.ARMOR]))


@rare_rule
def turns_to_finish(fight: Battle, ship: Ship, target: Ship) -> float:
    """Roughly, with all its weapons, and with lasers alone once the wasps have run out."""
    by_lasers = by_wasps = wasps_in_all = 0.0
    if in_laser_range(fight, ship, target):
        for laser in range(len(ship.last_fired)):
            by_lasers += laser_damage(fight, ship, laser, 1, target) / target.hit_points
        by_lasers *= chance_of_success(ship.build.best_gunnery + ship.penalty)
    for rack in ship.racks:
        harmful = rack.battery.duty != Duty.DEFENSE and rack.battery.payload != Payload.EMP
        if harmful and rack.wasps > 0:
            fatal = max(1.0, fatal_hits(fight, ship, rack, target))
            lead, _ = leads(fight, best_attack(fight, ship, rack), rack, target)
            by_wasps = max(by_wasps, mean_hits(lead, rack.wasps) / fatal)
            wasps_in_all += rack.wasps * mean_hits(lead - 2, 1) / fatal
    slowest = 1 / fight.turn_limit
    turns = max(
        1 / max(slowest, by_lasers + by_wasps), (1 - wasps_in_all) / max(slowest, by_lasers)
    )
    # A ship that fails its Toughness rolls does not last as long as its hull would.
    return turns * max(0.5, chance_of_success(against_damage(target)))


@rule
def has_use_for_lasers(fight: Battle, ship: Ship, target: Ship) -> bool:
    for laser in range(len(ship.last_fired)):
        if 10 * laser_damage(fight, ship, laser, 1, target) > target.hit_points:
            return in_laser_range(fight, ship, target)
    return False
