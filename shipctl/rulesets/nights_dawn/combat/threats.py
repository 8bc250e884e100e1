"""What a captain sees of the danger: which enemy matters, what is about to strike, and what a blast
would do to the captain's own side."""

from shipctl.combat.distance import gap
from shipctl.combat.fight import FEW_SHIPS, NOBODY, Fate
from shipctl.model.engagement import GoalKind
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.blasts import (
    against_pulses,
    engine_blast_reach,
    nuke_force,
    nuke_reach,
)
from shipctl.rulesets.nights_dawn.combat.chances import chance_of_success
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Salvo, Ship
from shipctl.rulesets.nights_dawn.combat.fronts import (
    closing_gees,
    may_bring_a_friend_within,
    may_have_an_enemy_within,
)
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.movement import can_thrust, gained
from shipctl.rulesets.nights_dawn.combat.power import is_working, max_gees
from shipctl.rulesets.nights_dawn.combat.salvos import first_leg, left_after_next_leg, left_to_fly
from shipctl.rulesets.nights_dawn.design.distances import FIRST_ANTIMATTER_LEG, KM
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# What it adds to a sure kill that its target was the next to act.
_FORESTALLED = 0.6
# The share of a ship that it costs to be put offline by a nuke. It is less than by an EMP, since
# the nuke's target is no longer there to make use of it.
_OFFLINE_BY_A_NUKE = 0.5
# How long a target's engines may take to explode, once they are aimed at.
_FEW_TURNS = 4
# Salvos that should do this many times a ship's hit points will finish it, even with bad luck.
ENOUGH = 1.3
# The part of its hit points that a ship will lose to the blast of its last enemy.
_BEARABLE = 0.8


@rule
def is_leaving(ship: Ship) -> bool:
    """A ship that has jumped has survived."""
    return ship.build.nodes and (ship.escaping or ship.side.goal == GoalKind.SURVIVE)


@rule
def importance(target: Ship) -> float:
    """What it is worth to put it out of the fight: more if it is dangerous, and little if the
    salvos in flight should be enough."""
    return target.menace * 0.1 if is_doomed(target) else target.menace


@rule
def worth_of_forestalling(fight: Battle, ship: Ship, target: Ship, share: float) -> float:
    """What multiplies an attack that strikes at once. Of several enemies, the one to finish is the
    next to act, since the rest of the side may yet be in time for the others."""
    if len(ship.enemies) == 1:
        return 1.0
    segment, place = fight.segment, fight.place
    for waited in range(min(len(fight.ships), FEW_SHIPS)):
        place += 1
        if place == len(fight.ships):
            segment, place = segment + 1, 0
        if fight.by_initiative[place] is target and segment < len(target.last_acted):
            return 1 + _FORESTALLED * share * (1 - waited / FEW_SHIPS)
    return 1.0


@rule
def is_doomed(target: Ship) -> bool:
    """Whether the salvos in flight should be enough, with some to spare."""
    return target.damage_expected >= int(ENOUGH * target.hit_points)


@rare_rule
def is_threatened(fight: Battle, ship: Ship) -> bool:
    leading = ship.leading_salvo
    if leading != NOBODY and left_after_next_leg(fight.salvos[leading]) <= ship.speed:
        return True
    reach = max(fight.house.laser_range * KM, FIRST_ANTIMATTER_LEG)
    if not may_have_an_enemy_within(fight, ship, reach):
        return False
    for enemy in ship.enemies:
        if _may_yet_act(fight, enemy) and _can_strike(fight, enemy, ship):
            return True
    return False


@rule
def _may_yet_act(fight: Battle, enemy: Ship) -> bool:
    """In this turn, as far as can be seen."""
    if not is_working(fight, enemy) or enemy.hidden:
        return False
    for acted in enemy.last_acted:
        if acted < fight.turn:
            return True
    return False


@rule
def _can_strike(fight: Battle, enemy: Ship, ship: Ship) -> bool:
    for laser in range(len(enemy.last_fired)):
        ready = enemy.last_fired[laser] != fight.turn and in_laser_range(fight, enemy, ship)
        if ready and laser_damage(fight, enemy, laser, 1, ship) > 0:
            return True
    return gap(ship, enemy) <= FIRST_ANTIMATTER_LEG and has_wasps_to_attack(enemy)


@rule
def has_wasps_to_attack(ship: Ship) -> bool:
    for rack in ship.racks:
        if rack.wasps > 0 and rack.battery.duty != Duty.DEFENSE:
            return True
    return False


