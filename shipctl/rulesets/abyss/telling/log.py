"""Writing the log: each order's arithmetic, and how the ship stands. None of this is compiled."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from shipctl.combat.events import Event, log
from shipctl.combat.fight import Fate, Line
from shipctl.language.words import word_of
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Ship, separation, speed_of
from shipctl.rulesets.abyss.combat.orders import Spin, Task, Verb
from shipctl.rulesets.abyss.design.tables import (
    DEGREES_PER_POINT,
    MP_PER_GEE,
    Axis,
    Method,
    braked_points,
    fastest_turn,
    hexes_in_round,
    most_thrust,
    new_momentum_rate,
    old_momentum_share,
    turn_cost,
    vulgar,
)
from shipctl.rulesets.abyss.telling import events

P = ParamSpec("P")

# By Axis: the orders that lower and raise it.
_THRUSTS = (("brake", "accelerate"), ("slip left", "slip right"), ("dive", "climb"))
_METHODS = ("emergency", "two or more drives", "one drive", "maneuver drives only")


def _entry(
    make: Callable[Concatenate[Battle, P], Event | None],
) -> Callable[Concatenate[Battle, P], None]:
    """Log the event that a function makes, and spare the making when nobody is watching."""

    @wraps(make)
    def write(fight: Battle, /, *arguments: P.args, **keywords: P.kwargs) -> None:
        if fight.events is not None:
            log(fight, make(fight, *arguments, **keywords))

    return write


def gees(load: int) -> float:
    return load / MP_PER_GEE if load % MP_PER_GEE else load // MP_PER_GEE


def _degrees(ship: Ship) -> tuple[int, int]:
    return ship.heading * DEGREES_PER_POINT, ship.facing * DEGREES_PER_POINT


def describe(fight: Battle, ship: Ship) -> str:
    return (
        f"hull {ship.hit_points:,} of {ship.full_hit_points:,} at "
        f"{events.hex_at(ship.q, ship.r, ship.height)}, {events.course_of(*_degrees(ship))}, "
        f"{events.motion_of(*ship.motion)}"
    )


def _thrust_order(axis: int, change: int) -> str:
    return f"{_THRUSTS[axis][change > 0]} {abs(change):,}"


def _thrust_working(ship: Ship, axis: int, now: int, change: int, cost: int) -> str:
    braked = braked_points(axis, now, change)
    terms = ((braked, ship.build.braking), (abs(change) - braked, 1))
    return " + ".join(f"{points:,} × {rate}" for points, rate in terms if points) + f" = {cost:,}"


def _turn_order(method: int, points: int) -> str:
    side = "right" if points > 0 else "left"
    return f"steer {side} {abs(points) * DEGREES_PER_POINT}° ({_METHODS[method]})"


def _turn_working(method: int, points: int, old: int, new: int) -> str:
    rate, share = new_momentum_rate(method), old_momentum_share(method, points)
    rounding = "=" if (share * old).denominator == 1 else "rounds up to"
    return (
        f"{f'{rate} × ' * (rate > 1)}{new:,} + {vulgar(share)} × {abs(old):,} {rounding} "
        f"{turn_cost(method, points, old, new):,}"
    )


def _paid(fight: Battle, ship: Ship, order: str, working: str, cost: int) -> Event:
    engines = max(0, ship.build.engine_mp - ship.spent)
    momentum, slip, climb = ship.motion
    after = engines, ship.mp - engines, momentum, slip, climb, gees(ship.load)
    return events.Maneuver(ship.name, fight.round, order, working, cost, *after)


@_entry
def log_thrust(fight: Battle, ship: Ship, axis: int, change: int, cost: int) -> Event:
    levelling = axis == Axis.CLIMB and ship.motion[axis] == 0
    working = _thrust_working(ship, axis, ship.motion[axis] - change, change, cost)
    return _paid(fight, ship, "level" if levelling else _thrust_order(axis, change), working, cost)


@_entry
def log_turn(fight: Battle, ship: Ship, method: int, points: int, old: int) -> Event:
    turn = method, points, old, ship.motion[Axis.MOMENTUM]
    return _paid(fight, ship, _turn_order(method, points), _turn_working(*turn), turn_cost(*turn))


@_entry
def log_dodge(fight: Battle, ship: Ship, amount: int) -> Event:
    return _paid(fight, ship, f"dodge {amount:,}", f"{amount:,} × 1 = {amount:,}", amount)


@_entry
def log_spin(fight: Battle, ship: Ship, cost: int) -> Event:
    return _paid(fight, ship, f"spin {word_of(Spin(ship.spin))}", f"{cost}", cost)


def _once(fight: Battle, ship: Ship, line: Line[Task], event: Event) -> Event | None:
    """A line that is passed over is tried again each round, but told of once a turn."""
    told, ship.excused[id(line)] = ship.excused.get(id(line)), fight.turn
    return None if told == fight.turn else event


def _short(
    fight: Battle,
    ship: Ship,
    line: Line[Task],
    order: str,
    working: str,
    cost: int,
    advice: str = "",
    speed: int | None = None,
) -> Event | None:
    told = events.Unaffordable(ship.name, fight.round, order, working, cost, ship.mp, advice, speed)
    return _once(fight, ship, line, told)


@_entry
def log_short(fight: Battle, ship: Ship, line: Line[Task], cost: int) -> Event | None:
    if line.verb == Verb.SPIN:
        return _short(fight, ship, line, f"spin {word_of(Spin(line.order.turn))}", f"{cost}", cost)
    return _short(fight, ship, line, f"dodge {cost:,}", f"{cost:,}", cost)


@_entry
def log_short_thrust(
    fight: Battle, ship: Ship, line: Line[Task], change: int, cost: int
) -> Event | None:
    axis = line.order.axis
    now = ship.motion[axis]
    order = "level" if line.verb == Verb.LEVEL else _thrust_order(axis, change)
    working = _thrust_working(ship, axis, now, change, cost)
    most = most_thrust(axis, now, change, ship.build.braking, ship.mp)
    speed = speed_of(ship) - abs(now) + abs(now + most)
    advice = f"The most that it can afford is {_thrust_order(axis, most)}, to speed {speed:,}."
    if now * change >= 0:
        advice = f"The highest speed that it can afford is {speed:,}."
    return _short(fight, ship, line, order, working, cost, advice if most else "", speed)


@_entry
def log_short_turn(
    fight: Battle, ship: Ship, line: Line[Task], method: int, points: int, new: int
) -> Event | None:
    order, old = _turn_order(method, points), ship.motion[Axis.MOMENTUM]
    turn = method, points, old, new
    fastest = fastest_turn(method, points, old, ship.mp)
    instead: tuple[str, int | None] = "No speed makes it affordable.", None
    if fastest >= 0:
        instead = f"The highest speed that it can afford is {fastest:,}.", fastest
    return _short(fight, ship, line, order, _turn_working(*turn), turn_cost(*turn), *instead)


@_entry
def log_no_method(
    fight: Battle, ship: Ship, line: Line[Task], method: int, points: int
) -> Event | None:
    reason = "an ordinary turn needs maneuver drives"
    if ship.steered:
        reason = "it has already steered this turn"
    elif method == Method.EMERGENCY:
        reason = "an emergency turn needs two drives"
    told = events.CannotSteer(ship.name, fight.round, _turn_order(method, points), reason)
    return _once(fight, ship, line, told)


@_entry
def log_move(fight: Battle, ship: Ship) -> Event:
    hexes = sum(abs(hexes_in_round(speed, fight.round)) for speed in ship.motion)
    at = ship.q, ship.r, ship.height, *_degrees(ship)
    return events.Move(ship.name, fight.round, hexes, *at, speed_of(ship), gees(ship.load))


@_entry
def log_swing(fight: Battle, ship: Ship) -> Event:
    return events.Swing(ship.name, ship.facing * DEGREES_PER_POINT)


@_entry
def log_orders_of_battle(fight: Battle) -> Event:
    firing = (ship.name for ship in fight.order if ship.fate == Fate.ACTIVE and ship.build.guns)
    moving = (ship.name for ship in fight.movers[: fight.moving])
    return events.OrderOfBattle(tuple(moving), tuple(firing))


@_entry
def log_shot(
    fight: Battle, ship: Ship, gun: Gun, target: Ship, fac: int, die: int, hit: bool, critical: bool
) -> Event:
    weapon, hexes = gun.weapon, separation(fight, ship, target)
    causes = {
        "range": fight.house.range_penalty * hexes,
        "dodge": target.dodge,
        "cover": target.build.cover,
    }
    penalties = {cause: points for cause, points in causes.items() if points}
    aim = ship.name, fight.round, weapon.name, target.name, hexes
    return events.Shot(*aim, weapon.bac, penalties, fac, die, hit, critical)
