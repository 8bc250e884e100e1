"""The keys of a Night's Dawn ship."""

from dataclasses import replace
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple

from shipctl import limits
from shipctl.language.cursor import Cursor
from shipctl.language.schema import Block, block, key, part, read_block
from shipctl.language.values import FLAG, WHOLE, Kind, Sort, choice, read_flag, read_whole, whole
from shipctl.model.crew import CrewMember
from shipctl.model.design import Design

BASE_SCORE = 10
# What a voidhawk is born with: free, and the least that it can have.
VOIDHAWK = {
    "armor": 60,
    "damage_capacity": 200,
    "engines": 6,
    "maneuvering": 12,
    "sensors": 4,
    "toughness": 3,
    "mental": 12,
}
SPACEPLANE_RATINGS = ("armor", "damage_capacity", "engines", "maneuvering", "sensors", "toughness")


class Breed(IntEnum):
    ADAMIST = 0
    VOIDHAWK = 1


class Role(IntEnum):
    PRIVATE = 0
    MILITARY = 1


class Payload(IntEnum):
    KINETIC = 0
    EXPLOSIVE = 1
    LASER = 2
    EMP = 3
    NUKE = 4
    ANTIMATTER = 5


class Drive(IntEnum):
    FUSION = 0
    ANTIMATTER = 1


class Duty(IntEnum):
    ATTACK = 0
    DEFENSE = 1
    BOTH = 2


class Engines(NamedTuple):
    level: int = 0
    antimatter: bool = False


@block
class Battery(Block):
    SYNONYMS: ClassVar = {
        "count": "number amount quantity ammo",
        "payload": "warhead type kind",
        "score": "combat_score skill",
        "duty": "role",
    }

    count: int = key(WHOLE, "How many wasps; bought in tens", default=0, required=True)
    payload: Payload = key(choice(Payload), "What they carry", default=Payload.KINETIC)
    score: int = key(WHOLE, "Their Combat Score", default=BASE_SCORE)
    drive: Drive = key(choice(Drive), "Antimatter is faster, and illegal", default=Drive.FUSION)
    duty: Duty = key(
        choice(Duty),
        "Whether they screen the ship; `attack` for nukes and antimatter",
        default=Duty.BOTH,
    )

    @property
    def sort_of_wasp(self) -> tuple[str, int, str]:
        """Batteries that share this are one stock (R12). Sorting by it puts the better first."""
        return self.payload.name, -self.score, self.drive.name


@block
class Nodes(Block):
    redundancy: int = key(WHOLE, "Lost engine levels that a jump ignores", default=0)


_SHARE = "Starts at a third of the ship's"


@block
class Spaceplane(Block):
    SYNONYMS: ClassVar = {
        "damage_capacity": "hull hp hit_points health integrity",
        "engines": "thrust speed",
    }

    armor: int | None = key(WHOLE, _SHARE, default=None)
    damage_capacity: int | None = key(whole(1), _SHARE, default=None)
    engines: int | None = key(WHOLE, _SHARE, default=None)
    maneuvering: int | None = key(WHOLE, _SHARE, default=None)
    sensors: int | None = key(WHOLE, _SHARE, default=None)
    toughness: int | None = key(WHOLE, _SHARE, default=None)


@block
class Crew(CrewMember):
    SYNONYMS: ClassVar = {
        "station": "role job position",
        "dexterity": "dex agility",
        "intelligence": "int",
        "perception": "per",
        "pilot": "piloting flying",
        "gunnery": "gunner guns",
        "combat_wasp": "wasps",
        "engineering": "repair",
        "communications": "comms",
        "space": "navigation astrogation",
    }

    dexterity: int = key(WHOLE, "Attribute: initiative", default=2)
    intelligence: int = key(WHOLE, "Attribute: jumps, repairs and most flying", default=2)
    perception: int = key(WHOLE, "Attribute: lasers and scans", default=2)
    pilot: int = key(WHOLE, "Skill: initiative and flying", default=0)
    space: int = key(WHOLE, "Skill: jumps, and aiming without sensors", default=0)
    combat_wasp: int = key(WHOLE, "Skill: wasps, in attack and defense", default=0)
    gunnery: int = key(WHOLE, "Skill: lasers", default=0)
    notice: int = key(WHOLE, "Skill: scans", default=0)
    engineering: int = key(WHOLE, "Skill: pushed engines and life support", default=0)
    communications: int = key(WHOLE, "Skill: filtering a jammer's static", default=0)


def _read_engines(cursor: Cursor) -> Engines:
    level = read_whole(cursor)
    return Engines(level, bool(cursor.next_type) and choice(Drive).read(cursor) == Drive.ANTIMATTER)


def _read_nodes(cursor: Cursor) -> Nodes | None:
    return read_block(Nodes, cursor) if read_flag(cursor) else None


def _read_space_defense(cursor: Cursor) -> int:
    if cursor.next_type in WHOLE.starts:
        return read_whole(cursor)
    return BASE_SCORE if read_flag(cursor) else 0


