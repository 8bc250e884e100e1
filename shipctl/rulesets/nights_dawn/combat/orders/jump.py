"""`jump` and `hasten`: leaving by the nodes."""

from shipctl.combat.events import log
from shipctl.combat.fight import Fate
from shipctl.combat.outcomes import escape, meet_fate
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, roll_success_levels
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.movement import is_short_of_jump_point
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NO_NEED,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    if_it_has,
)
from shipctl.rulesets.nights_dawn.combat.power import (
    bears_strain,
    effective_level,
    engines_for_rolls,
)
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import EngineChange, Hastened, Jump

RECHARGING = Obstacle("the nodes were recharging")
SHORT_OF_JUMP_POINT = Obstacle("the ship was short of the jump point")
JUMPING = Skill("jump", (("intelligence", "space"),), System.ENGINES, penalty="lost_engines")
HASTENING = Skill("hasten", (("intelligence",),), System.ENGINES, bonus="engines")
TURNS_IN_TEN_SECONDS = 2


@rule
def cannot_jump(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.levels[System.ENGINES] == 0:
        return SYSTEM_OUT
    if ship.jump_turn > fight.turn:
        return RECHARGING
    if is_short_of_jump_point(fight, ship):
        return SHORT_OF_JUMP_POINT
    return POSSIBLE


@rule
def lost_engines(ship: Ship) -> int:
    return ship.build.levels[System.ENGINES] - ship.levels[System.ENGINES]


@rule
def jump_penalty(ship: Ship) -> int:
    """One for each level that the engines have lost, beyond the nodes' redundancy."""
    return max(0, lost_engines(ship) - ship.build.redundancy)


@rare_rule
def jump(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """A failure is off course, or with a natural 1 and damaged engines the ship's end (R26)."""
    die, total, _ = attempt(fight, ship, member, line.task.roll, 0, jump_penalty(ship))
    on_course = total >= TARGET_NUMBER
    if not on_course and die == 1 and lost_engines(ship) > 0:
        log(fight, Jump(ship.name, "collapsed"))
        meet_fate(fight, ship, Fate.DESTROYED)
    else:
        log(fight, Jump(ship.name, "on_course" if on_course else "off_course"))
        ship.off_course = not on_course
        escape(fight, ship, on_course)


JUMP = DawnOrder(
    "jump",
    "Jumps out of the fight",
    plan=if_it_has("nodes", JUMPING),
    needs="`nodes`",
    blocked_by=cannot_jump,
    perform=jump,
)


@rule
def cannot_hasten(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    """One `hasten` can succeed (R27)."""
    if ship.levels[System.ENGINES] == 0:
        return SYSTEM_OUT
    if ship.hastened:
        return ALREADY_DONE
    return POSSIBLE if ship.jump_turn > fight.turn else NO_NEED


@rule
def shortened(turns: int, steps: int) -> int:
    """Each step takes off a minute until one minute is left, and ten seconds after that."""
    minutes = min(steps, max(0, turns - 1) // TURNS_A_MINUTE)
    left = max(turns - minutes * TURNS_A_MINUTE, min(turns, TURNS_A_MINUTE))
    return max(0, left - (steps - minutes) * TURNS_IN_TEN_SECONDS)


@rare_rule
def hasten(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """A failed Toughness roll then costs an effective engine level for the fight (R27)."""
    engines = engines_for_rolls(ship)
    levels = roll_success_levels(fight, ship, member, line.task.roll, engines)
    if levels == 0:
        return
    ship.hastened = True
    ship.rapid_jumps += 1
    ship.jump_turn = fight.turn + shortened(ship.jump_turn - fight.turn, levels + engines)
    log(fight, Hastened(ship.name, levels, engines, ship.jump_turn))
    if not bears_strain(fight, ship, ship.build.toughness, ship.rapid_jumps):
        ship.strain += 1
        log(fight, EngineChange(ship.name, ship.levels[System.ENGINES], effective_level(ship)))


HASTEN = DawnOrder(
    "hasten",
    "Shortens the nodes' recharge, at some risk to the engines",
    plan=if_it_has("nodes", HASTENING),
    needs="`nodes`",
    blocked_by=cannot_hasten,
    perform=hasten,
)
