"""The rolls that crew make, and who aboard is best at each."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from shipctl.model.crew import best_first, pilot_of
from shipctl.model.design import in_fixed_order
from shipctl.rulesets.nights_dawn.design.keys import Crew
from shipctl.rulesets.nights_dawn.design.stats import NightsDawnVessel
from shipctl.rulesets.nights_dawn.design.systems import NO_SYSTEM


@dataclass(frozen=True, slots=True, eq=False)
class Skill:
    """One sort of roll. Each is declared beside the order that makes it."""

    word: str
    # The traits that are added. Where there is a choice, a member uses the best.
    choices: tuple[tuple[str, ...], ...]
    # The system whose viruses hinder the roll, and which a failure under jamming infects (R29).
    system: int = NO_SYSTEM
    # Whether that system's level is the most success levels that the roll can have.
    capped: bool = False
    # What the log calls the roll's two modifiers.
    bonus: str = ""
    penalty: str = ""


INITIATIVE = Skill("initiative", (("dexterity", "pilot"),))


@dataclass(frozen=True, slots=True, eq=False)
class CrewSkill:
    """A skill as one ship's crew have it."""

    skill: Skill
    # What each member adds to the die.
    totals: tuple[int, ...]


class Member(NamedTuple):
    """One who can act: one of the crew, or a voidhawk itself."""

    name: str
    crew: Crew | None
    mental: int = 0

    def terms(self, skill: Skill) -> dict[str, int]:
        """What it adds to a roll. A Mental Score stands for attribute and skill together (R8)."""
        if self.crew is None:
            return {"mental": self.mental}
        traits = max(skill.choices, key=lambda traits: sum(getattr(self.crew, t) for t in traits))
        if len(set(traits)) < len(traits):
            return {f"doubled_{traits[0]}": 2 * getattr(self.crew, traits[0])}
        return {trait: getattr(self.crew, trait) for trait in traits}


def _marksmanship(member: Crew) -> int:
    return member.perception + member.gunnery


class Roster:
    """All who can act aboard a ship: the crew, and then a voidhawk itself."""

    def __init__(self, crew: tuple[Crew, ...], voidhawk: Member | None) -> None:
        self.members = [Member(member.name, member) for member in crew]
        self._pilot = pilot_of(crew)
        # Only the pilot and a voidhawk itself can fly.
        self.flyers = [self._pilot] if crew else []
        if voidhawk:
            self.members.append(voidhawk)
            self.flyers.append(len(crew))
        # Of equals, the one who would be missed least at the weapons goes first (R7).
        self._by_spareness = [
            *sorted(
                in_fixed_order(crew), key=lambda n: crew[n].combat_wasp + _marksmanship(crew[n])
            ),
            *range(len(crew), len(self.members)),
        ]
        self.names = tuple(member.name for member in self.members)
        # A Mental Score adds nothing to wasps (R8).
        self.combat_wasp = tuple(m.crew.combat_wasp if m.crew else 0 for m in self.members)
        self._skills: dict[Skill, CrewSkill] = {}
        self._rankings: dict[tuple[tuple[int, ...], bool], tuple[int, ...]] = {}
        self.initiative = max(self.skill(INITIATIVE).totals[flyer] for flyer in self.flyers)

    def skill(self, skill: Skill) -> CrewSkill:
        if skill not in self._skills:
            totals = tuple(sum(member.terms(skill).values()) for member in self.members)
            self._skills[skill] = CrewSkill(skill, totals)
        return self._skills[skill]

    def best(self, skill: Skill) -> int:
        return max(self.skill(skill).totals)

    def anyone(self) -> tuple[int, ...]:
        """The members' numbers, for work that takes no skill."""
        return self.ranked((0,) * len(self.members))

    def ranked(self, scores: tuple[int, ...], flying: bool = False) -> tuple[int, ...]:
        """The members' numbers, best first (R7)."""
        if (scores, flying) not in self._rankings:
            able = [n for n in self._by_spareness if n in self.flyers or not flying]
            self._rankings[scores, flying] = best_first({n: scores[n] for n in able}, self._pilot)
        return self._rankings[scores, flying]


# Variants of one design share their crew.
_roster = lru_cache(maxsize=1024)(Roster)


def roster_of(vessel: NightsDawnVessel) -> Roster:
    ship = vessel.design
    return _roster(
        ship.crew, Member(ship.name, None, vessel.stat("mental")) if ship.voidhawk else None
    )


def crew_names(vessel: NightsDawnVessel) -> tuple[str, ...]:
    return roster_of(vessel).names
