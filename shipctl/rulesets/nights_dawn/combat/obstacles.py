"""Why an order may not be possible just now."""

from enum import IntEnum

from shipctl.combat.distance import gap
from shipctl.combat.fight import NEVER, Hindrance, Line
from shipctl.combat.targets import is_stalked
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.flying import can_thrust, course_of
from shipctl.rulesets.nights_dawn.combat.orders import Task, Verb
from shipctl.rulesets.nights_dawn.combat.status import is_offline
from shipctl.rulesets.nights_dawn.design.starting_state import System


class Obstacle(IntEnum):
    NONE = Hindrance.NONE
    OFFLINE = Hindrance.GAME
    NO_WASPS = OFFLINE + 1
    DONE = OFFLINE + 2
    JOINED = OFFLINE + 3
    SYSTEM_OUT = OFFLINE + 4
    NO_COVER = OFFLINE + 5
    NO_DRAMA = OFFLINE + 6
    RECHARGING = OFFLINE + 7
    TOO_NEAR = OFFLINE + 8
    NO_NEED = OFFLINE + 9


REASONS = {
    Obstacle.OFFLINE.value: "the ship was offline",
    Obstacle.NO_WASPS.value: "the wasps had run out",
    Obstacle.DONE.value: "it had been done already",
    Obstacle.JOINED.value: "the engagement has no range",
    Obstacle.SYSTEM_OUT.value: "a system that it needs was out",
    Obstacle.NO_COVER.value: "the engagement has no cover",
    Obstacle.NO_DRAMA.value: "no drama point was left",
    Obstacle.RECHARGING.value: "the nodes were recharging",
    Obstacle.TOO_NEAR.value: "the ship was short of the jump point",
    Obstacle.NO_NEED.value: "there was no need",
}


@rule
def reaches(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> bool:
    return gap(ship, target) <= line.order.reach


@rule
def hindrance(fight: Battle, ship: Ship, line: Line[Task]) -> int:
    task = line.order
    if is_offline(fight, ship) and line.verb < Verb.REBOOT:
        return Obstacle.OFFLINE
    if line.verb == Verb.LAUNCH:
        return _unless(ship.build.racks[task.weapon].wasps > 0, Obstacle.NO_WASPS)
    if line.verb == Verb.FIRE:
        return _unless(ship.fired[task.weapon] != fight.turn, Obstacle.DONE)
    return _flying(fight, ship, line) if line.verb <= Verb.EVADE else _other(fight, ship, line.verb)


@rule
def hindrance_at(fight: Battle, ship: Ship, line: Line[Task], target: Ship) -> int:
    weapon = line.order.weapon
    if line.verb == Verb.LAUNCH and ship.build.racks[weapon].shared:
        return _unless(not _launched_at(fight, ship, weapon, target), Obstacle.DONE)
    return _unless(line.verb != Verb.CLOSE or gap(ship, target) > 0, Obstacle.NO_NEED)


@rare_rule
def _launched_at(fight: Battle, ship: Ship, battery: int, target: Ship) -> bool:
    """A battery launches at any one target once a turn, or small salvos would multiply attacks."""
    for line in ship.lines:
        taken = line.use.turn == fight.turn and line.use.target == target.number
        if taken and line.verb == Verb.LAUNCH and line.order.weapon == battery:
            return True
    return False


@rule
def _unless(possible: bool, obstacle: int) -> int:
    return Obstacle.NONE if possible else obstacle


@rule
def _flying(fight: Battle, ship: Ship, line: Line[Task]) -> int:
    if line.verb <= Verb.PROGRAM:
        if not fight.field.ranged:
            return Obstacle.JOINED
        if not can_thrust(ship):
            return Obstacle.SYSTEM_OUT
        if line.verb == Verb.PROGRAM:
            running = ship.autopilot > 0 and ship.programmed == course_of(ship, line.order)
            return _unless(not running, Obstacle.DONE)
        return _unless(ship.burned != fight.turn, Obstacle.DONE)
    if ship.levels[System.MANEUVERING] == 0:
        return Obstacle.SYSTEM_OUT
    if line.verb == Verb.PRESENT:
        if ship.presented_hits > 0:
            return Obstacle.DONE
        return _unless(ship.levels[line.order.system] > 0, Obstacle.SYSTEM_OUT)
    if not fight.field.cover:
        return Obstacle.NO_COVER
    if ship.evasion != -NEVER:
        return Obstacle.DONE
    return _unless(ship.drama_points > 0, Obstacle.NO_DRAMA)


@rule
def _other(fight: Battle, ship: Ship, verb: int) -> int:
    if verb <= Verb.PUSH and ship.levels[System.ENGINES] == 0:
        return Obstacle.SYSTEM_OUT
    match verb:
        case Verb.JUMP:
            if ship.jump_turn > fight.turn:
                return Obstacle.RECHARGING
            field = fight.field
            away = field.jump_point == 0 or ship.distance - field.start >= field.jump_point
            return _unless(away, Obstacle.TOO_NEAR)
        case Verb.HASTEN:
            if ship.hastened:
                return Obstacle.DONE
            return _unless(ship.jump_turn > fight.turn, Obstacle.NO_NEED)
        case Verb.PUSH:
            return _unless(not ship.pushed, Obstacle.DONE)
        case Verb.SCAN:
            if not is_stalked(ship):
                return Obstacle.NO_NEED
            return _unless(ship.levels[System.SENSORS] > 0, Obstacle.SYSTEM_OUT)
        case Verb.JAM:
            return _unless(not _begun_this_turn(fight, ship.jam_lapses), Obstacle.DONE)
        case Verb.GUARD:
            for rack in ship.build.screens:
                if rack.wasps > 0:
                    return _unless(not _begun_this_turn(fight, ship.guard_lapses), Obstacle.DONE)
            return Obstacle.NO_WASPS
        case Verb.REBOOT:
            return _unless(is_offline(fight, ship), Obstacle.NO_NEED)
        case Verb.STABILIZE:
            return _unless(ship.crisis_due != NEVER, Obstacle.NO_NEED)
    return Obstacle.NONE


@rule
def _begun_this_turn(fight: Battle, lapses: int) -> bool:
    return lapses // fight.field.segments == fight.turn + 1