@block
class Starship(Design):
    SYNONYMS: ClassVar = {
        "cost": "points price total",
        "notes": "note description",
        "image": "picture portrait",
        "class": "model",
        "kind": "type",
        "damage_capacity": "hull hull_points structure dc hp hit_points health integrity",
        "engines": "drive drives thrust speed acceleration",
        "maneuvering": "maneuver maneuverability agility handling",
        "sensors": "scanners radar",
        "armor": "plating",
        "nodes": "jump jump_drive jump_nodes ztt ztt_drive ftl hyperdrive warp warp_drive",
        "maser": "laser lasers guns maser_cannon",
        "xray": "xray_laser xray_lasers",
        "wasps": "combat_wasp combat_wasps missiles torpedoes drones",
        "space_defense": "point_defense",
        "electronic_warfare": "ecm ew jammer jammers",
        "stealth": "cloak",
        "lifeboats": "escape_pods",
        "spaceplane": "shuttle shuttles",
        "zero_tau_pods": "pods stasis_pods",
        "complement": "crew crew_size crew_count people passengers",
    }

    kind: Breed = key(choice(Breed, "kind"), "Built or grown", default=Breed.ADAMIST, decisive=True)
    role: Role = key(choice(Role), "Private ships may carry 4 laser levels", default=Role.PRIVATE)
    armor: int = key(WHOLE, "Comes off the damage of each hit", default=0)
    damage_capacity: int = key(whole(1), "Its hit points; required for an Adamist", default=0)
    engines: Engines = key(
        Kind("N [antimatter]", _read_engines), "Power and thrust", default=Engines(), decisive=True
    )
    maneuvering: int = key(WHOLE, "The gees that it can add in a turn", default=0)
    sensors: int = key(WHOLE, "Caps the success levels of lasers and scans", default=0)
    toughness: int = key(WHOLE, "Resists system damage; racks 10 wasps a level", default=0)
    life_support: int = key(WHOLE, "Carries 20 people a level", default=0)
    mental: int = key(WHOLE, "A voidhawk's Mental Score, before its armor's penalty", default=0)
    nodes: Nodes | None = key(
        Kind("[{ … }]", _read_nodes, inner=Nodes, sort=Sort.BLOCK),
        "Lets it jump; a voidhawk has them",
        default=None,
    )
    lifeboats: int = key(WHOLE, "Lets the crew abandon ship", default=0)
    zero_tau_pods: int = key(WHOLE, "Each carries one person without life support", default=0)
    stealth: bool = key(FLAG, "Lets it be placed hidden", default=False)
    spaceplanes: tuple[Spaceplane, ...] = key(
        part(Spaceplane), "An orbital shuttle", default=(), word="spaceplane", most=limits.WEAPONS
    )
    electronic_warfare: int = key(WHOLE, "Its jammers' level", default=0)
    maser: int = key(WHOLE, "Levels of maser, fired as one shot", default=0)
    xray: int = key(WHOLE, "Levels of x-ray laser, fired as one shot", default=0)
    space_defense: int = key(
        Kind("[SCORE]", _read_space_defense), "Automatic defense; 10 if no score", default=0
    )
    batteries: tuple[Battery, ...] = key(
        part(Battery), "A battery of combat wasps", default=(), word="wasps", most=limits.WEAPONS
    )
    complement: int = key(WHOLE, "People aboard; at least the crew", default=0)
    couches: bool = key(FLAG, "Acceleration couches, which make 8 g safe", default=True)
    drama_points: int = key(WHOLE, "Spent to `evade`", default=0)
    crew: tuple[Crew, ...] = key(part(Crew), "One action a turn each", default=(), most=limits.CREW)

    @property
    def voidhawk(self) -> bool:
        return self.kind == Breed.VOIDHAWK

    def rating(self, word: str) -> int:
        return self.engines.level if word == "engines" else int(getattr(self, word))

    def base(self, word: str) -> int:
        return VOIDHAWK.get(word, 0) if self.voidhawk else 0


# Unless their duty says otherwise (R6).
_NEVER_A_SCREEN = (Payload.NUKE, Payload.ANTIMATTER)
# For an Adamist that lists none (R5).
_DEFAULT_CREW = (Crew(name="Crew"),)


def complete(ship: Starship) -> Starship:
    filled: dict[str, Any] = {}
    if ship.voidhawk:
        filled = {word: base for word, base in VOIDHAWK.items() if not ship.wrote(word)}
        if "engines" in filled:
            filled["engines"] = Engines(filled["engines"])
        filled["nodes"] = ship.nodes or Nodes()
    elif not ship.crew:
        filled["crew"] = _DEFAULT_CREW
    if any(battery.payload in _NEVER_A_SCREEN for battery in ship.batteries):
        filled["batteries"] = tuple(
            replace(battery, duty=Duty.ATTACK)
            if battery.payload in _NEVER_A_SCREEN and not battery.wrote("duty")
            else battery
            for battery in ship.batteries
        )
    return replace(ship, **filled) if filled else ship
