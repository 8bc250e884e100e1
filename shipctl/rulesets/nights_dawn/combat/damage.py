"""What a hit does to a ship, its systems and its people."""

from enum import IntEnum

from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, d10, damage_penalty
from shipctl.rulesets.nights_dawn.design.crew import NO_SYSTEM
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.telling.events import CrewHarm, Crisis, Damage, Explosion
from shipctl.rulesets.nights_dawn.telling.log import log_system_check

FADE_TURNS = 15 * TURNS_A_MINUTE


class Weapon(IntEnum):
    """The kinds of hit that the damage rules tell apart."""

    PLAIN = 0
    MASER = 1
    XRAY = 2
    LASER_WARHEAD = 3


# What each weapon takes off the Toughness roll of each system, in the order of the d10 table.
_HARSHNESS = (
    *(0, 0, 0, 0, 0),
    *(0, 0, 2, 0, 2),
    *(0, 0, 0, 0, 0),
    *(0, 0, 0, 0, 4),
)


@rule
def hit(
    fight: Battle, attacker: Ship, ship: Ship, weapon: int, force: int, levels: int, aim: int
) -> bool:
    """One hit, with the success levels of its attack. True if any of it got through."""
    plating = ship.levels[System.ARMOR]
    armor = plating + (fight.field.house.xray_armor if weapon == Weapon.XRAY else 0)
    damage = max(0, force + levels - armor) * ship.build.frailty
    lose_hit_points(attacker, ship, damage)
    log(fight, Damage(ship.name, force, levels, armor, ship.build.frailty, damage, ship.hit_points))
    if damage == 0:
        return False
    ship.penalty = damage_penalty(ship.hit_points, ship.full_hit_points)
    if ship.hit_points == 0:
        meet_fate(fight, ship, Fate.DESTROYED)
        return True
    roll_toughness(fight, ship, weapon, aim)
    if plating == 0 and ship.fate != Fate.DESTROYED:
        harm_crew(fight, ship, damage)
    return True


@rare_rule
def blast(fight: Battle, attacker: Ship, ship: Ship, force: int) -> None:
    """A hit that was aimed at nobody."""
    hit(fight, attacker, ship, Weapon.PLAIN, force, 0, NO_SYSTEM)


@rule
def roll_toughness(fight: Battle, ship: Ship, weapon: int, aim: int) -> None:
    """A failed Toughness roll costs a system two levels, or armor ten."""
    system, system_die = aim, 0
    if ship.presented_hits > 0 and ship.levels[ship.presented] > 0:
        system = ship.presented
        ship.presented_hits -= 1
    elif aim == NO_SYSTEM:
        system_die = d10(fight.cup)
        system = (system_die - 1) >> 1
    build, die, harshness = ship.build, d10(fight.cup), _HARSHNESS[5 * weapon + system]
    total = die + build.toughness - build.voidhawk - harshness
    failed, before = total < TARGET_NUMBER, ship.levels[system]
    ship.levels[system] = max(0, before - failed * (10 if system == System.ARMOR else 2))
    log_system_check(fight, ship, system, system_die, die, total, harshness, before)
    # Noted without a branch, since the dice would mispredict one and most fights end too soon.
    crisis = failed & (system == System.LIFE_SUPPORT) & (before > 0)
    start_crisis(fight, ship, crisis)
    if failed & (system == System.ENGINES) & (ship.levels[System.ENGINES] == 0):
        lose_power(fight, ship)
        if (die == 1 or before == 0) and build.engines > 0 and not build.voidhawk:
            explode(fight, ship)


@rule
def start_crisis(fight: Battle, ship: Ship, just_damaged: bool) -> None:
    """Life support that has just dropped below what the people need is in crisis."""
    short = ship.levels[System.LIFE_SUPPORT] < ship.build.breathing
    starts = just_damaged & short & (ship.crisis_due == NEVER)
    ship.crisis_due = fight.turn + TURNS_A_MINUTE if starts else ship.crisis_due
    fight.alarm = min(fight.alarm, ship.crisis_due)
    log(fight, Crisis(ship.name, True) if starts else None)


@rule
def lose_power(fight: Battle, ship: Ship) -> None:
    """With its engines at 0, a ship runs on backup power."""
    ship.fade_due = min(ship.fade_due, fight.turn + FADE_TURNS)
    fight.alarm = min(fight.alarm, ship.fade_due)


@rule
def explode(fight: Battle, ship: Ship) -> None:
    log(fight, Explosion(ship.name, 2 * ship.build.blast))
    meet_fate(fight, ship, Fate.DESTROYED)
    ship.exploding = fight.field.ranged
    fight.blasts |= fight.field.ranged


@rare_rule
def harm_crew(fight: Battle, ship: Ship, halves: int) -> None:
    """The people aboard share this many half points of damage."""
    people = ship.build.people
    life = 2 * people * fight.field.house.crew_life
    if ship.harm >= life or ship.survivors > 0:
        return
    ship.harm += halves
    out = ship.harm >= life
    log(fight, CrewHarm(ship.name, people, halves / 2 / people, ship.harm / 2 / people, out))
    if out:
        ship.reflexes, ship.combat_wasp = ship.build.mental, 0
        for member in range(len(ship.hands) - ship.build.voidhawk):
            ship.hands[member].spent = NEVER
        # A voidhawk fights on alone.
        if not ship.build.voidhawk:
            meet_fate(fight, ship, Fate.DISABLED)
