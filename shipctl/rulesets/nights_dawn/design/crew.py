"""The rolls that crew make, and who aboard is best at each."""

from enum import IntEnum
from typing import NamedTuple

from shipctl.model.crew import best_first, pilot_of
from shipctl.rulesets.nights_dawn.design.keys import Crew
from shipctl.rulesets.nights_dawn.design.starting_state import System
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel

# In place of a system: where the dice will pick one, or where a roll uses none.
NO_SYSTEM = -1


class Skill(IntEnum):
    LASER = 0
    RECKON = 1
    SCAN = 2
    PRESENT = 3
    EVADE = 4
    PROGRAM = 5
    JUMP = 6
    HASTEN = 7
    PUSH = 8
    REBOOT = 9
    STABILIZE = 10
    FILTER = 11


class Recipe(NamedTuple):
    # The traits that are added. Where there is a choice, a member uses the best.
    choices: tuple[tuple[str, ...], ...]
    # The system whose viruses hinder the roll, and which a failure under jamming infects.
    system: int
    # What the log calls the roll's two modifiers.
    bonus: str = ""
    malus: str = ""


RECIPES = {
    Skill.LASER: Recipe((("perception", "gunnery"),), System.SENSORS, malus="aiming"),
    Skill.RECKON: Recipe((("intelligence", "space"),), NO_SYSTEM),
    Skill.SCAN: Recipe((("perception", "notice"),), System.SENSORS, "mass_sense", "stealth"),
    Skill.PRESENT: Recipe((("intelligence", "pilot"),), System.MANEUVERING),
    Skill.EVADE: Recipe((("intelligence", "pilot"), ("perception", "pilot")), System.MANEUVERING),
    Skill.PROGRAM: Recipe((("intelligence", "pilot"),), System.MANEUVERING, "maneuvering"),
    Skill.JUMP: Recipe((("intelligence", "space"),), System.ENGINES, malus="lost_engines"),
    Skill.HASTEN: Recipe((("intelligence",),), System.ENGINES, "engines"),
    Skill.PUSH: Recipe((("intelligence", "engineering"),), System.ENGINES, "engines"),
    Skill.REBOOT: Recipe((("intelligence",),), System.ENGINES, "engines", "EMP"),
    Skill.STABILIZE: Recipe(
        (("intelligence", "engineering"),), System.LIFE_SUPPORT, "life_support"
    ),
    Skill.FILTER: Recipe(
        (("intelligence", "communications"), ("intelligence", "intelligence")), NO_SYSTEM
    ),
}
SYSTEM_OF = tuple(int(RECIPES[skill].system) for skill in Skill)


class Member(NamedTuple):
    """One who can act: one of the crew, or a voidhawk itself."""

    name: str
    crew: Crew | None
    mental: int = 0

    def terms(self, *choices: tuple[str, ...]) -> dict[str, int]:
        """What it adds to a roll. A Mental Score stands for attribute and skill together."""
        if self.crew is None:
            return {"mental": self.mental}
        traits = max(choices, key=lambda traits: sum(getattr(self.crew, t) for t in traits))
        if len(set(traits)) < len(traits):
            return {f"doubled_{traits[0]}": 2 * getattr(self.crew, traits[0])}
        return {trait: getattr(self.crew, trait) for trait in traits}

    def skill(self, skill: Skill) -> int:
        return sum(self.terms(*RECIPES[skill].choices).values())

    @property
    def reflexes(self) -> dict[str, int]:
        return self.terms(("dexterity", "pilot"))

    @property
    def combat_wasp(self) -> int:
        return self.crew.combat_wasp if self.crew else 0


def members(vessel: NightsDawnVessel) -> list[Member]:
    """The crew, and then a voidhawk itself."""
    ship = vessel.design
    crew = [Member(member.name, member) for member in ship.crew]
    return [*crew, Member(ship.name, None, vessel.stat("mental"))] if ship.voidhawk else crew


def crew_names(vessel: NightsDawnVessel) -> list[str]:
    return [member.name for member in members(vessel)]


def flyers(vessel: NightsDawnVessel) -> list[int]:
    """The pilot, and a voidhawk itself."""
    crew = vessel.design.crew
    return [*([pilot_of(crew)] if crew else []), *([len(crew)] if vessel.design.voidhawk else [])]


def initiative(vessel: NightsDawnVessel) -> int:
    return max(sum(members(vessel)[flyer].reflexes.values()) for flyer in flyers(vessel))


def best(vessel: NightsDawnVessel, skill: Skill) -> int:
    return max(member.skill(skill) for member in members(vessel))


def ranked(
    vessel: NightsDawnVessel, scores: list[int], among: list[int] | None = None
) -> tuple[int, ...]:
    """The members' numbers, best first."""
    able = range(len(scores)) if among is None else among
    return best_first({n: scores[n] for n in able}, pilot_of(vessel.design.crew))
