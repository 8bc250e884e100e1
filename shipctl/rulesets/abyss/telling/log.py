"""Turns a rule's bare numbers into events, with each order's arithmetic."""

from shipctl.combat.events import Event, logged, once_a_turn
from shipctl.combat.fight import Fate
from shipctl.language.words import word_of
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Ship, level_speed, separation, speed_of
from shipctl.rulesets.abyss.combat.order import AbyssLine, Spin
from shipctl.rulesets.abyss.combat.prices import fastest_steer, most_affordable, steer_price
from shipctl.rulesets.abyss.design.tables import (
    DEGREES_PER_POINT,
    MP_PER_GEE,
    THRUST_COST,
    Axis,
    Method,
    braked_points,
    hexes_in_round,
    new_momentum_rate,
    old_momentum_share,
    thrust_cost,
    turn_cost,
    vulgar,
)
from shipctl.rulesets.abyss.telling import events

# The orders that lower and raise each.
_THRUSTS = {
    Axis.MOMENTUM: ("brake", "accelerate"),
    Axis.SLIP: ("slip left", "slip right"),
    Axis.CLIMB: ("dive", "climb"),
}
_METHODS = {
    Method.EMERGENCY: "emergency",
    Method.TWIN_DRIVE: "two or more drives",
    Method.SINGLE_DRIVE: "one drive",
    Method.MANEUVER_ONLY: "maneuver drives only",
}


def gees(load: int) -> float:
    return load / MP_PER_GEE if load % MP_PER_GEE else load // MP_PER_GEE


def degrees_of(ship: Ship) -> tuple[int, int]:
    return ship.heading * DEGREES_PER_POINT, ship.facing * DEGREES_PER_POINT


def _thrust_order(axis: int, change: int) -> str:
    lower, higher = _THRUSTS[Axis(axis)]
    return f"{higher if change > 0 else lower} {abs(change):,}"


def _thrust_working(ship: Ship, axis: int, now: int, change: int, cost: int) -> str:
    braked = braked_points(axis, now, change)
    terms = ((braked, ship.build.braking), (abs(change) - braked, THRUST_COST))
    working = " + ".join(f"{points:,} × {rate}" for points, rate in terms if points)
    extra = cost - thrust_cost(axis, now, change, ship.build.braking)
    if cost == abs(change):
        return f"{cost:,}"
    if extra:
        working += f" + {extra:,} to make up the steer's price"
    return f"{working} = {cost:,}"


def _turn_order(method: int, points: int) -> str:
    side = "right" if points > 0 else "left"
    return f"steer {side} {abs(points) * DEGREES_PER_POINT}° ({_METHODS[Method(method)]})"


def _turn_working(method: int, points: int, old: int, new: int, cost: int) -> str:
    rate, share = new_momentum_rate(method), old_momentum_share(method, points)
    times = f"{rate} × " if rate > 1 else ""
    working = f"{times}{new:,} + {vulgar(share)} × {old:,}"
    if extra := cost - turn_cost(method, points, old, new):
        working += f" + {extra:,} for the whole change of course"
    rounding = "=" if (share * old).denominator == 1 else "rounds up to"
    return f"{working} {rounding} {cost:,}"


def _paid(fight: Battle, ship: Ship, order: str, working: str, cost: int) -> Event:
    engines = max(0, ship.build.engine_mp - ship.spent)
    momentum, slip, climb = ship.motion
    return events.Maneuver(
        ship.name,
        fight.round,
        order,
        working,
        cost,
        engine_mp=engines,
        maneuver_mp=ship.mp - engines,
        momentum=momentum,
        slip=slip,
        climb=climb,
        gees=gees(ship.load),
    )


@logged
def log_thrust(fight: Battle, ship: Ship, axis: int, change: int, cost: int) -> Event:
    levelling = axis == Axis.CLIMB and ship.motion[axis] == 0
    working = _thrust_working(ship, axis, ship.motion[axis] - change, change, cost)
    return _paid(fight, ship, "level" if levelling else _thrust_order(axis, change), working, cost)


@logged
def log_turn(fight: Battle, ship: Ship, method: int, points: int, old: int, cost: int) -> Event:
    working = _turn_working(method, points, old, level_speed(ship), cost)
    return _paid(fight, ship, _turn_order(method, points), working, cost)


