"""What comes of a plan: two stand-ins fly it for some turns, and each round's fire is weighed."""

from enum import IntEnum, auto

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.autopilot import follow_plan
from shipctl.rulesets.abyss.combat.exchange import (
    ample_ammunition,
    harm_of_company,
    harm_of_round,
    prospect,
)
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Gun,
    Ship,
    safe_mp,
    separation,
    speed_of,
    top_speed,
)
from shipctl.rulesets.abyss.combat.hexes import distance, points_to, turned
from shipctl.rulesets.abyss.combat.movement import advance, refill, swing
from shipctl.rulesets.abyss.combat.plan import FirstMove
from shipctl.rulesets.abyss.combat.prices import note_motion, spare_mp
from shipctl.rulesets.abyss.combat.stance import (
    can_steer,
    range_at_start,
    steers_freely,
    usual_method,
)
from shipctl.rulesets.abyss.design.tables import ABOUT, AXES, ROUNDS, Axis

# A forecast ends after so many turns, or once the duel is this unlikely to be undecided.
_TURNS_AHEAD = 10
_NEARLY_DECIDED = 0.1
# An enemy is taken to bring all its arcs to bear after so many turns.
_TURNS_TO_BEAR = 1
# An enemy that engages comes at this speed or more, to so many hexes within its reach.
_ENEMY_SPEED = 4
_WELL_WITHIN = 2
# A staged meeting starts at most so many hexes out of reach.
_MEETING = 6
# A fight that has not begun by the forecast's end counts for this share of its prospect, less so
# much for each turn still to go. At full worth, putting off a costly approach would seem to pay.
_NOT_BEGUN = 0.4
_TURN_TO_GO = 0.1
# To lose touch with an enemy that cannot be caught is worth this share of the best prospect.
_STALEMATE = 0.7


class Guess(IntEnum):
    """What the enemy does."""

    DRIFTS = auto()
    # It comes within its own reach, and stops there.
    ENGAGES = auto()
    # It gathers speed on its present heading.
    RUNS = auto()


@rare_rule
def set_stand_ins(fight: Battle, ship: Ship, target: Ship) -> None:
    """Both as the round began. What is read here must be in the `_situation` of planning.py."""
    foresight = fight.foresight
    own, other = foresight.stand_ins[0], foresight.stand_ins[1]
    _copy(fight, own, ship)
    _copy(fight, other, target)
    own.stance, own.steered = ship.stance, ship.steered
    # If it has steered already, thrust is priced as if that steer had changed nothing.
    own.method = usual_method(ship)
    note_motion(own.before_steering, own)
    own.handedness = other.handedness = ship.handedness
    own.mp, own.strain, own.load, own.dodge = ship.mp, ship.strain, ship.load, ship.dodge


@rule
def _copy(fight: Battle, stand_in: Ship, ship: Ship) -> None:
    stand_in.build, stand_in.guns, stand_in.maneuver = ship.build, ship.guns, ship.maneuver
    stand_in.side, stand_in.flight = ship.side, ship.flight
    stand_in.q, stand_in.r, stand_in.height = ship.was_q, ship.was_r, ship.was_height
    stand_in.heading, stand_in.facing, stand_in.spin = ship.heading, ship.facing, ship.spin
    for axis in range(AXES):
        stand_in.motion[axis] = ship.motion[axis]
    stand_in.run[Axis.MOMENTUM] = stand_in.run[Axis.SLIP] = 0
    for gun in ship.guns:
        gun.foreseen_ammunition = ammunition_foreseen(fight, gun)
    _start_turn(stand_in)


@rule
def ammunition_foreseen(fight: Battle, gun: Gun) -> int:
    return ample_ammunition(gun) if fight.is_melee and gun.mount.limited else gun.ammunition


@rule
def stage_meeting(fight: Battle, ship: Ship, target: Ship) -> None:
    """Make `foresight.meeting` the two of them at rest and face to face, at their range."""
    own, other = fight.foresight.meeting[0], fight.foresight.meeting[1]
    _set_at_rest(own, ship, 0, 0)
    farthest = max(ship.stance.reach, ship.stance.enemy_reach) + _MEETING
    _set_at_rest(other, target, -min(range_at_start(ship, target), farthest), ABOUT)


@rule
def _set_at_rest(stand_in: Ship, ship: Ship, r: int, heading: int) -> None:
    stand_in.build, stand_in.guns, stand_in.maneuver = ship.build, ship.guns, ship.maneuver
    stand_in.full_hit_points, stand_in.handedness = ship.full_hit_points, ship.handedness
    stand_in.stance, stand_in.flight, stand_in.tally = ship.stance, ship.flight, ship.tally
    stand_in.r = stand_in.was_r = r
    stand_in.heading = stand_in.facing = heading
    refill(stand_in)


@rule
def _start_turn(ship: Ship) -> None:
    refill(ship)
    note_motion(ship.at_turn_start, ship)
    ship.steered = False
    ship.was_q, ship.was_r, ship.was_height = ship.q, ship.r, ship.height
    for gun in ship.guns:
        gun.foreseen_left = min(gun.mount.shots * gun.mount.count, gun.foreseen_ammunition)


