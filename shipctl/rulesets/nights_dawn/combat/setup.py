"""An engagement's ships as a fight starts."""

from collections import Counter
from functools import lru_cache

from shipctl.combat.fight import NEVER
from shipctl.language.words import word_of
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import setting
from shipctl.rulesets.nights_dawn.combat.damage import FADE_TURNS
from shipctl.rulesets.nights_dawn.combat.fight import (
    LONGEST_FLIGHT,
    Battle,
    Build,
    Field,
    Operator,
    Rack,
    Salvo,
    Ship,
    Sky,
)
from shipctl.rulesets.nights_dawn.combat.orders import Task, Verb
from shipctl.rulesets.nights_dawn.combat.rolls import damage_penalty
from shipctl.rulesets.nights_dawn.design import crew as skills
from shipctl.rulesets.nights_dawn.design.costs import started
from shipctl.rulesets.nights_dawn.design.engagement import (
    TURNS_A_MINUTE,
    Berth,
    Encounter,
    first_jump_turn,
)
from shipctl.rulesets.nights_dawn.design.keys import Duty
from shipctl.rulesets.nights_dawn.design.starting_state import System, hit_points, wasps_left
from shipctl.rulesets.nights_dawn.design.stats import (
    PEOPLE_PER_LEVEL,
    NightsDawnVessel,
    drains,
    engine_blast,
)


def _launches(placed: Placed) -> Counter[int]:
    """How many lines launch from each battery."""
    lines = (line for line in placed.lines if line.instruction.order.verb == Verb.LAUNCH)
    return Counter(line.plan.order.weapon for line in lines)


# A tournament musters each ship once for every opponent.
@lru_cache(maxsize=4096)
def _operator(member: skills.Member) -> Operator:
    return Operator(member, member.combat_wasp, tuple(map(member.skill, skills.Skill)))


def _build(placed: Placed, scene: Encounter) -> Build:
    vessel: NightsDawnVessel = placed.vessel
    design, stat, launches = vessel.design, vessel.stat, _launches(placed)
    racks = tuple(
        Rack(b, vessel.house.damage_of(b.payload), wasps_left(placed.state, b), launches[n] > 1)
        for n, b in enumerate(design.batteries)
    )
    # The crew are awake, however many pods there are.
    awake = max(len(design.crew), stat("complement") - design.zero_tau_pods)
    return Build(
        voidhawk=design.voidhawk,
        frailty=2 if design.voidhawk and scene.atmosphere else 1,
        toughness=design.toughness,
        engines=design.engines.level,
        levels=tuple(design.rating(word_of(system)) for system in System),
        blast=engine_blast(design),
        drains=sum(drains(design).values()),
        redundancy=stat("redundancy"),
        safe_gees=stat("safe_gees"),
        mental=stat("mental"),
        space_defense=design.space_defense,
        space_defense_level=stat("space_defense_level"),
        electronic_warfare=design.electronic_warfare,
        people=stat("complement"),
        breathing=started(awake, PEOPLE_PER_LEVEL),
        lifeboats=design.lifeboats,
        crew=tuple(map(_operator, skills.members(vessel))),
        flyers=tuple(skills.flyers(vessel)),
        racks=racks,
        screens=tuple(rack for rack in racks if rack.battery.duty != Duty.ATTACK),
    )


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    vessel: NightsDawnVessel = placed.vessel
    berth: Berth = placed.placement
    design, state, build = vessel.design, placed.state, _build(placed, engagement.scene)
    left = hit_points(vessel, state) - berth.damage
    levels = [setting(state, word, design.rating(word)) for word in map(word_of, System)]
    offline = setting(state, "offline", 0)
    return Ship(
        build=build,
        hit_points=left,
        full_hit_points=design.damage_capacity,
        hidden=berth.hidden,
        distance=(engagement.scene.range or 0) // 2,
        levels=levels,
        penalty=damage_penalty(left, design.damage_capacity),
        reflexes=skills.initiative(vessel),
        combat_wasp=max(operator.combat_wasp for operator in build.crew),
        harm=2 * build.people * setting(state, "crew_damage", 0),
        speed=berth.speed,
        drama_points=setting(state, "drama_points", design.drama_points),
        offline_until=offline or -1,
        emp_levels=offline,
        jump_turn=first_jump_turn(placed),
        off_course=bool(setting(state, "off_course", 0)),
        rapid_jumps=setting(state, "rapid_jumps", 0),
        crisis_due=TURNS_A_MINUTE if setting(state, "crisis", 0) else NEVER,
        fade_due=NEVER if levels[System.ENGINES] else FADE_TURNS,
    )


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    scene: Encounter = engagement.scene
    # One is enough when combat is joined, since each salvo strikes as it is launched.
    room = 1
    for placed, ship in (
        zip(engagement.ships, ships, strict=True) if scene.range is not None else ()
    ):
        each_turn = min(len(ship.hands), _launches(placed).total())
        wasps = sum(rack.wasps for rack in ship.build.racks)
        room += min(wasps, each_turn * min(scene.turns, LONGEST_FLIGHT))
    field = Field(
        house=engagement.house,
        ranged=scene.range is not None,
        start=ships[0].distance,
        spacing=scene.spacing,
        jump_point=scene.jump_point,
        cover=scene.cover,
        segments=max(len(ship.hands) for ship in ships),
    )
    blank = Task()
    return Battle(
        ships=ships,
        field=field,
        sky=Sky([Salvo(ships[0], ships[0], blank) for _ in range(room)]),
        alarm=min(min(ship.crisis_due, ship.fade_due) for ship in ships),
    )
