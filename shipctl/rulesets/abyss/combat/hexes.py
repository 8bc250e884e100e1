"""The map: axial hexes, and twelve points of the compass, clockwise from (0, −1).

Ranges, arcs and tracks are worked out in whole numbers, and come out the same at every heading.
"""

import math

from shipctl.portable import rule
from shipctl.rulesets.abyss.design.tables import ABOUT, POINTS

RIGHT_ANGLE = POINTS // 4
# What `along` counts in, so that it is whole on half headings too.
SIXTHS = 6

_NEIGHBOURS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
# By point, the neighbours on either side of it: the same hex, unless it is a half heading.
_CLOCKWISE_Q = tuple(_NEIGHBOURS[(p + 1) // 2 % 6][0] for p in range(POINTS))
_CLOCKWISE_R = tuple(_NEIGHBOURS[(p + 1) // 2 % 6][1] for p in range(POINTS))
_OTHER_Q = tuple(_NEIGHBOURS[p // 2][0] for p in range(POINTS))
_OTHER_R = tuple(_NEIGHBOURS[p // 2][1] for p in range(POINTS))
# By point, where two hexes of travel lead.
STRIDE_Q = tuple(_CLOCKWISE_Q[p] + _OTHER_Q[p] for p in range(POINTS))
STRIDE_R = tuple(_CLOCKWISE_R[p] + _OTHER_R[p] for p in range(POINTS))
_ALONG_Q = tuple((2 * STRIDE_Q[p] + STRIDE_R[p]) * (3 + p % 2) // 2 for p in range(POINTS))
_ALONG_R = tuple((2 * STRIDE_R[p] + STRIDE_Q[p]) * (3 + p % 2) // 2 for p in range(POINTS))


def _rotated(by_point: tuple[int, ...], points: int) -> tuple[int, ...]:
    """By point, the entry for so many points to its right. Looking that up saves a division."""
    return by_point[points:] + by_point[:points]


RIGHT_STRIDE_Q, RIGHT_STRIDE_R = _rotated(STRIDE_Q, RIGHT_ANGLE), _rotated(STRIDE_R, RIGHT_ANGLE)
_ACROSS_Q, _ACROSS_R = _rotated(_ALONG_Q, RIGHT_ANGLE), _rotated(_ALONG_R, RIGHT_ANGLE)
_ALONG_NEXT_Q, _ALONG_NEXT_R = _rotated(_ALONG_Q, 1), _rotated(_ALONG_R, 1)
_ALONG_LAST_Q, _ALONG_LAST_R = _rotated(_ALONG_Q, -1), _rotated(_ALONG_R, -1)

# A zigzag of hexes gains less ground than a straight row.
_ZIGZAG = math.sqrt(3) / 2
_TAN_15 = 2 - math.sqrt(3)


@rule
def turned(heading: int, points: int) -> int:
    return (heading + points) % POINTS


@rule
def points_from(one: int, other: int) -> int:
    """The turn, from −5 to 6 points, that leads from one to the other."""
    return turned(other - one, ABOUT - 1) - (ABOUT - 1)


@rule
def points_between(one: int, other: int) -> int:
    """From 0 to 6, the shorter way round."""
    apart = abs(one - other)
    return min(apart, POINTS - apart)


@rule
def distance(dq: int, dr: int) -> int:
    return max(abs(dq), abs(dr), abs(dq + dr))


@rule
def along(dq: int, dr: int, heading: int) -> int:
    """How far an offset lies along a heading, in sixths of a hex of travel on it."""
    return dq * _ALONG_Q[heading] + dr * _ALONG_R[heading]


@rule
def across(dq: int, dr: int, heading: int) -> int:
    return dq * _ACROSS_Q[heading] + dr * _ACROSS_R[heading]


@rule
def in_arc(dq: int, dr: int, facing: int) -> bool:
    """Within 60° of the facing is where the half planes about its two neighbours overlap."""
    if dq * _ALONG_NEXT_Q[facing] + dr * _ALONG_NEXT_R[facing] < 0:
        return False
    return dq * _ALONG_LAST_Q[facing] + dr * _ALONG_LAST_R[facing] >= 0


@rule
def travel(heading: int, before: int, hexes: int, clockwise_first: bool) -> tuple[int, int]:
    """The offset of going `hexes` further, after `before` hexes on this heading.

    A half heading alternates its two neighbours, and going back retraces the track (R5).
    """
    after = before + hexes
    first = (after + (after > 0)) // 2 - (before + (before > 0)) // 2
    clockwise = first if clockwise_first else hexes - first
    other = hexes - clockwise
    return (
        clockwise * _CLOCKWISE_Q[heading] + other * _OTHER_Q[heading],
        clockwise * _CLOCKWISE_R[heading] + other * _OTHER_R[heading],
    )


@rule
def _true_sideways(right: float, heading: int) -> float:
    """The size of a sideways figure, on the same scale as one along the heading."""
    return abs(right) * (1 / _ZIGZAG if heading % 2 else _ZIGZAG)


@rule
def points_off(ahead: float, right: float, heading: int) -> int:
    """The turn, from −5 to 6 points, that comes nearest to a direction given along and across."""
    forward, sideways = abs(ahead), _true_sideways(right, heading)
    # The nearest point changes at 15°, 45° and 75° off.
    points = 0
    if sideways * _TAN_15 > forward:
        points = 3
    elif sideways > forward:
        points = 2
    elif sideways > forward * _TAN_15:
        points = 1
    points = ABOUT - points if ahead < 0 else points
    return -points if right < 0 and points < ABOUT else points


@rule
def points_to(dq: int, dr: int, heading: int) -> int:
    return points_off(float(along(dq, dr, heading)), float(across(dq, dr, heading)), heading)


@rule
def degrees_off(dq: int, dr: int, facing: int) -> float:
    """From 0 to 180, on either side."""
    sideways = _true_sideways(float(across(dq, dr, facing)), facing)
    return math.degrees(math.atan2(sideways, float(along(dq, dr, facing))))


def ring(sides: int, apart: int) -> list[tuple[int, int, int]]:
    """A hex and a heading for each side, facing inward, with neighbours this far apart."""
    if sides <= 3:
        return [(0, 0, sides // 3), (0, -apart, ABOUT - sides // 3), (apart, -apart, 9)][:sides]
    radius = -(-apart * sides // 6)
    stations = []
    for side in range(sides):
        corner, steps = divmod(6 * radius * side // sides, max(1, radius))
        (q, r), (dq, dr) = _NEIGHBOURS[corner], _NEIGHBOURS[(corner + 2) % 6]
        q, r = q * radius + dq * steps, r * radius + dr * steps
        stations.append((q, r, turned(0, points_to(-q, -r, 0))))
    return stations
