"""A turn of Infinite Macabre, and what the core needs to know of the game."""

from shipctl.combat.actions import can_act, is_open, try_line
from shipctl.combat.dice import roll
from shipctl.combat.distance import NO_ENEMY, nearest_gap
from shipctl.combat.events import Initiative, log, rolled
from shipctl.combat.fight import NEVER, NOBODY, Fate, Game, Hindrance, Line
from shipctl.combat.initiative import give_precedence, line_up, log_order
from shipctl.combat.outcomes import is_over
from shipctl.language.evaluation import UNKNOWN
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.attacks import defense_now, fire
from shipctl.rulesets.infinite_macabre.combat.duties import activate, boost, repair, scan
from shipctl.rulesets.infinite_macabre.combat.fight import STEPS, Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.flying import apart, close, withdraw
from shipctl.rulesets.infinite_macabre.combat.modules import is_off, refit
from shipctl.rulesets.infinite_macabre.combat.obstacles import (
    OBSTACLES,
    hindrance,
    hindrance_at,
    readies_others,
)
from shipctl.rulesets.infinite_macabre.combat.orders import Task, Verb
from shipctl.rulesets.infinite_macabre.combat.setup import new_battle, new_ship
from shipctl.rulesets.infinite_macabre.design.bands import Band, band_at
from shipctl.rulesets.infinite_macabre.design.crew import Feat
from shipctl.rulesets.infinite_macabre.design.starting_state import STATES, Reading
from shipctl.rulesets.infinite_macabre.telling.events import (
    Opening,
    describe,
    log_action,
    log_low_power,
    log_wrecks,
)

_UNARMED = Band.EXTREME + 1


@rule
def begin(fight: Battle) -> None:
    """Initiative is rolled once."""
    log(fight, Opening(fight.setting, fight.opening))
    for ship in fight.ships:
        pilot, die = ship.build.crew[ship.build.pilot], roll(fight.cup, 10)
        total = die + pilot.dice[Feat.INITIATIVE]
        log(fight, Initiative(ship.name, rolled(10, die, total, **pilot.traits[Feat.INITIATIVE])))
        give_precedence(fight, ship, total)
    line_up(fight)
    log_order(fight)


@rule
def play_turn(fight: Battle) -> None:
    for ship in fight.order:
        if can_act(fight, ship) and not is_over(fight):
            _take_actions(fight, ship)
    for ship in fight.ships:
        ship.attacks = 0
    log_wrecks(fight)


@rule
def _take_actions(fight: Battle, ship: Ship) -> None:
    """All its actions at once. Each goes to the first line that is possible, as in any game."""
    ship.expended = ship.moved = False
    ship.burn, ship.evader = 0, NOBODY
    at, passed_over = 0, NEVER
    while at < len(ship.lines):
        line = ship.lines[at]
        at += 1
        if not is_open(fight, line):
            continue
        hindered = try_line(fight, ship, line)
        if hindered == Hindrance.NONE:
            if is_over(fight) or not can_act(fight, ship):
                return
            # Going back to the top every time would take a quarter of the whole fight.
            at, passed_over = 0 if readies_others(line) else min(at, passed_over), NEVER
        elif hindered <= Hindrance.NO_TARGET or line.verb == Verb.CLOSE:
            # A shot can change what a condition finds, or whom a line would pick.
            passed_over = min(passed_over, at - 1)


@rule
def obey(fight: Battle, ship: Ship, line: Line[Task], target: Ship, member: int) -> None:
    task = line.order
    power = task.power + ship.crippled
    ship.power -= power
    ship.mana -= task.mana
    ship.expended |= task.power > 0
    ship.tally.ammunition_spent += power
    log_action(fight, ship, line, target, member, power)
    ship.hidden &= line.verb == Verb.SCAN
    match line.verb:
        case Verb.FIRE:
            fire(fight, ship, task, target, member)
        case Verb.CLOSE:
            close(fight, ship, target)
        case Verb.WITHDRAW:
            withdraw(fight, ship)
        case Verb.EVADE:
            ship.evader = member
        case Verb.BOOST:
            boost(fight, ship)
        case Verb.AFTERBURN:
            ship.burn = ship.afterburner
        case Verb.REPAIR:
            repair(fight, ship, member)
        case Verb.ACTIVATE:
            activate(fight, ship, ship.build.fittings[task.module])
        case Verb.SCAN:
            scan(fight, ship, member)
    # Only a move is free.
    ship.moved |= line.free
    # The last point of Power does its work before anything shuts down.
    if power > 0 and ship.power == 0:
        refit(ship)
        log_low_power(fight, ship)


@rule
def _shortest_range(ship: Ship) -> int:
    """Of the weapons that it could pay to fire."""
    band = _UNARMED
    for weapon in ship.build.weapons:
        module = weapon.module
        paid = ship.power >= module.power + ship.crippled and ship.mana >= module.mana
        if paid and not is_off(ship, weapon):
            band = min(band, module.range)
    return band


@rule
def read(fight: Battle, ship: Ship, observer: Ship, reading: int) -> float:
    match reading:
        case Reading.SUPERFICIAL:
            return float(ship.superficial)
        case Reading.STRUCTURAL:
            return float(ship.structural)
        case Reading.CRITICAL:
            return float(ship.critical)
        case Reading.POWER:
            return float(ship.power)
        case Reading.MANA:
            return float(ship.mana)
        case Reading.THRUST:
            return float(ship.thrust)
        case Reading.DEFENSE:
            return float(defense_now(ship))
        case Reading.ARMOR:
            return float(ship.armor)
        case Reading.SHIELDS:
            return float(ship.shields)
        case Reading.CRIPPLED:
            return float(int(ship.crippled))
        case Reading.HIDDEN:
            return float(int(ship.hidden))
        case Reading.DISTANCE:
            distance = nearest_gap(ship, Fate.ACTIVE)
            # Once the fight is won, it is measured to where the enemy was last.
            distance = nearest_gap(ship, Fate.ESCAPED) if distance == NO_ENEMY else distance
            return UNKNOWN if distance == NO_ENEMY else float(distance // STEPS)
    band = _shortest_range(ship)
    if reading == Reading.ARMED:
        return float(int(band != _UNARMED))
    return UNKNOWN if band == _UNARMED else float(band)


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    return apart(ship, other)


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return float(band_at(apart(ship, other)))


@rule
def reaches(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> bool:
    return apart(ship, target) <= line.order.reach


GAME = Game(
    name="infinite_macabre",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    hindrances=OBSTACLES,
    ammunition="Power",
    new_ship=new_ship,
    new_fight=new_battle,
    crew_size=lambda ship: len(ship.build.crew),
    states=STATES,
    describe=describe,
    begin=begin,
    play_turn=play_turn,
    read=read,
    separation=separation,
    range_between=range_between,
    reaches=reaches,
    hindrance=hindrance,
    hindrance_at=hindrance_at,
    obey=obey,
)
