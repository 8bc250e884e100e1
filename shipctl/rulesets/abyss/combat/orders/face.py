"""`face`: the free steer of a ship at rest, kept for the round in which its weapons need it."""

from shipctl.combat.fight import NOBODY, Fate, is_present
from shipctl.model.tactics import POSSIBLE, Aim, Instruction, Obstacle, Pick, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.facing import best_turn, is_missing_out, size_up_guns
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, level_speed
from shipctl.rulesets.abyss.combat.movement import steer
from shipctl.rulesets.abyss.combat.order import AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.combat.orders.fire import NO_SHOT
from shipctl.rulesets.abyss.combat.orders.piloting import promise_of_engaging
from shipctl.rulesets.abyss.combat.orders.steer import ALREADY_STEERED, NO_METHOD
from shipctl.rulesets.abyss.combat.prices import steer_price
from shipctl.rulesets.abyss.combat.stance import can_steer, usual_method
from shipctl.rulesets.abyss.design.arcs import Arc
from shipctl.rulesets.abyss.design.stats import AbyssVessel

UNDER_WAY = Obstacle("the ship was not at rest")
BEARING = Obstacle("no other facing promised more")


def plan_face(vessel: AbyssVessel, instruction: Instruction) -> list[Plan]:
    has_arcs = any(Arc.ALL not in weapon.arc for weapon in vessel.design.weapons)
    steers = vessel.stats["emergency_turns"] or vessel.stats["maneuver_turns"]
    return [Plan(Task(), None)] if has_arcs and steers else []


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
    if line.pick == Pick.BEST and ship.last_target != NOBODY:
        # Among many enemies, it is content if all bears on the one that it chose last.
        chosen = fight.ships[ship.last_target]
        if chosen.fate == Fate.ACTIVE and not is_missing_out(ship, chosen):
            return BEARING
        return POSSIBLE
    for enemy in ship.enemies:
        if is_present(enemy) and is_missing_out(ship, enemy):
            return POSSIBLE
    return BEARING


@rule
def is_no_better(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    points = best_turn(fight, ship, target) if size_up_guns(fight, ship, target) else 0
    if points == 0:
        return BEARING
    fight.turn_to_face = points
    # A ship that has only just braked still owes for the motion that it had (R22).
    return POSSIBLE if steer_price(ship, usual_method(ship), points, 0) == 0 else UNDER_WAY


@rule
def face(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    steer(fight, ship, usual_method(ship), fight.turn_to_face, 0)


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
