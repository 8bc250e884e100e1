"""`close`, `withdraw` and `program`: changing the range."""

from collections.abc import Iterator
from functools import partial

from shipctl.combat.distance import gap
from shipctl.combat.events import log
from shipctl.language.values import choice, whole
from shipctl.language.words import word_of
from shipctl.model.tactics import POSSIBLE, Aim, Argument, Instruction, Obstacle, Pick, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import roll_success_levels
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.fronts import may_have_an_enemy_beyond, widen_front
from shipctl.rulesets.nights_dawn.combat.lasers import laser_damage
from shipctl.rulesets.nights_dawn.combat.movement import SAFE_GEES, accelerate, can_thrust
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NEEDS_MANEUVERING,
    NO_NEED,
    SYSTEM_OUT,
    Course,
    DawnLine,
    DawnOrder,
    Task,
    by_the_best,
)
from shipctl.rulesets.nights_dawn.combat.orders.fire import GUNNERY
from shipctl.rulesets.nights_dawn.combat.orders.wisely import (
    UNWISE,
    WISELY,
    has_shot_to_put_off,
    only_delays_a_feeble_shot,
)
from shipctl.rulesets.nights_dawn.design.crew import Skill, roster_of
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Programmed

COMBAT_JOINED = Obstacle("the engagement has no range")
PROGRAMMING = Skill(
    "program", (("intelligence", "pilot"),), System.MANEUVERING, capped=True, bonus="maneuvering"
)
# How far ahead a pilot looks, when the range is opening.
_TURNS_AHEAD = 20
_GEES = (Argument("gees", whole(1, unit="g")),)


def plan_course(course: int, vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    """Only `program` rolls, but the best at it is the best at flying."""
    given, wisely = instruction.arguments, "wisely" in instruction.arguments
    if vessel.stat("maneuvering") and (not wisely or _can_spare_the_pilot(vessel)):
        gees, course = given.get("gees", SAFE_GEES), given.get("course", course)
        yield by_the_best(
            vessel, PROGRAMMING, flying=True, amount=gees, course=course, wisely=wisely
        )


def _can_spare_the_pilot(vessel: NightsDawnVessel) -> bool:
    """Even a feeble shot can strip armor, so a pilot who is the best gunner is kept for it."""
    roster = roster_of(vessel)
    pilot, *_ = by_the_best(vessel, PROGRAMMING, flying=True).crew or ()
    return has_shot_to_put_off(vessel) and roster.skill(GUNNERY).totals[pilot] < roster.best(
        GUNNERY
    )


@rule
def cannot_fly(fight: Battle, ship: Ship) -> Obstacle:
    if not fight.ranged:
        return COMBAT_JOINED
    return POSSIBLE if can_thrust(ship) else SYSTEM_OUT


@rule
def cannot_accelerate(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    obstacle = cannot_fly(fight, ship)
    if obstacle is POSSIBLE and ship.last_accelerated == fight.turn:
        return ALREADY_DONE
    return obstacle


@rule
def cannot_withdraw(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    obstacle = cannot_accelerate(fight, ship, line)
    if obstacle is POSSIBLE and line.task.wisely and not only_delays_a_feeble_shot(fight, ship):
        return UNWISE
    return obstacle


@rule
def cannot_close(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    obstacle = cannot_accelerate(fight, ship, line)
    if obstacle is POSSIBLE and line.pick == Pick.BEST:
        reach = fight.house.laser_range * KM
        return POSSIBLE if may_have_an_enemy_beyond(fight, ship, reach, _TURNS_AHEAD) else NO_NEED
    return obstacle


@rule
def cannot_close_on(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> Obstacle:
    return POSSIBLE if gap(ship, target) > 0 else NO_NEED


@rule
def needless_to_close(fight: Battle, ship: Ship, line: DawnLine, other: Ship) -> Obstacle:
    """`close at best` is only to bring lasers into range, or to keep them there."""
    opened = _TURNS_AHEAD * max(0, -ship.speed - other.speed)
    in_range = gap(ship, other) + opened <= fight.house.laser_range * KM
    return NO_NEED if in_range and line.pick == Pick.BEST else POSSIBLE


@rule
def closing_promise(fight: Battle, ship: Ship, line: DawnLine, target: Ship) -> float:
    damage = 0
    for laser in range(len(ship.build.lasers)):
        damage += laser_damage(fight, ship, laser, 1, target)
    return min(1.0, damage / target.hit_points)


@rule
def fly_course(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    accelerate(fight, ship, line.task.course, line.task.amount, ship.levels[System.MANEUVERING])
    widen_front(fight, ship)


CLOSE = DawnOrder(
    "close",
    "Flying: accelerates in; by default as hard as is safe",
    arguments=_GEES,
    aim=Aim.ENEMY,
    plan=partial(plan_course, Course.CLOSE),
    needs=NEEDS_MANEUVERING,
    blocked_by=cannot_close,
    out_of_reach=needless_to_close,
    promise=closing_promise,
    blocked_at=cannot_close_on,
    perform=fly_course,
)
WITHDRAW = DawnOrder(
    "withdraw",
    "Flying: accelerates away; `wisely` waits until it has only a feeble laser to attack with",
    arguments=(*_GEES, WISELY),
    plan=partial(plan_course, Course.WITHDRAW),
    needs="`maneuvering` above 0, and for `wisely` a laser and a better gunner than the pilot",
    blocked_by=cannot_withdraw,
    perform=fly_course,
)


@rule
def course_to_program(ship: Ship, task: Task) -> int:
    return ship.course if task.course == 0 else task.course


@rule
def cannot_program(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    obstacle = cannot_fly(fight, ship)
    running = ship.autopilot > 0 and ship.programmed_course == course_to_program(ship, line.task)
    return ALREADY_DONE if obstacle is POSSIBLE and running else obstacle


@rare_rule
def program(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The autopilot adds at most the roll's success levels in gees each turn (R23)."""
    maneuvering = ship.levels[System.MANEUVERING]
    levels = roll_success_levels(fight, ship, member, line.task.roll, maneuvering)
    if levels > 0:
        ship.autopilot, ship.programmed_course = levels, course_to_program(ship, line.task)
        log(fight, Programmed(ship.name, word_of(Course(ship.programmed_course)), levels))


PROGRAM = DawnOrder(
    "program",
    "Flying: sets the autopilot to a course; by default the last one flown, or else away",
    arguments=(Argument("course", choice(Course)),),
    plan=partial(plan_course, 0),
    needs=NEEDS_MANEUVERING,
    blocked_by=cannot_program,
    perform=program,
)
