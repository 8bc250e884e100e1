"""Whether an order is possible now."""

from enum import IntEnum

from shipctl.combat.fight import NOBODY, Hindrance, Line
from shipctl.combat.targets import is_stalked
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, Switch
from shipctl.rulesets.infinite_macabre.combat.flying import apart
from shipctl.rulesets.infinite_macabre.combat.hull import can_mend
from shipctl.rulesets.infinite_macabre.combat.modules import is_off
from shipctl.rulesets.infinite_macabre.combat.orders import Task, Verb


class Obstacle(IntEnum):
    NO_POWER = Hindrance.GAME
    NO_MANA = Hindrance.GAME + 1
    EXPENDED = Hindrance.GAME + 2
    MODULE_OFF = Hindrance.GAME + 3
    ALREADY_DONE = Hindrance.GAME + 4
    ALREADY_MOVED = Hindrance.GAME + 5
    NO_THRUST = Hindrance.GAME + 6
    NOTHING_TO_DO = Hindrance.GAME + 7


OBSTACLES: dict[int, str] = {
    Obstacle.NO_POWER: "there was too little Power",
    Obstacle.NO_MANA: "there was too little Mana",
    Obstacle.EXPENDED: "Power had been spent this turn",
    Obstacle.MODULE_OFF: "the module was off",
    Obstacle.ALREADY_DONE: "it had been done already",
    Obstacle.ALREADY_MOVED: "the ship had moved this turn",
    Obstacle.NO_THRUST: "the ship had no Thrust",
    Obstacle.NOTHING_TO_DO: "there was no need",
}


@rule
def hindrance(fight: Battle, ship: Ship, line: Line[Task]) -> int:
    obstacle = _obstacle(fight, ship, line)
    return _shortfall(ship, line.order) if obstacle == Hindrance.NONE else obstacle


@rule
def readies_others(line: Line[Task]) -> bool:
    """Whether taking it could make ready a line that was not."""
    return line.verb != Verb.FIRE and line.verb != Verb.EVADE


@rule
def hindrance_at(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> int:
    arrived = line.verb == Verb.CLOSE and apart(ship, target) == 0
    return Obstacle.NOTHING_TO_DO if arrived else Hindrance.NONE


@rule
def _shortfall(ship: Ship, task: Task) -> int:
    if ship.power < task.power + ship.crippled + task.reserve:
        return Obstacle.NO_POWER
    if ship.mana < task.mana:
        return Obstacle.NO_MANA
    # What a Crippled ship pays on top is outside the limit of one expenditure a turn.
    return Obstacle.EXPENDED if task.power > 0 and ship.expended else Hindrance.NONE


@rule
def _obstacle(fight: Battle, ship: Ship, line: Line[Task]) -> int:
    verb, task, done, needed = line.verb, line.order, False, True
    match verb:
        case Verb.FIRE | Verb.ACTIVATE:
            fitting = ship.build.fittings[task.module]
            if is_off(ship, fitting):
                return Obstacle.MODULE_OFF
            fired, activated = fitting.fired == fight.turn, fitting.switch == Switch.ACTIVATED
            done = fired if verb == Verb.FIRE else activated
        case Verb.CLOSE | Verb.WITHDRAW:
            if ship.moved:
                return Obstacle.ALREADY_MOVED
            if ship.build.people == 0 and not ship.autopilot:
                return Hindrance.NO_CREW
            if ship.thrust + ship.burn == 0:
                return Obstacle.NO_THRUST
            needed = verb == Verb.WITHDRAW
            for other in line.candidates:
                needed |= (apart(ship, other) > 0) & (other.fate <= line.worst_fate)
        case Verb.AFTERBURN:
            if ship.moved:
                return Obstacle.ALREADY_MOVED
            return Hindrance.NONE if ship.afterburner else Obstacle.MODULE_OFF
        case Verb.EVADE:
            done = ship.evader != NOBODY
        case Verb.BOOST:
            done = ship.boosted
        case Verb.REPAIR:
            needed = can_mend(ship)
        case Verb.SCAN:
            needed = is_stalked(ship)
    if done:
        return Obstacle.ALREADY_DONE
    return Hindrance.NONE if needed else Obstacle.NOTHING_TO_DO
