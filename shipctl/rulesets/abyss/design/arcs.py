"""The arcs that a weapon bears in. Each but `all` spans 120° of facing, edges included (R16)."""

from enum import IntEnum
from fractions import Fraction
from functools import cache

from shipctl.language.cursor import Cursor
from shipctl.language.values import Kind, choice
from shipctl.language.words import word_of
from shipctl.rulesets.abyss.design.tables import POINTS


class Arc(IntEnum):
    ALL = 0
    FORE = 1
    AFT = 2
    PORT = 3
    STARBOARD = 4


Arcs = tuple[Arc, ...]

# The middle of each, in points clockwise from the bow.
MIDDLES = {Arc.FORE: 0, Arc.STARBOARD: 3, Arc.AFT: 6, Arc.PORT: 9}
_POINTS_IN_ARC = 4
_ARC = choice(Arc)


def _read_arcs(cursor: Cursor) -> Arcs:
    """However they are written, the same arcs give the same value."""
    arcs = {_ARC.read(cursor)}
    while cursor.next_type == "WORD":
        cursor.word("and")
        arcs.add(_ARC.read(cursor))
    return (Arc.ALL,) if Arc.ALL in arcs or arcs == MIDDLES.keys() else tuple(sorted(arcs))


def write_arcs(arcs: Arc | Arcs) -> str:
    return " ".join(map(word_of, arcs if isinstance(arcs, tuple) else [arcs]))


ARCS = Kind(f"{_ARC.form} …", _read_arcs, _ARC.starts, choices=Arc, write=write_arcs)


def middles_of(arcs: Arcs) -> tuple[int, ...]:
    """There are none for a weapon that bears all round."""
    return tuple(MIDDLES[arc] for arc in arcs if arc != Arc.ALL)


def useful_bearings(middles: set[int]) -> tuple[int, ...]:
    """Where to put a target: the middles of these arcs, and then the lines where two overlap.

    With each comes its mirror image, so that a ship can take them in order from either hand.
    """
    beam = MIDDLES[Arc.STARBOARD]
    has_beam = beam in middles or MIDDLES[Arc.PORT] in middles
    ends = [MIDDLES[arc] for arc in (Arc.FORE, Arc.AFT) if MIDDLES[arc] in middles]
    if not has_beam:
        return tuple(ends)
    overlaps = [(end + side) % POINTS for end in ends for side in (1, -1)]
    return (*ends, beam, MIDDLES[Arc.PORT], *overlaps)


@cache
def share_of_turret(arcs: Arcs) -> Fraction:
    """How far the arcs go from one arc's 120° toward the full circle (R28)."""
    half = _POINTS_IN_ARC // 2
    covered = {(m + step) % POINTS for m in middles_of(arcs) for step in range(-half, half)}
    return Fraction((len(covered) or POINTS) - _POINTS_IN_ARC, POINTS - _POINTS_IN_ARC)
