"""The state of an Infinite Macabre fight."""

from dataclasses import dataclass
from enum import IntEnum, auto
from typing import NamedTuple

from shipctl.combat.fight import NEVER, NOBODY, Combatant, Fight
from shipctl.combat.memory import Memory
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.order import MacabreOrder, Task
from shipctl.rulesets.infinite_macabre.design.bands import Band, Setting
from shipctl.rulesets.infinite_macabre.design.crew import Roster, Skill
from shipctl.rulesets.infinite_macabre.design.house import House
from shipctl.rulesets.infinite_macabre.design.keys import Grade, Module

# Steps of `Combatant.distance` in one of Thrust, so that each side can start half a band out.
STEPS = 2
# The Power that a Crippled ship pays on top for a maneuver.
CRIPPLED_COST = 1
# What a boost or an afterburn costs in Power, and the Thrust that a boost adds.
THRUST_COST = 1
BOOST_THRUST = 1


class Switch(IntEnum):
    NOT_NEEDED = auto()
    WAITING = auto()
    ACTIVATED = auto()


@dataclass(slots=True)
class Fitting:
    """A module, as it stands."""

    module: Module
    # Whether all of it, and whether its shields and afterburner, are off without Power.
    powered: bool
    uses_capacitance: bool
    switch: Switch
    last_fired: int = 0


@dataclass(frozen=True, slots=True)
class Weapon:
    # Its number in the ship's equipment.
    module: int
    damage: int
    grade: Grade
    piercing: int
    # The greatest distance at which it fires.
    reach: int
    power: int
    mana: int
    improvised: bool


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship."""

    bare_thrust: int
    maneuverability: int
    sensors: int
    systems: int
    # The pilot's part of Defense.
    reflexes: int
    # With any autopilot last, after so many people.
    roster: Roster
    people: int
    # Before any module is activated.
    hull_boxes: int
    full_power: int
    # The strongest and the best first, with the gunners' dice by member.
    weapons: tuple[Weapon, ...]
    gunners: tuple[int, ...]
    attack_dice: tuple[int, ...]
    # Those who can evade, the best first, with the dice by member; and the best pool for repairs.
    flyers: tuple[int, ...]
    evasion_dice: tuple[int, ...]
    repair_dice: int
    # Of the weapons that it was built with, and the most Power that any takes.
    shortest_reach: int
    dearest_shot: int
    # Whether any module waits to be activated.
    has_switches: bool


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[MacabreOrder, Task]):
    """Its hit points are its empty hull boxes."""

    build: Build
    fittings: tuple[Fitting, ...]
    # Whether its tactics have a line for `evade`, and one for `boost`.
    evades: bool = False
    boosts: bool = False
    initiative_bonus: int = 0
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
    # The last turn in which it fired, and in which it used its improvised weapon.
    last_fired: int = 0
    last_improvised: int = 0
    # The ship that its last move brought it within Short of, and whether that was a withdrawal.
    closed_with: int = NOBODY
    withdrew: bool = False
    last_moved: int = 0
    # A hash of the modules that it has activated.
    activations: int = 0

    # What `review_modules` makes of the modules that are running.
    thrust: int = 0
    silhouette: int = 0
    defense: int = 0
    armor: int = 0
    shields: int = 0
    afterburner: int = 0
    sensor_band: int = 0
    autopilot: bool = False
    # Whether anything is running that it would lose with its last point of Power.
    needs_power: bool = False

    # The attacks made on it this turn.
    attacks: int = 0
    # The rest last until its own next turn.
    spent_power: bool = False
    moved: bool = False
    burn: int = 0
    # How far a line with `wisely` has chosen to move, and whom it has chosen for an action.
    wise_move: int = 0
    wise_member: int = NOBODY
    # A hash of what it has done.
    deeds: int = 0
    # Who is evading.
    evader: int = NOBODY

    # What `review_enemies` finds. All but the first are only for a ship that wants to leave.
    main_enemy: int = NOBODY
    fastest_enemy: int = 0
    under_fire: bool = False
    head_start: int = 0
    # The harm that a point of its Power is worth, for the question that is being worked out.
    price_of_power: float = 0.0


@dataclass(frozen=True, slots=True)
class PoolOdds:
    """By the size of a pool, from the chance die up."""

    success_chance: tuple[float, ...]
    # The mean number of successes, where there is any.
    successes: tuple[float, ...]
    per_die: float


@dataclass(slots=True)
class Spread:
    """No active ship of a side has a distance from the centre that is outside these."""

    inmost: int = 0
    outmost: int = 0


class Roller(NamedTuple):
    """Whose pool is being rolled, and how it has fallen so far."""

    ship: Ship
    member: int
    skill: Skill
    target: Ship | None
    faces: list[int]


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    house: House
    # Whether any ship was hidden as the turn began, to spare a look at every enemy.
    any_hidden: bool
    # By side in a fight of fleets, for the same reason. Otherwise there are none.
    spreads: tuple[Spread, ...]
    odds: PoolOdds
    # Answers to what `wisely` asks.
    memory: Memory
    # The first line that the actor has passed over, and that another order could make possible.
    first_waiting: int = NEVER
    # A hash of how things stand at this decision, or 0 until it is needed.
    situation: int = 0
    # What the first die of the last pool showed.
    first_face: int = 0
    setting: Setting
    opening: Band
    # For the log, and for the dice's labels.
    roller: Roller


@rule
def is_of_fleets(fight: Battle) -> bool:
    return len(fight.spreads) > 0


@rule
def has_allies(ship: Ship) -> bool:
    return ship.side.active > 1


@rule
def defense_now(ship: Ship) -> int:
    """Defense drops by 1 for each earlier attack on the ship in the turn (R11)."""
    return max(0, ship.defense - ship.attacks)


@rule
def crippled_cost(ship: Ship) -> int:
    """The Power that it pays on top for every maneuver."""
    return CRIPPLED_COST if ship.crippled else 0
