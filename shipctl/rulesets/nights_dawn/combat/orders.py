"""The orders, and how a given ship can carry each out."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from shipctl import codes
from shipctl.language.values import NAME, choice, measure, whole
from shipctl.language.words import word_of
from shipctl.model.tactics import Aim, Argument, Instruction, Order, Plan
from shipctl.model.vessel import find_part
from shipctl.rulesets.nights_dawn.design.crew import NO_SYSTEM, Skill, flyers, members, ranked
from shipctl.rulesets.nights_dawn.design.engagement import KM
from shipctl.rulesets.nights_dawn.design.keys import Duty, Payload
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel

UNLIMITED = 1 << 62
# In place of a number of gees.
SAFE_GEES = -1


class Verb(IntEnum):
    """The weapon orders come first, and those that work during an EMP last."""

    LAUNCH = 1
    FIRE = 2
    CLOSE = 3
    WITHDRAW = 4
    PROGRAM = 5
    PRESENT = 6
    EVADE = 7
    JUMP = 8
    HASTEN = 9
    PUSH = 10
    SCAN = 11
    JAM = 12
    GUARD = 13
    REBOOT = 14
    STABILIZE = 15
    ABANDON = 16


class Laser(IntEnum):
    MASER = 0
    XRAY = 1


class Course(IntEnum):
    """The sign that it gives to a ship's speed."""

    CLOSE = 1
    WITHDRAW = -1


_SYSTEM = choice(System)._replace(form="SYSTEM")
_AIMING = Argument("aiming", _SYSTEM, labelled=True)
_GEES = (Argument("gees", whole(1, unit="g")),)

ORDERS = (
    Order(
        "launch",
        Verb.LAUNCH,
        "Launches up to N wasps from each battery not on `defense` duty, or from the one named",
        (
            Argument("count", whole(1), required=True),
            Argument("battery", NAME._replace(form='"Battery"')),
            _AIMING,
            Argument("standoff", measure("km", most=10), labelled=True),
        ),
        Aim.ENEMY,
    ),
    Order(
        "fire",
        Verb.FIRE,
        "Fires each kind of laser, or the one named",
        (Argument("laser", choice(Laser)), _AIMING),
        Aim.ENEMY,
    ),
    Order(
        "close",
        Verb.CLOSE,
        "Flying: accelerates in; by default as hard as is safe",
        _GEES,
        Aim.ENEMY,
    ),
    Order("withdraw", Verb.WITHDRAW, "Flying: accelerates away", _GEES),
    Order(
        "program",
        Verb.PROGRAM,
        "Flying: sets the autopilot to a course; by default the last one flown, or else away",
        (Argument("course", choice(Course)),),
    ),
    Order(
        "present",
        Verb.PRESENT,
        "Flying: turns a system to take the next hits",
        (Argument("system", _SYSTEM, required=True),),
    ),
    Order("evade", Verb.EVADE, "Flying: spends a drama point to put cover before the next attack"),
    Order("jump", Verb.JUMP, "Jumps out of the fight"),
    Order("hasten", Verb.HASTEN, "Shortens the nodes' recharge, at some risk to the engines"),
    Order("push", Verb.PUSH, "Gains an effective engine level, or loses two"),
    Order("scan", Verb.SCAN, "Looks for hidden enemies"),
    Order("jam", Verb.JAM, "Floods an enemy with static and viruses", aim=Aim.ENEMY),
    Order("guard", Verb.GUARD, "Extends its wasp screen to an ally", aim=Aim.ALLY, preposition=""),
    Order("reboot", Verb.REBOOT, "Ends an EMP's effect early"),
    Order("stabilize", Verb.STABILIZE, "Ends a life-support crisis"),
    Order("abandon", Verb.ABANDON, "Takes to the lifeboats, leaving the ship disabled"),
)

