"""What a salvo can be expected to do, and how many wasps that is worth."""

import math

from shipctl.combat.prizes import wants_to_take
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    NO_HARM,
    chance_of_success,
    hits_to_finish,
    mean_hits,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.damage import against_damage
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    programming,
    screen_size,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.movement import can_thrust
from shipctl.rulesets.nights_dawn.combat.order import TO_SUIT, Task
from shipctl.rulesets.nights_dawn.combat.power import is_offline
from shipctl.rulesets.nights_dawn.combat.prizes import most_wasps_at
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.combat.threats import (
    chance_of_going_offline,
    harm_to_own_side,
    importance,
    is_leaving,
    turns_to_arrive,
)
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# Wasps beyond the attack's lead. The last of this many gets through 6 times in 100.
_FULL_SALVO = 7
# Wasps short of the attack's lead. The last of this many gets through 85 times in 100.
_NEARLY_SURE = 4
# A screen that adds this much to a defense is one that the ship cannot do without.
_VITAL_SCREEN = 5
# A ship that has lasers to fire, and nobody else to fire them, launches at most this many salvos.
_HURRIED_SALVOS = 3
# The most turns that a stock is spread over.
_LONGEST_PLAN = 12
# Harm that is done turns from now is worth this much of harm that is done at once.
_DELAYED = 0.7
# The share of a ship that each turn offline is taken to cost it.
_TURN_OFFLINE = 0.4
# Harm to its own side counts this many times over.
_CAUTION = 1.25


@rule
def wasps_for(ship: Ship, task: Task) -> int:
    left = 0
    for number in task.batteries:
        left += ship.racks[number].wasps
    return left


@rule
def wasps_to_spare(fight: Battle, ship: Ship, task: Task) -> int:
    """A ship keeps back what its screen needs against the salvos in flight at it, and against
    the heavy warheads that its enemies have yet to launch."""
    left = wasps_for(ship, task)
    if rack_of(ship, task).battery.duty == Duty.ATTACK:
        return left
    needed = ship.screens_needed + _screen_for_heavy_warheads(fight, ship)
    if needed == 0 or best_defense(fight, ship, False) <= own_defense(fight, ship, False) + 2:
        return left
    return max(0, min(left, screening_wasps(ship) - needed))


@rule
def _screen_for_heavy_warheads(fight: Battle, ship: Ship) -> int:
    """Against those that would take half of it in one hit, if a screen would stop most of them."""
    warheads = 0
    for enemy in ship.enemies:
        for rack in enemy.racks:
            heavy = 2 * (rack.damage - ship.levels[System.ARMOR]) >= ship.full_hit_points
            if heavy and rack.battery.duty == Duty.ATTACK and not enemy.hidden:
                screen = best_defense(fight, ship, rack.battery.payload == Payload.NUKE)
                if screen >= _attack(fight, enemy, rack) + _VITAL_SCREEN:
                    warheads += rack.wasps
    return screen_size(fight, warheads)


@rule
def _leads(fight: Battle, attack: int, rack: Rack, target: Ship) -> tuple[int, int]:
    """Of the attack over the defense that it will meet, and over the target's without a screen."""
    nukes = rack.battery.payload == Payload.NUKE
    unscreened = attack - own_defense(fight, target, nukes)
    if _screen_left(target) > 0:
        return attack - best_defense(fight, target, nukes), unscreened
    return unscreened, unscreened


@rule
def _screen_left(target: Ship) -> int:
    return screening_wasps(target) - target.screens_needed


@rule
def _attack(fight: Battle, ship: Ship, rack: Rack) -> int:
    return attack_bonus(rack, programming(fight, ship), ship.penalty)


