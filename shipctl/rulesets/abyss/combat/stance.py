"""The range and bearing at which a ship does best against one enemy."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Mount, Ship, safe_mp
from shipctl.rulesets.abyss.combat.gunnery import can_hurt, damage_of_hit
from shipctl.rulesets.abyss.combat.hexes import RIGHT_ANGLE, points_between, turned
from shipctl.rulesets.abyss.design.rolls import BEST_CHANCE, PERCENTILE, attack_chance
from shipctl.rulesets.abyss.design.tables import (
    ABOUT,
    POINTS_PER_HEX_SIDE,
    Method,
    can_turn,
    ordinary_method,
)

# Near enough to hit well, and far enough for a bearing to hold steady.
_CLOSE = 2
# The chance in each turn that a fight ends undecided. Of two even ranges, it picks the quicker.
_IMPATIENCE = 0.03
# Ammunition is weighed as if it had to last for so many turns.
_TURNS_OF_FIRE = 3
# A ship is outranged if its side of the exchange is this much worse at the enemy's longest range.
_OUTRANGED = 0.7
# How much of its best prospect a ship will give up to save moving: as a rule, and if it is loath.
_GOOD_ENOUGH = 0.03
_GOOD_ENOUGH_IF_LOATH = 0.08
# Below this prospect those shrink in proportion, so that a weak ship still seeks its best range.
_FAIR_PROSPECT = 0.32
# In choosing a bearing, the `opening` range counts for so many times the range to keep.
_OPENING_WEIGHT = 10
# An arc includes its edge, but a target that is kept there is inside only so much of the time.
_ON_THE_EDGE = 0.7
# In points from the bow: where a spin can stop with the target in a beam arc, and on the edge of
# the fore or aft arc.
_OVERLAPS = (2, -2, 4, -4)
_ANY_BEARING = -1


@rule
def can_steer(ship: Ship) -> bool:
    return ship.maneuver > 0 or can_turn(Method.EMERGENCY, ship.build.drives, ship.maneuver)


@rule
def usual_method(ship: Ship) -> int:
    """How a ship that can steer does so."""
    return ordinary_method(ship.build.drives) if ship.maneuver > 0 else Method.EMERGENCY


@rule
def _share_in_arc(mount: Mount, bearing: int) -> float:
    """How much of the time the weapon bears on a target that is kept on this bearing."""
    if bearing == _ANY_BEARING or len(mount.arcs) == 0:
        return 1.0
    share = 0.0
    for middle in mount.arcs:
        points = points_between(middle, bearing)
        if points < POINTS_PER_HEX_SIDE:
            return 1.0
        if points == POINTS_PER_HEX_SIDE:
            share = _ON_THE_EDGE
    return share


@rare_rule
def _harm(fight: Battle, ship: Ship, target: Ship, hexes: int, bearing: int) -> float:
    """The share of the target's hull that the ship can take in a turn, if it dodges all it can."""
    total, evasion = 0.0, safe_mp(target)
    for number in ship.build.best_first:
        gun = ship.guns[number]
        mount = gun.mount
        if hexes <= mount.range:
            chance = attack_chance(mount.bac, fight.house.range_penalty, hexes, target.build.cover)
            if chance > 0:
                shots = min(float(mount.shots * mount.count), gun.ammunition / _TURNS_OF_FIRE)
                total += (
                    shots
                    * _share_in_arc(mount, bearing)
                    * max(1, min(chance - evasion, BEST_CHANCE))
                    * damage_of_hit(mount, target)
                )
    return total / (PERCENTILE * target.full_hit_points)


@rule
def _harm_dealt(fight: Battle, ship: Ship, target: Ship, hexes: int) -> float:
    """A ship that can steer brings each arc to bear in turn, and one that cannot has only one."""
    bearing = _ANY_BEARING if can_steer(ship) else ship.stance.bearing
    return _harm(fight, ship, target, hexes, bearing)


@rule
def _prospect(fight: Battle, ship: Ship, target: Ship, hexes: int) -> float:
    """Roughly the chance of winning a duel that is fought out at this range."""
    dealt = _harm_dealt(fight, ship, target, hexes)
    return dealt / (dealt + _loss(fight, ship, target, hexes))


@rule
def is_good_enough(fight: Battle, ship: Ship, target: Ship, hexes: int) -> bool:
    """Whether a range is so nearly the best that moving is not worth the dodge that it costs."""
    stance = ship.stance
    if hexes != stance.weighed_range:
        margin = _GOOD_ENOUGH_IF_LOATH if stance.is_loath_to_move else _GOOD_ENOUGH
        least = stance.prospect - margin * min(1.0, stance.prospect / _FAIR_PROSPECT)
        stance.weighed_range = hexes
        stance.is_good_enough = _prospect(fight, ship, target, hexes) >= least
    return stance.is_good_enough


@rare_rule
def is_worth_closing(
    fight: Battle, ship: Ship, target: Ship, hexes: int, turns: float, bearing: int
) -> bool:
    """Whether destroying the target costs less hull if it first makes for its best range.

    That takes so many turns, in which it fires on only one bearing.
    """
    best, left = ship.stance.range, target.hit_points / target.full_hit_points
    dealt_here = _harm_dealt(fight, ship, target, hexes)
    dealt_there = _harm_dealt(fight, ship, target, best)
    if dealt_here == 0 or dealt_there == 0:
        return True
    halfway = (hexes + best + 1) // 2
    dealt_on_the_way = _harm(fight, ship, target, halfway, bearing)
    if turns * dealt_on_the_way > left:
        turns = left / dealt_on_the_way
    turns_there = (left - turns * dealt_on_the_way) / dealt_there
    loss = turns * _loss(fight, ship, target, halfway)
    loss += turns_there * _loss(fight, ship, target, best)
    return loss < left / dealt_here * _loss(fight, ship, target, hexes)


