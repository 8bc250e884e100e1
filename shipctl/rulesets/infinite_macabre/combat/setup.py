"""Ships as a fight finds them. A card is drawn from the same."""

from shipctl.model.crew import pilot_of
from shipctl.model.engagement import Engagement, Placed
from shipctl.model.state import Settings, setting
from shipctl.rulesets.infinite_macabre.combat.fight import (
    STEPS,
    Battle,
    Build,
    Fitting,
    Ship,
    Switch,
)
from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull
from shipctl.rulesets.infinite_macabre.combat.modules import refit
from shipctl.rulesets.infinite_macabre.design.bands import far_edge
from shipctl.rulesets.infinite_macabre.design.crew import members, reflexes
from shipctl.rulesets.infinite_macabre.design.engagement import setting_of
from shipctl.rulesets.infinite_macabre.design.stats import (
    MacabreVessel,
    bare_thrust,
    full_power,
    hull_boxes,
)


def muster(vessel: MacabreVessel, state: Settings) -> Ship:
    design = vessel.design
    fittings = tuple(
        Fitting(
            module,
            bool(module.capacitance),
            Switch.WAITING if module.switched else Switch.NOT_NEEDED,
        )
        for module in design.equipment
    )
    build = Build(
        bare_thrust=bare_thrust(design),
        maneuverability=vessel.stat("maneuverability"),
        sensors=design.sensors,
        reflexes=reflexes(design),
        crew=members(design),
        people=len(design.crew),
        pilot=pilot_of(design.crew),
        fittings=fittings,
        weapons=tuple(fitting for fitting in fittings if fitting.module.damage),
    )
    ship = Ship(
        build=build,
        hit_points=hull_boxes(design),
        full_hit_points=hull_boxes(design),
        power=setting(state, "power", full_power(design)),
        mana=setting(state, "mana", vessel.stat("mana_capacity")),
    )
    marks = (setting(state, word, 0) for word in ("critical", "structural", "superficial"))
    mark_hull(ship, *marks)
    refit(ship)
    return ship


def new_ship(placed: Placed, engagement: Engagement) -> Ship:
    ship = muster(placed.vessel, placed.state)
    mark_hull(ship, 0, placed.placement.damage, 0)
    ship.hidden = placed.placement.hidden
    ship.distance = far_edge(engagement.scene.range) * STEPS // 2
    return ship


def new_battle(engagement: Engagement, ships: tuple[Ship, ...]) -> Battle:
    # Only now have they hands, one of which may be an autopilot that is off.
    for ship in ships:
        refit(ship)
    opening = engagement.scene.range
    return Battle(
        ships=ships, house=engagement.house, setting=setting_of(engagement), opening=opening
    )
