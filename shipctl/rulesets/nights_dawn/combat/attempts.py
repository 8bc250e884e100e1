"""A crew member's roll, with all that hinders it."""

from shipctl.combat.dice import roll
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.jamming import infect
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, success_levels
from shipctl.rulesets.nights_dawn.design.crew import CrewSkill, Skill
from shipctl.rulesets.nights_dawn.design.systems import NO_SYSTEM, System
from shipctl.rulesets.nights_dawn.telling.log import log_attempt

RECKONING = Skill("reckon", (("intelligence", "space"),))


@rule
def skill_bonus(ship: Ship, member: int, crew: CrewSkill) -> int:
    """What a member adds to the die, before the modifiers of the one roll."""
    return crew.totals[member] + ship.penalty


@rule
def initiative_bonus(ship: Ship) -> int:
    return ship.initiative_bonus + ship.penalty


@rule
def attempt(
    fight: Battle, ship: Ship, member: int, crew: CrewSkill, bonus: int, penalty: int
) -> tuple[int, int, int]:
    """The die, the total, and the success levels that the ship's sensors or maneuvering allow."""
    skill, system = crew.skill, crew.skill.system
    viruses = 0 if system == NO_SYSTEM else ship.viruses[system]
    die = roll(fight.cup, 10, ship, skill.word, member=member)
    total = die + skill_bonus(ship, member, crew) + bonus - penalty - viruses
    levels = success_levels(total)
    if skill.capped:
        levels = min(levels, ship.levels[system])
    log_attempt(fight, ship, member, skill, (die, total, levels), bonus, penalty, viruses)
    if ship.jammers > 0 and total < TARGET_NUMBER and system != NO_SYSTEM and viruses == 0:
        infect(fight, ship, system)
    return die, total, levels


@rare_rule
def succeeds(
    fight: Battle, ship: Ship, member: int, crew: CrewSkill, bonus: int, penalty: int
) -> bool:
    _, total, _ = attempt(fight, ship, member, crew, bonus, penalty)
    return total >= TARGET_NUMBER


@rare_rule
def roll_success_levels(fight: Battle, ship: Ship, member: int, crew: CrewSkill, bonus: int) -> int:
    _, _, levels = attempt(fight, ship, member, crew, bonus, 0)
    return levels


@rule
def can_aim(fight: Battle, ship: Ship, member: int) -> bool:
    """A ship without sensors flies blind, and has to reckon where its target is."""
    if ship.levels[System.SENSORS] > 0:
        return True
    return succeeds(fight, ship, member, ship.build.reckoning, 0, 0)
