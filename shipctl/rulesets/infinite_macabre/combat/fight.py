"""The state of an Infinite Macabre fight."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from shipctl.combat.fight import NOBODY, Combatant, Fight
from shipctl.rulesets.infinite_macabre.combat.orders import Task
from shipctl.rulesets.infinite_macabre.design.bands import Band, Setting
from shipctl.rulesets.infinite_macabre.design.crew import Member
from shipctl.rulesets.infinite_macabre.design.house import House
from shipctl.rulesets.infinite_macabre.design.keys import Module

# Steps of `Combatant.distance` in one of Thrust, so that each side can start half a band out.
STEPS = 2


class Switch(IntEnum):
    NOT_NEEDED = 0
    WAITING = 1
    ACTIVATED = 2


@dataclass(slots=True)
class Fitting:
    """A module, as it stands."""

    module: Module
    # Whether it uses capacitance, and so is off while the ship has no Power.
    powered: bool
    switch: Switch
    # The last turn in which it fired.
    fired: int = 0


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship."""

    bare_thrust: int
    maneuverability: int
    sensors: int
    reflexes: int
    # With any autopilot last, after so many people.
    crew: tuple[Member, ...]
    people: int
    pilot: int
    fittings: tuple[Fitting, ...]
    weapons: tuple[Fitting, ...]


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[Task]):
    """Its hit points are its empty hull boxes."""

    build: Build
    power: int
    mana: int
    superficial: int = 0
    structural: int = 0
    critical: int = 0
    # The Superficial boxes that were Structural, and that Damage Control cannot clear.
    patched: int = 0
    # What the hull takes off every dice pool.
    penalty: int = 0
    crippled: bool = False
    boosted: bool = False
    # The turn in which it was disabled, or began to break up.
    stricken: int = 0

    # What `refit` makes of the modules that are running.
    thrust: int = 0
    silhouette: int = 0
    defense: int = 0
    armor: int = 0
    shields: int = 0
    afterburner: int = 0
    sensor_band: int = 0
    autopilot: bool = False

    # The attacks made on it this turn.
    attacks: int = 0
    # The rest last until its own next turn.
    expended: bool = False
    moved: bool = False
    burn: int = 0
    evader: int = NOBODY


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    house: House
    setting: Setting
    opening: Band
    # For the log alone: the faces of the pool that is being rolled.
    faces: list[Any] = field(default_factory=list)
