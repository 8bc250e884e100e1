"""What being jammed does to a ship (R29)."""

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER
from shipctl.language.words import word_of
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.power import is_working, on_backup_power
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.systems import System
from shipctl.rulesets.nights_dawn.telling.events import Virus

FILTERING = Skill("filter", (("intelligence", "communications"), ("intelligence", "intelligence")))


@rare_rule
def jamming_level(fight: Battle, ship: Ship) -> int:
    """That of the strongest jammer on it."""
    level = 0
    for enemy in ship.enemies:
        if enemy.jamming == ship.number and is_working(fight, enemy):
            level = max(level, on_backup_power(enemy, enemy.build.electronic_warfare))
    return level


@rule
def in_static(fight: Battle, ship: Ship) -> bool:
    """Unfiltered static keeps a crew from reprogramming its wasps."""
    return ship.unfiltered_jammers > 0 and _any_unfiltered(fight, ship)


@rare_rule
def _any_unfiltered(fight: Battle, ship: Ship) -> bool:
    if _gets_through(fight, fight.ships[ship.latest_unfiltered], ship):
        return True
    for enemy in ship.enemies:
        if _gets_through(fight, enemy, ship):
            return True
    return False


@rule
def _gets_through(fight: Battle, jammer: Ship, ship: Ship) -> bool:
    return jammer.jamming == ship.number and jammer.jam_unfiltered and is_working(fight, jammer)


@rare_rule
def infect(fight: Battle, ship: Ship, system: int) -> None:
    """A failure under jamming lets viruses into the system, once."""
    level = jamming_level(fight, ship)
    if level > 0:
        ship.viruses[system] = level
        log(fight, Virus(ship.name, word_of(System(system)), level))


@rule
def begun_this_turn(fight: Battle, lapses: int) -> bool:
    return (fight.turn + 1) * fight.segments <= lapses < NEVER


@rule
def best_listener(ship: Ship) -> int:
    """Of those who are not out of the fight. A voidhawk comes last, and never is."""
    totals = ship.build.filtering.totals
    listener = len(totals) - 1
    for member in range(len(totals)):
        if totals[member] > totals[listener] and ship.last_acted[member] != NEVER:
            listener = member
    return listener
