"""`present` and `evade`: a pilot's ways to meet an attack (R24)."""

from collections.abc import Iterator

from shipctl.combat.events import log
from shipctl.language.words import word_of
from shipctl.model.tactics import POSSIBLE, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, roll_success_levels
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NEEDS_MANEUVERING,
    SYSTEM,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    by_the_best,
    if_it_has,
)
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Evades, Presents

NO_COVER = Obstacle("the engagement has no cover")
NO_DRAMA = Obstacle("no drama point was left")
PRESENTING = Skill("present", (("intelligence", "pilot"),), System.MANEUVERING, capped=True)
EVADING = Skill(
    "evade", (("intelligence", "pilot"), ("perception", "pilot")), System.MANEUVERING, capped=True
)


def plan_present(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    if vessel.stat("maneuvering"):
        yield by_the_best(vessel, PRESENTING, flying=True, system=instruction.arguments["system"])


@rule
def cannot_present(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.levels[System.MANEUVERING] == 0:
        return SYSTEM_OUT
    if ship.presented_hits > 0:
        return ALREADY_DONE
    return POSSIBLE if ship.levels[line.task.system] > 0 else SYSTEM_OUT


@rare_rule
def present(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The system takes one damaging hit for each success level."""
    levels = roll_success_levels(fight, ship, member, line.task.roll, 0)
    if levels > 0:
        ship.presented, ship.presented_hits = line.task.system, levels
        fight.anyone_taking_cover = True
        log(fight, Presents(ship.name, word_of(System(ship.presented)), levels))


PRESENT = DawnOrder(
    "present",
    "Flying: turns a system to take the next hits",
    arguments=(Argument("system", SYSTEM, required=True),),
    plan=plan_present,
    needs=NEEDS_MANEUVERING,
    blocked_by=cannot_present,
    perform=present,
)


@rule
def cannot_evade(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.levels[System.MANEUVERING] == 0:
        return SYSTEM_OUT
    if not fight.cover:
        return NO_COVER
    if ship.evasion != NO_ROLL:
        return ALREADY_DONE
    return POSSIBLE if ship.drama_points > 0 else NO_DRAMA


@rare_rule
def evade(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The next attack misses if the pilot's total reaches it."""
    ship.drama_points -= 1
    _, total, _ = attempt(fight, ship, member, line.task.roll, 0, 0)
    ship.evasion, fight.anyone_taking_cover = total, True
    log(fight, Evades(ship.name, total, ship.drama_points))


EVADE = DawnOrder(
    "evade",
    "Flying: spends a drama point to put cover before the next attack",
    plan=if_it_has("maneuvering", EVADING, flying=True),
    needs=NEEDS_MANEUVERING,
    blocked_by=cannot_evade,
    perform=evade,
)


@rare_rule
def leave_cover(fight: Battle) -> None:
    """Both last until the next turn's salvos have flown."""
    fight.anyone_taking_cover = False
    for ship in fight.ships:
        ship.presented_hits, ship.evasion = 0, NO_ROLL