@rule
def chance_of_going_offline(ship: Ship, levels: int) -> float:
    return 1 - chance_of_success(against_pulses(ship) - levels)


@rule
def _closed_in(ship: Ship, turns: int) -> int:
    return ship.speed * turns + gained(closing_gees(ship), turns)


@rule
def _gap_after(friend: Ship, enemy: Ship, turns: int) -> int:
    """If each keeps its speed, and one that is accelerating inward goes on doing so."""
    closed = _closed_in(friend, turns) + _closed_in(enemy, turns)
    return max(0, friend.distance + enemy.distance - closed)


@rule
def turns_to_arrive(ship: Ship, rack: Rack, target: Ship) -> int:
    """After the turn of its launch."""
    leg = first_leg(rack.battery.drive)
    return _legs_to_fly(gap(ship, target) - leg, 2 * leg, target)


@rule
def turns_to_strike(salvo: Salvo) -> int:
    return _legs_to_fly(left_to_fly(salvo), salvo.next_leg, salvo.target)


@rule
def _legs_to_fly(way: int, leg: int, target: Ship) -> int:
    legs = 0
    while way > 0:
        legs, way, leg = legs + 1, way - leg - target.speed, 2 * leg
    return legs


@rare_rule
def can_delay_a_salvo(fight: Battle, ship: Ship) -> bool:
    """Whether withdrawing would put off the next to strike it by a turn, and cost it nothing. Its
    one enemy may be about to launch that."""
    if ship.leading_salvo != NOBODY:
        salvo = fight.salvos[ship.leading_salvo]
        return _can_delay(fight, ship, salvo.launcher, left_to_fly(salvo), salvo.next_leg)
    if len(ship.enemies) != 1:
        return False
    enemy = ship.enemies[0]
    if not has_wasps_to_attack(enemy) or not _may_yet_act(fight, enemy):
        return False
    leg = first_leg(enemy.racks[0].battery.drive)
    return _can_delay(fight, ship, enemy, gap(ship, enemy) - leg, 2 * leg)


@rule
def _can_delay(fight: Battle, ship: Ship, launcher: Ship, way: int, leg: int) -> bool:
    if is_leaving(launcher) or 2 * gap(ship, launcher) > fight.house.laser_range * KM:
        return False
    turns = _legs_to_fly(way, leg, ship)
    further = gained(min(ship.build.safe_gees, max_gees(ship)), turns)
    return can_thrust(ship) and _legs_to_fly(way + further, leg, ship) > turns


@rare_rule
def harm_to_own_side(fight: Battle, ship: Ship, rack: Rack, target: Ship, levels: int) -> float:
    """In ships, up to one, of one nuke or EMP, with everyone where they will be when it arrives.
    A ship that is doomed by the salvos in flight has nothing to lose."""
    nuke, turns = rack.battery.payload == Payload.NUKE, turns_to_arrive(ship, rack, target)
    reach = nuke_reach(fight) if nuke else fight.house.emp_range * KM
    if not may_bring_a_friend_within(
        fight, ship, reach - target.distance + _closed_in(target, turns), turns
    ):
        return 0.0
    harm = 0.0
    for friend in fight.ships:
        if friend.side is ship.side and friend.fate == Fate.ACTIVE:
            distance = _gap_after(friend, target, turns)
            if distance <= reach and friend.damage_expected < friend.hit_points:
                offline = chance_of_going_offline(friend, levels)
                harm += _OFFLINE_BY_A_NUKE * offline if nuke else offline
                damage = nuke_force(fight, distance) - friend.levels[System.ARMOR] if nuke else 0
                harm += min(1.0, max(0, damage) / friend.hit_points)
                if harm >= 1:
                    return 1.0
    return harm


@rare_rule
def would_blast_own_side(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether an explosion of the target's engines would, a few turns from now. If that ends the
    fight, only a blast that may destroy a ship counts."""
    reach, closed = engine_blast_reach(target), max(0, _closed_in(target, _FEW_TURNS))
    if not may_bring_a_friend_within(fight, ship, reach - target.distance + closed, _FEW_TURNS):
        return False
    for friend in fight.ships:
        if friend.side is ship.side and friend.fate == Fate.ACTIVE:
            near = min(gap(friend, target), _gap_after(friend, target, _FEW_TURNS))
            bearable = _BEARABLE * friend.hit_points if len(ship.enemies) == 1 else 0.0
            if near <= reach and target.build.blast > friend.levels[System.ARMOR] + bearable:
                return True
    return False