@rare_rule
def fatal_hits(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    return hits_to_finish(fight, rack, usual_levels(_attack(fight, ship, rack)), target)


@rule
def expected_share(fight: Battle, ship: Ship, task: Task, target: Ship, wasps: int) -> float:
    """Of the target, that a salvo should take now or, by emptying its screen, later."""
    rack = rack_of(ship, task)
    attack = _attack(fight, ship, rack)
    fatal = hits_to_finish(fight, rack, usual_levels(attack), target)
    if fatal == NO_HARM or wasps == 0:
        return 0.0
    lead, unscreened = _leads(fight, attack, rack, target)
    telling = min(wasps, math.ceil(fatal))
    hits = mean_hits(lead, telling)
    if unscreened > lead and wasps > _screen_left(target):
        turns = 2 + _screen_left(target) / fight.house.largest_screen
        hits = max(hits, mean_hits(unscreened, min(telling, wasps - _screen_left(target))) / turns)
    return min(hits / max(1.0, fatal), 1.0)


@rare_rule
def _turns_to_finish(fight: Battle, ship: Ship, target: Ship) -> float:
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
            lead, _ = _leads(fight, _attack(fight, ship, rack), rack, target)
            by_wasps = max(by_wasps, mean_hits(lead, rack.wasps) / fatal)
            wasps_in_all += rack.wasps * mean_hits(lead - 2, 1) / fatal
    slowest = 1 / fight.turn_limit
    turns = max(
        1 / max(slowest, by_lasers + by_wasps), (1 - wasps_in_all) / max(slowest, by_lasers)
    )
    # A ship that fails its Toughness rolls does not last as long as its hull would.
    return turns * max(0.5, chance_of_success(against_damage(target)))


@rare_rule
def salvo_size(fight: Battle, ship: Ship, task: Task, target: Ship, fatal: float) -> int:
    """No more than would finish the target or could get through, and no more than leaves some for
    the rest of the fight, since each wasp of a small salvo is likelier to hit."""
    rack, stock, screen = (
        rack_of(ship, task),
        wasps_to_spare(fight, ship, task),
        _screen_left(target),
    )
    lead, unscreened = _leads(fight, _attack(fight, ship, rack), rack, target)
    wasps = max(1, min(stock, math.ceil(fatal), lead + _FULL_SALVO))
    if unscreened >= lead + _VITAL_SCREEN and fatal > 1:
        # Emptying the screen pays if wasps are left over, or if it keeps the target from
        # launching its own. An outnumbered ship would run out first.
        theirs = target.screens[0]
        outnumbered = target.side.active > ship.side.active
        disarms = not fight.ranged and not outnumbered and theirs.battery.duty == Duty.BOTH
        disarms = disarms and fatal_hits(fight, target, theirs, ship) < 2 * fatal
        # It would thin its own screen as fast, and needs that for the enemy's heavy warheads.
        if disarms and rack.battery.duty == Duty.BOTH:
            disarms = _screen_for_heavy_warheads(fight, ship) == 0
        if disarms or (stock - screen) * mean_hits(unscreened, 1) > stock * mean_hits(lead - 1, 1):
            return max(wasps, min(stock, screen_size(fight, screen)))

    sure = max(1, lead - _NEARLY_SURE)
    if wasps <= sure:
        return wasps
    turns = min(_turns_to_finish(fight, ship, target), _turns_left(fight, ship, rack, target))
    if stock < wasps * turns:
        turns = min(turns, _turns_to_finish(fight, target, ship))
    if len(ship.last_acted) == 1 and _has_use_for_lasers(fight, ship, target):
        turns = min(turns, _HURRIED_SALVOS)
    return min(wasps, max(sure, math.ceil(stock / max(1.0, turns))))


@rule
def _turns_left(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> int:
    """In which a salvo can be launched and still arrive, as far ahead as a captain plans."""
    left = fight.turn_limit - fight.turn + 1 - turns_to_arrive(ship, rack, target)
    return min(left, _LONGEST_PLAN)


@rule
def _has_use_for_lasers(fight: Battle, ship: Ship, target: Ship) -> bool:
    for laser in range(len(ship.last_fired)):
        if 10 * laser_damage(fight, ship, laser, 1, target) > target.hit_points:
            return in_laser_range(fight, ship, target)
    return False


@rule
def _worth_of_a_pulse(target: Ship, levels: int) -> float:
    reboots = len(target.last_acted) * chance_of_success(
        target.build.best_reboot + target.levels[System.ENGINES] + target.penalty - levels
    )
    turns = levels / max(1.0, reboots * levels)
    return chance_of_going_offline(target, levels) * min(1.0, turns * _TURN_OFFLINE)


@rule
def _is_pressing(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether the target has to be dealt with now, and lasers will not do it."""
    urgent = target.build.firepower > 0 or is_leaving(target) or not can_thrust(ship)
    return urgent and not _has_use_for_lasers(fight, ship, target)


@rule
def salvo_promise(fight: Battle, ship: Ship, task: Task, target: Ship) -> float:
    wasps = min(task.amount, wasps_for(ship, task))
    if task.amount == TO_SUIT:
        wasps = wasps_to_spare(fight, ship, task)
    if wants_to_take(ship, target):
        most = most_wasps_at(fight, ship, rack_of(ship, task), target)
        wasps = min(wasps, most) if task.amount == TO_SUIT or wasps <= most else 0
    share = expected_share(fight, ship, task, target, wasps)
    if share == 0:
        return 0.0
    rack = rack_of(ship, task)
    payload = rack.battery.payload
    levels = usual_levels(attack_bonus(rack, ship.combat_wasp, ship.penalty))
    worth = 1.0
    if payload == Payload.EMP:
        worth = 0.0 if is_offline(fight, target) else _worth_of_a_pulse(target, levels)
    if fight.ranged:
        if payload == Payload.EMP or payload == Payload.NUKE:
            harm = harm_to_own_side(fight, ship, rack, target, levels)
            if harm > 0 and not _is_pressing(fight, ship, target):
                return 0.0
            worth -= _CAUTION * harm
        worth *= _DELAYED
    return max(0.0, share * worth) * importance(target)
