"""What a launch at a target is worth, for choosing among targets and weapons."""

import math

from shipctl.combat.fight import NOBODY
from shipctl.combat.prizes import wants_to_take
from shipctl.combat.targets import part_in_goal
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attrition import wasps_to_empty_screen, worth_of_disarming
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_success,
    mean_hits,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.crew_choice import best_free
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import has_lasers, in_laser_range
from shipctl.rulesets.nights_dawn.combat.movement import can_thrust
from shipctl.rulesets.nights_dawn.combat.order import TO_SUIT, Task
from shipctl.rulesets.nights_dawn.combat.power import is_offline
from shipctl.rulesets.nights_dawn.combat.prizes import most_wasps_at
from shipctl.rulesets.nights_dawn.combat.reserves import MAY_WELL_WIN, wasps_to_spare
from shipctl.rulesets.nights_dawn.combat.salvo_odds import (
    attack_by,
    best_attack,
    does_damage,
    expected_share,
    fatal_hits,
    has_use_for_lasers,
    leads,
    screen_left,
    wasps_for,
)
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.combat.shots import (
    WORSE_HAND,
    has_actions_for_shots,
    share_by_lasers,
    worth_of_finishing,
    worth_of_shots,
)
from shipctl.rulesets.nights_dawn.combat.threats import (
    chance_of_going_offline,
    harm_to_own_side,
    importance,
    is_doomed,
    is_leaving,
    turns_to_arrive,
    worth_of_forestalling,
)
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# Harm that is done turns from now is worth this much of harm that is done at once.
_DELAYED = 0.7
# Beside a laser: if it comes soon, and if the lasers should have ended the fight long before.
_SOON = 0.9
_TOO_LATE = 0.1
# What that loses as the lasers take the whole of the target.
_BY_LASERS = 0.7
# The least share of a ship that a turn of the enemy's attack is taken to cost.
_LEAST_TURN = 0.05
# Harm to its own side counts this many times over.
_CAUTION = 1.25
# The part of what emptying a screen promises that counts against a laser's sure gain.
_MAY_COME_OFF = 0.6
# What going first multiplies: an EMP's worth, since a ship that is offline loses the rest of its
# turn; and any salvo's, if the target would rather launch the wasps that it must screen with.
_PULSE_FIRST = 3.0
_FORESTALLING = 1.5
# What is left of a salvo's worth if it thins the ship's screen when other wasps would do.
_THINS_OWN_SCREEN = 0.3
# What counts toward a salvo: of its chance to end the fight before the lasers fire, and of what it
# takes from the target's next salvo.
_FINISHING_FIRST = 2.0
_DISARMING = 0.5


@rare_rule
def _worth_of_a_pulse(fight: Battle, ship: Ship, target: Ship, levels: int) -> float:
    """The target loses some turns of its attack, and meets with no screen a salvo that can strike
    at once (R25)."""
    offline = chance_of_going_offline(target, levels)
    if offline == 0 or is_offline(fight, target):
        return 0.0
    reboots = len(target.last_acted) * chance_of_success(
        target.build.best_reboot + target.levels[System.ENGINES] + target.penalty - levels
    )
    a_turn = max(_LEAST_TURN, share_by_lasers(fight, target, ship))
    lost, salvo = levels / max(1.0, reboots * levels) * a_turn, 0.0
    for rack in ship.racks:
        if does_damage(rack) and not fight.ranged:
            wits = target.build.mental if target.build.voidhawk else NO_ROLL
            hits = mean_hits(best_attack(fight, ship, rack) - wits, rack.wasps)
            salvo = max(salvo, hits / fatal_hits(fight, ship, rack, target))
    return offline * min(1.0, lost + salvo)


