"""A turn of Night's Dawn, and what the core needs to know of the game."""

from shipctl.combat.actions import take_action
from shipctl.combat.events import log
from shipctl.combat.fight import Fate, Game, Line
from shipctl.combat.initiative import give_precedence, line_up, log_order
from shipctl.combat.outcomes import is_over
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat import obstacles, readings
from shipctl.rulesets.nights_dawn.combat import setup as muster
from shipctl.rulesets.nights_dawn.combat.attempts import succeeds
from shipctl.rulesets.nights_dawn.combat.blasts import resolve_explosions
from shipctl.rulesets.nights_dawn.combat.engineering import (
    abandon,
    hasten,
    jump,
    push,
    reboot,
    run_timers,
    stabilize,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.flying import (
    accelerate,
    drift,
    evade,
    present,
    program,
    unbrace,
)
from shipctl.rulesets.nights_dawn.combat.lasers import fire
from shipctl.rulesets.nights_dawn.combat.orders import Task, Verb
from shipctl.rulesets.nights_dawn.combat.rolls import d10
from shipctl.rulesets.nights_dawn.combat.salvos import fly_salvos, in_doubt, launch
from shipctl.rulesets.nights_dawn.combat.signals import guard, jam, lapse, scan
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.starting_state import STATES, System
from shipctl.rulesets.nights_dawn.telling.events import Revealed
from shipctl.rulesets.nights_dawn.telling.log import log_initiative

# More than any initiative can be.
AMBUSH = 1 << 24


@rule
def play_turn(fight: Battle) -> None:
    if fight.flying > 0:
        fly_salvos(fight)
        if is_over(fight):
            return
    if fight.braced:
        unbrace(fight)
    if not fight.goal_met:
        roll_initiative(fight)
        play_segments(fight)
    if is_over(fight):
        return
    if fight.field.ranged:
        drift(fight)
    if fight.turn >= fight.alarm:
        run_timers(fight)


@rule
def roll_initiative(fight: Battle) -> None:
    """A hidden ship goes before all others, and so acts first in the turn that reveals it."""
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            die = d10(fight.cup)
            total = die + ship.reflexes + ship.penalty
            log_initiative(fight, ship, die, total)
            give_precedence(fight, ship, total + AMBUSH * ship.hidden)
    line_up(fight)
    log_order(fight)


@rule
def play_segments(fight: Battle) -> None:
    """Every ship's first action, then every ship's second, and so on."""
    for segment in range(fight.field.segments):
        fight.moment = fight.turn * fight.field.segments + segment
        acted = False
        for ship in fight.order:
            if fight.sustained > 0:
                lapse(fight, ship)
            if segment < len(ship.hands) and take_action(fight, ship):
                acted = True
                if fight.blasts:
                    resolve_explosions(fight)
                if fight.unsettled and (is_over(fight) or fight.goal_met):
                    return
        # When nobody could act in one segment, nobody can in the next.
        if not acted and fight.sustained == 0:
            return


@rule
def obey(fight: Battle, ship: Ship, line: Line[Task], target: Ship, member: int) -> None:
    if ship.hidden and line.verb != Verb.SCAN:
        ship.hidden = False
        log(fight, Revealed(ship.name, None))
    if line.verb > Verb.FIRE:
        obey_unarmed(fight, ship, line, target, member)
    elif ship.levels[System.SENSORS] > 0 or succeeds(fight, ship, member, Skill.RECKON, 0, 0):
        if line.verb == Verb.LAUNCH:
            launch(fight, ship, line.order, target, member)
        else:
            fire(fight, ship, line.order, target, member)


@rare_rule
def obey_unarmed(fight: Battle, ship: Ship, line: Line[Task], target: Ship, member: int) -> None:
    task = line.order
    match line.verb:
        case Verb.CLOSE | Verb.WITHDRAW:
            accelerate(fight, ship, task.course, task.amount, ship.levels[System.MANEUVERING])
        case Verb.PROGRAM:
            program(fight, ship, task, member)
        case Verb.PRESENT:
            present(fight, ship, task.system, member)
        case Verb.EVADE:
            evade(fight, ship, member)
        case Verb.JUMP:
            jump(fight, ship, member)
        case Verb.HASTEN:
            hasten(fight, ship, member)
        case Verb.PUSH:
            push(fight, ship, member)
        case Verb.SCAN:
            scan(fight, ship, member)
        case Verb.JAM:
            jam(fight, ship, target)
        case Verb.GUARD:
            guard(fight, ship, target)
        case Verb.REBOOT:
            reboot(fight, ship, member)
        case Verb.STABILIZE:
            stabilize(fight, ship, member)
        case Verb.ABANDON:
            abandon(fight, ship)


GAME = Game(
    name="nights_dawn",
    fight_class=Battle,
    ship_class=Ship,
    task_class=Task,
    hindrances=obstacles.REASONS,
    ammunition="wasps",
    new_ship=muster.new_ship,
    new_fight=muster.new_battle,
    crew_size=lambda ship: len(ship.build.crew),
    states=STATES,
    describe=readings.describe,
    play_turn=play_turn,
    read=readings.read,
    separation=readings.separation,
    range_between=readings.range_between,
    reaches=obstacles.reaches,
    hindrance=obstacles.hindrance,
    hindrance_at=obstacles.hindrance_at,
    obey=obey,
    in_doubt=in_doubt,
)