@rule
def _loss(fight: Battle, ship: Ship, target: Ship, hexes: int) -> float:
    """What a turn at this range costs the ship: a share of its hull, and the time."""
    return _harm(fight, target, ship, hexes, _ANY_BEARING) + _IMPATIENCE


@rare_rule
def loses_most_fire(fight: Battle, ship: Ship, target: Ship, hexes: int, points: int) -> bool:
    """Whether a target so many points off the bow takes under half the fire of the best bearing."""
    planned = _harm(fight, ship, target, hexes, ship.stance.bearing)
    return _harm(fight, ship, target, hexes, turned(0, points)) < planned / 2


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
    stance.enemy = target.number
    stance.reach = reach_against(fight, ship, target)
    stance.enemy_reach = reach_against(fight, target, ship)
    stance.range = _CLOSE if stance.reach < 0 else min(_CLOSE, stance.reach)
    stance.opening = max(stance.range, min(stance.reach, stance.enemy_reach))
    _choose_bearing(fight, ship, target)
    # Under way only one arc bears. But ammunition is not to be spent at a poor range.
    stance.is_loath_to_move = not stance.one_bearing and not _has_limited_shots(ship)
    # The prospect can jump only where a weapon's range ends.
    best = _prospect(fight, ship, target, stance.range)
    for number in range(len(ship.guns) + len(target.guns)):
        if number < len(ship.guns):
            hexes = ship.guns[number].mount.range
        else:
            hexes = target.guns[number - len(ship.guns)].mount.range + 1
        there = _prospect(fight, ship, target, hexes) if hexes <= stance.reach else 0.0
        if there > best or (there == best and hexes < stance.range):
            best, stance.range = there, hexes
    stance.prospect, stance.weighed_range = best, -1
    stance.outranged = stance.enemy_reach > stance.reach or (
        stance.enemy_reach > stance.range
        and _exchange(fight, ship, target, stance.enemy_reach)
        < _OUTRANGED * _exchange(fight, ship, target, stance.range)
    )


@rule
def _exchange(fight: Battle, ship: Ship, target: Ship, hexes: int) -> float:
    """Harm dealt for harm taken, at a range that the target can reach.

    To be held to one arc is no handicap against a target that cannot steer either.
    """
    bearing = ship.stance.bearing if can_steer(target) and not can_steer(ship) else _ANY_BEARING
    dealt = _harm(fight, ship, target, hexes, bearing)
    return dealt / _harm(fight, target, ship, hexes, _ANY_BEARING)


@rule
def _has_limited_shots(ship: Ship) -> bool:
    for gun in ship.guns:
        if gun.mount.limited and gun.ammunition > 0:
            return True
    return False


@rule
def choose_bearing_to_follow(fight: Battle, ship: Ship, target: Ship) -> None:
    """A ship that follows another cannot stop to turn its arcs, so it picks one to fight on."""
    stance = ship.stance
    if not stance.one_bearing and stance.opening != stance.range:
        stance.opening = stance.range
        _choose_bearing(fight, ship, target)


@rare_rule
def _choose_bearing(fight: Battle, ship: Ship, target: Ship) -> None:
    """The bow, unless more bears elsewhere. The hand that the ship drew settles a tie of beams.

    A ship that can steer has all its arcs once it stops, so it picks one for the way in.
    """
    stance = ship.stance
    stance.bearing, stance.all_round, stance.one_bearing = 0, True, True
    for gun in ship.guns:
        if len(gun.mount.arcs) > 0 and can_hurt(gun, target):
            stance.all_round = False
            stance.one_bearing = stance.one_bearing and _share_in_arc(gun.mount, 0) == 1
    if stance.one_bearing:
        return
    best = 0.0
    for points in (0, RIGHT_ANGLE, -RIGHT_ANGLE, ABOUT):
        bearing = turned(0, points * ship.handedness)
        worth = _worth_of_bearing(fight, ship, target, bearing)
        if worth > best:
            best, stance.bearing = worth, bearing
    on_bearing = _harm(fight, ship, target, stance.range, stance.bearing)
    on_all = _harm(fight, ship, target, stance.range, _ANY_BEARING)
    stance.one_bearing = on_bearing == on_all
    if stance.one_bearing or not can_steer(ship):
        return
    for points in _OVERLAPS:
        bearing = turned(0, points * ship.handedness)
        # Its main guns are not to be put on an edge for the sake of a few early shots.
        if _harm(fight, ship, target, stance.range, bearing) > on_bearing:
            worth = _worth_of_bearing(fight, ship, target, bearing)
            if worth > best:
                best, stance.bearing = worth, bearing


@rule
def _worth_of_bearing(fight: Battle, ship: Ship, target: Ship, bearing: int) -> float:
    worth = _harm(fight, ship, target, ship.stance.range, bearing)
    if can_steer(ship):
        worth += _OPENING_WEIGHT * _harm(fight, ship, target, ship.stance.opening, bearing)
    return worth
