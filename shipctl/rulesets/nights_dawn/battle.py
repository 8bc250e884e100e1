"""The state of a Night's Dawn fight, and how it starts."""

from dataclasses import dataclass

from shipctl.combat.fight import Combatant, Fight
from shipctl.language.words import word_of
from shipctl.model.crew import pilot_of
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import setting
from shipctl.rulesets.nights_dawn.design import Battery, Crew, Duty
from shipctl.rulesets.nights_dawn.house import House
from shipctl.rulesets.nights_dawn.orders import Task, members
from shipctl.rulesets.nights_dawn.rolls import damage_penalty
from shipctl.rulesets.nights_dawn.states import System, hit_points, wasps_left
from shipctl.rulesets.nights_dawn.stats import NightsDawnVessel


@dataclass(slots=True)
class Rack:
    """A battery and what is left in it."""

    battery: Battery
    # One wasp's damage, under the house numbers.
    damage: int
    wasps: int


@dataclass(frozen=True, slots=True)
class Build:
    """What never changes about a ship."""

    voidhawk: bool
    toughness: int
    engines: int
    mental: int
    space_defense: int
    space_defense_level: int
    people: int
    # With a voidhawk itself last.
    crew: tuple[Crew, ...]
    pilot: int
    racks: tuple[Rack, ...]
    screens: tuple[Rack, ...]


@dataclass(slots=True, kw_only=True, eq=False)
class Ship(Combatant[Task]):
    build: Build
    # By System.
    levels: list[int]
    # What its damage takes off every roll but Toughness.
    penalty: int
    # What is added to its initiative, and to a wasp screen, by those aboard who can still act.
    reflexes: int
    combat_wasp: int
    # All the damage that the people aboard have shared, doubled, so that halves stay exact.
    harm: int
    # The last turn in which each kind of laser fired.
    fired: list[int]


@dataclass(slots=True, kw_only=True, eq=False)
class Battle(Fight[Ship]):
    house: House
    # The most actions that any ship has.
    segments: int


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    vessel: NightsDawnVessel = placed.vessel
    design, state, crew = vessel.design, placed.state, members(vessel)
    racks = tuple(
        Rack(battery, engagement.house.damage_of(battery.payload), wasps_left(state, battery))
        for battery in design.batteries
    )
    build = Build(
        voidhawk=design.voidhawk,
        toughness=design.toughness,
        engines=design.engines.level,
        mental=vessel.stat("mental"),
        space_defense=design.space_defense,
        space_defense_level=vessel.stat("space_defense_level"),
        people=vessel.stat("complement"),
        crew=crew,
        pilot=pilot_of(crew),
        racks=racks,
        screens=tuple(rack for rack in racks if rack.battery.duty != Duty.ATTACK),
    )
    left = hit_points(vessel, state) - placed.placement.damage
    pilot = crew[build.pilot]
    return Ship(
        build=build,
        hit_points=left,
        full_hit_points=design.damage_capacity,
        levels=[setting(state, word, design.rating(word)) for word in map(word_of, System)],
        penalty=damage_penalty(left, design.damage_capacity),
        reflexes=max(pilot.dexterity + pilot.pilot, build.mental),
        combat_wasp=max(member.combat_wasp for member in crew),
        harm=2 * build.people * setting(state, "crew_damage", 0),
        fired=[0, 0],
    )


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    segments = max(min(len(ship.build.crew), len(ship.lines)) for ship in ships)
    return Battle(ships=ships, house=engagement.house, segments=segments)