@rule
def _is_pressing(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether the target has to be dealt with now, and lasers will not do it."""
    urgent = target.build.armed or is_leaving(target) or not can_thrust(ship)
    return urgent and not has_use_for_lasers(fight, ship, target)


@rule
def _is_lost_by_then(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> bool:
    """Whether, one against one, the target's lasers should destroy it before the salvo arrives."""
    if len(ship.enemies) > 1 or ship.side.active > 1:
        return False
    return share_by_lasers(fight, target, ship) * turns_to_arrive(ship, rack, target) >= 1


@rule
def _worth_on_arrival(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    """A salvo is lost if its target is gone by then, and among many there will be other uses for
    its wasps. A side's lasers finish the ships that they have begun on."""
    worth = _worth_beside_lasers(fight, ship, rack, target)
    if len(ship.enemies) == 1:
        return worth
    worth = min(worth, _DELAYED)
    if part_in_goal(ship, target) > 0:
        return worth
    under_fire = ship.side.active > 1 and in_laser_range(fight, ship, target)
    if under_fire and turns_to_arrive(ship, rack, target) > 1:
        return worth * target.hit_points / target.full_hit_points
    return worth


@rule
def _worth_beside_lasers(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    """Less for what the lasers should have done by then, if it could take the action of one."""
    if has_actions_for_shots(fight, ship, target, 1):
        return _DELAYED
    taken = share_by_lasers(fight, ship, target) * turns_to_arrive(ship, rack, target)
    taken *= ship.side.active / max(1, target.side.active)
    return max(_TOO_LATE, _SOON - _BY_LASERS * taken)


@rule
def _haste(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    """With combat joined, some salvos gain by going before lasers that can wait."""
    if not has_actions_for_shots(fight, ship, target, 1):
        return 1.0
    haste = _PULSE_FIRST if rack.battery.payload == Payload.EMP and len(ship.enemies) == 1 else 1.0
    if screen_left(target) > 0 and target.screens[0].battery.duty == Duty.BOTH:
        return haste * _FORESTALLING
    return haste


@rule
def _has_others_to_go_first(ship: Ship, rack: Rack, target: Ship) -> bool:
    """Whether these are its own screen, and wasps with no other use could empty the target's."""
    if rack.battery.duty != Duty.BOTH or len(ship.enemies) > 1:
        return False
    others = 0
    for each in ship.racks:
        others += each.wasps if each.battery.duty == Duty.ATTACK and does_damage(each) else 0
    return 0 < screen_left(target) <= others


@rare_rule
def _chance_to_finish_first(
    fight: Battle, ship: Ship, rack: Rack, target: Ship, member: int, wasps: int
) -> float:
    """That the salvo alone destroys the one enemy, when the lasers can wait and may not."""
    if len(ship.enemies) > 1 or not has_actions_for_shots(fight, ship, target, 1):
        return 0.0
    if screen_left(target) > 0 and rack.battery.duty == Duty.BOTH and len(ship.racks) > 1:
        return 0.0
    strong, _ = worth_of_shots(fight, ship, target)
    fatal = fatal_hits(fight, ship, rack, target)
    if not does_damage(rack) or strong == 0 or strong == 1 or not 1 < fatal <= wasps:
        return 0.0
    lead, _ = leads(fight, attack_by(fight, ship, rack, member), rack, target)
    return mean_hits(lead - math.ceil(fatal) + 1, 1)


@rare_rule
def _claim_on_gunner(
    fight: Battle, ship: Ship, rack: Rack, target: Ship, member: int, wasps: int, share: float
) -> float:
    """What the salvo would lose if a laser went first, and took the member who is best at both."""
    gunnery, other = ship.build.gunnery, best_free(fight, ship, ship.build.combat_wasp, member)
    if other == NOBODY or not has_lasers(ship) or not has_actions_for_shots(fight, ship, target, 1):
        return 0.0
    if gunnery[member] < gunnery[best_free(fight, ship, gunnery, member)]:
        return 0.0
    worse = expected_share(fight, rack, attack_by(fight, ship, rack, other), target, wasps)
    return WORSE_HAND * max(0.0, share - worse)


@rare_rule
def salvo_promise(fight: Battle, ship: Ship, task: Task, target: Ship, member: int) -> float:
    rack = rack_of(ship, task)
    if len(ship.enemies) > 1 and is_doomed(target) and part_in_goal(ship, target) == 0:
        return 0.0
    wasps = min(task.amount, wasps_for(ship, task))
    if task.amount == TO_SUIT:
        wasps = wasps_to_spare(fight, ship, task, target)
    if wants_to_take(ship, target):
        most = most_wasps_at(fight, ship, rack, target)
        wasps = min(wasps, most) if task.amount == TO_SUIT or wasps <= most else 0
    if wasps == 0:
        return 0.0
    share = expected_share(fight, rack, attack_by(fight, ship, rack, member), target, wasps)
    if share > 0 and len(ship.enemies) == 1:
        if fight.ranged:
            share += _claim_on_gunner(fight, ship, rack, target, member, wasps, share)
        elif does_damage(rack) and fatal_hits(fight, ship, rack, target) <= 1:
            share = worth_of_finishing(share)
    if share > 0 and (rack.battery.payload == Payload.EMP or rack.battery.payload == Payload.NUKE):
        share *= _worth_of_warheads(fight, ship, rack, target)
    if fight.ranged:
        on_arrival = _worth_on_arrival(fight, ship, rack, target) if share > 0 else 0.0
        # A salvo that could finish the target makes a draw of a defeat, however late it is.
        if (
            share > on_arrival
            and does_damage(rack)
            and (len(ship.enemies) == 1 or fatal_hits(fight, ship, rack, target) <= 1)
        ):
            on_arrival = max(on_arrival, min(share, _DELAYED))
        return share * on_arrival * importance(target)
    if task.amount == TO_SUIT and (
        len(ship.racks) > 1 or share == 0 or not has_actions_for_shots(fight, ship, target, 1)
    ):
        _, emptying = wasps_to_empty_screen(fight, ship, rack, target)
        share = max(share, _MAY_COME_OFF * emptying)
    if share == 0:
        return 0.0
    if len(ship.enemies) == 1 and task.amount == TO_SUIT:
        share += _DISARMING * worth_of_disarming(fight, ship, rack, target, wasps)
    if share < MAY_WELL_WIN and _has_others_to_go_first(ship, rack, target):
        share *= _THINS_OWN_SCREEN
    share += _FINISHING_FIRST * _chance_to_finish_first(fight, ship, rack, target, member, wasps)
    share *= worth_of_forestalling(fight, ship, target, share)
    return share * _haste(fight, ship, rack, target) * importance(target)


@rare_rule
def _worth_of_warheads(fight: Battle, ship: Ship, rack: Rack, target: Ship) -> float:
    """Of a nuke or an EMP, beside plain damage. It may harm its own side too."""
    payload = rack.battery.payload
    levels = usual_levels(attack_bonus(rack, ship.combat_wasp, ship.penalty))
    worth = _worth_of_a_pulse(fight, ship, target, levels) if payload == Payload.EMP else 1.0
    harm = harm_to_own_side(fight, ship, rack, target, levels) if fight.ranged else 0.0
    if harm > 0 and _is_lost_by_then(fight, ship, rack, target):
        harm = 0.0
    if harm > 0 and not _is_pressing(fight, ship, target):
        return 0.0
    return max(0.0, worth - _CAUTION * harm)