_FLYING = (Verb.CLOSE, Verb.WITHDRAW, Verb.PROGRAM, Verb.PRESENT, Verb.EVADE)
# The roll that decides who is best at an order, where it is not the one of the same name.
_SKILL_FOR = {
    Verb.FIRE: Skill.LASER,
    Verb.CLOSE: Skill.PRESENT,
    Verb.WITHDRAW: Skill.PRESENT,
    Verb.JAM: Skill.FILTER,
}
# The stat without which a ship can never carry an order out.
_NEEDS = {
    **dict.fromkeys(_FLYING, "maneuvering"),
    Verb.JUMP: "nodes",
    Verb.HASTEN: "nodes",
    Verb.PUSH: "engines",
    Verb.SCAN: "sensors",
    Verb.JAM: "electronic_warfare",
    Verb.STABILIZE: "complement",
    Verb.ABANDON: "lifeboats",
}


@dataclass(frozen=True, slots=True)
class Task:
    # The battery's number, or the kind of laser.
    weapon: int = 0
    # Wasps, laser levels or gees.
    amount: int = 0
    # The one aimed at, or presented.
    system: int = NO_SYSTEM
    # What aiming takes off the attack.
    aiming: int = 0
    standoff: int = 0
    reach: int = UNLIMITED
    # A Course, or 0 for the last one flown.
    course: int = 0


def plan(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    verb, given = Verb(instruction.order.verb), instruction.arguments
    if verb in _NEEDS and not vessel.stat(_NEEDS[verb]):
        return
    hands = _hands(vessel, verb)
    if verb == Verb.LAUNCH:
        yield from _plan_launches(vessel, instruction, hands)
    elif verb == Verb.FIRE:
        for laser in [given["laser"]] if "laser" in given else Laser:
            if levels := vessel.stat(word_of(laser)):
                reach = vessel.house.laser_range * KM
                task = Task(laser, levels, *_aim(vessel, instruction), reach=reach)
                yield Plan(task, hands, "" if "laser" in given else word_of(laser))
    elif verb != Verb.GUARD or any(b.duty != Duty.ATTACK for b in vessel.design.batteries):
        course = Course[verb.name] if verb.name in Course.__members__ else given.get("course", 0)
        gees, system = given.get("gees", SAFE_GEES), given.get("system", NO_SYSTEM)
        yield Plan(Task(amount=gees, system=system, course=course), hands)


def _hands(vessel: NightsDawnVessel, verb: Verb) -> tuple[int, ...]:
    crew = members(vessel)
    if verb in (Verb.LAUNCH, Verb.GUARD):
        return ranked(vessel, [member.combat_wasp for member in crew])
    if verb == Verb.ABANDON:
        return ranked(vessel, [0] * len(crew)) if vessel.stat("complement") else ()
    skill = _SKILL_FOR[verb] if verb in _SKILL_FOR else Skill[verb.name]
    among = flyers(vessel) if verb in _FLYING else None
    return ranked(vessel, [member.skill(skill) for member in crew], among)


def _aim(vessel: NightsDawnVessel, instruction: Instruction) -> tuple[int, int]:
    if "aiming" not in instruction.arguments:
        return NO_SYSTEM, 0
    return instruction.arguments["aiming"], vessel.house.aiming_penalty


def _plan_launches(
    vessel: NightsDawnVessel, instruction: Instruction, hands: tuple[int, ...]
) -> Iterator[Plan]:
    batteries, given = vessel.design.batteries, instruction.arguments
    numbers = [n for n, battery in enumerate(batteries) if battery.duty != Duty.DEFENSE]
    if "battery" in given:
        numbers = [find_part((b.name for b in batteries), given["battery"], "battery", vessel.name)]
    for number in numbers:
        battery = batteries[number]
        # Only a nuke can be set off at a distance; an unnamed launch passes the others over.
        if "standoff" in given and battery.payload != Payload.NUKE:
            if "battery" in given:
                message = f'only nukes have a standoff, and "{battery.name}" are not nukes'
                raise codes.BAD_VALUE.mistake(instruction.place, message, "remove `standoff`")
            continue
        task = Task(number, given["count"], *_aim(vessel, instruction), given.get("standoff", 0))
        yield Plan(task, hands, "" if "battery" in given else battery.name)
