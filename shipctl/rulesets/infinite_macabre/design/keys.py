"""The keys of an Infinite Macabre ship."""

import re
from dataclasses import replace
from enum import IntEnum
from functools import lru_cache
from operator import attrgetter
from typing import Any, ClassVar, NamedTuple

from shipctl import codes, limits
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.schema import MANY, Block, block, key, part
from shipctl.language.values import FLAG, SIGNED, TEXT, WHOLE, Kind, choice, read_whole
from shipctl.language.words import word_of
from shipctl.model.crew import CrewMember
from shipctl.model.design import Design
from shipctl.rulesets.infinite_macabre.design.bands import Band, Setting

ATTRIBUTES = ("chassis", "engine", "propulsion", "sensors", "systems")
# What a module can add to its ship, each by a rating.
EFFECTS = (
    "hull_reinforcement",
    "backup_power",
    "boosters",
    "afterburner",
    "armor",
    "shields",
    "sensor_range",
)
# Each kind of slot, and the attribute that gives two of it a dot.
SLOTS = {"hard_points": "chassis", "capacitance": "engine", "protocols": "systems"}
# Room for a full armament and as much again, within the limit on order lines.
MOST_MODULES = 2 * limits.WEAPONS


class Craft(IntEnum):
    STELLAR = 0
    PLANETARY = 1
    HYBRID = 2

    @property
    def settings(self) -> tuple[Setting, ...]:
        """Where it can fly."""
        return tuple(Setting) if self == Craft.HYBRID else (Setting[self.name],)


class Grade(IntEnum):
    SUPERFICIAL = 0
    STRUCTURAL = 1
    CRITICAL = 2


class Damage(NamedTuple):
    rating: int
    grade: Grade = Grade.STRUCTURAL


class Share(NamedTuple):
    """One owner's dots in a Merit."""

    dots: int
    name: str


def _read_dots(cursor: Cursor, least: int = 0) -> int:
    """A number, or dots: `•••`, or `OOO` from a keyboard that has none."""
    if cursor.next_type != "WORD" or not re.fullmatch("[Oo]+", cursor.here.text):
        return read_whole(cursor, least)
    place = cursor.here
    letters = cursor.take("", "WORD")
    if len(set(letters)) > 1:
        message = f"`{letters[:40]}` is ambiguous: its small letters may be dots, or empty circles"
        raise cursor.mistake(message, place)
    if len(letters) > limits.RATING:
        raise codes.TOO_LARGE.mistake(place, f"this number is past the limit of {limits.RATING:,}")
    cursor.respell(letters, "•" * len(letters))
    return len(letters)


def _read_share(cursor: Cursor) -> Share:
    dots = _read_dots(cursor, 1)
    return Share(dots, cursor.name("an owner's name in quotes").name if cursor.next_type else "")


def _read_damage(cursor: Cursor) -> Damage:
    if cursor.next_type == "SIGNED" and cursor.here.text.startswith("+"):
        cursor.respell(cursor.tokens[cursor.index], cursor.here.text.removeprefix("+"))
    rating = _read_dots(cursor)
    return Damage(rating, cursor.guess(_GRADES, "grade") if cursor.next_type else Grade.STRUCTURAL)


def _stated(word: str, kind: Kind = WHOLE) -> Any:
    """A key for a stat that is worked out, and that an author may list all the same."""
    return key(kind, "As its author claims; checked, and not inherited", default=None, word=word)


DOTS = WHOLE._replace(read=_read_dots)
# Authors write a grade as the host game's kind of wound, or as its first letter: `+2L`.
_WOUNDS = {"bashing": Grade.SUPERFICIAL, "lethal": Grade.STRUCTURAL, "aggravated": Grade.CRITICAL}
_GRADES = spellings({word_of(grade): grade for grade in Grade}) | {
    typed: (word_of(grade), grade)
    for wound, grade in _WOUNDS.items()
    for typed in (wound, wound[0])
}
_GRADE = choice(Grade)
_SHARE = Kind('N ["Owner"]', _read_share, least=1)


