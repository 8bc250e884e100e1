"""The state of a Night's Dawn fight. Distances are in metres, and speeds in metres a turn."""

from dataclasses import dataclass

from shipctl.combat.fight import NEVER, NOBODY, Combatant, Fight
from shipctl.portable import rule
from shipctl.rulesets.nights_dawn.combat.order import Course, DawnOrder, Task
from shipctl.rulesets.nights_dawn.design.crew import CrewSkill, Roster
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.nights_dawn.design.keys import Battery
from shipctl.rulesets.nights_dawn.design.systems import NO_SYSTEM

# In place of a total, where there is no such roll.
NO_ROLL = -NEVER


@dataclass(slots=True)
class Rack:
    """A battery and what is left in it."""

    battery: Battery
    # One wasp's damage, under the house numbers.
    damage: int
    wasps: int


@dataclass(slots=True)
class Launched:
    """A salvo that a ship has sent this turn."""

    target: int = NOBODY
    payload: int = 0


@dataclass(slots=True)
class Outlook:
    """What a ship last expected of its attacks on one target. See `look_ahead`."""

    # By Weapon: the system to aim at, or BEST_SYSTEM until that has been chosen.
    aims: list[int]
    target: int = NOBODY
    # The turn in which it is worked out again.
    until: int = 0
    # The turns in which the target should be finished, and the ship itself; 0 if not yet known.
    end: float = 0.0
    own_end: float = 0.0
    rolls: float = 0.0
    unaimed: float = 0.0
    # Whether its wasps should strike before the end.
    by_wasps: bool = False


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship in this fight."""

    voidhawk: bool
    # 2 for a voidhawk in an atmosphere (R17).
    damage_multiplier: int
    toughness: int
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
    # By Laser: its levels.
    lasers: tuple[int, ...]
    nodes: bool
    # The numbers of the batteries that defend it, in the order that they are spent.
    screens: tuple[int, ...]
    # Whether it was built with anything that does damage.
    armed: bool
    # The best that anyone aboard adds to a reboot and to a laser.
    best_reboot: int
    best_gunnery: int
    # The numbers of the members, from the best gunner to the worst.
    gunners: tuple[int, ...]
    people: int
    # The level of life support that those outside the pods need.
    life_support_needed: int
    lifeboats: int
    roster: Roster
    # By member. The last two are the rolls that are made without an order of their own.
    combat_wasp: tuple[int, ...]
    gunnery: tuple[int, ...]
    reckoning: CrewSkill
    filtering: CrewSkill


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[DawnOrder, Task]):
    build: Build
    # By System: its level, and what viruses take off its rolls.
    levels: list[int]
    viruses: list[int]
    racks: tuple[Rack, ...]
    # Those of its racks that defend it, best first.
    screens: tuple[Rack, ...]
    # What its damage takes off every roll but Toughness.
    penalty: int
    # What those aboard who can still act add to its initiative, and to a wasp screen.
    initiative_bonus: int
    combat_wasp: int
    # All the damage that the people aboard have shared, in half points, so that it stays exact.
    crew_half_points: int
    # By Laser: the last turn in which it fired.
    last_fired: list[int]
    # The last turn in which it launched, and what: the first `launches` of `launched`.
    launched: list[Launched]
    launches: int = 0
    last_launched: int = 0
    # Of the salvos in flight at it: their wasps, the wasps that screens against them would take,
    # and the damage that their launchers expect of them.
    incoming: int = 0
    screens_needed: int = 0
    damage_expected: int = 0
    # The number of the one that will be nearest to it after its next leg.
    leading_salvo: int = NOBODY
    outlook: Outlook

    speed: int = 0
    gees: int = 0
    course: int = Course.WITHDRAW
    last_accelerated: int = 0
    autopilot: int = 0
    programmed_course: int = Course.WITHDRAW
    # What it has turned to the enemy and for how many hits, and its total to evade the next attack.
    presented: int = NO_SYSTEM
    presented_hits: int = 0
    evasion: int = NO_ROLL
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
    # Whether its engines have exploded, and the blast has yet to reach its neighbours.
    exploding: bool = False
    # The turns at whose end a crisis next harms the crew, and backup power next fades.
    crisis_due: int = NEVER
    fade_due: int = NEVER
    # The levels that its lasers, jammers and space defense have lost on backup power.
    faded: int = 0
    survivors: int = 0

    # Whom it jams and whom it guards, and the `Battle.moment` at which each lapses.
    jamming: int = NOBODY
    jam_lapses: int = NEVER
    guarding: int = NOBODY
    guard_lapses: int = NEVER
    # Whether the ship that it jams failed to filter the static.
    jam_unfiltered: bool = False
    # How many ships jam or guard it.
    jammers: int = 0
    guards: int = 0
    # How many of its jammers it failed to filter, and the latest. They save searching a fleet.
    unfiltered_jammers: int = 0
    latest_unfiltered: int = NOBODY


@dataclass(slots=True)
class Salvo:
    launcher: Ship
    target: Ship
    task: Task
    wasps: int = 0
    # The system that it is aimed at.
    system: int = NO_SYSTEM
    damage_expected: int = 0
    # What its launcher added at launch.
    combat_wasp: int = 0
    penalty: int = 0
    # As a ship of its launcher's side would have it.
    distance: int = 0
    next_leg: int = 0
    stalled_until: int = 0
    launched: int = 0


@dataclass(slots=True)
class Front:
    """The extremes of a side's ships in this turn. At first they rule nothing out."""

    least_distance: int = -NEVER
    most_distance: int = NEVER
    least_speed: int = 0
    most_speed: int = 0
    most_gees: int = 0


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    house: House
    # Whether the engagement has a range. Without one, combat is joined.
    ranged: bool
    # Every ship's first `distance`.
    start: int
    spacing: int
    jump_point: int
    cover: bool
    # The most actions that any ship has.
    segments: int
    # Whether any ship starts hidden.
    has_hidden_ships: bool
    # By side, in a fleet action at a range; otherwise there are none.
    fronts: tuple[Front, ...]

    # Room for every salvo that could be in flight. The first `in_flight` are, oldest first.
    salvos: list[Salvo]
    in_flight: int = 0
    # Once a side has met its goal, nobody acts: only the salvos in flight can still matter (R22).
    goal_met: bool = False
    # The segment of this turn, whether any ship has acted in it, and its number over all turns.
    segment: int = 0
    anyone_acted: bool = False
    moment: int = 0
    # Each of these lets a fight skip rules that are not in use.
    anyone_taking_cover: bool = False
    anyone_exploding: bool = False
    jams_and_guards: int = 0
    next_timer: int = NEVER


@rule
def rack_of(ship: Ship, task: Task) -> Rack:
    """The first that a launch draws on. Any others hold the same sort of wasp."""
    return ship.racks[task.batteries[0]]
