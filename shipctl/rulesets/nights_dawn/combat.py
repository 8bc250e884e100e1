"""A turn of Night's Dawn, and what the core needs to know of the game."""

from enum import IntEnum

from shipctl.combat.actions import take_action
from shipctl.combat.events import Initiative, log, rolled
from shipctl.combat.fight import Fate, Game, Hindrance, Line
from shipctl.combat.initiative import give_precedence, line_up, log_order
from shipctl.combat.outcomes import is_over
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.battle import Battle, Ship, new_battle, new_ship
from shipctl.rulesets.nights_dawn.events import BlindAim
from shipctl.rulesets.nights_dawn.lasers import fire
from shipctl.rulesets.nights_dawn.orders import Task, Verb
from shipctl.rulesets.nights_dawn.rolls import TARGET_NUMBER, d10
from shipctl.rulesets.nights_dawn.salvos import launch
from shipctl.rulesets.nights_dawn.states import STATES, Reading, System


class Obstacle(IntEnum):
    NO_WASPS = Hindrance.GAME
    ALREADY_USED = Hindrance.GAME + 1


@rule
def begin(fight: Battle) -> None:
    """Nothing is rolled only once."""


@rule
def play_turn(fight: Battle) -> None:
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            die = d10(fight.cup)
            total = die + ship.reflexes + ship.penalty
            log(
                fight,
                Initiative(
                    ship.name, rolled(10, die, total, reflexes=ship.reflexes, damage=ship.penalty)
                ),
            )
            give_precedence(fight, ship, total)
    line_up(fight)
    log_order(fight)
    for segment in range(fight.segments):
        acted = False
        for ship in fight.order:
            if segment < len(ship.hands) and take_action(fight, ship):
                acted = True
                if is_over(fight):
                    return
        if not acted:
            break


@rule
def hindrance(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> int:
    task = line.order
    if line.verb == Verb.FIRE:
        return Obstacle.ALREADY_USED if ship.fired[task.weapon] == fight.turn else Hindrance.NONE
    if ship.build.racks[task.weapon].wasps == 0:
        return Obstacle.NO_WASPS
    for other in ship.lines:
        same = other.verb == Verb.LAUNCH and other.order.weapon == task.weapon
        if same and other.use.turn == fight.turn and other.use.target == target.number:
            return Obstacle.ALREADY_USED
    return Hindrance.NONE


@rule
def obey(fight: Battle, ship: Ship, line: Line[Task], target: Ship, member: int) -> None:
    if ship.levels[System.SENSORS] == 0:
        crew, die = ship.build.crew[member], d10(fight.cup)
        total = die + crew.intelligence + crew.space + ship.penalty
        log(
            fight,
            BlindAim(
                ship.name,
                crew.name,
                rolled(
                    10,
                    die,
                    total,
                    intelligence=crew.intelligence,
                    space=crew.space,
                    damage=ship.penalty,
                ),
            ),
        )
        if total < TARGET_NUMBER:
            return
    if line.verb == Verb.LAUNCH:
        launch(fight, ship, line.order, target, member)
    else:
        fire(fight, ship, line.order, target, member)


@rule
def read(fight: Battle, ship: Ship, observer: Ship, reading: int) -> float:
    match reading:
        case Reading.DAMAGE_CAPACITY:
            return float(ship.hit_points)
        case Reading.WASPS:
            wasps = 0
            for rack in ship.build.racks:
                wasps += rack.wasps
            return float(wasps)
        case Reading.CREW_DAMAGE:
            return ship.harm / 2 / max(1, ship.build.people)
    return float(ship.levels[reading])


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    return 0


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return 0.0


@rule
def reaches(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> bool:
    return True


@rule
def in_doubt(fight: Battle) -> bool:
    return False


def describe(fight: Battle, ship: Ship) -> str:
    return f"{ship.hit_points:,} of {ship.full_hit_points:,}, armor {ship.levels[System.ARMOR]:,}"


GAME = Game(
    name="nights_dawn",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    hindrances={
        Obstacle.NO_WASPS: "the battery was empty",
        Obstacle.ALREADY_USED: "the weapon had been used this turn",
    },
    ammunition="wasps",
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
    obey=obey,
    in_doubt=in_doubt,
)
