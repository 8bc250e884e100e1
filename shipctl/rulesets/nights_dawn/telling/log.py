"""Turns a rule's bare numbers into events, with each roll's terms named. None of it is compiled."""

from shipctl.combat.events import Initiative, log, rolled
from shipctl.combat.fight import NEVER, Fate
from shipctl.language.words import word_of
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Rack, Salvo, Ship
from shipctl.rulesets.nights_dawn.design.crew import NO_SYSTEM, RECIPES, Skill
from shipctl.rulesets.nights_dawn.design.engagement import KM
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.telling.events import (
    Attack,
    Attempt,
    Defense,
    Flight,
    Launch,
    Lost,
    SystemCheck,
)


def system_word(system: int) -> str | None:
    return None if system == NO_SYSTEM else word_of(System(system))


def _rack(salvo: Salvo) -> Rack:
    return salvo.launcher.build.racks[salvo.task.weapon]


def log_initiative(fight: Battle, ship: Ship, die: int, total: int) -> None:
    able = (n for n in ship.build.flyers if ship.hands[n].spent != NEVER)
    choices = (ship.build.crew[number].member.reflexes for number in able)
    terms = max(choices, key=lambda terms: sum(terms.values()))
    log(fight, Initiative(ship.name, rolled(10, die, total, **terms, damage=ship.penalty)))


def log_attempt(
    fight: Battle,
    ship: Ship,
    member: int,
    skill: Skill,
    result: tuple[int, int, int],
    bonus: int,
    malus: int,
    viruses: int,
) -> None:
    (die, total, levels), recipe, who = result, RECIPES[skill], ship.build.crew[member].member
    terms = who.terms(*recipe.choices) | {recipe.bonus: bonus, recipe.malus: -malus}
    roll = rolled(10, die, total, **terms, damage=ship.penalty, viruses=-viruses)
    log(fight, Attempt(ship.name, who.name, word_of(skill), roll, levels))


def log_launch(fight: Battle, salvo: Salvo, member: int) -> None:
    ship, rack = salvo.launcher, _rack(salvo)
    event = Launch(
        ship.name,
        ship.build.crew[member].member.name,
        rack.battery.name,
        word_of(rack.battery.payload),
        salvo.wasps,
        rack.wasps,
        salvo.target.name,
        system_word(salvo.task.system),
        salvo.task.standoff / KM,
    )
    log(fight, event)


def log_flight(fight: Battle, salvo: Salvo, to_go: int) -> None:
    names = salvo.launcher.name, _rack(salvo).battery.name, salvo.target.name
    just_launched = salvo.launched == fight.turn
    log(fight, Flight(*names, salvo.wasps, salvo.leg / KM, max(0, to_go) / KM, just_launched))


def log_lost(fight: Battle, salvo: Salvo) -> None:
    names = salvo.launcher.name, _rack(salvo).battery.name, salvo.target.name
    log(fight, Lost(*names, out_of_fuel=salvo.target.fate <= Fate.DISABLED))


def log_attack(fight: Battle, salvo: Salvo, die: int, total: int, levels: int) -> None:
    roll = rolled(
        10,
        die,
        total,
        score=_rack(salvo).battery.score,
        combat_wasp=salvo.combat_wasp,
        damage=salvo.penalty,
        aiming=-salvo.task.aiming,
    )
    log(fight, Attack(salvo.launcher.name, salvo.target.name, roll, levels))


def log_defense(
    fight: Battle, ship: Ship, die: int, total: int, system: int, wits: int, nukes: int
) -> None:
    mental = ship.build.mental
    means, terms = "space defense", {"score": system}
    if wits > system:
        means, terms = "own wits", {"mental": mental, "space_defense": wits - mental}
    roll = rolled(10, die, total, **terms, nukes=nukes, damage=ship.penalty)
    log(fight, Defense(ship.name, means, roll, 0))


def log_screen(
    fight: Battle,
    ship: Ship,
    screen: int,
    die: int,
    total: int,
    extras: tuple[int, int, int],
    spent: int,
) -> None:
    battery = ship.build.screens[screen].battery
    terms = dict(zip(("combat_wasp", "lasers", "nukes"), extras, strict=True))
    terms |= {"space_defense": ship.build.space_defense_level, "damage": ship.penalty}
    roll = rolled(10, die, total, score=battery.score, **terms)
    log(fight, Defense(ship.name, battery.name, roll, spent))


def log_system_check(
    fight: Battle,
    ship: Ship,
    system: int,
    system_die: int,
    die: int,
    total: int,
    harshness: int,
    before: int,
) -> None:
    build, word = ship.build, word_of(System(system))
    roll = rolled(
        10, die, total, toughness=build.toughness, voidhawk=-build.voidhawk, weapon=-harshness
    )
    log(fight, SystemCheck(ship.name, word, system_die or None, roll, before, ship.levels[system]))
