"""Choosing whom a line is aimed at."""

from typing import Any

from shipctl.combat.dice import lot
from shipctl.combat.fight import NOBODY, Combatant, Fate, Fight, Line
from shipctl.model.tactics import Pick
from shipctl.portable import rule

_NO_TARGET = 1 << 62


@rule
def is_lurking(ship: Combatant[Any]) -> bool:
    return ship.hidden and ship.fate == Fate.ACTIVE


@rule
def is_stalked(ship: Combatant[Any]) -> bool:
    """Whether there is any enemy to scan for."""
    stalked = False
    for enemy in ship.enemies:
        stalked |= is_lurking(enemy)
    return stalked


@rule
def choose_target(fight: Fight[Any], ship: Combatant[Any], line: Line[Any]) -> int:
    """The number of the best candidate within the line's reach, or NOBODY."""
    best, chosen, ties = _NO_TARGET, NOBODY, 0
    for other in line.candidates:
        rank, number = _rank(fight, ship, line, other), other.number
        ties = 1 if rank < best else ties + (rank == best)
        chosen = number if rank < best else chosen
        best = min(best, rank)
    if ties > 1 and chosen != NOBODY:
        return _settle_tie(fight, ship, line, best, lot(fight.cup, ties))
    return chosen


@rule
def _settle_tie(
    fight: Fight[Any], ship: Combatant[Any], line: Line[Any], best: int, skipped: int
) -> int:
    chosen = NOBODY
    for other in line.candidates:
        tied, number = _rank(fight, ship, line, other) == best, other.number
        chosen = number if tied & (skipped == 0) else chosen
        skipped -= tied
    return chosen


@rule
def _rank(fight: Fight[Any], ship: Combatant[Any], line: Line[Any], other: Combatant[Any]) -> int:
    """The lowest is chosen. `|` in place of `or` spares a branch that the dice would mispredict."""
    rank = other.hit_points * line.by_hit_points
    if line.pick == Pick.NEAREST:
        rank = fight.game.separation(fight, ship, other)
    barred = (other.fate > line.worst_fate) | (other.hidden & line.hostile)
    if line.aimed:
        barred |= not fight.game.reaches(fight, ship, line, other)
    return _NO_TARGET if barred else rank
