"""Finding a good plan: each part of it is changed in turn, and kept if the forecast is better."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.exchange import prospect, weigh_hits
from shipctl.rulesets.abyss.combat.fight import Battle, Foresight, Ship, speed_of
from shipctl.rulesets.abyss.combat.forecast import Guess, forecast, set_stand_ins
from shipctl.rulesets.abyss.combat.hexes import turned
from shipctl.rulesets.abyss.combat.plan import (
    FLAT_OUT,
    NO_PLAN,
    FirstMove,
    make_for,
    number_of,
    set_from_number,
)
from shipctl.rulesets.abyss.combat.stance import (
    best_bearing,
    can_steer,
    fire_on_bearing,
    may_meet_within,
    range_at_start,
    steers_freely,
)

# Near enough to hit well, and far enough for a bearing to hold steady.
_CLOSE = 2
_SPEEDS = (2, 3, 4, 6, 8, 12, 18, FLAT_OUT)
_USUAL_SPEED = 6
_PASSES = 2
# Of a ship's weapons, only the ranges of so many of the best are tried.
_RANGES_TRIED = 6
# A plan that has this share of the best prospect is not worth bettering.
_GOOD_ENOUGH = 0.99
# A change must be so many times as good, so that a ship does not waver between equals.
_CLEARLY_BETTER = 1.002
# The weight of the second guess, where that is the worse. An enemy that is kept out of its reach
# will most likely follow.
_CAUTION = 0.3
_CAUTION_UNSTEERED = 0.6
_CAUTION_IN_KEEPING_OFF = 0.9


@rare_rule
def best_plan(fight: Battle, ship: Ship, target: Ship, guess: int) -> int:
    """Its number. The search starts from the last turn's plan, if there is one."""
    foresight, plan, last_plan = fight.foresight, fight.plan, ship.stance.last_plan
    set_stand_ins(fight, ship, target)
    weigh_hits(fight, ship, target)
    weigh_hits(fight, target, ship)
    ideal_range = _find_ideal(fight, ship, target)
    is_exposed = last_plan == NO_PLAN and not steers_freely(foresight.stand_ins[1])
    if last_plan == NO_PLAN:
        make_for(plan, ideal_range, False)
        plan.speed, plan.bearing = _USUAL_SPEED, best_bearing(ship, target, ideal_range)
    else:
        set_from_number(plan, last_plan)
        plan.first_move = FirstMove.MAKE_FOR_RANGE
    foresight.best, foresight.best_plan, foresight.tries = -1.0, NO_PLAN, 0
    _try(fight, ship, target, guess)
    # Against a target that cannot turn every arc on it, a ship may do better than the ideal.
    if foresight.best >= _GOOD_ENOUGH * foresight.ideal and not is_exposed:
        return foresight.best_plan
    for _ in range(_PASSES):
        before = foresight.best_plan
        _try_first_moves(fight, ship, target, guess)
        if not ship.stance.bow_bears:
            _try_bearings(fight, ship, target, guess)
        _try_ranges(fight, ship, target, guess)
        if ideal_range > ship.stance.enemy_reach >= 0:
            make_for(plan, ideal_range, True)
            _try(fight, ship, target, guess)
        _try_speeds(fight, ship, target, guess)
        if foresight.best_plan == before:
            break
    return foresight.best_plan


@rare_rule
def _try(fight: Battle, ship: Ship, target: Ship, guess: int) -> None:
    """Weigh `fight.plan`, and leave the best so far there.

    The second guess can only count against a plan. Two ships that each counted on the other to
    come would never meet.
    """
    foresight, plan = fight.foresight, fight.plan
    plan.speed = min(plan.speed, foresight.pace)
    if _is_new(foresight, number_of(plan)):
        to_beat = foresight.best * _CLEARLY_BETTER
        worth = forecast(fight, ship, target, Guess.DRIFTS, to_beat)
        caution = _CAUTION if can_steer(ship) else _CAUTION_UNSTEERED
        if plan.keeps_off:
            guess, caution = Guess.ENGAGES, _CAUTION_IN_KEEPING_OFF
        if worth > to_beat and guess != Guess.DRIFTS:
            otherwise = forecast(fight, ship, target, guess, worth - (worth - to_beat) / caution)
            worth -= caution * max(0.0, worth - otherwise)
        if worth > to_beat:
            foresight.best, foresight.best_plan = worth, number_of(plan)
    set_from_number(plan, foresight.best_plan)


