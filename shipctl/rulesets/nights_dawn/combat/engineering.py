"""Nodes, engines, life support and lifeboats: their orders, and their timers."""

from shipctl.combat.events import log, rolled
from shipctl.combat.fight import NEVER, Fate
from shipctl.combat.outcomes import escape, meet_fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.nights_dawn.combat.attempts import attempt, succeeds
from shipctl.rulesets.nights_dawn.combat.damage import (
    FADE_TURNS,
    harm_crew,
    lose_power,
    start_crisis,
)
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Ship
from shipctl.rulesets.nights_dawn.combat.rolls import TARGET_NUMBER, d10
from shipctl.rulesets.nights_dawn.combat.status import effective_engines, engines_for_rolls
from shipctl.rulesets.nights_dawn.design.crew import Skill
from shipctl.rulesets.nights_dawn.design.engagement import TURNS_A_MINUTE
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.telling.events import (
    Abandoned,
    Choking,
    Crisis,
    EngineChange,
    Fading,
    Hastened,
    Jump,
    Rebooted,
    Strain,
)

TURNS_IN_TEN_SECONDS = 2


@rare_rule
def jump(fight: Battle, ship: Ship, member: int) -> None:
    lost = ship.build.engines - ship.levels[System.ENGINES]
    die, total, _ = attempt(
        fight, ship, member, Skill.JUMP, 0, max(0, lost - ship.build.redundancy)
    )
    on_course = total >= TARGET_NUMBER
    if not on_course and die == 1 and lost > 0:
        log(fight, Jump(ship.name, "collapsed"))
        meet_fate(fight, ship, Fate.DESTROYED)
    else:
        log(fight, Jump(ship.name, "on_course" if on_course else "off_course"))
        ship.off_course = not on_course
        escape(fight, ship, on_course)


@rule
def shortened(turns: int, steps: int) -> int:
    """Each step takes off a minute until one minute is left, and ten seconds after that."""
    minutes = min(steps, max(0, turns - 1) // TURNS_A_MINUTE)
    left = max(turns - minutes * TURNS_A_MINUTE, min(turns, TURNS_A_MINUTE))
    return max(0, left - (steps - minutes) * TURNS_IN_TEN_SECONDS)


@rare_rule
def hasten(fight: Battle, ship: Ship, member: int) -> None:
    engines = engines_for_rolls(ship)
    levels = attempt(fight, ship, member, Skill.HASTEN, engines, 0)[2]
    if levels > 0:
        ship.hastened = True
        ship.rapid_jumps += 1
        ship.jump_turn = fight.turn + shortened(ship.jump_turn - fight.turn, levels + engines)
        log(fight, Hastened(ship.name, levels, engines, ship.jump_turn))
        if not bears_strain(fight, ship, ship.build.toughness, ship.rapid_jumps):
            ship.strain += 1
            log(
                fight, EngineChange(ship.name, ship.levels[System.ENGINES], effective_engines(ship))
            )


@rare_rule
def bears_strain(fight: Battle, ship: Ship, toughness: int, rapid_jumps: int) -> bool:
    """A voidhawk is better at exceeding its limits."""
    die, voidhawk = d10(fight.cup), ship.build.voidhawk
    total = die + toughness + voidhawk - rapid_jumps
    log(
        fight,
        Strain(
            ship.name,
            rolled(
                10,
                die,
                total,
                toughness=toughness,
                voidhawk=int(voidhawk),
                rapid_jumps=-rapid_jumps,
            ),
        ),
    )
    return total >= TARGET_NUMBER


@rare_rule
def push(fight: Battle, ship: Ship, member: int) -> None:
    if succeeds(fight, ship, member, Skill.PUSH, engines_for_rolls(ship), 0):
        ship.pushed = True
        log(fight, EngineChange(ship.name, ship.levels[System.ENGINES], effective_engines(ship)))
    else:
        overload(fight, ship)


@rare_rule
def overload(fight: Battle, ship: Ship) -> None:
    """Engines that fail under strain lose two levels, but do not explode."""
    ship.levels[System.ENGINES] = max(0, ship.levels[System.ENGINES] - 2)
    log(fight, EngineChange(ship.name, ship.levels[System.ENGINES], effective_engines(ship)))
    if ship.levels[System.ENGINES] == 0:
        lose_power(fight, ship)


@rare_rule
def reboot(fight: Battle, ship: Ship, member: int) -> None:
    if succeeds(fight, ship, member, Skill.REBOOT, ship.levels[System.ENGINES], ship.emp_levels):
        ship.offline_until = -1
        log(fight, Rebooted(ship.name))


@rare_rule
def stabilize(fight: Battle, ship: Ship, member: int) -> None:
    if succeeds(fight, ship, member, Skill.STABILIZE, ship.levels[System.LIFE_SUPPORT], 0):
        ship.crisis_due = NEVER
        log(fight, Crisis(ship.name, False))


@rare_rule
def abandon(fight: Battle, ship: Ship) -> None:
    ship.survivors = min(ship.build.people, ship.build.lifeboats * fight.field.house.lifeboat_seats)
    ship.combat_wasp = 0
    log(fight, Abandoned(ship.name, ship.survivors, ship.build.people))
    meet_fate(fight, ship, Fate.DISABLED)


@rare_rule
def run_timers(fight: Battle) -> None:
    fight.alarm = NEVER
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            if ship.crisis_due <= fight.turn:
                ship.crisis_due += TURNS_A_MINUTE
                log(fight, Choking(ship.name))
                harm_crew(fight, ship, 2 * fight.field.house.crisis_damage * ship.build.people)
            if ship.fade_due <= fight.turn:
                ship.fade_due += FADE_TURNS
                fade(fight, ship)
            fight.alarm = min(fight.alarm, ship.crisis_due, ship.fade_due)


@rule
def fade(fight: Battle, ship: Ship) -> None:
    """On backup power, every system but armor loses a level."""
    breathable = ship.levels[System.LIFE_SUPPORT] > 0
    for system in range(System.LIFE_SUPPORT, System.SENSORS + 1):
        ship.levels[system] = max(0, ship.levels[system] - 1)
    log(fight, Fading(ship.name, *ship.levels[System.LIFE_SUPPORT :]))
    start_crisis(fight, ship, breathable)
