"""The wasps that a ship keeps back from its attacks, for its screen."""

import math

from shipctl.combat.fight import FEW_SHIPS, NOBODY, Fate
from shipctl.combat.targets import part_in_goal
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import mean_hits
from shipctl.rulesets.nights_dawn.combat.defense import (
    best_defense,
    own_defense,
    screen_size,
    screening_wasps,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import has_lasers, in_laser_range
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    best_attack,
    does_damage,
    fatal_hits,
    salvo_share,
    screen_left,
    wasps_for,
    wasps_to_attack,
)
from shipctl.rulesets.nights_dawn.combat.threats import turns_to_strike
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# A screen that stops this many more of an enemy's heavy warheads is kept for them.
_VITAL = 0.35
# The share of its target that a salvo has to promise, to be sent out of such a screen.
MAY_WELL_WIN = 0.35
# The part of its wasps that an enemy at a range is expected to launch in this turn.
_ABOUT_TO_COME = 0.2
# A salvo of this many does more than the same wasps would prevent as a screen. So does a
# larger one, at a target whose own screen is spent.
_SMALL_SALVO, _LARGER_SALVO = 4, 6
# Wasps are kept as a screen against those that do this many times as much as they would.
_OUTCLASSED = 3


@rule
def wasps_to_spare(fight: Battle, ship: Ship, task: Task, target: Ship) -> int:
    """A ship keeps back what its screen needs against heavier wasps than its own, and all but a
    small salvo of what it needs against those in flight, or about to be."""
    left, rack = wasps_for(ship, task), rack_of(ship, task)
    if rack.battery.duty == Duty.ATTACK:
        return left
    if _is_second_salvo(fight, ship, target) and _relies_on_screen(fight, ship):
        return 0
    if rack.battery.payload == Payload.EMP and fight.ranged:
        left = _pulses_to_spare(fight, ship, target, left)
    kept = max(
        screen_for_heavy_warheads(fight, ship, target),
        _screen_for_better_wasps(fight, ship, rack, target),
    )
    if kept > 0:
        kept = min(kept, max(0, screening_wasps(ship) - _wasps_to_win(fight, ship, rack, target)))
    needed = ship.screens_needed + _about_to_come(fight, ship, target)
    if kept + needed == 0:
        return left
    if not _relies_on_screen(fight, ship):
        return left
    free = screening_wasps(ship) - kept
    spare = free - needed
    small = _SMALL_SALVO if screen_left(target) > 0 else _LARGER_SALVO
    if spare < small and not _is_next_salvo_heavy(fight, ship):
        spare = min(free, small)
        if _keeps_last_wasp(fight, ship):
            spare = min(spare, free - 1)
    return max(0, min(left, spare))


@rule
def _pulses_to_spare(fight: Battle, ship: Ship, target: Ship, pulses: int) -> int:
    """With no laser to follow them up, EMPs do more as a screen against the target's warheads."""
    in_range = has_lasers(ship) and in_laser_range(fight, ship, target)
    if in_range or not _relies_on_screen(fight, ship):
        return pulses
    coming = ship.screens_needed
    for rack in target.racks:
        coming += rack.wasps if does_damage(rack) else 0
    for rack in ship.screens:
        coming -= rack.wasps if rack.battery.duty == Duty.DEFENSE else 0
    return max(0, pulses - max(0, coming))


@rule
def wasps_lost_anyway(fight: Battle, ship: Ship, task: Task, launched: int) -> int:
    """If the salvo that strikes next turn would take all that is left of its screen, one wasp would
    meet it as well (R10), and the rest may as well be launched."""
    if ship.leading_salvo == NOBODY or rack_of(ship, task).battery.duty != Duty.BOTH:
        return 0
    salvo, left = fight.salvos[ship.leading_salvo], screening_wasps(ship) - launched
    if left > screen_size(fight, salvo.wasps) or turns_to_strike(salvo) > 1:
        return 0
    return max(0, left - 1) if _relies_on_screen(fight, ship) else 0


@rule
def _relies_on_screen(fight: Battle, ship: Ship) -> bool:
    return best_defense(fight, ship, False) > own_defense(fight, ship, False) + 2


