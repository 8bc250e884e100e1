"""Ships as a fight finds them. A card is drawn from the same."""

from dataclasses import replace
from functools import lru_cache

from shipctl.combat.fight import FEW_SHIPS, NEVER
from shipctl.combat.lasting import refuse_if_disabled
from shipctl.language.words import word_of
from shipctl.model.design import in_fixed_order
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import StartingState
from shipctl.rulesets.nights_dawn.combat.attempts import RECKONING
from shipctl.rulesets.nights_dawn.combat.damage import FADE_TURNS, Weapon
from shipctl.rulesets.nights_dawn.combat.defense import screen_score
from shipctl.rulesets.nights_dawn.combat.fight import (
    Battle,
    Build,
    Front,
    Launched,
    Outlook,
    Rack,
    Salvo,
    Ship,
)
from shipctl.rulesets.nights_dawn.combat.jamming import FILTERING
from shipctl.rulesets.nights_dawn.combat.order import Task
from shipctl.rulesets.nights_dawn.combat.orders.engineering import REBOOTING
from shipctl.rulesets.nights_dawn.combat.orders.fire import GUNNERY
from shipctl.rulesets.nights_dawn.combat.rolls import damage_penalty
from shipctl.rulesets.nights_dawn.combat.salvos import LONGEST_FLIGHT
from shipctl.rulesets.nights_dawn.design.costs import started
from shipctl.rulesets.nights_dawn.design.crew import roster_of
from shipctl.rulesets.nights_dawn.design.engagement import (
    TURNS_A_MINUTE,
    Encounter,
    ShipPlacement,
    first_jump_turn,
)
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.nights_dawn.design.keys import Battery, Duty
from shipctl.rulesets.nights_dawn.design.starting_state import half_points, hit_points, wasps_left
from shipctl.rulesets.nights_dawn.design.stats import (
    PEOPLE_PER_LEVEL,
    NightsDawnVessel,
    drains,
    engine_blast,
)
from shipctl.rulesets.nights_dawn.design.systems import BEST_SYSTEM, System

_SYSTEMS = tuple(word_of(system) for system in sorted(System))
_NO_TASK = Task()
_WEAPONS = len(Weapon)


@lru_cache(maxsize=256)
def _build(vessel: NightsDawnVessel, atmosphere: bool) -> Build:
    design, house, stat, roster = vessel.design, vessel.house, vessel.stat, roster_of(vessel)
    # The crew are awake, however many pods there are.
    awake = max(len(design.crew), stat("complement") - design.zero_tau_pods)
    return Build(
        voidhawk=design.voidhawk,
        damage_multiplier=2 if design.voidhawk and atmosphere else 1,
        toughness=design.toughness,
        levels=tuple(map(stat, _SYSTEMS)),
        blast=engine_blast(design),
        drains=sum(drains(design).values()),
        redundancy=stat("redundancy"),
        safe_gees=stat("safe_gees"),
        mental=stat("mental"),
        space_defense=design.space_defense,
        space_defense_level=stat("space_defense_level"),
        electronic_warfare=design.electronic_warfare,
        lasers=(design.maser, design.xray),
        nodes=design.nodes is not None,
        screens=_screens(design.batteries),
        armed=design.maser + design.xray > 0
        or any(house.damage_of(b.payload) for b in design.batteries if b.duty != Duty.DEFENSE),
        best_reboot=roster.best(REBOOTING),
        best_gunnery=roster.best(GUNNERY),
        gunners=roster.ranked(roster.skill(GUNNERY).totals),
        people=stat("complement"),
        life_support_needed=started(awake, PEOPLE_PER_LEVEL),
        lifeboats=design.lifeboats,
        roster=roster,
        combat_wasp=roster.combat_wasp,
        gunnery=roster.skill(GUNNERY).totals,
        reckoning=roster.skill(RECKONING),
        filtering=roster.skill(FILTERING),
    )


