"""Turns a rule's bare numbers into events, with each roll's terms named."""

from shipctl.combat.distance import NO_ENEMY, nearest_distance
from shipctl.combat.events import Event, Initiative, logged, rolled
from shipctl.combat.fight import NOBODY
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, Switch, Weapon
from shipctl.rulesets.infinite_macabre.combat.order import MODULE, MacabreLine
from shipctl.rulesets.infinite_macabre.combat.pools import quickest_flyer
from shipctl.rulesets.infinite_macabre.combat.rolls import SIDES
from shipctl.rulesets.infinite_macabre.design.crew import INITIATIVE
from shipctl.rulesets.infinite_macabre.design.keys import Module
from shipctl.rulesets.infinite_macabre.telling.events import (
    Action,
    Attack,
    Damage,
    Evasion,
    Hull,
    LowPower,
    Move,
    Pool,
    Ratings,
    Scan,
    Undefended,
)
from shipctl.rulesets.infinite_macabre.telling.standing import hull_condition, hull_track


def last_pool(fight: Battle, dice: int, successes: int, **modifiers: int) -> Pool:
    """The pool that has just been rolled."""
    ship, member, skill, _, faces = fight.roller
    applied = {label: n for label, n in (modifiers | {"hull": ship.penalty}).items() if n}
    terms = {**ship.build.roster.members[member].terms(skill), **applied}
    return Pool(terms, dice, tuple(faces), fight.house.roll_again_on, successes)


@logged
def log_initiative(fight: Battle, ship: Ship, die: int, total: int) -> Event:
    terms = ship.build.roster.members[quickest_flyer(ship)].terms(INITIATIVE)
    return Initiative(ship.name, rolled(SIDES, die, total, **terms))


@logged
def log_action(
    fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int, power: int
) -> Event:
    order, module = line.order, ship.fittings[line.task.module].module
    return Action(
        ship.name,
        None if member == NOBODY else ship.crew_names[member],
        order.word,
        module.name if MODULE in order.arguments else None,
        target.name if line.aimed else None,
        power,
        ship.crippled,
        ship.power,
        line.task.mana,
        ship.mana,
        ship.hidden and not order.stays_hidden,
        module.notes if order.word == "activate" else "",
    )


@logged
def log_attack(
    fight: Battle, ship: Ship, target: Ship, dice: int, successes: int, defense: int
) -> Event:
    pool = last_pool(fight, dice, successes, defense=-defense)
    return Attack(ship.name, target.name, pool, target.defense, target.attacks)


@logged
def log_undefended(fight: Battle, ship: Ship, target: Ship, dice: int, successes: int) -> Event:
    faces, again_on = tuple(fight.roller.faces), fight.house.roll_again_on
    return Undefended(
        ship.name, target.name, Pool({"defense": dice}, dice, faces, again_on, successes)
    )


@logged
def log_evasion(fight: Battle, ship: Ship, dice: int, successes: int, left: int) -> Event:
    pool = last_pool(fight, dice, successes, silhouette=ship.silhouette)
    return Evasion(ship.name, ship.crew_names[ship.evader], pool, left)


@logged
def log_scan(
    fight: Battle, ship: Ship, enemy: Ship, dice: int, successes: int, beyond: int
) -> Event:
    pool = last_pool(fight, dice, successes, sensors=ship.build.sensors, range=-beyond)
    return Scan(ship.name, enemy.name, pool)


@logged
def log_damage(
    fight: Battle,
    ship: Ship,
    weapon: Weapon,
    successes: int,
    shields: int,
    armor: int,
    by_grade: tuple[int, int, int],
) -> Event:
    pierced = ship.shields + ship.armor - shields - armor
    return Damage(
        ship.name, successes, weapon.damage, weapon.grade, pierced, shields, armor, *by_grade
    )


@logged
def log_withdrawal(fight: Battle, ship: Ship, moved: int) -> Event:
    distance = nearest_distance(fight, ship)
    left = None if distance == NO_ENEMY else distance
    return Move(ship.name, None, ship.thrust, ship.burn, moved, left)


@logged
def log_hull(fight: Battle, ship: Ship) -> Event:
    return Hull(ship.name, hull_track(ship), ship.penalty, hull_condition(ship))


@logged
def log_ratings(fight: Battle, ship: Ship) -> Event:
    traits = ship.thrust, ship.silhouette, ship.defense, ship.armor, ship.shields, ship.power
    return Ratings(ship.name, *traits, ship.full_hit_points)


@logged
def log_low_power(fight: Battle, ship: Ship) -> Event:
    running = (fitting for fitting in ship.fittings if fitting.switch != Switch.WAITING)
    off = (
        f.module.name if f.powered else _part_off(f.module) for f in running if f.uses_capacitance
    )
    return LowPower(ship.name, tuple(off))


def _part_off(module: Module) -> str:
    """Of a module that needs Capacitance only for its shields or its afterburner."""
    off = [word for word in ("shields", "afterburner") if word in module.effects]
    if module.damage or module.autopilot or len(module.effects) > len(off):
        return f"the {' and '.join(off)} of {module.name}"
    return module.name