@rare_rule
def forecast(
    fight: Battle, real_ship: Ship, real_target: Ship, guess: int, to_beat: float
) -> float:
    """The chance of winning by `fight.plan`. It is cut short once it cannot reach `to_beat`."""
    foresight, first_move = fight.foresight, fight.plan.first_move
    ship, target = foresight.stand_ins[0], foresight.stand_ins[1]
    set_stand_ins(fight, real_ship, real_target)
    foresight.won, foresight.undecided = 0.0, 1.0
    any_arc = can_steer(target) if guess == Guess.ENGAGES else steers_freely(target)
    share_won, closed = 0.0, 0
    for turn in range(_TURNS_AHEAD):
        real_ship.tally.turns_foreseen += 1
        if turn > 0:
            _act_as_guessed(ship, target, guess, fight.plan.keeps_off)
        follow_plan(fight, ship, target, first_move)
        if turn == 0 and guess == Guess.ENGAGES and speed_of(target) == 0:
            # It may set off in this very turn, once the ship has given its orders.
            _act_as_guessed(ship, target, guess, fight.plan.keeps_off)
        any_arc = any_arc or turn >= _TURNS_TO_BEAR
        won, undecided, hexes = foresight.won, foresight.undecided, separation(fight, ship, target)
        _play_turn(fight, ship, target, any_arc)
        share_won = (foresight.won - won) / (undecided - foresight.undecided)
        closed = hexes - separation(fight, ship, target)
        if foresight.won + foresight.undecided * max(foresight.ideal, foresight.best) <= to_beat:
            return foresight.won
        will_repeat = (
            any_arc and first_move == FirstMove.MAKE_FOR_RANGE and not foresight.spent_ammunition
        )
        if foresight.undecided < _NEARLY_DECIDED or (will_repeat and _is_unchanged(ship, target)):
            break
        first_move = FirstMove.MAKE_FOR_RANGE
        for stand_in in foresight.stand_ins:
            swing(stand_in)
            _start_turn(stand_in)
    return foresight.won + foresight.undecided * _thereafter(fight, guess, share_won, closed)


@rule
def _act_as_guessed(ship: Ship, target: Ship, guess: int, keeps_off: bool) -> None:
    motion = target.motion
    if guess == Guess.RUNS:
        motion[Axis.MOMENTUM] += max(0, min(top_speed(target) - speed_of(target), safe_mp(target)))
    elif guess == Guess.ENGAGES:
        dq, dr = ship.q - target.q, ship.r - target.r
        gap = distance(dq, dr) - max(0, ship.stance.enemy_reach - _WELL_WITHIN)
        speed = max(speed_of(target), min(_ENEMY_SPEED, safe_mp(target)))
        if keeps_off:
            # It follows, as fast as it can gather speed.
            gap, speed = gap + speed_of(ship), speed_of(target) + safe_mp(target)
        motion[Axis.MOMENTUM] = min(speed, gap, top_speed(target)) if gap > _WELL_WITHIN else 0
        motion[Axis.SLIP] = motion[Axis.CLIMB] = 0
        target.heading = turned(ship.heading, points_to(dq, dr, ship.heading))


@rule
def _play_turn(fight: Battle, ship: Ship, target: Ship, any_enemy_arc: bool) -> None:
    """Both ships dodge with all that they have left."""
    foresight, stance = fight.foresight, ship.stance
    ship.dodge, target.dodge = ship.dodge + spare_mp(ship), safe_mp(target)
    any_arc, foresight.spent_ammunition = steers_freely(ship), False
    for number in range(1, ROUNDS + 1):
        advance(ship, number)
        advance(target, number)
        hexes, dealt, taken = separation(fight, ship, target), 0.0, 0.0
        if hexes <= stance.reach:
            dealt = harm_of_round(fight, ship, target, hexes, any_arc)
        if hexes <= stance.enemy_reach:
            taken = harm_of_round(fight, target, ship, hexes, any_enemy_arc)
        if foresight.company != 0:
            dealt += harm_of_company(fight, ship, target, hexes, target.dodge) / ROUNDS
            taken += harm_of_company(fight, target, ship, hexes, ship.dodge) / ROUNDS
        harm = dealt + taken
        if harm > 0:
            # This is nearly exp(-harm), and unlike that it is the same on every machine.
            both_last = 1 / (1 + harm + harm * harm / 2)
            foresight.won += foresight.undecided * (1 - both_last) * dealt / harm
            foresight.undecided *= both_last
    foresight.undecided *= 1 - foresight.impatience


@rule
def _is_unchanged(ship: Ship, target: Ship) -> bool:
    """Whether the turn has left the two as it found them, as seen from each other."""
    return (
        ship.spent == 0
        and ship.spin == 0
        and not ship.steered
        and target.q - ship.q == target.was_q - ship.was_q
        and target.r - ship.r == target.was_r - ship.was_r
        and target.height - ship.height == target.was_height - ship.was_height
    )


@rule
def _thereafter(fight: Battle, guess: int, share_won: float, closed: int) -> float:
    """The chance of winning what is undecided, from how the last turn went."""
    foresight, plan = fight.foresight, fight.plan
    ship, target = foresight.stand_ins[0], foresight.stand_ins[1]
    hexes = separation(fight, ship, target)
    if share_won == 0 and hexes > plan.range:
        share, closing = _NOT_BEGUN, float(closed)
        if foresight.won > 0:
            # The two have passed each other, and it can turn back with the speed that it has over.
            share, closing = 1.0, max(closing, (top_speed(ship) - speed_of(target)) / 2)
        turns = (hexes - plan.range) / max(0.01, closing)
        worth = share * prospect(fight, ship, target, plan.range) / (1 + _TURN_TO_GO * turns)
        is_lost = guess != Guess.RUNS and speed_of(target) >= top_speed(ship) > 0
        return worth + _STALEMATE * (foresight.ideal - worth) if is_lost else worth
    if foresight.spent_ammunition:
        return min(share_won, prospect(fight, ship, target, hexes))
    return share_won
