"""Which way a ship at rest should face, and in which round it should spend its one steer."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Ship, level_speed
from shipctl.rulesets.abyss.combat.gunnery import TENTHS, bears, drift_of, worth_of_shot
from shipctl.rulesets.abyss.combat.hexes import distance, points_from, points_to, turned
from shipctl.rulesets.abyss.design.tables import ROUNDS


@rule
def _expected_offset(ship: Ship, target: Ship) -> tuple[int, int]:
    """Where the target will be when this round's shots are fired."""
    dq, dr = TENTHS * (target.q - ship.q), TENTHS * (target.r - ship.r)
    if level_speed(target) == 0 or target.q != target.was_q or target.r != target.was_r:
        return dq, dr
    drift_q, drift_r = drift_of(target)
    return dq + drift_q, dr + drift_r


@rule
def is_missing_out(ship: Ship, target: Ship) -> bool:
    """Whether a weapon that has shots and the range does not bear."""
    dq, dr = _expected_offset(ship, target)
    hexes = distance(dq, dr) // TENTHS + abs(target.height - ship.height)
    for gun in ship.guns:
        mount = gun.mount
        if gun.left > 0 and hexes <= mount.range and not bears(mount, dq, dr, ship.facing):
            return True
    return False


@rare_rule
def size_up_guns(fight: Battle, ship: Ship, target: Ship) -> bool:
    """Note when each weapon comes into range this turn, and what a shot is then worth.

    The functions below rest on that. False if no shot is worth anything.
    """
    dq, dr = _expected_offset(ship, target)
    drift_q, drift_r = drift_of(target)
    rise, rounds = abs(target.height - ship.height), ROUNDS - fight.round + 1
    has_shot = False
    for gun in ship.guns:
        gun.bears_now = bears(gun.mount, dq, dr, ship.facing)
        gun.worth, gun.out_of_range_for = 0.0, rounds
        for wait in range(rounds if gun.left > 0 else 0):
            hexes = distance(dq + wait * drift_q, dr + wait * drift_r) // TENTHS + rise
            if hexes <= gun.mount.range:
                gun.worth = worth_of_shot(fight, gun.mount, target, hexes)
                gun.out_of_range_for = wait
                has_shot = has_shot or gun.worth > 0
                break
    return has_shot


@rule
def _turn_onto(ship: Ship, target: Ship, bearing: int) -> int:
    """The points to steer, to have the target on one of the build's `bearings`."""
    dq, dr = _expected_offset(ship, target)
    hand = -1 if ship.handedness < 0 else 1
    return points_from(hand * bearing, points_to(dq, dr, ship.facing))


@rare_rule
def _worth_of_steering(fight: Battle, ship: Ship, target: Ship, points: int) -> tuple[float, float]:
    """What the turn's shots are worth if it steers now, and at best if it does later or never."""
    dq, dr = _expected_offset(ship, target)
    facing, rounds, gains = turned(ship.facing, points), ROUNDS - fight.round + 1, False
    for gun in ship.guns:
        gun.would_bear = gun.worth > 0 and bears(gun.mount, dq, dr, facing)
        gains = gains or (gun.would_bear and not gun.bears_now)
    later = 0.0
    # If no weapon gains by the steer, then never is best.
    for wait in range(1 if gains else rounds, rounds + 1):
        later = max(later, _worth_of_shots(ship, wait, rounds))
    return _worth_of_shots(ship, 0, rounds), later


@rule
def _worth_of_shots(ship: Ship, wait: int, rounds: int) -> float:
    """If it steers after `wait` of the rounds that are left."""
    total = 0.0
    for number in ship.build.best_first:
        gun = ship.guns[number]
        before = max(0, wait - gun.out_of_range_for) if gun.bears_now else 0
        after = rounds - max(wait, gun.out_of_range_for) if gun.would_bear else 0
        total += gun.worth * min(gun.left, (before + after) * gun.mount.count)
    return total


@rare_rule
def best_turn(fight: Battle, ship: Ship, target: Ship) -> int:
    """The points to steer now, or 0 if it is as well to fire what bears first and steer later."""
    rounds = ROUNDS - fight.round + 1
    unturned = _worth_of_shots(ship, rounds, rounds)
    best_points, best_now, best_later = 0, unturned, 0.0
    for bearing in ship.build.bearings:
        points = _turn_onto(ship, target, bearing)
        if points != 0:
            now, later = _worth_of_steering(fight, ship, target, points)
            best_later = max(best_later, later)
            if now > best_now:
                best_points, best_now = points, now
    return best_points if best_now >= best_later else 0
