"""How a ship stands against one enemy: from how far each can harm the other, and with what arcs."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Mount, Ship, level_speed, speed_of
from shipctl.rulesets.abyss.combat.gunnery import bears, can_hurt, damage_of_hit
from shipctl.rulesets.abyss.combat.hexes import RIGHT_ANGLE, STRIDE_Q, STRIDE_R, distance, turned
from shipctl.rulesets.abyss.combat.plan import NO_PLAN
from shipctl.rulesets.abyss.design.tables import ABOUT, Method, can_turn, ordinary_method

# A ship at rest can be making this speed by the next turn.
_SOON = 4


@rule
def can_steer(ship: Ship) -> bool:
    return ship.maneuver > 0 or can_turn(Method.EMERGENCY, ship.build.drives, ship.maneuver)


@rule
def steers_freely(ship: Ship) -> bool:
    """Whether it is at rest and can still turn its arcs as it likes in this turn."""
    stopped_by_steering = ship.steered and ship.at_turn_start.momentum != 0
    return can_steer(ship) and level_speed(ship) == 0 and not stopped_by_steering


@rule
def usual_method(ship: Ship) -> int:
    """How a ship that can steer does so."""
    return ordinary_method(ship.build.drives) if ship.maneuver > 0 else Method.EMERGENCY


@rule
def reach_against(fight: Battle, ship: Ship, target: Ship) -> int:
    """The longest range at which it can harm the target, or −1."""
    reach, penalty = -1, fight.house.range_penalty
    for gun in ship.guns:
        if can_hurt(gun, target):
            hexes = gun.mount.range
            if penalty * hexes >= gun.mount.bac - target.build.cover:
                hexes = (gun.mount.bac - target.build.cover - 1) // penalty
            reach = max(reach, hexes)
    return reach


@rare_rule
def take_stance(fight: Battle, ship: Ship, target: Ship) -> None:
    stance = ship.stance
    stance.enemy, stance.last_plan = target.number, NO_PLAN
    stance.reach = reach_against(fight, ship, target)
    stance.enemy_reach = reach_against(fight, target, ship)
    stance.all_round, stance.bow_bears = True, True
    for gun in ship.guns:
        if len(gun.mount.arcs) > 0 and can_hurt(gun, target):
            stance.all_round = False
            stance.bow_bears = stance.bow_bears and _covers(gun.mount, 0)


@rule
def _covers(mount: Mount, bearing: int) -> bool:
    return bears(mount, STRIDE_Q[bearing], STRIDE_R[bearing], 0)


@rare_rule
def fire_on_bearing(ship: Ship, target: Ship, hexes: int, bearing: int) -> float:
    """A rough measure of the weapons that reach so far and bear that way."""
    total = 0.0
    for number in ship.build.best_first:
        gun = ship.guns[number]
        mount = gun.mount
        if hexes <= mount.range and gun.ammunition > 0 and _covers(mount, bearing):
            total += mount.shots * mount.count * mount.bac * damage_of_hit(mount, target)
    return total


@rare_rule
def best_bearing(ship: Ship, target: Ship, hexes: int) -> int:
    """The bow, unless more bears elsewhere. The hand that the ship drew settles a tie of beams."""
    if ship.stance.bow_bears:
        return 0
    best, most = 0, 0.0
    for points in (0, RIGHT_ANGLE, -RIGHT_ANGLE, ABOUT):
        bearing = turned(0, points * ship.handedness)
        there = fire_on_bearing(ship, target, hexes, bearing)
        if there > most:
            best, most = bearing, there
    return best


@rule
def range_at_start(ship: Ship, other: Ship) -> int:
    """As the round began, so that it is the same whichever of them moves first."""
    flat = distance(other.was_q - ship.was_q, other.was_r - ship.was_r)
    return flat + abs(other.was_height - ship.was_height)


@rule
def hexes_out_of_reach(ship: Ship, target: Ship) -> int:
    """How far the range must close before either can fire."""
    return range_at_start(ship, target) - max(ship.stance.reach, ship.stance.enemy_reach)


@rule
def may_meet_within(ship: Ship, target: Ship, turns: int) -> bool:
    """Whether fire could open within so many turns, this one included."""
    closing = max(_SOON, speed_of(ship) + speed_of(target))
    return hexes_out_of_reach(ship, target) <= turns * closing
