"""Taking a ship in one piece, for `goal disable`: how likely each weapon is to destroy it."""

from shipctl.combat.prizes import (
    NO_SHOT,
    TOO_RISKY,
    is_safe_enough,
    with_risk,
)
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.chances import (
    chance_of_harm,
    usual_levels,
)
from shipctl.rulesets.nights_dawn.combat.damage import ARMOR_LOST
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Ship, rack_of
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range, laser_damage
from shipctl.rulesets.nights_dawn.combat.movement import is_short_of_jump_point
from shipctl.rulesets.nights_dawn.combat.rolls import success_levels
from shipctl.rulesets.nights_dawn.combat.salvo_odds import does_damage
from shipctl.rulesets.nights_dawn.combat.salvos import attack_bonus
from shipctl.rulesets.nights_dawn.combat.threats import is_leaving, turns_to_arrive
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.design.systems import System

# No salvo at a prize is larger than this.
_MOST_WASPS = 50


@rule
def _risk(usual: int, most: int, prize: Ship) -> float:
    """Roughly, that a hit destroys it, from the damage of a middling roll and of the best."""
    if most == 0:
        return NO_SHOT
    if usual >= prize.hit_points:
        return 1.0
    return TOO_RISKY / 2 if most >= prize.hit_points else 0.0


@rare_rule
def _laser_risk(fight: Battle, ship: Ship, laser: int, prize: Ship) -> float:
    bonus = ship.build.best_gunnery + ship.penalty
    usual = laser_damage(fight, ship, laser, max(1, usual_levels(bonus)), prize)
    return _risk(usual, laser_damage(fight, ship, laser, _best_levels(bonus), prize), prize)


@rule
def _best_levels(bonus: int) -> int:
    return success_levels(bonus + 10)


@rule
def _wasp_damage(rack: Rack, levels: int, armor: int, prize: Ship) -> int:
    return max(0, rack.damage + levels - armor) * prize.build.damage_multiplier


@rule
def _wasp_risk(ship: Ship, rack: Rack, prize: Ship) -> float:
    bonus, armor = attack_bonus(rack, ship.combat_wasp, ship.penalty), prize.levels[System.ARMOR]
    most = _wasp_damage(rack, _best_levels(bonus), armor, prize)
    if rack.battery.payload == Payload.EXPLOSIVE:
        # It strips armor, and so is a start.
        most = max(1, most)
    return _risk(_wasp_damage(rack, usual_levels(bonus), armor, prize), most, prize)


@rare_rule
def _harmless_hits(
    fight: Battle, ship: Ship, rack: Rack, prize: Ship, wasps: int, left: int, armor: int
) -> tuple[int, int, int]:
    """How many of the wasps could hit their hardest and leave it whole, and the hit points and
    armor that it would have after them."""
    levels = _best_levels(attack_bonus(rack, ship.combat_wasp, ship.penalty))
    worn = int(ARMOR_LOST * chance_of_harm(prize) + 0.5)
    if rack.battery.payload == Payload.EXPLOSIVE:
        worn += fight.house.explosive_strip
    for hits in range(wasps):
        damage = _wasp_damage(rack, levels, armor, prize)
        if damage >= left:
            return hits, 0, armor
        left, armor = left - damage, max(0, armor - worn)
    return wasps, left, armor


@rare_rule
def most_wasps_at(fight: Battle, ship: Ship, rack: Rack, prize: Ship) -> int:
    """The largest salvo that cannot destroy it, even with all that is already in flight at it."""
    if rack.battery.payload == Payload.EMP:
        return _MOST_WASPS
    left, armor = _after_salvos(fight, prize)
    # Lasers land at once, and must not be kept waiting by a salvo that is far away.
    by_lasers = _laser_damage_a_turn(fight, ship, prize) * turns_to_arrive(ship, rack, prize)
    if by_lasers >= left:
        return 0
    wasps, _, _ = _harmless_hits(fight, ship, rack, prize, _MOST_WASPS, left - by_lasers, armor)
    if (
        wasps == 0
        and by_lasers == 0
        and prize.incoming == 0
        and is_safe_enough(fight, ship, prize, _wasp_risk(ship, rack, prize), False)
    ):
        return 1
    return wasps


@rare_rule
def _laser_damage_a_turn(fight: Battle, ship: Ship, prize: Ship) -> int:
    """On middling rolls, from the lasers that it may fire at the prize now."""
    damage, levels = 0, max(1, usual_levels(ship.build.best_gunnery + ship.penalty))
    for laser in range(len(ship.build.lasers) if in_laser_range(fight, ship, prize) else 0):
        if may_fire_at(fight, ship, laser, prize):
            damage += laser_damage(fight, ship, laser, levels, prize)
    return damage


@rare_rule
def _after_salvos(fight: Battle, prize: Ship) -> tuple[int, int]:
    """The least hit points and armor that the salvos in flight could leave it."""
    left, armor = prize.hit_points, prize.levels[System.ARMOR]
    for number in range(fight.in_flight):
        salvo = fight.salvos[number]
        rack = rack_of(salvo.launcher, salvo.task)
        if salvo.target is prize and rack.battery.payload != Payload.EMP:
            _, left, armor = _harmless_hits(
                fight, salvo.launcher, rack, prize, salvo.wasps, left, armor
            )
    return left, armor


@rare_rule
def may_fire_at(fight: Battle, ship: Ship, laser: int, prize: Ship) -> bool:
    """Not if the shot and the salvos in flight could destroy it between them."""
    left, _ = _after_salvos(fight, prize)
    most = _best_levels(ship.build.best_gunnery + ship.penalty)
    if laser_damage(fight, ship, laser, most, prize) < left:
        return True
    alone = left == prize.hit_points
    return alone and is_safe_enough(
        fight, ship, prize, _laser_risk(fight, ship, laser, prize), False
    )


@rule
def _can_jump_in_time(fight: Battle, ship: Ship, turns: int) -> bool:
    ready = ship.jump_turn <= fight.turn + turns and not is_short_of_jump_point(fight, ship)
    return ready and is_leaving(ship) and ship.levels[System.ENGINES] > 0


@rare_rule
def risks(fight: Battle, ship: Ship, other: Ship) -> tuple[float, float]:
    safest, deadliest = NO_SHOT, 0.0
    for laser in range(len(ship.build.lasers) if in_laser_range(fight, ship, other) else 0):
        safest, deadliest = with_risk(safest, deadliest, _laser_risk(fight, ship, laser, other))
    for rack in ship.racks:
        outrun = _can_jump_in_time(fight, other, turns_to_arrive(ship, rack, other))
        if does_damage(rack) and rack.wasps > 0 and not outrun:
            safest, deadliest = with_risk(safest, deadliest, _wasp_risk(ship, rack, other))
    return safest, deadliest
