"""`pursue` and `flee`: handing the turn's flying to the autopilot."""

from shipctl.combat.dice import lot
from shipctl.combat.events import log
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Pick, Plan
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.autopilot import follow_leader, follow_plan
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Piloting,
    Ship,
    separation,
)
from shipctl.rulesets.abyss.combat.formation import can_follow_leader
from shipctl.rulesets.abyss.combat.gunnery import can_harm, can_hurt, damage_of_hit
from shipctl.rulesets.abyss.combat.order import UNSTATED, AbyssLine, AbyssOrder, Task
from shipctl.rulesets.abyss.combat.outlook import is_best_let_go
from shipctl.rulesets.abyss.combat.plan import FLAT_OUT, FirstMove, make_for
from shipctl.rulesets.abyss.combat.planning import choose_plan
from shipctl.rulesets.abyss.combat.stance import best_bearing, take_stance
from shipctl.rulesets.abyss.design.keys import HEXES
from shipctl.rulesets.abyss.design.stats import AbyssVessel
from shipctl.rulesets.abyss.telling.events import Anticlockwise, Autopilot

ALREADY_PILOTED = Obstacle("the autopilot had already flown this turn")
# A target this many hexes off is worth half as much as one alongside.
_FAR = 15
# A target that would take fewer turns than this if every shot hit is as good as any other such.
_TURNS_TO_KILL = 2


def plan_pursuit(vessel: AbyssVessel, instruction: Instruction) -> list[Plan]:
    return [Plan(Task(instruction.arguments.get("range", UNSTATED)), None)]


@rule
def cannot_pilot(fight: Battle, ship: Ship, line: AbyssLine, target: Ship) -> Obstacle:
    return POSSIBLE if ship.piloting == Piloting.NOTHING else ALREADY_PILOTED


@rule
def promise_of_engaging(fight: Battle, ship: Ship, line: AbyssLine, other: Ship) -> float:
    """What its weapons could do to the other at close range, less the further off that is."""
    if len(ship.enemies) == 1:
        return 1.0 if can_harm(ship, other) else 0.0
    worth = 0.0
    for number in ship.build.best_first:
        gun = ship.guns[number]
        if can_hurt(gun, other):
            worth += gun.mount.shots * gun.mount.count * damage_of_hit(gun.mount, other)
    nearness = _FAR / (_FAR + separation(fight, ship, other))
    return min(1.0, worth / (_TURNS_TO_KILL * max(1, other.hit_points))) * other.menace * nearness


@rule
def promise_of_fleeing(fight: Battle, ship: Ship, line: AbyssLine, other: Ship) -> float:
    """The enemy to flee from is the nearest that can harm it."""
    nearness = _FAR / (_FAR + separation(fight, ship, other))
    return 1 + nearness if can_harm(other, ship) else nearness


@rule
def pilot(fight: Battle, ship: Ship, line: AbyssLine, target: Ship, member: int) -> None:
    fleeing = line.task.fleeing
    ship.piloting, ship.fleeing = Piloting.FLIGHT if fleeing else Piloting.PURSUIT, fleeing
    log(fight, Autopilot(ship.name, target.name, fleeing, separation(fight, ship, target)))
    if ship.handedness == 0:
        # Were it always clockwise, one of two mirror images could gain a hex on the other (R5).
        ship.handedness = 2 * lot(fight.cup, 2) - 1
        if ship.handedness < 0:
            log(fight, Anticlockwise(ship.name))
    if ship.stance.enemy != target.number:
        take_stance(fight, ship, target)

    plan, keep = fight.plan, line.task.amount
    if fleeing or keep != UNSTATED:
        make_for(plan, max(0, keep), True)
        plan.speed, plan.bearing = (
            FLAT_OUT,
            best_bearing(ship, target, min(plan.range, ship.stance.reach)),
        )
    elif target.fleeing and is_best_let_go(fight, ship, target):
        plan.first_move, plan.bearing = FirstMove.STOP, 0
    elif can_follow_leader(fight, ship, target, line.pick == Pick.BEST and not line.named):
        follow_leader(fight, ship, fight.ships[ship.flight.leader])
        return
    else:
        ship.flight.leader, ship.flight.led_in = ship.number, fight.turn
        choose_plan(fight, ship, target)
    follow_plan(fight, ship, target, plan.first_move)


PURSUE = AbyssOrder(
    "pursue",
    "Autopilot: makes for the range and bearing that favor it, or for `range`",
    arguments=(Argument("range", HEXES, labelled=True),),
    aim=Aim.ENEMY,
    preposition="",
    plan=plan_pursuit,
    promise=promise_of_engaging,
    blocked_at=cannot_pilot,
    perform=pilot,
)
FLEE = AbyssOrder(
    "flee",
    "Autopilot: opens the range until it escapes",
    aim=Aim.ENEMY,
    preposition="from",
    plan=lambda vessel, instruction: [Plan(Task(fleeing=True), None)],
    promise=promise_of_fleeing,
    blocked_at=cannot_pilot,
    perform=pilot,
)
