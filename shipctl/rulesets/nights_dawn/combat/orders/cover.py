"""`present` and `evade`: a pilot's ways to meet an attack (R24)."""

from collections.abc import Iterator

from shipctl.combat.events import log
from shipctl.language.words import word_of
from shipctl.model.tactics import POSSIBLE, Argument, Instruction, Obstacle, Plan
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, roll_success_levels
from shipctl.rulesets.nights_dawn.combat.chances import chance_of_success
from shipctl.rulesets.nights_dawn.combat.damage import LEVELS_LOST, MASER_ON_SYSTEMS, against_damage
from shipctl.rulesets.nights_dawn.combat.fight import NO_ROLL, Battle, Ship
from shipctl.rulesets.nights_dawn.combat.lasers import in_laser_range
from shipctl.rulesets.nights_dawn.combat.order import (
    ALREADY_DONE,
    NO_NEED,
    SYSTEM,
    SYSTEM_OUT,
    DawnLine,
    DawnOrder,
    Task,
    by_the_best,
)
from shipctl.rulesets.nights_dawn.combat.orders.wisely import (
    UNWISE,
    WISELY,
    has_shot_to_put_off,
    only_delays_a_feeble_shot,
)
from shipctl.rulesets.nights_dawn.combat.precautions import (
    evades_first,
    may_go_first,
    presents_first,
)
from shipctl.rulesets.nights_dawn.combat.threats import is_leaving, is_threatened
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM, System
from shipctl.rulesets.nights_dawn.telling.events import Evades, Presents

NO_COVER = Obstacle("the engagement has no cover")
NO_DRAMA = Obstacle("no drama point was left")
PRESENTING = Skill("present", (("intelligence", "pilot"),), System.MANEUVERING, capped=True)
EVADING = Skill(
    "evade", (("intelligence", "pilot"), ("perception", "pilot")), System.MANEUVERING, capped=True
)


def plan_present(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    system, wisely = instruction.arguments["system"], "wisely" in instruction.arguments
    if vessel.stat("maneuvering") and (not wisely or has_shot_to_put_off(vessel)):
        yield by_the_best(vessel, PRESENTING, flying=True, system=system, wisely=wisely)


@rule
def cannot_present(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.levels[System.MANEUVERING] == 0:
        return SYSTEM_OUT
    if ship.presented_hits > 0:
        return ALREADY_DONE
    if line.task.wisely and not _is_wise_to_present(fight, ship, line):
        return UNWISE
    if line.task.system == BEST_SYSTEM and not _may_lose_a_system(fight, ship):
        return NO_NEED
    return POSSIBLE if ship.levels[system_to_present(fight, ship, line.task)] > 0 else SYSTEM_OUT


@rule
def _is_wise_to_present(fight: Battle, ship: Ship, line: DawnLine) -> bool:
    if len(ship.enemies) > 1:
        return only_delays_a_feeble_shot(fight, ship)
    return may_go_first(fight, ship) and presents_first(fight, ship, line)


@rule
def _may_lose_a_system(fight: Battle, ship: Ship) -> bool:
    sturdy = chance_of_success(against_damage(ship) - MASER_ON_SYSTEMS) == 1
    return not sturdy and is_threatened(fight, ship)


@rule
def system_to_present(fight: Battle, ship: Ship, task: Task) -> int:
    """The best is the one that the ship can most easily do without until the fight is over."""
    if task.system != BEST_SYSTEM:
        return task.system
    if ship.levels[System.LIFE_SUPPORT] > 0:
        return System.LIFE_SUPPORT
    if ship.levels[System.MANEUVERING] > LEVELS_LOST and _has_no_way_to_go(fight, ship):
        return System.MANEUVERING
    if ship.levels[System.ENGINES] > 2 * LEVELS_LOST and not is_leaving(ship):
        return System.ENGINES
    return System.ARMOR


@rule
def _has_no_way_to_go(fight: Battle, ship: Ship) -> bool:
    """Whether combat is joined, or its one enemy is in laser range and neither means to leave."""
    if not fight.ranged:
        return True
    if len(ship.enemies) != 1 or is_leaving(ship) or is_leaving(ship.enemies[0]):
        return False
    return in_laser_range(fight, ship, ship.enemies[0])


@rare_rule
def present(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The system takes one damaging hit for each success level."""
    levels = roll_success_levels(fight, ship, member, line.task.roll, 0)
    if levels > 0:
        ship.presented, ship.presented_hits = system_to_present(fight, ship, line.task), levels
        fight.anyone_taking_cover = True
        log(fight, Presents(ship.name, word_of(System(ship.presented)), levels))


PRESENT = DawnOrder(
    "present",
    "Flying: turns a system to take the next hits; `best` waits until it is `threatened`, "
    "and `wisely` until that is worth putting off an attack",
    arguments=(Argument("system", SYSTEM, required=True), WISELY),
    plan=plan_present,
    needs="`maneuvering` above 0, and for `wisely` a laser and more than one action",
    blocked_by=cannot_present,
    perform=present,
)


def plan_evade(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    wisely = "wisely" in instruction.arguments
    if vessel.stat("maneuvering") and (not wisely or vessel.design.drama_points):
        yield by_the_best(vessel, EVADING, flying=True, wisely=wisely)


@rule
def cannot_evade(fight: Battle, ship: Ship, line: DawnLine) -> Obstacle:
    if ship.levels[System.MANEUVERING] == 0:
        return SYSTEM_OUT
    if not fight.cover:
        return NO_COVER
    if ship.evasion != NO_ROLL:
        return ALREADY_DONE
    if ship.drama_points == 0:
        return NO_DRAMA
    if line.task.wisely and not (may_go_first(fight, ship) and evades_first(fight, ship, line)):
        return UNWISE
    return POSSIBLE


@rare_rule
def evade(fight: Battle, ship: Ship, line: DawnLine, target: Ship, member: int) -> None:
    """The next attack misses if the pilot's total reaches it."""
    ship.drama_points -= 1
    _, total, _ = attempt(fight, ship, member, line.task.roll, 0, 0)
    ship.evasion, fight.anyone_taking_cover = total, True
    log(fight, Evades(ship.name, total, ship.drama_points))


EVADE = DawnOrder(
    "evade",
    "Flying: spends a drama point to put cover before the next attack; `wisely`, only if "
    "that is worth putting off its own",
    arguments=(WISELY,),
    plan=plan_evade,
    needs="`maneuvering` above 0, and for `wisely` a drama point",
    blocked_by=cannot_evade,
    perform=evade,
)


@rare_rule
def leave_cover(fight: Battle) -> None:
    """Both last until the next turn's salvos have flown."""
    fight.anyone_taking_cover = False
    for ship in fight.ships:
        ship.presented_hits, ship.evasion = 0, NO_ROLL
