"""`face`: the free steer of a ship at rest, kept for the round in which its weapons need it."""

from shipctl.combat.fight import is_present
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, level_speed
from shipctl.rulesets.abyss.combat.gunnery import bears, drift_of, worth_of_shot
from shipctl.rulesets.abyss.combat.hexes import distance, points_to, turned
from shipctl.rulesets.abyss.combat.movement import steer
from shipctl.rulesets.abyss.combat.order import AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.combat.orders.fire import NO_SHOT
from shipctl.rulesets.abyss.combat.orders.piloting import promise_of_engaging
from shipctl.rulesets.abyss.combat.orders.steer import ALREADY_STEERED, NO_METHOD
from shipctl.rulesets.abyss.combat.prices import steer_price
from shipctl.rulesets.abyss.combat.stance import can_steer
from shipctl.rulesets.abyss.design.arcs import Arc
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.design.tables import ABOUT, ROUNDS, Method, ordinary_method

UNDER_WAY = Obstacle("the ship was not at rest")
BEARING = Obstacle("no other facing promised more")


def plan_face(vessel: AbyssVessel, instruction: Instruction) -> list[Plan]:
    has_arcs = any(Arc.ALL not in weapon.arc for weapon in vessel.design.weapons)
    steers = vessel.stats["emergency_turns"] or vessel.stats["maneuver_turns"]
    return [Plan(Task(), None)] if has_arcs and steers else []


@rule
def _method(ship: Ship) -> int:
    return ordinary_method(ship.build.drives) if ship.maneuver > 0 else Method.EMERGENCY


@rule
def cannot_face(fight: Battle, ship: Ship, line: AbyssLine) -> Obstacle:
    if ship.steered:
        return ALREADY_STEERED
    if level_speed(ship) > 0:
        return UNDER_WAY
    if ship.shots_left == 0:
        return NO_SHOT
    if not can_steer(ship):
        return NO_METHOD
    for enemy in ship.enemies:
        if is_present(enemy) and _is_missing_out(fight, ship, enemy):
            return POSSIBLE
    return BEARING


@rule
def _expected_offset(fight: Battle, ship: Ship, target: Ship) -> tuple[int, int]:
    """Where the target will be when this round's shots are fired, in tenths of a hex."""
    dq, dr = 2 * ROUNDS * (target.q - ship.q), 2 * ROUNDS * (target.r - ship.r)
    if level_speed(target) == 0 or target.q != target.was_q or target.r != target.was_r:
        return dq, dr
    drift_q, drift_r = drift_of(target)
    return dq + drift_q, dr + drift_r


@rule
def _is_missing_out(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Whether a weapon that has shots and the range does not bear."""
    dq, dr = _expected_offset(fight, ship, target)
    hexes = distance(dq, dr) // (2 * ROUNDS) + abs(target.height - ship.height)
    for gun in ship.guns:
        mount = gun.mount
        if gun.left > 0 and hexes <= mount.range and not bears(mount, dq, dr, ship.facing):
            return True
    return False


@rule
def _best_turn(fight: Battle, ship: Ship, target: Ship) -> int:
    """The points to steer now, or 0 if it is as well to fire what bears first and steer later."""
    dq, dr = _expected_offset(fight, ship, target)
    hexes = distance(dq, dr) // (2 * ROUNDS) + abs(target.height - ship.height)
    rounds, hand = ROUNDS - fight.round + 1, -1 if ship.handedness < 0 else 1
    off = points_to(dq, dr, ship.facing)
    best_points, best_worth, is_time = 0, 0.0, False
    for bearing in ship.build.bearings:
        points = turned(off, ABOUT - 1 - hand * bearing) - (ABOUT - 1)
        facing = turned(ship.facing, points)
        gained, given_up, pressing = 0.0, 0.0, 0.0
        for number in ship.build.best_first:
            gun = ship.guns[number]
            mount = gun.mount
            if gun.left == 0 or hexes > mount.range:
                continue
            now, then = bears(mount, dq, dr, ship.facing), bears(mount, dq, dr, facing)
            if now and not then:
                given_up += worth_of_shot(fight, mount, target, hexes) * min(gun.left, mount.count)
            elif then and not now:
                worth = worth_of_shot(fight, mount, target, hexes)
                gained += worth * min(gun.left, rounds * mount.count)
                # These are the shots that one more round of waiting would cost.
                pressing += worth * max(0, min(mount.count, gun.left - (rounds - 1) * mount.count))
        if gained > 0 and (best_points == 0 or gained - given_up > best_worth):
            best_points, best_worth = points, gained - given_up
            is_time = given_up == 0 or pressing > given_up
    return best_points if is_time else 0


@rule
def is_no_better(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    points = _best_turn(fight, ship, target)
    if points == 0:
        return BEARING
    fight.turn_to_face = points
    # A ship that has only just braked still owes for the motion that it had (R22).
    return POSSIBLE if steer_price(ship, _method(ship), points, 0) == 0 else UNDER_WAY


@rule
def face(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    steer(fight, ship, _method(ship), fight.turn_to_face, 0)


FACE = AbyssOrder(
    "face",
    "At rest, steers for nothing in the round when that brings the most shots to bear",
    aim=Aim.ENEMY,
    preposition="",
    plan=plan_face,
    needs="a weapon with an arc, and drives to steer with",
    blocked_by=cannot_face,
    promise=promise_of_engaging,
    blocked_at=is_no_better,
    perform=face,
)
