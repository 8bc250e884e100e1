"""A turn of Abyss, and what the core needs to know of the game."""

from shipctl.combat.actions import can_act, is_due, is_open, try_line
from shipctl.combat.events import log
from shipctl.combat.fight import Fate, Game, Hindrance, Line
from shipctl.combat.outcomes import escape, is_over
from shipctl.model.tactics import HOLD
from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import (
    Battle,
    Ship,
    full_mp,
    new_battle,
    new_ship,
    separation,
    speed_of,
)
from shipctl.rulesets.abyss.combat.gunnery import can_hit, fire, is_ready
from shipctl.rulesets.abyss.combat.helm import Obstacle, helm_hindrance, obey_helm
from shipctl.rulesets.abyss.combat.hexes import degrees_off, turned
from shipctl.rulesets.abyss.combat.initiative import draw_stations, roll_order_of_battle
from shipctl.rulesets.abyss.combat.movement import move
from shipctl.rulesets.abyss.combat.orders import Task, Verb
from shipctl.rulesets.abyss.combat.stress import roll_control, suffer_stress
from shipctl.rulesets.abyss.design.starting_state import STATES, Reading
from shipctl.rulesets.abyss.design.tables import DEGREES_PER_POINT, MP_PER_GEE, ROUNDS
from shipctl.rulesets.abyss.telling.events import Round, Scale
from shipctl.rulesets.abyss.telling.log import describe, log_swing


@rule
def begin(fight: Battle) -> None:
    log(fight, Scale(0.5 if fight.atmosphere else 1))
    draw_stations(fight)


@rule
def play_turn(fight: Battle) -> None:
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            _start_turn(ship)
            roll_control(fight, ship)
    roll_order_of_battle(fight)
    for number in range(1, ROUNDS + 1):
        fight.round = number
        log(fight, Round(number))
        _move_all(fight)
        for ship in fight.order:
            _fire_all(fight, ship)
            if is_over(fight):
                return
    _end_turn(fight)


@rule
def _start_turn(ship: Ship) -> None:
    ship.mp, ship.spent, ship.load, ship.dodge = full_mp(ship), 0, speed_of(ship), 0
    ship.steered, ship.piloted = False, 0
    for gun in ship.build.guns:
        gun.left, gun.fired = gun.weapon.shots, 0


@rule
def _move_all(fight: Battle) -> None:
    for ship in fight.ships:
        ship.was_q, ship.was_r, ship.was_height = ship.q, ship.r, ship.height
    for place in range(fight.moving):
        ship = fight.movers[place]
        ship.open_lines = 0
        for line in ship.lines:
            if not can_act(fight, ship):
                break
            ship.open_lines += 1
            waiting = line.verb != Verb.FIRE and is_open(fight, line)
            if waiting and (line.verb == HOLD or not ship.adrift):
                try_line(fight, ship, line)
        if ship.fate == Fate.ACTIVE:
            move(fight, ship)


@rule
def _fire_all(fight: Battle, ship: Ship) -> None:
    for number in range(ship.open_lines if ship.fate == Fate.ACTIVE else 0):
        line = ship.lines[number]
        if line.verb == Verb.FIRE and is_due(fight, line):
            ready = is_ready(fight, ship.build.guns[line.order.weapon])
            waiting = ready or line.use.turn != fight.turn
            if waiting and try_line(fight, ship, line) == Hindrance.NONE and is_over(fight):
                return


@rule
def _end_turn(fight: Battle) -> None:
    """Each step happens to all ships at once, so that no order of listing decides a fight."""
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE and ship.spin != 0:
            ship.facing = turned(ship.facing, 2 * ship.spin)
            log_swing(fight, ship)
        if ship.fate == Fate.ACTIVE and ship.load > ship.build.safe_speed:
            suffer_stress(fight, ship)
    if is_over(fight):
        return
    for ship in fight.ships:
        running = ship.piloted == Verb.FLEE or (ship.awaited and ship.piloted != Verb.PURSUE)
        ship.leaving = running and ship.fate == Fate.ACTIVE and _is_clear(fight, ship)
    for ship in fight.ships:
        if ship.leaving:
            escape(fight, ship, True)


@rule
def _is_clear(fight: Battle, ship: Ship) -> bool:
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and separation(fight, ship, enemy) < fight.house.escape_range:
            return False
    return len(ship.enemies) > 0


@rule
def reaches(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> bool:
    if line.verb != Verb.FIRE:
        return True
    return can_hit(fight, ship, ship.build.guns[line.order.weapon].weapon, target)


@rule
def hindrance(fight: Battle, ship: Ship, line: Line[Task]) -> int:
    spent = line.verb == Verb.FIRE and not is_ready(fight, ship.build.guns[line.order.weapon])
    return Obstacle.NO_SHOT if spent else Hindrance.NONE


@rule
def hindrance_at(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> int:
    """The log tells of a move that cannot be afforded, and so only once its condition holds."""
    return Hindrance.NONE if line.verb == Verb.FIRE else helm_hindrance(fight, ship, line, target)


@rule
def obey(fight: Battle, ship: Ship, line: Line[Task], target: Ship, member: int) -> None:
    if line.verb == Verb.FIRE:
        fire(fight, ship, ship.build.guns[line.order.weapon], target)
    else:
        obey_helm(fight, ship, line, target)


@rule
def read(fight: Battle, ship: Ship, observer: Ship, reading: int) -> float:
    if reading == Reading.GEES:
        return ship.load / MP_PER_GEE
    if reading == Reading.BEARING:
        return degrees_off(ship.q - observer.q, ship.r - observer.r, observer.facing)
    return float(_count(ship, reading))


@rule
def _count(ship: Ship, reading: int) -> int:
    match reading:
        case Reading.SPEED:
            return speed_of(ship)
        case Reading.Q:
            return ship.q
        case Reading.R:
            return ship.r
        case Reading.HEIGHT:
            return ship.height
        case Reading.HEADING:
            return ship.heading * DEGREES_PER_POINT
        case Reading.FACING:
            return ship.facing * DEGREES_PER_POINT
        case Reading.SPIN:
            return ship.spin
        case Reading.HULL:
            return ship.hit_points
        case Reading.DRIVES:
            return ship.build.drives
        case Reading.MANEUVER:
            return ship.maneuver
        case Reading.MP:
            return ship.mp
        case Reading.DODGE:
            return ship.dodge
        case Reading.WEAPONS:
            return ship.build.weapons
        case Reading.ESCAPING:
            return int(ship.awaited)
    return ship.motion[reading]


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return float(separation(fight, ship, other))


GAME = Game(
    name="abyss",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    hindrances={
        Obstacle.NO_MP: "it had too few MP",
        Obstacle.NEEDLESS: "it would have changed nothing",
        Obstacle.NO_METHOD: "the ship lacked the drives for that turn",
        Obstacle.STEERED: "the ship had already steered this turn",
        Obstacle.PILOTED: "the autopilot had already flown this turn",
        Obstacle.NO_SHOT: "the weapon had no shot ready",
    },
    ammunition="shots",
    new_ship=new_ship,
    new_fight=new_battle,
    crew_size=lambda ship: 0,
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
