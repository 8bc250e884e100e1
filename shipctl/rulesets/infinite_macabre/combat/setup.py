"""Ships as a fight finds them. A card is drawn from the same."""

from functools import lru_cache

from shipctl.combat.distance import NO_ENEMY
from shipctl.combat.fight import FEW_SHIPS, NOBODY
from shipctl.combat.lasting import refuse_if_disabled
from shipctl.combat.memory import memory_for
from shipctl.model.design import in_fixed_order
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import StartingState
from shipctl.rulesets.infinite_macabre.combat.fight import (
    STEPS,
    Battle,
    Build,
    Fitting,
    Roller,
    Ship,
    Spread,
    Switch,
    Weapon,
)
from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull
from shipctl.rulesets.infinite_macabre.combat.judgment.answers import REMEMBERED, note_activation
from shipctl.rulesets.infinite_macabre.combat.judgment.harm import pool_odds, strength
from shipctl.rulesets.infinite_macabre.combat.modules import review_modules
from shipctl.rulesets.infinite_macabre.combat.pools import quickest_flyer
from shipctl.rulesets.infinite_macabre.design.bands import far_edge
from shipctl.rulesets.infinite_macabre.design.crew import (
    ATTACK,
    EVASION,
    INITIATIVE,
    REPAIR,
    roster_of,
)
from shipctl.rulesets.infinite_macabre.design.engagement import setting_of
from shipctl.rulesets.infinite_macabre.design.keys import IMPROVISED, Module
from shipctl.rulesets.infinite_macabre.design.starting_state import reinforcements_in_use
from shipctl.rulesets.infinite_macabre.design.stats import (
    MacabreVessel,
    bare_thrust,
    full_power,
    hull_boxes,
)


# Variants of one design often share all their modules.
@lru_cache(maxsize=256)
def _weapons(equipment: tuple[Module, ...]) -> tuple[Weapon, ...]:
    """The strongest first, in an order that owes nothing to how they were declared."""
    weapons = []
    for number in in_fixed_order(equipment):
        module = equipment[number]
        if module.damage:
            reach, costs = far_edge(module.range), (module.power, module.mana)
            improvised = module is IMPROVISED
            weapons.append(
                Weapon(number, *module.damage, module.piercing, reach, *costs, improvised)
            )
    return tuple(sorted(weapons, key=lambda weapon: (weapon.improvised, -strength(weapon))))


@lru_cache(maxsize=256)
def build_of(vessel: MacabreVessel) -> Build:
    design, roster = vessel.design, roster_of(vessel.design)
    weapons = _weapons(design.equipment)
    return Build(
        bare_thrust=bare_thrust(design),
        maneuverability=vessel.stat("maneuverability"),
        sensors=design.sensors,
        systems=design.systems,
        reflexes=roster.reflexes,
        roster=roster,
        people=len(design.crew),
        hull_boxes=hull_boxes(design),
        full_power=full_power(design),
        weapons=weapons,
        gunners=roster.best_first(ATTACK),
        attack_dice=roster.dice(ATTACK),
        flyers=tuple(member for member in roster.best_first(EVASION) if member in roster.flyers),
        evasion_dice=roster.dice(EVASION),
        repair_dice=max(0, *roster.dice(REPAIR)),
        shortest_reach=min((w.reach for w in weapons if not w.improvised), default=NO_ENEMY),
        dearest_shot=max(weapon.power for weapon in weapons),
        has_switches=any(module.switched for module in design.modules),
    )


def ship_in_state(vessel: MacabreVessel, state: StartingState) -> Ship:
    build, given = build_of(vessel), {line.word: line.value for line in state.values()}
    fittings = [
        Fitting(
            m, m.powered, bool(m.capacitance), Switch.WAITING if m.switched else Switch.NOT_NEEDED
        )
        for m in vessel.design.equipment
    ]
    ship = Ship(
        build=build,
        crew_names=build.roster.names,
        last_acted=[0] * len(build.roster.names),
        fittings=tuple(fittings),
        hit_points=build.hull_boxes,
        full_hit_points=build.hull_boxes,
        power=given.get("power", build.full_power),
        mana=given.get("mana", vessel.stat("mana_capacity")),
    )
    if given:
        for number in reinforcements_in_use(vessel, state):
            fittings[number].switch = Switch.ACTIVATED
            note_activation(ship, number)
            ship.full_hit_points += fittings[number].module.hull_reinforcement
        ship.hit_points, ship.patched = ship.full_hit_points, given.get("patched", 0)
        mark_hull(ship, *(given.get(word, 0) for word in ("critical", "structural", "superficial")))
    review_modules(ship)
    ship.initiative_bonus = build.roster.dice(INITIATIVE)[quickest_flyer(ship)]
    return ship


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    refuse_if_disabled(placed)
    ship = ship_in_state(placed.vessel, placed.state)
    if placed.placement.damage:
        # A placed ship's damage is Structural (R16).
        mark_hull(ship, 0, placed.placement.damage, 0)
    words = {line.instruction.order.word for line in placed.lines}
    ship.evades, ship.boosts = "evade" in words, "boost" in words
    ship.hidden = placed.placement.hidden
    ship.distance = far_edge(engagement.scene.range) * STEPS // 2
    return ship


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    wise = any(line.plan.task.wisely for placed in engagement.ships for line in placed.lines)
    of_fleets = any(len(ship.enemies) > FEW_SHIPS for ship in ships)
    return Battle(
        ships=ships,
        house=engagement.house,
        spreads=tuple(Spread() for _ in engagement.sides) if of_fleets else (),
        any_hidden=any(ship.hidden for ship in ships),
        odds=pool_odds(engagement.house.success_on, engagement.house.roll_again_on),
        memory=memory_for(REMEMBERED if wise else 1),
        setting=setting_of(engagement),
        opening=engagement.scene.range,
        roller=Roller(ships[0], NOBODY, INITIATIVE, None, []),
    )
