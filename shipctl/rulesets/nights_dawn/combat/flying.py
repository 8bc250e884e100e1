"""The pilot's orders, and the drift at the end of a turn."""

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, Fate
from shipctl.language.words import word_of
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt
from shipctl.rulesets.nights_dawn.combat.damage import harm_crew
from shipctl.rulesets.nights_dawn.combat.engineering import bears_strain, overload
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.orders import SAFE_GEES, Course, Task
from shipctl.rulesets.nights_dawn.combat.status import is_working, max_gees
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.engagement import KM
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.design.stats import GEES_PER_ENGINE
from shipctl.rulesets.nights_dawn.telling.events import Burn, Evades, Presents, Programmed
from shipctl.rulesets.nights_dawn.telling.log import system_word

# A wasp at 25 g covers 1.2 km in its first turn.
SPEED_PER_GEE = 48


@rule
def can_thrust(ship: Ship) -> bool:
    return ship.levels[System.MANEUVERING] > 0 and max_gees(ship) > 0


@rare_rule
def accelerate(fight: Battle, ship: Ship, course: int, wanted: int, handling: int) -> None:
    """Gees build by at most `handling` a turn, and from nothing after a reversal."""
    build = ship.build
    so_far = ship.gees if course == ship.course else 0
    gees = min(
        build.safe_gees if wanted == SAFE_GEES else wanted, so_far + handling, max_gees(ship)
    )
    ship.gees, ship.course, ship.burned = gees, course, fight.turn
    ship.speed += course * gees * SPEED_PER_GEE
    log(
        fight,
        Burn(ship.name, word_of(Course(course)), gees, gees * SPEED_PER_GEE / KM, ship.speed / KM),
    )
    if gees > build.safe_gees:
        each = gees if build.voidhawk else 2 * gees
        harm_crew(fight, ship, 2 * each * build.people)
    beyond_design = ship.pushed and gees > max_gees(ship) - GEES_PER_ENGINE
    if beyond_design and not bears_strain(fight, ship, 2 * build.toughness, 0):
        overload(fight, ship)


@rare_rule
def program(fight: Battle, ship: Ship, task: Task, member: int) -> None:
    levels = attempt(fight, ship, member, Skill.PROGRAM, ship.levels[System.MANEUVERING], 0)[2]
    if levels > 0:
        ship.autopilot, ship.programmed = levels, course_of(ship, task)
        log(fight, Programmed(ship.name, word_of(Course(ship.programmed)), levels))


@rule
def course_of(ship: Ship, task: Task) -> int:
    return ship.course if task.course == 0 else task.course


@rare_rule
def present(fight: Battle, ship: Ship, system: int, member: int) -> None:
    levels = attempt(fight, ship, member, Skill.PRESENT, 0, 0)[2]
    if levels > 0:
        ship.presented, ship.presented_hits, fight.braced = system, levels, True
        log(fight, Presents(ship.name, system_word(system) or "", levels))


@rare_rule
def evade(fight: Battle, ship: Ship, member: int) -> None:
    ship.drama_points -= 1
    ship.evasion, fight.braced = attempt(fight, ship, member, Skill.EVADE, 0, 0)[1], True
    log(fight, Evades(ship.name, ship.evasion, ship.drama_points))


@rare_rule
def unbrace(fight: Battle) -> None:
    """Presenting and evading last until the next turn's salvos have flown."""
    fight.braced = False
    for ship in fight.ships:
        ship.presented_hits, ship.evasion = 0, -NEVER


@rare_rule
def drift(fight: Battle) -> None:
    for ship in fight.order:
        if ship.burned != fight.turn:
            if ship.autopilot > 0 and is_working(fight, ship) and can_thrust(ship):
                handling = min(ship.autopilot, ship.levels[System.MANEUVERING])
                accelerate(fight, ship, ship.programmed, SAFE_GEES, handling)
            else:
                ship.gees = 0
        if ship.fate <= Fate.DISABLED:
            ship.distance -= ship.speed
