"""Distance, acceleration, and the drift at the end of a turn."""

from shipctl.combat.distance import gap
from shipctl.combat.events import log
from shipctl.combat.fight import is_present
from shipctl.language.words import word_of
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.damage import harm_crew
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.order import Course
from shipctl.rulesets.nights_dawn.combat.power import bears_strain, is_working, max_gees, overload
from shipctl.rulesets.nights_dawn.design.distances import KM, SPEED_PER_GEE
from shipctl.rulesets.nights_dawn.design.stats import GEES_PER_ENGINE
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Burn

# In place of a number of gees.
SAFE_GEES = -1


@rule
def apart(fight: Battle, ship: Ship, other: Ship) -> int:
    """Allies are `spacing` apart, or more if they have moved apart (R19)."""
    if ship.side is other.side:
        return max(fight.spacing, abs(ship.distance - other.distance))
    return gap(ship, other)


@rule
def separation(fight: Battle, ship: Ship, other: Ship) -> int:
    return abs(ship.distance - other.distance) if ship.side is other.side else gap(ship, other)


@rule
def range_between(fight: Battle, ship: Ship, other: Ship) -> float:
    return apart(fight, ship, other) / KM if fight.ranged else 0.0


@rule
def can_thrust(ship: Ship) -> bool:
    return ship.levels[System.MANEUVERING] > 0 and max_gees(ship) > 0


@rule
def damage_per_gee(ship: Ship) -> int:
    """To each person, above what is safe. A voidhawk's field halves the strain on its crew."""
    return 1 if ship.build.voidhawk else 2


@rare_rule
def accelerate(fight: Battle, ship: Ship, course: int, wanted: int, most_added: int) -> None:
    """Gees build from turn to turn, and from nothing after a reversal (R20)."""
    build = ship.build
    so_far = ship.gees if course == ship.course else 0
    if wanted == SAFE_GEES:
        wanted = build.safe_gees
    gees = min(wanted, so_far + most_added, max_gees(ship))
    ship.gees, ship.course, ship.last_accelerated = gees, course, fight.turn
    gain = gees * SPEED_PER_GEE
    ship.speed += course * gain
    log(fight, Burn(ship.name, word_of(Course(course)), gees, gain / KM, ship.speed / KM))

    if gees > build.safe_gees:
        harm_crew(fight, ship, 2 * gees * damage_per_gee(ship) * build.people)
    # Gees that need the pushed level take a doubled Toughness roll (R28).
    beyond_design = ship.pushed and gees > max_gees(ship) - GEES_PER_ENGINE
    if beyond_design and not bears_strain(fight, ship, 2 * build.toughness, 0):
        overload(fight, ship)


@rare_rule
def drift(fight: Battle) -> None:
    """A programmed ship that was given no order accelerates by itself first (R23)."""
    for ship in fight.by_initiative:
        if ship.last_accelerated != fight.turn:
            if ship.autopilot > 0 and is_working(fight, ship) and can_thrust(ship):
                most_added = min(ship.autopilot, ship.levels[System.MANEUVERING])
                accelerate(fight, ship, ship.programmed_course, SAFE_GEES, most_added)
            else:
                ship.gees = 0
        if is_present(ship):
            ship.distance -= ship.speed


@rule
def is_short_of_jump_point(fight: Battle, ship: Ship) -> bool:
    return fight.jump_point > 0 and ship.distance - fight.start < fight.jump_point


@rule
def gained(gees: int, turns: int) -> int:
    """The distance that a steady acceleration adds."""
    return gees * SPEED_PER_GEE * turns * (turns + 1) // 2


@rule
def can_reach_jump_point(fight: Battle, ship: Ship, turns: int) -> bool:
    """At the gees that are safe."""
    gees = min(max_gees(ship), ship.build.safe_gees)
    furthest = ship.distance - ship.speed * turns + gained(gees, turns)
    return furthest - fight.start >= fight.jump_point
