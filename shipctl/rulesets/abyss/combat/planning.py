"""Choosing the plan that `pursue` flies, and remembering it for the next time."""

from shipctl.combat.memory import FORGOTTEN, hashed, recall, remember
from shipctl.combat.targets import is_quarry
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.company import count_company
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, level_speed, speed_of, top_speed
from shipctl.rulesets.abyss.combat.forecast import Guess, ammunition_foreseen, stage_meeting
from shipctl.rulesets.abyss.combat.formation import is_ally_engaged, pace_of_allies
from shipctl.rulesets.abyss.combat.gunnery import drift_of
from shipctl.rulesets.abyss.combat.hexes import distance
from shipctl.rulesets.abyss.combat.plan import FLAT_OUT, NO_PLAN, make_for, set_from_number
from shipctl.rulesets.abyss.combat.plan_search import best_plan
from shipctl.rulesets.abyss.combat.stance import (
    best_bearing,
    can_steer,
    hexes_out_of_reach,
    may_meet_within,
)
from shipctl.rulesets.abyss.design.tables import Axis

# What a turn's delay costs, as a share of the chance of winning: alone, and while allies fight.
_IMPATIENCE = 0.008
_IMPATIENCE_WITH_ALLIES = 0.04
# With more turns than this to go before fire can open, there is nothing to weigh yet.
_FAR_OFF = 4


@rule
def choose_plan(fight: Battle, ship: Ship, target: Ship) -> None:
    """Sets `fight.plan`."""
    foresight, plan, stance = fight.foresight, fight.plan, ship.stance
    is_needed = is_ally_engaged(fight, ship, target)
    foresight.impatience = _IMPATIENCE_WITH_ALLIES if is_needed else _IMPATIENCE
    foresight.pace = FLAT_OUT if is_needed else pace_of_allies(fight, ship, target)
    if _is_far_off(ship, target):
        make_for(plan, max(0, stance.reach), False)
        plan.speed, plan.bearing = foresight.pace, best_bearing(ship, target, plan.range)
        stance.last_plan = NO_PLAN
    elif fight.is_melee:
        _plan_as_from_rest(fight, ship, target)
    else:
        foresight.company = count_company(fight, ship, target)
        stance.last_plan = _plan_for(fight, ship, target, _second_guess(ship, target))
        set_from_number(plan, stance.last_plan)


@rule
def _plan_as_from_rest(fight: Battle, ship: Ship, target: Ship) -> None:
    """In a melee no situation comes twice, and to forecast each would take ten times as long."""
    foresight, plan, pace = fight.foresight, fight.plan, fight.foresight.pace
    stage_meeting(fight, ship, target)
    foresight.pace, ship.stance.last_plan = FLAT_OUT, NO_PLAN
    number = _plan_for(fight, foresight.meeting[0], foresight.meeting[1], Guess.DRIFTS)
    set_from_number(plan, number)
    is_running = target.fleeing or target.escaping
    foresight.pace, plan.speed = pace, pace if is_running else min(plan.speed, pace)


@rare_rule
def _plan_for(fight: Battle, ship: Ship, target: Ship, guess: int) -> int:
    foresight = fight.foresight
    is_hurried = foresight.impatience > _IMPATIENCE
    key = _situation(fight, ship, target, guess)
    key = hashed(key, guess, foresight.pace, int(is_hurried), foresight.company)
    number = recall(fight.memory, key)
    if number == FORGOTTEN:
        number = best_plan(fight, ship, target, guess)
        remember(fight.memory, key, number)
    return number


@rule
def _is_far_off(ship: Ship, target: Ship) -> bool:
    dq, dr = target.was_q - ship.q, target.was_r - ship.r
    drift_q, drift_r = drift_of(target)
    receding = distance(2 * dq + drift_q, 2 * dr + drift_r) // 2 - distance(dq, dr)
    return hexes_out_of_reach(ship, target) > _FAR_OFF * max(1, top_speed(ship) - receding)


@rule
def _second_guess(ship: Ship, target: Ship) -> int:
    """What a plan should allow for, besides that the target drifts on."""
    if target.escaping or (target.fleeing and is_quarry(ship, target)):
        return Guess.RUNS if speed_of(target) < top_speed(target) else Guess.DRIFTS
    if target.fleeing or ship.stance.enemy_reach < 0 or not may_meet_within(ship, target, 2):
        return Guess.DRIFTS
    hexes = distance(target.was_q - ship.q, target.was_r - ship.r)
    has_engaged = speed_of(target) == 0 and hexes <= ship.stance.enemy_reach
    return Guess.DRIFTS if has_engaged else Guess.ENGAGES


@rule
def _situation(fight: Battle, ship: Ship, target: Ship, guess: int) -> int:
    """A hash of all that can change in the two ships, and that the best plan rests on."""
    dq, dr, rise = target.was_q - ship.q, target.was_r - ship.r, target.was_height - ship.height
    key = hashed(1, dq, dr, rise, ship.stance.last_plan)
    key = hashed(key, ship.mp, ship.strain, ship.load, ship.dodge)
    key = hashed(key, ship.heading, ship.facing, ship.spin, 2 * ship.handedness + int(ship.steered))
    if guess == Guess.RUNS or level_speed(target) > 0 or not can_steer(target):
        key = hashed(key, target.heading, target.facing, target.spin, 0)
    stance = ship.stance
    key = hashed(
        key, stance.reach, stance.enemy_reach, int(stance.all_round), int(stance.bow_bears)
    )
    return _with_ship(fight, _with_ship(fight, key, ship), target)


@rule
def _with_ship(fight: Battle, key: int, ship: Ship) -> int:
    for gun in ship.guns:
        if gun.mount.limited:
            key = hashed(key, ammunition_foreseen(fight, gun), 0, 0, 0)
    motion = ship.motion
    key = hashed(key, motion[Axis.MOMENTUM], motion[Axis.SLIP], motion[Axis.CLIMB], ship.maneuver)
    return hashed(key, ship.flight.number, ship.build.drives, 0, 0)
