"""Turns a rule's bare numbers into events, with each roll's terms named."""

from shipctl.combat.events import Event, Initiative, logged, rolled
from shipctl.combat.fight import NEVER, is_present
from shipctl.language.words import word_of
from shipctl.rulesets.nights_dawn.combat.fight import Battle, Salvo, Ship
from shipctl.rulesets.nights_dawn.combat.order import aiming_cost
from shipctl.rulesets.nights_dawn.design.crew import INITIATIVE, Skill
from shipctl.rulesets.nights_dawn.design.distances import KM
from shipctl.rulesets.nights_dawn.design.keys import Battery
from shipctl.rulesets.nights_dawn.design.systems import NO_SYSTEM, System
from shipctl.rulesets.nights_dawn.telling.events import (
    Attack,
    Attempt,
    CrewHarm,
    Fading,
    Flight,
    Launch,
    Lost,
    Pulse,
    Strain,
    SystemCheck,
)


def system_word(system: int) -> str | None:
    return None if system == NO_SYSTEM else word_of(System(system))


def _battery(salvo: Salvo) -> Battery:
    return salvo.launcher.racks[salvo.task.batteries[0]].battery


@logged
def log_initiative(fight: Battle, ship: Ship, die: int, total: int) -> Event:
    roster = ship.build.roster
    able = (roster.members[n] for n in roster.flyers if ship.last_acted[n] != NEVER)
    terms = max((member.terms(INITIATIVE) for member in able), key=lambda t: sum(t.values()))
    return Initiative(ship.name, rolled(10, die, total, **terms, damage=ship.penalty))


@logged
def log_attempt(
    fight: Battle,
    ship: Ship,
    member: int,
    skill: Skill,
    result: tuple[int, int, int],
    bonus: int,
    penalty: int,
    viruses: int,
) -> Event:
    die, total, levels = result
    who = ship.build.roster.members[member]
    terms = who.terms(skill) | {skill.bonus: bonus, skill.penalty: -penalty}
    roll = rolled(10, die, total, **terms, damage=ship.penalty, viruses=-viruses)
    return Attempt(ship.name, who.name, skill.word, roll, levels)


@logged
def log_launch(fight: Battle, salvo: Salvo, member: int) -> Event:
    ship, battery = salvo.launcher, _battery(salvo)
    return Launch(
        ship.name,
        ship.crew_names[member],
        battery.name,
        word_of(battery.payload),
        salvo.wasps,
        sum(ship.racks[number].wasps for number in salvo.task.batteries),
        salvo.target.name,
        system_word(salvo.system),
        salvo.task.standoff / KM,
    )


@logged
def log_flight(fight: Battle, salvo: Salvo, to_go: int) -> Event:
    return Flight(
        salvo.launcher.name,
        _battery(salvo).name,
        salvo.target.name,
        salvo.wasps,
        leg_km=salvo.next_leg / KM,
        to_go_km=max(0, to_go) / KM,
        just_launched=salvo.launched == fight.turn,
    )


@logged
def log_lost(fight: Battle, salvo: Salvo) -> Event:
    ship, target = salvo.launcher, salvo.target
    return Lost(ship.name, _battery(salvo).name, target.name, out_of_fuel=is_present(target))


@logged
def log_attack(fight: Battle, salvo: Salvo, die: int, total: int, levels: int) -> Event:
    terms = {
        "score": _battery(salvo).score,
        "combat_wasp": salvo.combat_wasp,
        "damage": salvo.penalty,
        "aiming": -aiming_cost(salvo.task, salvo.system),
    }
    return Attack(salvo.launcher.name, salvo.target.name, rolled(10, die, total, **terms), levels)


@logged
def log_system_check(
    fight: Battle,
    ship: Ship,
    system: int,
    system_die: int,
    die: int,
    total: int,
    penalty: int,
    before: int,
) -> Event:
    build, word = ship.build, word_of(System(system))
    terms = {"toughness": build.toughness, "voidhawk": -int(build.voidhawk), "weapon": -penalty}
    roll = rolled(10, die, total, **terms)
    return SystemCheck(ship.name, word, system_die or None, roll, before, ship.levels[system])


@logged
def log_crew_harm(fight: Battle, ship: Ship, half_points: int, out: bool) -> Event:
    people = ship.build.people
    each, in_all = half_points / 2 / people, ship.crew_half_points / 2 / people
    return CrewHarm(ship.name, people, each, in_all, out)


@logged
def log_pulse(fight: Battle, ship: Ship, die: int, total: int, levels: int) -> Event:
    build = ship.build
    terms = {"doubled_toughness": 2 * build.toughness, "voidhawk": -int(build.voidhawk)}
    return Pulse(ship.name, rolled(10, die, total, **terms, SL=-levels), ship.offline_until)


@logged
def log_strain(fight: Battle, /, ship: Ship, die: int, total: int, **terms: int) -> Event:
    return Strain(ship.name, rolled(10, die, total, **terms))


@logged
def log_fading(fight: Battle, ship: Ship) -> Event:
    levels = ship.levels
    return Fading(
        ship.name,
        levels[System.LIFE_SUPPORT],
        levels[System.MANEUVERING],
        levels[System.SENSORS],
        ship.faded,
    )
