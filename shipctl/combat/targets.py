"""Choosing whom a line is aimed at."""

from shipctl.combat.dice import lot
from shipctl.combat.fight import NOBODY, AnyFight, AnyLine, AnyShip, Fate
from shipctl.combat.outcomes import has_failed
from shipctl.model.tactics import POSSIBLE, Pick
from shipctl.portable import rare_rule, rule

_NOT_A_TARGET = 1 << 62
# A rank for `best` holds a ship's part in the goal, then a promise, then a distance.
_PROMISE_STEPS = 1 << 20
_FIELD = 1 << 30


@rule
def is_hiding(ship: AnyShip) -> bool:
    return ship.hidden and ship.fate == Fate.ACTIVE


@rule
def has_hidden_enemy(ship: AnyShip) -> bool:
    for enemy in ship.enemies:
        if is_hiding(enemy):
            return True
    return False


@rule
def is_alone(ship: AnyShip) -> bool:
    """Whether it has enemies and none is active, as when the next has yet to arrive."""
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE:
            return False
    return len(ship.enemies) > 0


@rule
def is_candidate(line: AnyLine, other: AnyShip) -> bool:
    """A hidden enemy is no target, and a disabled ship is one by name only."""
    if other.hidden and line.hostile:
        return False
    return other.fate == Fate.ACTIVE or (line.named and other.fate == Fate.DISABLED)


@rule
def choose_target(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    """The number of the best candidate within the line's reach, or NOBODY. Lots settle a tie."""
    best, tied, ties = _NOT_A_TARGET, fight.tied, 0
    for number in line.candidates:
        rank = _rank(fight, ship, line, fight.ships[number])
        if rank < best:
            best, ties = rank, 0
        # Every candidate is written down, and kept only if it is level with the best.
        tied[ties] = number
        if rank == best:
            ties += 1
    fight.target_rank = best
    if best == _NOT_A_TARGET:
        return NOBODY
    return tied[0] if ties == 1 else tied[lot(fight.cup, ties)]


@rule
def _rank(fight: AnyFight, ship: AnyShip, line: AnyLine, other: AnyShip) -> int:
    """The lowest is chosen."""
    if not is_candidate(line, other):
        return _NOT_A_TARGET
    if line.aimed and line.order.out_of_reach(fight, ship, line, other) is not POSSIBLE:
        return _NOT_A_TARGET
    if line.pick == Pick.WEAKEST:
        return other.hit_points
    match line.pick:
        case Pick.STRONGEST:
            return -other.hit_points
        case Pick.NEAREST:
            return fight.game.separation(fight, ship, other)
        case Pick.BEST:
            return rank_by_promise(fight, ship, line, other)
    return 0


@rare_rule
def rank_by_promise(fight: AnyFight, ship: AnyShip, line: AnyLine, other: AnyShip) -> int:
    """Of those that the line can do anything to: first the ships that decide the fight, then the
    one against which it promises most, and then the nearest."""
    promise = line.order.promise(fight, ship, line, other)
    if promise <= 0:
        return _NOT_A_TARGET
    merit = part_in_goal(ship, other) * _FIELD + min(int(promise * _PROMISE_STEPS), _FIELD - 1)
    return min(fight.game.separation(fight, ship, other), _FIELD - 1) - merit * _FIELD


@rule
def is_quarry(ship: AnyShip, other: AnyShip) -> bool:
    """Whether the ship's side has a goal that names the other's end."""
    for hunter in other.hunted_by:
        if hunter is ship.side:
            return True
    return False


@rule
def part_in_goal(ship: AnyShip, other: AnyShip) -> int:
    """2 for a ship whose end is the side's goal, 1 for one that a goal needs to keep, or 0."""
    if other.side is ship.side:
        return 1 if other.escaping or len(other.hunted_by) > 0 else 0
    if is_quarry(ship, other):
        return 2
    return 1 if other.escaping and not has_failed(other.side) else 0
