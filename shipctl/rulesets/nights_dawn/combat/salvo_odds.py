"""What a salvo can be expected to do."""

import math

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    NO_HARM,
    chance_of_harm,
    explosions_a_roll,
    hits_to_finish,
    mean_hits,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.damage import ARMOR_LOST
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    programming,
    screen_defense,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import in_static
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.combat.shots import worth_of_a_hit
from shipctl.rulesets.nights_dawn.combat.threats import ENOUGH
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# Engines take this many times the usual hits to set off, since the target may turn them away.
_SLOW_TO_EXPLODE = 1.2
# Wasps beyond the attack's lead, in a salvo from a stock that has to last.
_USUAL_SALVO = 3
# The share of a salvo's wasps that get through, above which they are as good as certain to.
_CERTAIN = 0.95


@rule
def wasps_for(ship: Ship, task: Task) -> int:
    left = 0
    for number in task.batteries:
        left += ship.racks[number].wasps
    return left


@rule
def wasps_to_attack(ship: Ship) -> int:
    left = 0
    for rack in ship.racks:
        left += 0 if rack.battery.duty == Duty.DEFENSE else rack.wasps
    return left


@rule
def does_damage(rack: Rack) -> bool:
    return rack.battery.duty != Duty.DEFENSE and rack.battery.payload != Payload.EMP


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
def outer_screen(target: Ship) -> int:
    """What the salvos in flight will leave of its wasps for defense, if others are behind them."""
    wasps = 0
    for rack in target.screens:
        if rack.battery.duty != Duty.DEFENSE:
            return wasps - target.screens_needed
        wasps += rack.wasps
    return 0


@rule
def best_attack(fight: Battle, ship: Ship, rack: Rack) -> int:
    return attack_bonus(rack, programming(fight, ship), ship.penalty)


@rule
def attack_by(fight: Battle, ship: Ship, rack: Rack, member: int) -> int:
    combat_wasp = 0 if in_static(fight, ship) else ship.build.combat_wasp[member]
    return attack_bonus(rack, combat_wasp, ship.penalty)


@rare_rule
def fatal_hits(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    return hits_to_finish(fight, rack, usual_levels(best_attack(fight, ship, rack)), target)


@rule
def expected_share(fight: Battle, rack: Rack, attack: int, target: Ship, wasps: int) -> float:
    """Of the target, that a salvo should take now or, by emptying its screen, later."""
    fatal = hits_to_finish(fight, rack, usual_levels(attack), target)
    if fatal == NO_HARM or wasps == 0:
        return 0.0
    explosions = explosions_a_roll(target)
    if explosions > 0 and rack.damage + usual_levels(attack) > target.levels[System.ARMOR]:
        fatal = min(fatal, _SLOW_TO_EXPLODE / explosions)
    lead, unscreened = leads(fight, attack, rack, target)
    telling = min(wasps, math.ceil(fatal))
    hits = mean_hits(lead, telling)
    if unscreened > lead and wasps > screen_left(target):
        hits = max(hits, _hits_past_a_screen(fight, unscreened, fatal, wasps, screen_left(target)))
    elif 0 < outer_screen(target) < wasps:
        nukes = rack.battery.payload == Payload.NUKE
        last = target.screens[len(target.screens) - 1]
        inner = min(unscreened, attack - screen_defense(fight, target, last, nukes))
        hits = max(hits, _hits_past_a_screen(fight, inner, fatal, wasps, outer_screen(target)))
    share = hits / max(1.0, fatal)
    if hits > 1 and rack.battery.payload != Payload.EXPLOSIVE:
        share += hits * _armor_worn(target, (hits - 1) / 2) / target.hit_points
    return min(share, 1.0)


@rule
def _hits_past_a_screen(fight: Battle, lead: int, fatal: float, wasps: int, screen: int) -> float:
    """For each salvo, counting those that are spent on emptying the screen."""
    size = min(wasps - screen, math.ceil(fatal))
    hits = mean_hits(lead, size)
    if hits == 0:
        return 0.0
    salvos = max(1.0, min(fatal / hits, (wasps - screen) / max(1, min(size, lead + _USUAL_SALVO))))
    return hits * salvos / (salvos + math.ceil(screen / fight.house.largest_screen))


@rare_rule
def share_on_arrival(fight: Battle, rack: Rack, attack: int, target: Ship, wasps: int) -> float:
    """Of the target, that one of many salvos should take. By then the others have worn its armor,
    and it may have launched the wasps that screen it now."""
    levels = usual_levels(attack)
    fatal = max(1.0, hits_to_finish(fight, rack, levels, target))
    damage = rack.damage + levels - target.levels[System.ARMOR]
    if damage > 0:
        fatal = min(fatal, 1 / worth_of_a_hit(target, damage))
    lead, unscreened = leads(fight, attack, rack, target)
    telling = min(wasps, math.ceil(fatal))
    hits = mean_hits(lead, telling)
    if unscreened > lead and target.screens[0].battery.duty == Duty.BOTH:
        hits = (hits + mean_hits(unscreened, telling)) / 2
    # Hits that are certain need no margin for bad luck.
    return min(1.0, hits / fatal) * (ENOUGH if hits > _CERTAIN * telling else 1.0)


@rule
def _armor_worn(target: Ship, hits: float) -> float:
    """By so many hits that are aimed at it."""
    lost = hits * ARMOR_LOST * chance_of_harm(target)
    return min(lost, float(target.levels[System.ARMOR]))


@rule
def salvo_share(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    """Of the target, that the largest useful salvo from one battery should take."""
    fatal = max(1.0, fatal_hits(fight, ship, rack, target))
    if fatal == NO_HARM:
        return 0.0
    lead, _ = leads(fight, best_attack(fight, ship, rack), rack, target)
    return min(1.0, mean_hits(lead, min(rack.wasps, math.ceil(fatal))) / fatal)


@rule
def has_use_for_lasers(fight: Battle, ship: Ship, target: Ship) -> bool:
    for laser in range(len(ship.last_fired)):
        if 10 * laser_damage(fight, ship, laser, 1, target) > target.hit_points:
            return in_laser_range(fight, ship, target)
    return False
