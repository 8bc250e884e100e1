"""Ships as a fight finds them. A card is drawn from the same."""

from functools import lru_cache

from shipctl.combat.fight import NOBODY
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import StartingState
from shipctl.rulesets.infinite_macabre.combat.fight import (
    STEPS,
    Battle,
    Build,
    Fitting,
    Roller,
    Ship,
    Switch,
)
from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull
from shipctl.rulesets.infinite_macabre.combat.modules import review_modules
from shipctl.rulesets.infinite_macabre.design.bands import far_edge
from shipctl.rulesets.infinite_macabre.design.crew import INITIATIVE, reflexes, roster_of
from shipctl.rulesets.infinite_macabre.design.engagement import setting_of
from shipctl.rulesets.infinite_macabre.design.stats import (
    MacabreVessel,
    bare_thrust,
    full_power,
    hull_boxes,
)


@lru_cache(maxsize=256)
def _build(vessel: MacabreVessel) -> Build:
    design, roster = vessel.design, roster_of(vessel.design)
    return Build(
        bare_thrust=bare_thrust(design),
        maneuverability=vessel.stat("maneuverability"),
        sensors=design.sensors,
        reflexes=reflexes(design),
        initiative=roster.members[roster.pilot].dice(INITIATIVE),
        roster=roster,
        people=len(design.crew),
        hull_boxes=hull_boxes(design),
        full_power=full_power(design),
    )


def ship_in_state(vessel: MacabreVessel, state: StartingState) -> Ship:
    build, given = _build(vessel), {line.word: line.value for line in state.values()}
    fittings = [
        Fitting(m, bool(m.capacitance), Switch.WAITING if m.switched else Switch.NOT_NEEDED)
        for m in vessel.design.equipment
    ]
    ship = Ship(
        build=build,
        crew_names=build.roster.names,
        last_acted=[0] * len(build.roster.names),
        fittings=tuple(fittings),
        weapons=tuple([fitting for fitting in fittings if fitting.module.damage]),
        hit_points=build.hull_boxes,
        full_hit_points=build.hull_boxes,
        power=given.get("power", build.full_power),
        mana=given.get("mana", vessel.stat("mana_capacity")),
    )
    if given:
        mark_hull(ship, *(given.get(word, 0) for word in ("critical", "structural", "superficial")))
    review_modules(ship)
    return ship


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    ship = ship_in_state(placed.vessel, placed.state)
    if placed.placement.damage:
        # A placed ship's damage is Structural (R16).
        mark_hull(ship, 0, placed.placement.damage, 0)
    ship.hidden = placed.placement.hidden
    ship.distance = far_edge(engagement.scene.range) * STEPS // 2
    return ship


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    return Battle(
        ships=ships,
        house=engagement.house,
        setting=setting_of(engagement),
        opening=engagement.scene.range,
        roller=Roller(ships[0], NOBODY, INITIATIVE, None, []),
    )
