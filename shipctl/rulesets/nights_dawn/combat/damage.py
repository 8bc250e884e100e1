"""What a hit does to a ship, its systems and its people."""

from enum import IntEnum, auto

from shipctl.combat.dice import roll
from shipctl.combat.events import log
from shipctl.combat.fight import NEVER, Fate
from shipctl.combat.outcomes import lose_hit_points, meet_fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, damage_penalty
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.keys import Payload
from shipctl.rulesets.nights_dawn.design.systems import NO_SYSTEM, System
from shipctl.rulesets.nights_dawn.telling.events import Crisis, Damage, Explosion
from shipctl.rulesets.nights_dawn.telling.log import log_crew_harm, log_system_check

# The system that each face of a d10 picks.
SYSTEM_BY_FACE = (
    *[int(System.ARMOR)] * 2,
    *[int(System.ENGINES)] * 2,
    *[int(System.LIFE_SUPPORT)] * 2,
    *[int(System.MANEUVERING)] * 2,
    *[int(System.SENSORS)] * 2,
)
# What a damaged system loses.
LEVELS_LOST = 2
ARMOR_LOST = 10
FADE_TURNS = 15 * TURNS_A_MINUTE
# What these weapons take off a Toughness roll.
MASER_ON_SYSTEMS = 2
LASER_WARHEAD_ON_SENSORS = 4


class Weapon(IntEnum):
    """The kinds of hit that the damage rules tell apart. Each is an index into an Outlook."""

    PLAIN = 0
    MASER = auto()
    XRAY = auto()
    LASER_WARHEAD = auto()


@rule
def weapon_of(payload: Payload) -> int:
    return Weapon.LASER_WARHEAD if payload == Payload.LASER else Weapon.PLAIN


@rule
def armor_against(fight: Battle, ship: Ship, weapon: int) -> int:
    """The extra armor against x-rays is flat (R13)."""
    if weapon == Weapon.XRAY:
        return ship.levels[System.ARMOR] + fight.house.xray_armor
    return ship.levels[System.ARMOR]


@rule
def hit(
    fight: Battle, attacker: Ship, ship: Ship, weapon: int, force: int, levels: int, aim: int
) -> None:
    """One hit, with the success levels of its attack. Armor comes off each hit (R11)."""
    unarmored, armor = ship.levels[System.ARMOR] == 0, armor_against(fight, ship, weapon)
    multiplier = ship.build.damage_multiplier
    damage = max(0, force + levels - armor) * multiplier
    lose_hit_points(attacker, ship, damage)
    log(fight, Damage(ship.name, force, levels, armor, multiplier, damage, ship.hit_points))
    if damage == 0:
        return
    ship.penalty = damage_penalty(ship.hit_points, ship.full_hit_points)
    if ship.hit_points == 0:
        meet_fate(fight, ship, Fate.DESTROYED)
        return
    roll_toughness(fight, ship, weapon, aim)
    if unarmored and ship.fate != Fate.DESTROYED:
        # Those within suffer half of the damage.
        harm_crew(fight, ship, damage)


@rare_rule
def blast(fight: Battle, attacker: Ship, ship: Ship, force: int) -> None:
    """A hit that was aimed at nobody."""
    hit(fight, attacker, ship, Weapon.PLAIN, force, 0, NO_SYSTEM)


@rule
def toughness_penalty(weapon: int, system: int) -> int:
    """Masers are hard on sensors and life support, and laser warheads blind sensors."""
    if weapon == Weapon.MASER and (system == System.SENSORS or system == System.LIFE_SUPPORT):
        return MASER_ON_SYSTEMS
    if weapon == Weapon.LASER_WARHEAD and system == System.SENSORS:
        return LASER_WARHEAD_ON_SENSORS
    return 0


@rule
def frailty(voidhawk: bool) -> int:
    """What a voidhawk takes off its rolls against damage."""
    return 1 if voidhawk else 0


@rule
def against_damage(ship: Ship) -> int:
    """What it adds to the die to keep a system from harm."""
    return ship.build.toughness - frailty(ship.build.voidhawk)


@rule
def roll_toughness(fight: Battle, ship: Ship, weapon: int, aim: int) -> None:
    """A hit falls on the system that is presented (R24), or aimed at (R14), or picked by a d10."""
    system, system_die = aim, 0
    if ship.presented_hits > 0 and ship.levels[ship.presented] > 0:
        system = ship.presented
        ship.presented_hits -= 1
    elif aim == NO_SYSTEM:
        system_die = roll(fight.cup, 10, ship, "system")
        system = SYSTEM_BY_FACE[system_die - 1]

    build, penalty, before = ship.build, toughness_penalty(weapon, system), ship.levels[system]
    die = roll(fight.cup, 10, ship, "toughness")
    total = die + against_damage(ship) - penalty
    failed = total < TARGET_NUMBER
    if failed:
        lost = ARMOR_LOST if system == System.ARMOR else LEVELS_LOST
        ship.levels[system] = max(0, before - lost)
    log_system_check(fight, ship, system, system_die, die, total, penalty, before)

    # A ship that was built without life support is no safer for it (R30).
    if failed and system == System.LIFE_SUPPORT and (before > 0 or build.levels[system] == 0):
        check_life_support(fight, ship)
    if failed and system == System.ENGINES and ship.levels[System.ENGINES] == 0:
        lose_power(fight, ship)
        # R16: on a natural 1, or if they were already at 0. A voidhawk's never explode.
        if (die == 1 or before == 0) and build.levels[System.ENGINES] > 0 and not build.voidhawk:
            explode(fight, ship)


@rule
def check_life_support(fight: Battle, ship: Ship) -> None:
    """Life support that has just dropped below what the people need is in crisis (R30)."""
    short = ship.levels[System.LIFE_SUPPORT] < ship.build.life_support_needed
    if short and ship.crisis_due == NEVER:
        ship.crisis_due = fight.turn + TURNS_A_MINUTE
        fight.next_timer = min(fight.next_timer, ship.crisis_due)
        log(fight, Crisis(ship.name, True))


@rule
def lose_power(fight: Battle, ship: Ship) -> None:
    """With its engines at 0, a ship runs on backup power."""
    ship.fade_due = min(ship.fade_due, fight.turn + FADE_TURNS)
    fight.next_timer = min(fight.next_timer, ship.fade_due)


@rule
def explode(fight: Battle, ship: Ship) -> None:
    log(fight, Explosion(ship.name, 2 * ship.build.blast))
    meet_fate(fight, ship, Fate.DESTROYED)
    if fight.ranged:
        ship.exploding = fight.anyone_exploding = True


@rule
def crew_life(fight: Battle, ship: Ship) -> int:
    """The damage that puts all aboard out, in half points."""
    return 2 * ship.build.people * fight.house.crew_life


@rare_rule
def harm_crew(fight: Battle, ship: Ship, half_points: int) -> None:
    """The people aboard share the damage exactly, and at `crew_life` each they are out (R15)."""
    life = crew_life(fight, ship)
    if ship.crew_half_points >= life or ship.survivors > 0:
        return
    ship.crew_half_points += half_points
    out = ship.crew_half_points >= life
    log_crew_harm(fight, ship, half_points, out)
    if out:
        ship.initiative_bonus, ship.combat_wasp = ship.build.mental, 0
        # A voidhawk is the last of those who act, and fights on alone.
        for member in range(len(ship.last_acted) - (1 if ship.build.voidhawk else 0)):
            ship.last_acted[member] = NEVER
        if not ship.build.voidhawk:
            meet_fate(fight, ship, Fate.DISABLED)
