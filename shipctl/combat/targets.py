"""Choosing whom a line is aimed at."""

from typing import Any

from shipctl.combat.dice import lot
from shipctl.combat.fight import NOBODY, Combatant, Fate, Fight, Line
from shipctl.model.tactics import Pick
from shipctl.portable import rule

_NO_TARGET = 1 << 62


@rule
def choose_target(fight: Fight[Any], ship: Combatant[Any], line: Line[Any]) -> int:
    """The number of the best candidate within the line's reach, or NOBODY."""
    best, chosen, ties = _NO_TARGET, NOBODY, 0
    for other in line.candidates:
        rank = _rank(fight, ship, line, other)
        ties = 1 if rank < best else ties + (rank == best)
        chosen = other.number if rank < best else chosen
        best = min(best, rank)
    if ties > 1 and chosen != NOBODY:
        skipped = lot(fight.cup, ties)
        for other in line.candidates:
            if _rank(fight, ship, line, other) == best:
                chosen = other.number if skipped == 0 else chosen
                skipped -= 1
    return chosen


@rule
def _rank(fight: Fight[Any], ship: Combatant[Any], line: Line[Any], other: Combatant[Any]) -> int:
    """The lowest is chosen. A disabled ship is a target by name only."""
    rank = 0
    if line.pick == Pick.WEAKEST:
        rank = other.hit_points
    elif line.pick == Pick.STRONGEST:
        rank = -other.hit_points
    elif line.pick == Pick.NEAREST:
        rank = fight.game.separation(fight, ship, other)
    if line.aimed and not fight.game.reaches(fight, ship, line, other):
        return _NO_TARGET
    if other.hidden and other.team is not ship.team:
        return _NO_TARGET
    return rank if other.fate <= (Fate.DISABLED if line.named else Fate.ACTIVE) else _NO_TARGET