@logged
def log_dodge(fight: Battle, ship: Ship, amount: int) -> Event:
    return _paid(fight, ship, f"dodge {amount:,}", f"{amount:,}", amount)


@logged
def log_spin(fight: Battle, ship: Ship, cost: int) -> Event:
    return _paid(fight, ship, f"spin {word_of(Spin(ship.spin))}", f"{cost}", cost)


def _highest_speed(speed: int) -> str:
    return f"The highest speed that it can afford is {speed:,}."


def _unaffordable(
    fight: Battle,
    ship: Ship,
    line: AbyssLine,
    order: str,
    working: str,
    cost: int,
    advice: str = "",
    speed: int | None = None,
) -> Event | None:
    told = events.Unaffordable(ship.name, fight.round, order, working, cost, ship.mp, advice, speed)
    return once_a_turn(fight, ship, line, told)


@logged
def log_short(fight: Battle, ship: Ship, line: AbyssLine, order: str, cost: int) -> Event | None:
    return _unaffordable(fight, ship, line, order, f"{cost:,}", cost)


@logged
def log_short_thrust(
    fight: Battle, ship: Ship, line: AbyssLine, change: int, cost: int
) -> Event | None:
    axis = line.task.axis
    now = ship.motion[axis]
    order = "level" if line.task.amount == 0 else _thrust_order(axis, change)
    working = _thrust_working(ship, axis, now, change, cost)
    most = most_affordable(ship, axis, change, ship.mp)
    speed = speed_of(ship) - abs(now) + abs(now + most)
    advice = f"The most that it can afford is {_thrust_order(axis, most)}, to speed {speed:,}."
    if now * change >= 0:
        advice = _highest_speed(speed)
    return _unaffordable(fight, ship, line, order, working, cost, advice if most else "", speed)


@logged
def log_short_turn(
    fight: Battle, ship: Ship, line: AbyssLine, method: int, points: int, new: int
) -> Event | None:
    cost, slip = steer_price(ship, method, points, new), abs(ship.motion[Axis.SLIP])
    working = _turn_working(method, points, level_speed(ship), new + slip, cost)
    fastest = fastest_steer(ship, method, points, ship.mp)
    speed = fastest if fastest >= 0 else None
    advice = "No speed makes it affordable." if speed is None else _highest_speed(speed)
    return _unaffordable(
        fight, ship, line, _turn_order(method, points), working, cost, advice, speed
    )


@logged
def log_no_method(
    fight: Battle, ship: Ship, line: AbyssLine, method: int, points: int
) -> Event | None:
    reason = "an ordinary turn needs maneuver drives"
    if ship.steered:
        reason = "it has already steered this turn"
    elif method == Method.EMERGENCY:
        reason = "an emergency turn needs two drives"
    told = events.CannotSteer(ship.name, fight.round, _turn_order(method, points), reason)
    return once_a_turn(fight, ship, line, told)


@logged
def log_move(fight: Battle, ship: Ship) -> Event:
    hexes = sum(abs(hexes_in_round(speed, fight.round)) for speed in ship.motion)
    heading, facing = degrees_of(ship)
    return events.Move(
        ship.name,
        fight.round,
        hexes,
        ship.q,
        ship.r,
        ship.height,
        heading,
        facing,
        speed_of(ship),
        gees(ship.load),
    )


@logged
def log_swing(fight: Battle, ship: Ship) -> Event:
    return events.Swing(ship.name, ship.facing * DEGREES_PER_POINT)


@logged
def log_orders_of_battle(fight: Battle) -> Event:
    firing = (ship.name for ship in fight.by_initiative if ship.fate == Fate.ACTIVE and ship.guns)
    moving = (ship.name for ship in fight.movers[: fight.moving])
    return events.OrderOfBattle(tuple(moving), tuple(firing))


@logged
def log_shot(
    fight: Battle, ship: Ship, gun: Gun, target: Ship, fac: int, die: int, hit: bool, critical: bool
) -> Event:
    weapon, hexes = gun.mount, separation(fight, ship, target)
    causes = {
        "range": fight.house.range_penalty * hexes,
        "dodge": target.dodge,
        "cover": target.build.cover,
    }
    penalties = {cause: points for cause, points in causes.items() if points}
    return events.Shot(
        ship.name,
        fight.round,
        weapon.name,
        target.name,
        hexes,
        weapon.bac,
        penalties,
        fac,
        die,
        hit,
        critical,
    )
