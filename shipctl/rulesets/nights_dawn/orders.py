"""The orders, and who aboard a given ship can carry each out."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from shipctl.language.values import NAME, choice, whole
from shipctl.language.words import word_of
from shipctl.model.crew import best_first, pilot_of
from shipctl.model.tactics import Aim, Argument, Instruction, Order, Plan
from shipctl.model.vessel import find_part
from shipctl.rulesets.nights_dawn.design import Crew, Duty
from shipctl.rulesets.nights_dawn.states import System
from shipctl.rulesets.nights_dawn.stats import NightsDawnVessel

# In place of a system, where the dice will pick one.
ANY_SYSTEM = -1


class Verb(IntEnum):
    LAUNCH = 1
    FIRE = 2


class Laser(IntEnum):
    MASER = 0
    XRAY = 1


_AIMING = Argument("aiming", choice(System)._replace(form="SYSTEM"), labelled=True)

ORDERS = (
    Order(
        "launch",
        Verb.LAUNCH,
        "Launches up to N wasps from each attack battery, or from the one named",
        (
            Argument("count", whole(1), required=True),
            Argument("battery", NAME._replace(form='"Battery"')),
            _AIMING,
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
)


@dataclass(frozen=True, slots=True)
class Task:
    # The battery's number, or the kind of laser.
    weapon: int = 0
    amount: int = 0
    system: int = ANY_SYSTEM


def members(vessel: NightsDawnVessel) -> tuple[Crew, ...]:
    """The crew, and then a voidhawk itself, whose Mental Score stands for attribute + skill."""
    ship, mental = vessel.design, vessel.stat("mental")
    if not ship.voidhawk:
        return ship.crew
    mind = Crew(name=ship.name, dexterity=mental, intelligence=mental, perception=mental)
    return (*ship.crew, mind)


def crew_names(vessel: NightsDawnVessel) -> list[str]:
    return [member.name for member in members(vessel)]


def best_at(vessel: NightsDawnVessel, *traits: str) -> tuple[int, ...]:
    crew = members(vessel)
    skills = {n: sum(getattr(member, trait) for trait in traits) for n, member in enumerate(crew)}
    return best_first(skills, pilot_of(crew))


def plan(vessel: NightsDawnVessel, instruction: Instruction) -> Iterator[Plan]:
    ship, given = vessel.design, instruction.arguments
    system = given.get("aiming", ANY_SYSTEM)
    if instruction.order.verb == Verb.LAUNCH:
        numbers = [n for n, battery in enumerate(ship.batteries) if battery.duty != Duty.DEFENSE]
        if "battery" in given:
            names = (battery.name for battery in ship.batteries)
            numbers = [find_part(names, given["battery"], "battery", ship.name)]
        hands = best_at(vessel, "combat_wasp")
        for number in numbers:
            part = "" if "battery" in given else ship.batteries[number].name
            yield Plan(Task(number, given["count"], system), hands, part)
    else:
        for laser in [given["laser"]] if "laser" in given else Laser:
            if levels := ship.rating(word_of(laser)):
                part = "" if "laser" in given else word_of(laser)
                yield Plan(
                    Task(laser, levels, system), best_at(vessel, "perception", "gunnery"), part
                )