@rule
def _is_new(foresight: Foresight, number: int) -> bool:
    """Notes the plan as weighed. One that has lost once would lose again."""
    for at in range(foresight.tries):
        if foresight.tried[at] == number:
            return False
    if foresight.tries < len(foresight.tried):
        foresight.tried[foresight.tries] = number
        foresight.tries += 1
    return True


@rule
def _range_to_try(ship: Ship, target: Ship, number: int) -> int:
    """Close in, and then in turn where one of its weapons begins to reach and one of the target's
    ceases to. −1 if there is no such weapon, or the ship could do no harm from there."""
    reach = ship.stance.reach
    if number == 0:
        return _CLOSE if reach < 0 else min(_CLOSE, reach)
    owner, rank = ship if number % 2 else target, (number - 1) // 2
    if rank >= len(owner.guns):
        return -1
    hexes = owner.guns[owner.build.best_first[rank]].mount.range + int(owner is target)
    return hexes if hexes <= reach else -1


@rule
def _find_ideal(fight: Battle, ship: Ship, target: Ship) -> int:
    """The range with the best prospect, which is noted as `ideal`."""
    foresight, ideal_range = fight.foresight, 0
    foresight.ideal = -1.0
    for number in range(2 * _RANGES_TRIED + 1):
        hexes = _range_to_try(ship, target, number)
        if hexes >= 0:
            there = prospect(fight, ship, target, hexes)
            if there > foresight.ideal:
                foresight.ideal, ideal_range = there, hexes
    return ideal_range


@rule
def _try_first_moves(fight: Battle, ship: Ship, target: Ship, guess: int) -> None:
    plan, hexes = fight.plan, range_at_start(ship, target)
    if speed_of(ship) > 0:
        plan.first_move = FirstMove.COAST
        _try(fight, ship, target, guess)
    if not may_meet_within(ship, target, 1):
        return
    if speed_of(ship) > 0 or speed_of(target) > 0:
        plan.first_move = FirstMove.STOP
        _try(fight, ship, target, guess)
    if plan.range < hexes <= ship.stance.reach:
        # It could stop for good.
        plan.range, plan.keeps_off, plan.first_move = hexes, False, FirstMove.STOP
        _try(fight, ship, target, guess)
    if speed_of(ship) > 0:
        plan.first_move = FirstMove.BRAKE
        _try(fight, ship, target, guess)


@rule
def _try_bearings(fight: Battle, ship: Ship, target: Ship, guess: int) -> None:
    """A ship that can steer may come in bow first, and turn its guns as it stops.

    One that cannot takes turns to undo a spin, so it does not count on the target to pass into an
    arc: it tries only the bearings that are as well armed as the best.
    """
    plan, least = fight.plan, 0.0
    if can_steer(ship):
        plan.bearing = 0
        _try(fight, ship, target, guess)
    else:
        least = fire_on_bearing(ship, target, plan.range, best_bearing(ship, target, plan.range))
    for points in ship.build.bearings:
        bearing = turned(0, points * ship.handedness)
        is_new = bearing != 0 or not can_steer(ship)
        if is_new and fire_on_bearing(ship, target, plan.range, bearing) >= least:
            plan.bearing = bearing
            _try(fight, ship, target, guess)


@rule
def _try_ranges(fight: Battle, ship: Ship, target: Ship, guess: int) -> None:
    plan = fight.plan
    for number in range(2 * _RANGES_TRIED + 1):
        hexes = _range_to_try(ship, target, number)
        if hexes >= 0 and hexes != plan.range:
            bearing = plan.bearing
            make_for(plan, hexes, False)
            _try(fight, ship, target, guess)
            if best_bearing(ship, target, hexes) != bearing:
                make_for(plan, hexes, False)
                plan.bearing = best_bearing(ship, target, hexes)
                _try(fight, ship, target, guess)


@rule
def _try_speeds(fight: Battle, ship: Ship, target: Ship, guess: int) -> None:
    """Up to the first that is more than it could use."""
    plan = fight.plan
    gap = range_at_start(ship, target) - plan.range + speed_of(target)
    most, slower = min(ship.build.safe_speed, gap, fight.foresight.pace), 0
    for speed in _SPEEDS:
        if slower < most:
            plan.speed, plan.first_move = speed, FirstMove.MAKE_FOR_RANGE
            _try(fight, ship, target, guess)
        slower = speed
