"""What a hit does to a ship, its systems and its people."""

from enum import IntEnum

from shipctl.combat.events import log, rolled
from shipctl.combat.fight import NEVER, Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.language.words import word_of
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.battle import Battle, Ship
from shipctl.rulesets.nights_dawn.events import CrewHarm, Damage, Explosion, SystemCheck
from shipctl.rulesets.nights_dawn.orders import ANY_SYSTEM
from shipctl.rulesets.nights_dawn.rolls import TARGET_NUMBER, d10, damage_penalty
from shipctl.rulesets.nights_dawn.states import System


class Weapon(IntEnum):
    """The kinds of hit that the damage rules tell apart."""

    PLAIN = 0
    MASER = 1
    XRAY = 2
    LASER_WARHEAD = 3


@rule
def hit(
    fight: Battle, attacker: Ship, ship: Ship, weapon: int, force: int, levels: int, aim: int
) -> bool:
    """One hit, with the success levels of its attack. True if any of it got through."""
    bare = ship.levels[System.ARMOR] == 0
    armor = ship.levels[System.ARMOR] + (fight.house.xray_armor if weapon == Weapon.XRAY else 0)
    damage = max(0, force + levels - armor)
    lose_hit_points(attacker, ship, damage)
    log(fight, Damage(ship.name, force, levels, armor, damage, ship.hit_points))
    if damage == 0:
        return False
    ship.penalty = damage_penalty(ship.hit_points, ship.full_hit_points)
    if ship.hit_points == 0:
        meet_fate(fight, ship, Fate.DESTROYED)
        return True
    roll_toughness(fight, ship, weapon, aim)
    if bare and ship.fate != Fate.DESTROYED:
        harm_crew(fight, ship, damage)
    return True


@rule
def frailty(weapon: int, system: int) -> int:
    """Masers cook sensors and life support; laser warheads blind sensors."""
    sensors = system == System.SENSORS
    if weapon == Weapon.MASER:
        return -2 * (sensors | (system == System.LIFE_SUPPORT))
    return -4 * sensors if weapon == Weapon.LASER_WARHEAD else 0


@rule
def roll_toughness(fight: Battle, ship: Ship, weapon: int, aim: int) -> None:
    """A failed Toughness roll costs a system two levels, or armor ten."""
    system_die = d10(fight.cup) if aim == ANY_SYSTEM else 0
    system = (system_die - 1) >> 1 if aim == ANY_SYSTEM else aim
    build, die = ship.build, d10(fight.cup)
    total = die + build.toughness - build.voidhawk + frailty(weapon, system)
    failed, before = total < TARGET_NUMBER, ship.levels[system]
    ship.levels[system] = max(0, before - failed * (10 if system == System.ARMOR else 2))
    log(
        fight,
        SystemCheck(
            ship.name,
            word_of(System(system)),
            system_die or None,
            rolled(
                10,
                die,
                total,
                toughness=build.toughness,
                voidhawk=-build.voidhawk,
                weapon=frailty(weapon, system),
            ),
            before,
            ship.levels[system],
        ),
    )
    wrecked = failed & (system == System.ENGINES) & (ship.levels[System.ENGINES] == 0)
    if wrecked and (die == 1 or before == 0) and build.engines > 0 and not build.voidhawk:
        log(fight, Explosion(ship.name))
        meet_fate(fight, ship, Fate.DESTROYED)


@rare_rule
def harm_crew(fight: Battle, ship: Ship, halves: int) -> None:
    """The people aboard share this many half points of damage."""
    people, life = ship.build.people, 2 * ship.build.people * fight.house.crew_life
    if ship.harm >= life:
        return
    ship.harm += halves
    out = ship.harm >= life
    log(fight, CrewHarm(ship.name, people, halves / 2 / people, ship.harm / 2 / people, out))
    if out and not ship.build.voidhawk:
        meet_fate(fight, ship, Fate.DISABLED)
    elif out:
        # The voidhawk fights on alone.
        for member in range(len(ship.hands) - 1):
            ship.hands[member].spent = NEVER
        ship.reflexes, ship.combat_wasp = ship.build.mental, 0
