"""The text's tables as arithmetic: hexes a round, and what thrust and turns cost."""

from enum import IntEnum, auto
from fractions import Fraction

from shipctl.portable import rule

ROUNDS = 5
MP_PER_GEE = 2
# Angles are counted in points of the compass, of which a hex side is two (R2).
POINTS = 12
DEGREES_PER_POINT = 30
POINTS_PER_HEX_SIDE = 2
ABOUT = POINTS // 2
AXES = 3
# The MP for a point of thrust that the main drives give, and for a spin.
THRUST_COST = 1
SPIN_COST = 1
# So many MP of an ordinary turn load the hull as one does (R23).
ORDINARY_TURN_EASING = 2


class Axis(IntEnum):
    MOMENTUM = 0
    SLIP = 1
    CLIMB = 2


class Method(IntEnum):
    """The text's four ways to turn. All but an emergency turn need maneuver drives."""

    EMERGENCY = auto()
    TWIN_DRIVE = auto()
    SINGLE_DRIVE = auto()
    MANEUVER_ONLY = auto()


# By the points of a turn, its share of the old momentum in twelfths: ¼, ⅓, ½, ⅔, ¾ and 1.
_TWELFTHS = (0, 3, 4, 6, 8, 9, 12)
_GLYPHS = {"1/8": "⅛", "1/4": "¼", "1/3": "⅓", "3/8": "⅜", "1/2": "½", "2/3": "⅔", "3/4": "¾"}


@rule
def hexes_in_round(speed: int, number: int) -> int:
    """By each round's end it has covered that many fifths of its speed, to the nearest hex (R1)."""
    size = abs(speed)
    hexes = (size * number + 2) // ROUNDS - (size * (number - 1) + 2) // ROUNDS
    return hexes if speed >= 0 else -hexes


def braking_rate(drives: int, grav_plates: bool) -> int:
    """The MP for each point of thrust that the main drives cannot give."""
    return 1 if grav_plates or drives >= 4 else 2


@rule
def braked_points(axis: int, now: int, change: int) -> int:
    """How much of a change in motion is paid for at the braking rate."""
    if axis == Axis.MOMENTUM:
        return max(0, -change)
    if axis == Axis.SLIP:
        return abs(change)
    return min(abs(now), abs(change)) if (now < 0) != (change < 0) else 0


@rule
def thrust_cost(axis: int, now: int, change: int, braking: int) -> int:
    return THRUST_COST * abs(change) + (braking - THRUST_COST) * braked_points(axis, now, change)


@rule
def most_thrust(axis: int, now: int, change: int, braking: int, mp: int) -> int:
    """As much of a change as the MP can pay for. The braked points come first."""
    braked = braked_points(axis, now, change)
    points = mp // braking if mp < braked * braking else mp - braked * (braking - 1)
    return max(-points, min(points, change))


@rule
def ordinary_method(drives: int) -> int:
    if drives >= 2:
        return Method.TWIN_DRIVE
    return Method.SINGLE_DRIVE if drives == 1 else Method.MANEUVER_ONLY


@rule
def can_turn(method: int, drives: int, maneuver: int) -> bool:
    return drives >= 2 if method == Method.EMERGENCY else maneuver > 0


@rule
def new_momentum_rate(method: int) -> int:
    return 1 if method == Method.EMERGENCY else 2


@rule
def _share_in_24ths(method: int, points: int) -> int:
    """The share is 1½ times as much with one drive, and twice as much with none."""
    twelfths = _TWELFTHS[abs(points)]
    if method == Method.SINGLE_DRIVE:
        return 3 * twelfths
    return 4 * twelfths if method == Method.MANEUVER_ONLY else 2 * twelfths


@rule
def turn_cost(method: int, points: int, old: int, new: int) -> int:
    """Exact, and rounded up at the end (R3)."""
    share = _share_in_24ths(method, points)
    return new_momentum_rate(method) * new + (share * abs(old) + 23) // 24


@rule
def strain_of_turn(method: int, cost: int, load: int, strain: int) -> int:
    """An emergency turn's MP go on top of the load so far. An ordinary one's count half (R23)."""
    if method == Method.EMERGENCY:
        return load + cost
    return strain + cost // ORDINARY_TURN_EASING


def old_momentum_share(method: int, points: int) -> Fraction:
    return Fraction(_share_in_24ths(method, points), 24)


def vulgar(share: Fraction) -> str:
    """1⅛, and not 9/8."""
    whole, rest = divmod(share, 1)
    return f"{whole or ''}{_GLYPHS[str(rest)] if rest else ''}"
