"""A crew member's roll, with all that hinders it."""

from shipctl.combat.events import log
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, d10, success_levels
from shipctl.rulesets.nights_dawn.combat.status import jamming_of
from shipctl.rulesets.nights_dawn.design.crew import NO_SYSTEM, SYSTEM_OF, Skill
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.telling.events import Virus
from shipctl.rulesets.nights_dawn.telling.log import log_attempt, system_word


@rule
def attempt(
    fight: Battle, ship: Ship, member: int, skill: Skill, bonus: int, malus: int
) -> tuple[int, int, int]:
    """The die, the total, and the success levels that the ship's sensors or handling allow."""
    system = SYSTEM_OF[skill]
    viruses = 0 if system == NO_SYSTEM else ship.viruses[system]
    die = d10(fight.cup)
    total = die + ship.build.crew[member].skills[skill] + bonus - malus + ship.penalty - viruses
    levels = success_levels(total)
    # Maneuvering and sensors, the last two systems, each cap the rolls that use them.
    if system >= System.MANEUVERING:
        levels = min(levels, ship.levels[system])
    log_attempt(fight, ship, member, skill, (die, total, levels), bonus, malus, viruses)
    if ship.jammers > 0 and total < TARGET_NUMBER and system != NO_SYSTEM and viruses == 0:
        infect(fight, ship, system)
    return die, total, levels


@rare_rule
def succeeds(fight: Battle, ship: Ship, member: int, skill: Skill, bonus: int, malus: int) -> bool:
    return attempt(fight, ship, member, skill, bonus, malus)[1] >= TARGET_NUMBER


@rare_rule
def infect(fight: Battle, ship: Ship, system: int) -> None:
    """A failure under jamming lets viruses into the system, once."""
    level = jamming_of(fight, ship)[0]
    if level > 0:
        ship.viruses[system] = level
        log(fight, Virus(ship.name, system_word(system) or "", level))