@block
class Module(Block):
    SYNONYMS: ClassVar = {
        "damage": "dmg",
        "hull_reinforcement": "hull hull_integrity hp",
        "boosters": "thrust speed",
        "backup_power": "battery",
        "piercing": "ap armor_piercing penetration",
        "power": "power_cost energy",
        "mana": "mana_cost",
        "cost": "points price",
        "notes": "note description effect",
    }

    hull_reinforcement: int = key(DOTS, "Adds hull boxes", default=0)
    backup_power: int = key(DOTS, "Adds Power", default=0)
    boosters: int = key(DOTS, "Adds Thrust", default=0)
    afterburner: int = key(DOTS, "Adds to one move, on the order `afterburn`", default=0)
    armor: int = key(DOTS, "Comes off each hit, worst points first", default=0)
    shields: int = key(DOTS, "Turns Structural points of each hit into Superficial", default=0)
    sensor_range: int = key(DOTS, "Adds bands that are scanned without penalty", default=0)
    autopilot: bool = key(FLAG, "Acts as one more of the crew", default=False)
    damage: Damage | None = key(
        Kind(f"N [{_GRADE.form}]", _read_damage),
        "Makes it a weapon; Structural if no grade is given",
        default=None,
    )
    range: Band = key(choice(Band), "The farthest band that a weapon reaches", default=Band.SHORT)
    piercing: int = key(DOTS, "A weapon ignores this much of shields, then armor", default=0)
    power: int = key(WHOLE, "Power for each shot or activation", default=0)
    mana: int = key(WHOLE, "Mana for each shot or activation", default=0)
    notes: str = key(TEXT, "What it does; printed, and logged when it is activated", default="")
    cost: int | None = key(WHOLE, "Its price, in place of the list's", default=None)
    hard_points: int | None = key(
        WHOLE, "In place of one for each weapon or effect but an autopilot", default=None
    )
    capacitance: int | None = key(
        WHOLE, "In place of one for shields, an afterburner or a Power cost", default=None
    )
    protocols: int | None = key(WHOLE, "In place of one for an autopilot", default=None)

    @property
    def effects(self) -> dict[str, int]:
        return {word: rating for word in EFFECTS if (rating := getattr(self, word))}

    @property
    def switched(self) -> bool:
        """Whether it has effects that wait until it is activated."""
        return bool((self.power or self.mana) and (self.effects or self.autopilot))

    @property
    def powered(self) -> bool:
        """Whether all of it needs Capacitance, and not only its shields or afterburner (R20)."""
        for_those = 1 if (self.shields or self.afterburner) and not self.power else 0
        return (self.capacitance or 0) > for_those

    @property
    def listed_slots(self) -> dict[str, int]:
        return {
            "hard_points": len(self.effects) + (self.damage is not None),
            "capacitance": int(bool(self.shields or self.afterburner or self.power)),
            "protocols": int(self.autopilot),
        }


IMPROVISED = Module(name="Improvised weapon", damage=Damage(0, Grade.SUPERFICIAL), range=Band.CLOSE)


@block
class Crew(CrewMember):
    SYNONYMS: ClassVar = {
        "station": "role job position",
        "dexterity": "dex",
        "intelligence": "int",
        "drive": "pilot piloting",
        "firearms": "gunnery guns shooting",
        "crafts": "repair engineering",
    }

    wits: int = key(DOTS, "Attribute: Defense and scans", default=2)
    dexterity: int = key(DOTS, "Attribute: Defense, initiative, attacks and evasion", default=2)
    composure: int = key(DOTS, "Attribute: initiative and scans", default=2)
    intelligence: int = key(DOTS, "Attribute: repairs", default=2)
    drive: int = key(DOTS, "Skill: evasion", default=1)
    firearms: int = key(DOTS, "Skill: attacks", default=1)
    crafts: int = key(DOTS, "Skill: repairs", default=1)