def _screens(batteries: tuple[Battery, ...]) -> tuple[int, ...]:
    """The best first, and of equals those that could not attack."""

    def rank(number: int) -> tuple[object, ...]:
        battery = batteries[number]
        return -screen_score(battery), battery.duty != Duty.DEFENSE, battery.sort_of_wasp

    able = (n for n in in_fixed_order(batteries) if batteries[n].duty != Duty.ATTACK)
    return tuple(sorted(able, key=rank))


def ship_in_state(
    vessel: NightsDawnVessel, state: StartingState, damage: int = 0, atmosphere: bool = False
) -> Ship:
    design, build = vessel.design, _build(vessel, atmosphere)
    crew, given = build.roster.names, {line.word: line.value for line in state.values()}
    if "lifeboats" in given:
        build = replace(build, lifeboats=given["lifeboats"])
    left = hit_points(vessel, state) - damage
    levels = list(map(given.get, _SYSTEMS, build.levels))
    racks = [
        Rack(b, vessel.house.damage_of(b.payload), wasps_left(state, b)) for b in design.batteries
    ]
    offline = given.get("offline", 0)
    ship = Ship(
        build=build,
        crew_names=crew,
        last_acted=[0] * len(crew),
        hit_points=left,
        full_hit_points=design.damage_capacity,
        levels=levels,
        viruses=[0] * len(levels),
        racks=tuple(racks),
        screens=tuple([racks[number] for number in build.screens]),
        penalty=damage_penalty(left, design.damage_capacity),
        initiative_bonus=build.roster.initiative,
        combat_wasp=max(build.combat_wasp),
        crew_half_points=half_points(given.get("crew_damage", 0), build.people),
        last_fired=[0, 0],
        outlook=Outlook([BEST_SYSTEM] * _WEAPONS),
        launched=[Launched() for _ in crew],
        drama_points=given.get("drama_points", design.drama_points),
        offline_until=offline or -1,
        emp_levels=offline,
        off_course=bool(given.get("off_course")),
        rapid_jumps=given.get("rapid_jumps", 0),
        crisis_due=TURNS_A_MINUTE if given.get("crisis") else NEVER,
        fade_due=NEVER if levels[System.ENGINES] else FADE_TURNS,
        faded=given.get("faded", 0),
    )
    if build.voidhawk and ship.crew_half_points >= max(
        1, 2 * build.people * vessel.house.crew_life
    ):
        # Its crew are out, and it fights on alone (R15).
        ship.initiative_bonus, ship.combat_wasp = build.mental, 0
        ship.last_acted[:-1] = [NEVER] * (len(crew) - 1)
    return ship


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    refuse_if_disabled(placed)
    placement: ShipPlacement = placed.placement
    scene: Encounter = engagement.scene
    ship = ship_in_state(placed.vessel, placed.state, placement.damage, scene.atmosphere)
    ship.hidden, ship.speed = placement.hidden, placement.speed
    ship.distance, ship.jump_turn = (scene.range or 0) // 2, first_jump_turn(placed)
    return ship


def new_battle(scene: Encounter, house: House, ships: tuple[Ship, ...]) -> Battle:
    # One is enough when combat is joined, since each salvo strikes as it is launched.
    room = 1
    if scene.range is not None:
        for ship in ships:
            wasps = sum(rack.wasps for rack in ship.racks)
            room += min(wasps, len(ship.crew_names) * min(scene.turns, LONGEST_FLIGHT))
    in_fleets = scene.range is not None and len(ships) > FEW_SHIPS
    return Battle(
        ships=ships,
        house=house,
        ranged=scene.range is not None,
        start=ships[0].distance,
        spacing=scene.spacing,
        jump_point=scene.jump_point,
        cover=scene.cover,
        segments=max([len(ship.crew_names) for ship in ships]),
        has_hidden_ships=any(ship.hidden for ship in ships),
        fronts=tuple([Front() for _ in {ship.side for ship in ships}]) if in_fleets else (),
        salvos=[Salvo(ships[0], ships[0], _NO_TASK) for _ in range(room)],
        next_timer=min([min(ship.crisis_due, ship.fade_due) for ship in ships]),
    )
