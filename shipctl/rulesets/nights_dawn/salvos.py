"""Combat wasps: launching them, stopping them, and their payloads."""

from shipctl.combat.events import log, rolled
from shipctl.combat.fight import NOBODY, Fate
from shipctl.language.words import word_of
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.battle import Battle, Ship
from shipctl.rulesets.nights_dawn.damage import Weapon, hit
from shipctl.rulesets.nights_dawn.design import Payload
from shipctl.rulesets.nights_dawn.events import ArmorStripped, Attack, Defense, Launch, Strike
from shipctl.rulesets.nights_dawn.orders import ANY_SYSTEM, Task
from shipctl.rulesets.nights_dawn.rolls import d10, success_levels
from shipctl.rulesets.nights_dawn.states import System

UNDEFENDED = -(1 << 40)


@rule
def launch(fight: Battle, ship: Ship, task: Task, target: Ship, member: int) -> None:
    rack, crew = ship.build.racks[task.weapon], ship.build.crew[member]
    battery, wasps = rack.battery, min(task.amount, rack.wasps)
    rack.wasps -= wasps
    ship.tally.ammunition_spent += wasps
    log(
        fight,
        Launch(
            ship.name,
            crew.name,
            battery.name,
            word_of(battery.payload),
            wasps,
            rack.wasps,
            target.name,
            None if task.system == ANY_SYSTEM else word_of(System(task.system)),
        ),
    )
    aiming = 0 if task.system == ANY_SYSTEM else -fight.house.aiming_penalty
    die = d10(fight.cup)
    attack = die + battery.score + crew.combat_wasp + ship.penalty + aiming
    levels = success_levels(attack)
    log(
        fight,
        Attack(
            ship.name,
            target.name,
            rolled(
                10,
                die,
                attack,
                score=battery.score,
                combat_wasp=crew.combat_wasp,
                damage=ship.penalty,
                aiming=aiming,
            ),
            levels,
        ),
    )
    defense = defend(fight, target, wasps)
    hits = min(wasps, max(0, attack - defense))
    log(
        fight, Strike(target.name, wasps, None if defense == UNDEFENDED else attack - defense, hits)
    )
    weapon = Weapon.LASER_WARHEAD if battery.payload == Payload.LASER else Weapon.PLAIN
    for _ in range(hits):
        hit(fight, ship, target, weapon, rack.damage, levels, task.system)
        if target.fate == Fate.DESTROYED:
            break
        if battery.payload == Payload.EXPLOSIVE:
            armor = target.levels[System.ARMOR]
            target.levels[System.ARMOR] = max(0, armor - fight.house.explosive_strip)
            log(fight, ArmorStripped(target.name, armor, target.levels[System.ARMOR]))


@rule
def defend(fight: Battle, ship: Ship, wasps: int) -> int:
    """The total of the best defense that the ship has. On a tie it keeps its wasps."""
    build = ship.build
    best = build.space_defense if build.space_defense > 0 else UNDEFENDED
    if build.voidhawk:
        best = max(best, build.mental + build.space_defense_level)
    screen = NOBODY
    for number in range(len(build.screens)):
        rack = build.screens[number]
        score = rack.battery.score + ship.combat_wasp + build.space_defense_level
        score += 4 if rack.battery.payload == Payload.LASER else 0
        if rack.wasps > 0 and score > best:
            best, screen = score, number
    if best == UNDEFENDED:
        return UNDEFENDED
    spent = 0
    if screen != NOBODY:
        spent = min(wasps, build.screens[screen].wasps)
        build.screens[screen].wasps -= spent
        ship.tally.ammunition_spent += spent
    die = d10(fight.cup)
    total = die + best + ship.penalty
    log(
        fight,
        Defense(
            ship.name, "defense", rolled(10, die, total, score=best, damage=ship.penalty), spent
        ),
    )
    return total
