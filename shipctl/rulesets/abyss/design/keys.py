"""The keys of an Abyss ship."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import ClassVar, NamedTuple

from shipctl import limits
from shipctl.language.cursor import Cursor
from shipctl.language.dice import DICE, Dice
from shipctl.language.schema import MANY, Block, block, key, part
from shipctl.language.values import (
    FLAG,
    PERCENTAGE,
    PRICE,
    WHOLE,
    Kind,
    choice,
    limited,
    whole,
)
from shipctl.model.crew import CrewMember, Station
from shipctl.model.design import Design, in_fixed_order
from shipctl.rulesets.abyss.design.arcs import ARCS, Arc, Arcs
from shipctl.rulesets.abyss.design.rolls import BEST_CHANCE
from shipctl.rulesets.abyss.design.tables import ROUNDS

GEES = whole(unit="g")._replace(form="G")
HEXES = whole(unit="hexes")._replace(form="N")


class Configuration(IntEnum):
    A = 0
    B = 1
    OTHER = 2


class Role(IntEnum):
    CIVILIAN = 0
    MILITARY = 1


class Mounting(IntEnum):
    FIXED = 0
    DETACHABLE = 1


class Maneuver(NamedTuple):
    gees: int = 0
    detachable: bool = False


@block
class Part(Block):
    cost: int = key(PRICE, "Its points, on top of any house prices", default=0)


@block
class Weapon(Part):
    SYNONYMS: ClassVar = {
        "bac": "accuracy to_hit hit attack chance basic_attack_chance",
        "damage": "dmg dice",
        "range": "reach",
        "shots": "rof rate_of_fire attacks",
        "arc": "facing",
        "cost": "points price",
        "count": "number quantity",
        "ammunition": "ammo rounds magazine",
    }

    bac: int = key(PERCENTAGE, "Its basic attack chance, in percent", default=0, required=True)
    damage: Dice = key(DICE, "What a hit does, before armor", default=Dice(), required=True)
    range: int = key(HEXES, "The most hexes that it reaches", default=0, required=True)
    shots: int = key(whole(1), "Shots a turn, one a round at most", default=1)
    arc: Arcs = key(ARCS, "Where it bears: one or more, each of 120°", default=(Arc.ALL,))
    count: int = key(
        limited(1, limits.WEAPONS, "weapons"), "How many; the other keys are each one's", default=1
    )
    ammunition: int | None = key(
        whole(1), "The shots that it carries; without this, it never runs out", default=None
    )

    @property
    def copies(self) -> int:
        return self.count

    @property
    def most_damage(self) -> int:
        return max(0, self.damage.most)

    @property
    def firepower(self) -> int:
        """The most that one of its `count` can do in a turn."""
        return self.most_damage * self.shots_a_turn

    @property
    def shots_a_turn(self) -> int:
        return min(self.shots, ROUNDS, self.ammunition or ROUNDS)

    @property
    def promise(self) -> float:
        """The mean damage of a hundred shots, with nothing to lower it."""
        return min(self.bac, BEST_CHANCE) * max(0, self.damage.mean)

    @property
    def carried(self) -> int:
        """The ammunition of its whole `count`; 0 if it needs none."""
        return self.count * (self.ammunition or 0)


def best_first(weapons: Sequence[Weapon]) -> list[int]:
    """The weapons' numbers, most promising first, however they were declared."""
    return sorted(in_fixed_order(weapons), key=lambda at: -weapons[at].promise)


@block
class Crew(CrewMember):
    SYNONYMS: ClassVar = {
        "station": "role job position",
        "space_tactics": "tactics piloting skill",
        "pnspd": "speed neural_speed physical_neural_speed reflexes",
    }

    station: Station = key(
        choice(Station), "The pilot is the one so marked, else the best", default=Station.CREW
    )
    space_tactics: int = key(WHOLE, "The pilot's keeps control and wins the order", default=40)
    pnspd: int = key(WHOLE, "Physical neural speed: the pilot's fires the ship sooner", default=10)


def _read_maneuver(cursor: Cursor) -> Maneuver:
    gees = GEES.read(cursor)
    mounting = choice(Mounting).read(cursor) if cursor.next_type else Mounting.FIXED
    return Maneuver(gees, mounting == Mounting.DETACHABLE)


@block
class Starship(Design):
    SYNONYMS: ClassVar = {
        "cost": "points price total",
        "notes": "note description",
        "image": "picture portrait",
        "class": "model",
        "configuration": "config",
        "thrust": "engine engines speed acceleration",
        "maneuver": "maneuverability maneuver_drives agility handling thrusters",
        "structure": "max_g g_limit stress frame",
        "hull": "damage_capacity hp hit_points health integrity",
        "armor": "plating",
        "grav_plates": "gravity_plates antigrav",
        "weapon": "gun guns laser lasers cannon cannons missile missiles turret",
        "part": "module equipment cargo",
        "crew": "pilot",
    }

    configuration: Configuration = key(
        choice(Configuration), "A is a one-drive fighter, B a bomber", default=Configuration.OTHER
    )
    role: Role = key(
        choice(Role), "A civilian's maneuver drives must be detachable", default=Role.MILITARY
    )
    thrust: int = key(GEES, "The engines: 2 MP a turn for each G", default=0)
    atmospheric_thrust: int | None = key(
        GEES, "Its thrust in an atmosphere, if that is less", default=None
    )
    drives: int = key(WHOLE, "Two allow emergency turns; four halve braking and slip", default=1)
    maneuver: Maneuver = key(
        Kind("G [detachable]", _read_maneuver),
        "The maneuver drives: 2 more MP a turn for each G, and ordinary turns",
        default=Maneuver(),
    )
    grav_plates: bool = key(FLAG, "They halve the cost of braking and slip", default=False)
    structure: int = key(GEES, "The most G that it bears unharmed", default=0, required=True)
    hull: int = key(whole(1), "Its hit points", default=1, required=True)
    armor: int = key(WHOLE, "Comes off the damage of each hit", default=0)
    computer: int = key(WHOLE, "Added to its side's roll for the order of battle", default=0)
    computer_speed: int = key(WHOLE, "A delay, added to its roll for firing order", default=0)
    weapons: tuple[Weapon, ...] = key(
        part(Weapon), "A weapon", default=(), word="weapon", most=limits.WEAPONS
    )
    parts: tuple[Part, ...] = key(
        part(Part), "Anything else that is paid for", default=(), word="part", most=MANY
    )
    crew: tuple[Crew, ...] = key(
        part(Crew), "Only the pilot's numbers count in a fight", default=(), most=limits.CREW
    )

    @property
    def pilot(self) -> Crew:
        """The one so marked, or else the best at it (R25)."""
        return max(
            self.crew, key=lambda one: (one.station == Station.PILOT, one.space_tactics, one.pnspd)
        )

    def rating(self, word: str) -> int:
        return self.maneuver.gees if word == "maneuver" else int(getattr(self, word))


_DEFAULT_CREW = (Crew(name="Pilot"),)


def complete(ship: Starship) -> Starship:
    in_air = ship.thrust if ship.atmospheric_thrust is None else ship.atmospheric_thrust
    return replace(ship, atmospheric_thrust=in_air, crew=ship.crew or _DEFAULT_CREW)