@rare_rule
def _wasps_to_win(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> int:
    """A screen is not kept at the cost of a salvo that may well win the fight now."""
    decides = len(ship.enemies) == 1 or part_in_goal(ship, target) > 0
    if fight.ranged or not decides or not does_damage(rack):
        return 0
    if salvo_share(fight, ship, rack, target) < MAY_WELL_WIN:
        return 0
    return math.ceil(fatal_hits(fight, ship, rack, target))


@rule
def _is_second_salvo(fight: Battle, ship: Ship, target: Ship) -> bool:
    """At a range, two a turn would empty its screen before the enemy's wasps arrive."""
    if (
        not fight.ranged
        or ship.last_launched != fight.turn
        or ship.launched[0].target == target.number
    ):
        return False
    return ship.incoming + wasps_to_attack(target) > 0


@rule
def _about_to_come(fight: Battle, ship: Ship, target: Ship) -> int:
    """Without this, the one that launches first in a turn would overspend."""
    if not fight.ranged or len(ship.enemies) > 1 or target.last_launched == fight.turn:
        return 0
    wasps = int(_ABOUT_TO_COME * wasps_to_attack(target)) if screen_left(target) > 0 else 0
    return screen_size(fight, wasps)


@rule
def _keeps_last_wasp(fight: Battle, ship: Ship) -> bool:
    """It meets a whole salvo as well as ten would (R10). A ship with no laser needs it to win."""
    if ship.leading_salvo == NOBODY or fight.salvos[ship.leading_salvo].wasps == 1:
        return False
    return has_lasers(ship)


@rule
def _is_heavy(rack: Rack, target: Ship) -> bool:
    """Whether one hit would take half of the target."""
    return 2 * (rack.damage - target.levels[System.ARMOR]) >= target.full_hit_points


@rule
def _is_next_salvo_heavy(fight: Battle, ship: Ship) -> bool:
    if ship.leading_salvo == NOBODY:
        return False
    salvo = fight.salvos[ship.leading_salvo]
    return _is_heavy(rack_of(salvo.launcher, salvo.task), ship)


@rule
def screen_for_heavy_warheads(fight: Battle, ship: Ship, target: Ship) -> int:
    """Against those yet to be launched. In a fleet, most are meant for other ships, so only those
    of its target are counted."""
    if len(ship.enemies) > FEW_SHIPS:
        return screen_size(fight, _heavy_warheads(fight, target, ship))
    warheads = 0
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and not enemy.hidden:
            warheads += _heavy_warheads(fight, enemy, ship)
    return screen_size(fight, warheads)


@rule
def _heavy_warheads(fight: Battle, enemy: Ship, ship: Ship) -> int:
    """Those against which the ship's screen makes much difference."""
    warheads = 0
    for rack in enemy.racks:
        if rack.battery.duty == Duty.ATTACK and _is_heavy(rack, ship):
            attack, nukes = best_attack(fight, enemy, rack), rack.battery.payload == Payload.NUKE
            unscreened = mean_hits(attack - own_defense(fight, ship, nukes), 1)
            if unscreened - mean_hits(attack - best_defense(fight, ship, nukes), 1) >= _VITAL:
                warheads += rack.wasps
    return warheads


@rule
def _screen_for_better_wasps(fight: Battle, ship: Ship, own: Rack, target: Ship) -> int:
    wasps = 0
    for rack in target.racks:
        better = rack.damage > own.damage and rack.battery.duty != Duty.DEFENSE
        if better and rack.wasps > wasps and _is_better_kept(fight, ship, own, target, rack):
            wasps = rack.wasps
    return wasps


@rare_rule
def _is_better_kept(fight: Battle, ship: Ship, own: Rack, target: Ship, theirs: Rack) -> bool:
    """Whether its own wasps could stop theirs, but could not finish the target."""
    if best_defense(fight, ship, False) < best_attack(fight, target, theirs):
        return False
    hits_to_win = fatal_hits(fight, ship, own, target)
    return hits_to_win > max(own.wasps, _OUTCLASSED * fatal_hits(fight, target, theirs, ship))
