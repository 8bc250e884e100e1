"""Choosing whom a line is aimed at."""

from collections.abc import Sequence

from shipctl.combat.dice import lot
from shipctl.combat.fight import FEW_SHIPS, NOBODY, AnyFight, AnyLine, AnyShip, Fate
from shipctl.combat.outcomes import has_failed
from shipctl.model.tactics import POSSIBLE, Pick
from shipctl.portable import rare_rule, rule

_NOT_A_TARGET = 1 << 62
# A rank for `best` holds a ship's part in the goal, then a promise, then a distance.
_PROMISE_STEPS = 1 << 20
_FIELD = 1 << 30
# In a fleet: how many of each squadron `best` weighs, and how often `_draw_unbeatable` draws.
_OF_A_SQUADRON = 2
_TRIES = 4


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
def active_enemies(fight: AnyFight, ship: AnyShip) -> int:
    count = -ship.side.active
    for side in fight.sides:
        count += side.active
    return count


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
    """The number of the best candidate within the line's reach, or NOBODY."""
    if len(line.candidates) > FEW_SHIPS:
        return _choose_among_many(fight, ship, line)
    # The same search, kept apart so that the other picks are compiled without its estimates.
    if line.pick == Pick.BEST:
        return _rank_all_apart(fight, ship, line)
    return _first_in_rank(fight, ship, line, line.candidates, len(line.candidates))


@rare_rule
def _rank_all_apart(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    return _first_in_rank(fight, ship, line, line.candidates, len(line.candidates))


@rule
def _first_in_rank(
    fight: AnyFight, ship: AnyShip, line: AnyLine, numbers: Sequence[int], count: int
) -> int:
    """Of the first `count` of these ships. Lots settle a tie."""
    best, tied, ties = _NOT_A_TARGET, fight.tied, 0
    for at in range(count):
        rank = _rank(fight, ship, line, fight.ships[numbers[at]])
        if rank < best:
            best, ties = rank, 0
        # Every candidate is written down, and kept only if it is level with the best.
        tied[ties] = numbers[at]
        if rank == best:
            ties += 1
    fight.target_rank = best
    if best == _NOT_A_TARGET:
        return NOBODY
    return tied[0] if ties == 1 else tied[lot(fight.cup, ties)]


@rare_rule
def _choose_among_many(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    """Ranking a whole fleet for each shot would make a fight's time the square of its size."""
    if line.pick == Pick.BEST and not _is_given(ship, line):
        count = _draw_shortlist(fight, ship, line)
        chosen = _first_in_rank(fight, ship, line, fight.shortlist, count)
        if chosen != NOBODY and line.hostile:
            ship.last_target = fight.ships[chosen].squadron.last_target = chosen
        return chosen
    if line.pick == Pick.NEAREST or line.pick == Pick.RANDOM:
        chosen = _draw_unbeatable(fight, ship, line)
        if chosen != NOBODY:
            return chosen
    return _rank_all_apart(fight, ship, line)


@rule
def _is_given(ship: AnyShip, line: AnyLine) -> bool:
    """Whether it is a person's order, which is numbered after the ship's own lines."""
    return line.number == len(ship.lines)


@rule
def _draw_shortlist(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    """Fills `fight.shortlist`, and gives its length.

    It holds the ship's own last target, and two of each squadron: the one that was last chosen,
    so that fire stays together, and the next from a place that is drawn by lot.
    """
    count, own = 0, ship.last_target if line.hostile else ship.number
    if line.hostile and own != NOBODY:
        count = _put_on_shortlist(fight, ship, line, own, count)
    for squadron in fight.squadrons:
        if squadron.active == 0 or (squadron.side is ship.side) == line.hostile:
            continue
        members, last, wanted = squadron.members, squadron.last_target, count + _OF_A_SQUADRON
        if last != NOBODY and last != own:
            count = _put_on_shortlist(fight, ship, line, last, count)
        at = lot(fight.cup, len(members))
        for _ in range(len(members)):
            if members[at] != last and members[at] != own:
                count = _put_on_shortlist(fight, ship, line, members[at], count)
                if count == wanted:
                    break
            at = at + 1 if at + 1 < len(members) else 0
    return count


@rule
def _put_on_shortlist(
    fight: AnyFight, ship: AnyShip, line: AnyLine, number: int, count: int
) -> int:
    """If it can be the line's target. Gives the new length."""
    fight.shortlist[count] = number
    return count + 1 if _can_target(fight, ship, line, fight.ships[number]) else count


@rule
def _draw_unbeatable(fight: AnyFight, ship: AnyShip, line: AnyLine) -> int:
    """None ranks before 0, so the first such ship that lots find is a fair choice among them."""
    for _ in range(_TRIES):
        number = line.candidates[lot(fight.cup, len(line.candidates))]
        if _rank(fight, ship, line, fight.ships[number]) == 0:
            return number
    return NOBODY


@rule
def _can_target(fight: AnyFight, ship: AnyShip, line: AnyLine, other: AnyShip) -> bool:
    if not is_candidate(line, other):
        return False
    return not line.aimed or line.order.out_of_reach(fight, ship, line, other) is POSSIBLE


@rule
def _rank(fight: AnyFight, ship: AnyShip, line: AnyLine, other: AnyShip) -> int:
    """The lowest is chosen."""
    if not _can_target(fight, ship, line, other):
        return _NOT_A_TARGET
    match line.pick:
        case Pick.WEAKEST:
            return other.hit_points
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