@block
class Starship(Design):
    SYNONYMS: ClassVar = {
        "cost": "points price total",
        "notes": "note description",
        "image": "picture portrait",
        "class": "model",
        "starship": "merit dots spaceship",
        "chassis": "size frame",
        "engine": "reactor",
        "propulsion": "thrusters drive",
        "sensors": "scanners radar",
        "systems": "computer",
        "craft": "type kind",
        "module": "weapon weapons gun guns laser cannon upgrade part",
        "crew": "pilot",
        "hull_integrity": "hull hp hit_points health structure",
        "thrust": "speed",
        "maneuverability": "handling",
    }
    # The stats that an author may state. Like `cost`, each is checked and changes nothing.
    CLAIMS: ClassVar = (
        *("hull_integrity", "power", "thrust", "maneuverability", "silhouette", "defense"),
        *("cyber_defense", *SLOTS, "crew_positions"),
    )

    starship: tuple[Share, ...] = key(
        _SHARE,
        "An owner's Merit dots, each worth 5 points of budget",
        default=(),
        most=MANY,
        also="spacecraft",
    )
    manadrive: tuple[Share, ...] = key(
        _SHARE, "An owner's Merit dots, 5 at most in all; costs no points", default=(), most=MANY
    )
    chassis: int = key(DOTS, "Its size: hull, Hard Points and crew positions", default=1)
    engine: int = key(DOTS, "Power, Capacitance and Thrust", default=1, also="generator")
    propulsion: int = key(DOTS, "Maneuverability", default=1)
    sensors: int = key(DOTS, "Dice for scans, and the bands scanned without penalty", default=1)
    systems: int = key(
        DOTS, "Protocols, cyber-defense and an autopilot's dice", default=1, also="system"
    )
    craft: Craft = key(choice(Craft), "Where it can fly", default=Craft.STELLAR)
    modules: tuple[Module, ...] = key(
        part(Module), "A weapon or an upgrade", default=(), word="module", most=MOST_MODULES
    )
    crew: tuple[Crew, ...] = key(part(Crew), "One action a turn each", default=(), most=limits.CREW)
    stated_hull_integrity: int | None = _stated("hull_integrity")
    stated_power: int | None = _stated("power")
    stated_thrust: int | None = _stated("thrust")
    stated_maneuverability: int | None = _stated("maneuverability", SIGNED)
    stated_silhouette: int | None = _stated("silhouette", SIGNED)
    stated_defense: int | None = _stated("defense")
    stated_cyber_defense: int | None = _stated("cyber_defense")
    stated_hard_points: int | None = _stated("hard_points")
    stated_capacitance: int | None = _stated("capacitance")
    stated_protocols: int | None = _stated("protocols")
    stated_crew_positions: int | None = _stated("crew_positions")

    def rating(self, word: str) -> int:
        return int(getattr(self, word))

    def total(self, word: str) -> int:
        """An effect or a kind of slot, over all its modules."""
        return sum(map(attrgetter(word), self.modules))

    def standing(self, word: str) -> int:
        """An effect, over the modules that need no activating."""
        return sum(getattr(module, word) for module in self.modules if not module.switched)

    @property
    def weapons(self) -> tuple[Module, ...]:
        return tuple(module for module in self.modules if module.damage)

    @property
    def equipment(self) -> tuple[Module, ...]:
        """Its modules, and then the improvised weapon, unless a better one is always ready."""
        for module in self.modules:
            if module.damage and not (module.power or module.mana or module.powered):
                return self.modules
        return (*self.modules, IMPROVISED)


def dots(shares: tuple[Share, ...]) -> int:
    return sum(share.dots for share in shares)


def by_chassis(words: tuple[str, ...], ship: Starship) -> str:
    """The words for Chassis 1, 2 and so on; the last stand for any that is larger."""
    return words[max(1, min(ship.chassis, len(words))) - 1]


_DEFAULT_CREW = (Crew(name="Crew"),)


def complete(ship: Starship) -> Starship:
    modules = tuple(map(_with_slots, ship.modules))
    manned = ship.crew or ship.standing("autopilot")
    return replace(ship, modules=modules, crew=ship.crew if manned else _DEFAULT_CREW)


# Variants of one design share most of their modules.
@lru_cache(maxsize=1024)
def _with_slots(module: Module) -> Module:
    unstated: dict[str, Any] = {
        word: count for word, count in module.listed_slots.items() if not module.wrote(word)
    }
    if all(getattr(module, word) == count for word, count in unstated.items()):
        return module
    return replace(module, **unstated)
