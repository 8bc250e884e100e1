"""The state of a Night's Dawn fight. Distances are in metres, and speeds in metres a turn."""

from dataclasses import dataclass, field

from shipctl.combat.fight import NEVER, NOBODY, Combatant, Fight
from shipctl.portable import Scratch
from shipctl.rulesets.nights_dawn.combat.orders import Course, Task
from shipctl.rulesets.nights_dawn.design.crew import NO_SYSTEM, Member
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.nights_dawn.design.keys import Battery
from shipctl.rulesets.nights_dawn.design.starting_state import System

# Five minutes, after which a salvo that EMPs have kept from its target is out of fuel.
LONGEST_FLIGHT = 60


@dataclass(slots=True)
class Rack:
    """A battery and what is left in it."""

    battery: Battery
    # One wasp's damage, under the house numbers.
    damage: int
    wasps: int
    # Whether more than one line of tactics launches from it.
    shared: bool


@dataclass(frozen=True, slots=True)
class Operator:
    """A member of the crew, or a voidhawk itself."""

    member: Member
    combat_wasp: int
    # By Skill.
    skills: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship in this fight."""

    voidhawk: bool
    # 2 for a voidhawk in an atmosphere.
    frailty: int
    toughness: int
    engines: int
    # By System.
    levels: tuple[int, ...]
    blast: int
    drains: int
    redundancy: int
    safe_gees: int
    mental: int
    space_defense: int
    space_defense_level: int
    electronic_warfare: int
    people: int
    # The level of life support that those outside the pods need.
    breathing: int
    lifeboats: int
    # With a voidhawk itself last, and the numbers of those who can fly it.
    crew: tuple[Operator, ...]
    flyers: tuple[int, ...]
    racks: tuple[Rack, ...]
    screens: tuple[Rack, ...]


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[Task]):
    build: Build
    # By System.
    levels: list[int]
    # What its damage takes off every roll but Toughness.
    penalty: int
    # What those aboard who can still act add to its initiative, and to a wasp screen.
    reflexes: int
    combat_wasp: int
    # All the damage that the people aboard have shared, doubled, so that halves stay exact.
    harm: int
    # The last turn in which each kind of laser fired.
    fired: list[int] = field(default_factory=lambda: [0, 0])

    speed: int = 0
    gees: int = 0
    course: int = Course.WITHDRAW
    # The last turn in which it accelerated.
    burned: int = 0
    autopilot: int = 0
    programmed: int = Course.WITHDRAW
    # What it has turned to the enemy and for how many hits, and its total to evade the next attack.
    presented: int = NO_SYSTEM
    presented_hits: int = 0
    evasion: int = -NEVER
    drama_points: int = 0

    # The last turn that it is offline, and the success levels of that EMP.
    offline_until: int = -1
    emp_levels: int = 0
    jump_turn: int = 1
    off_course: bool = False
    hastened: bool = False
    rapid_jumps: int = 0
    pushed: bool = False
    # Effective engine levels lost to a rapid recharge.
    strain: int = 0
    exploding: bool = False
    # The turns at whose end a crisis next harms the crew, and backup power next fades.
    crisis_due: int = NEVER
    fade_due: int = NEVER
    survivors: int = 0

    # Whom it jams and whom it guards, and the moment at which each lapses.
    jamming: int = NOBODY
    jam_lapses: int = NEVER
    guarding: int = NOBODY
    guard_lapses: int = NEVER
    # Whether the ship that it jams failed to filter the static.
    jam_blinds: bool = False
    # How many ships jam or guard it.
    jammers: int = 0
    guards: int = 0
    # By System: what viruses take off its rolls.
    viruses: list[int] = field(default_factory=lambda: [0] * len(System))


@dataclass(slots=True)
class Salvo(Scratch):
    launcher: Ship
    target: Ship
    task: Task
    wasps: int = 0
    # What its launcher added at launch.
    combat_wasp: int = 0
    penalty: int = 0
    # As a ship of its launcher's side would have it.
    distance: int = 0
    leg: int = 0
    stalled_until: int = 0
    launched: int = 0


@dataclass(slots=True)
class Sky(Scratch):
    """Room for every salvo that could be in flight. The first `Battle.flying` are, oldest first."""

    salvos: list[Salvo]


@dataclass(frozen=True, slots=True)
class Field:
    """What never changes about the fight."""

    house: House
    ranged: bool
    # Every ship's first `distance`.
    start: int
    spacing: int
    jump_point: int
    cover: bool
    # The most actions that any ship has.
    segments: int


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    field: Field
    sky: Sky
    flying: int = 0
    # Once a side has met its goal, nobody acts: only the salvos in flight can still matter.
    goal_met: bool = False
    # Counts the segments, over all the turns.
    moment: int = 0
    # Each of these lets a fight skip rules that are not in use: whether any ship is presenting or
    # evading, how many jams and guards are up, the first turn with a timer due, and whether any
    # ship's engines have yet to blast their neighbours.
    braced: bool = False
    sustained: int = 0
    alarm: int = NEVER
    blasts: bool = False
