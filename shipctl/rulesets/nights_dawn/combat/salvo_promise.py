"""What a launch at a target is worth, for choosing among targets and weapons."""

from shipctl.combat.prizes import wants_to_take
from shipctl.combat.targets import part_in_goal
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_success,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.defense import screen_size
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range
from shipctl.rulesets.nights_dawn.combat.movement import can_thrust
from shipctl.rulesets.nights_dawn.combat.order import TO_SUIT, Task
from shipctl.rulesets.nights_dawn.combat.power import is_offline
from shipctl.rulesets.nights_dawn.combat.prizes import most_wasps_at
from shipctl.rulesets.nights_dawn.combat.reserves import wasps_to_spare
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    expected_share,
    has_use_for_lasers,
    screen_left,
    wasps_for,
)
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.combat.threats import (
    chance_of_going_offline,
    harm_to_own_side,
    importance,
    is_doomed,
    is_leaving,
    turns_to_arrive,
)
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# Harm that is done turns from now is worth this much of harm that is done at once.
_DELAYED = 0.7
# The share of a ship that each turn offline is taken to cost it.
_TURN_OFFLINE = 0.4
# Harm to its own side counts this many times over.
_CAUTION = 1.25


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
    return urgent and not has_use_for_lasers(fight, ship, target)


@rule
def _worth_on_arrival(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    """A salvo is lost if its target is gone by then, and among many there will be other uses for
    its wasps. A side's lasers finish the ships that they have begun on."""
    if len(ship.enemies) == 1 or part_in_goal(ship, target) > 0:
        return _DELAYED
    if is_doomed(target):
        return 0.0
    under_fire = ship.side.active > 1 and in_laser_range(fight, ship, target)
    if under_fire and turns_to_arrive(ship, rack, target) > 1:
        return _DELAYED * target.hit_points / target.full_hit_points
    return _DELAYED


@rule
def salvo_promise(fight: Battle, ship: Ship, task: Task, target: Ship) -> float:
    rack = rack_of(ship, task)
    on_arrival = _worth_on_arrival(fight, ship, rack, target) if fight.ranged else 1.0
    if on_arrival == 0:
        return 0.0
    wasps = min(task.amount, wasps_for(ship, task))
    if task.amount == TO_SUIT:
        wasps = wasps_to_spare(fight, ship, task, target)
    if wants_to_take(ship, target):
        most = most_wasps_at(fight, ship, rack, target)
        wasps = min(wasps, most) if task.amount == TO_SUIT or wasps <= most else 0
    share = expected_share(fight, ship, task, target, wasps)
    if share == 0:
        return 0.0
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
    elif 0 < screen_left(target) <= screen_size(fight, wasps):
        # A target whose last wasps go as a screen cannot launch them back.
        worth *= 2 if target.screens[0].battery.duty == Duty.BOTH else 1
    return max(0.0, share * worth * on_arrival) * importance(target)
