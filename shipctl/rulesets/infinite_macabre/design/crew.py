"""Who can act aboard a ship, and the dice that each brings to a roll."""

from functools import cache, cached_property, lru_cache
from typing import Any, NamedTuple

from shipctl.model.crew import best_first, pilot_of
from shipctl.model.design import in_fixed_order
from shipctl.model.vessel import Vessel
from shipctl.rulesets.infinite_macabre.design.keys import Crew, Starship


class Skill(NamedTuple):
    """One sort of roll: an attribute and a skill, or two attributes."""

    word: str
    traits: tuple[str, str]


ATTACK = Skill("attack", ("dexterity", "firearms"))
EVASION = Skill("evasion", ("dexterity", "drive"))
REPAIR = Skill("repair", ("intelligence", "crafts"))
SCAN = Skill("scan", ("wits", "composure"))
INITIATIVE = Skill("initiative", ("dexterity", "composure"))


class Member(NamedTuple):
    """One who can act: one of the crew, or the autopilot."""

    name: str
    crew: Crew | None
    # What the autopilot has in place of any traits (R8).
    systems: int = 0
    maneuverability: int = 0

    def terms(self, skill: Skill) -> dict[str, int]:
        if self.crew is None:
            return {"systems": self.systems, "maneuverability": self.maneuverability}
        return {trait: getattr(self.crew, trait) for trait in skill.traits}

    def dice(self, skill: Skill) -> int:
        return sum(self.terms(skill).values())


class Roster:
    """All who can act aboard a ship: the crew, and then the autopilot."""

    def __init__(self, crew: tuple[Crew, ...], autopilot: Member | None) -> None:
        self.members = [Member(member.name, member) for member in crew]
        self.pilot = pilot_of(crew)
        # The pilot's part of Defense, and 0 without a crew.
        self.reflexes = min(crew[self.pilot].wits, crew[self.pilot].dexterity) if crew else 0
        self.flyers = {self.pilot}
        if autopilot:
            self.members.append(autopilot)
            self.flyers.add(len(crew))
        # The autopilot comes last here too, since a tie is better settled for a person.
        self._fixed_order = [*in_fixed_order(crew), *range(len(crew), len(self.members))]
        self.names = tuple(member.name for member in self.members)
        self.dice = cache(self._dice)
        self.best_first = cache(self._best_first)
        self.idle_first = cache(self._idle_first)

    def _dice(self, skill: Skill) -> tuple[int, ...]:
        """By member."""
        return tuple(member.dice(skill) for member in self.members)

    def _best_first(self, skill: Skill) -> tuple[int, ...]:
        """Of equals, the one who is least use at the guns, and then at repairs, comes first."""
        attack, repair, dice = self.dice(ATTACK), self.dice(REPAIR), self.dice(skill)
        members = sorted(self._fixed_order, key=lambda member: (attack[member], repair[member]))
        return best_first({member: dice[member] for member in members}, self.pilot)

    @cached_property
    def most_easily_spared(self) -> tuple[int, ...]:
        """For an order without a roll: the worst gunner first, and the pilot last."""
        return best_first(dict.fromkeys(reversed(self.best_first(ATTACK)), 0), self.pilot)

    def _idle_first(self, weapons: int) -> tuple[int, ...]:
        """Those without a weapon to fire, the pilot last of them, and then the worst gunner."""
        gunners = self.best_first(ATTACK)[:weapons]
        idle = (member for member in self.most_easily_spared if member not in gunners)
        return (*idle, *reversed(gunners))


# Variants of one design share their crew.
_roster = lru_cache(maxsize=1024)(Roster)


def roster_of(ship: Starship) -> Roster:
    """The autopilot goes by its module's name, and several autopilots are one (R8)."""
    for module in ship.modules:
        if module.autopilot:
            return _roster(
                ship.crew, Member(module.name, None, ship.systems, maneuverability(ship))
            )
    return _roster(ship.crew, None)


def crew_names(vessel: Vessel[Starship, Any]) -> tuple[str, ...]:
    return roster_of(vessel.design).names


def maneuverability(ship: Starship) -> int:
    return ship.propulsion - ship.chassis


def reflexes(ship: Starship) -> int:
    """An autopilot puts Systems in the pilot's place, if that is better (R8)."""
    return max(roster_of(ship).reflexes, ship.systems if ship.total("autopilot") else 0)
