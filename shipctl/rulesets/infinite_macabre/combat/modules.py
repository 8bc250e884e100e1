"""Which modules are running, and what they make of the ship."""

from shipctl.combat.fight import NEVER
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import Fitting, Ship, Switch
from shipctl.rulesets.infinite_macabre.design.stats import sensor_band


@rule
def is_off(ship: Ship, fitting: Fitting) -> bool:
    """The Low Power Tilt."""
    return fitting.powered and ship.power == 0


@rare_rule
def refit(ship: Ship) -> None:
    build = ship.build
    thrust, sensors = build.bare_thrust, build.sensors
    ship.armor = ship.shields = ship.afterburner = 0
    ship.autopilot = False
    for fitting in build.fittings:
        if fitting.switch != Switch.WAITING and not is_off(ship, fitting):
            module = fitting.module
            thrust += module.boosters
            sensors += module.sensor_range
            ship.armor += module.armor
            ship.shields += module.shields
            ship.afterburner = max(ship.afterburner, module.afterburner)
            ship.autopilot |= module.autopilot
    ship.thrust = max(0, thrust) + ship.boosted
    ship.silhouette = ship.thrust + build.maneuverability
    ship.defense = max(0, build.reflexes + ship.silhouette)
    ship.sensor_band = sensor_band(sensors)
    if len(ship.hands) > build.people:
        hand = ship.hands[build.people]
        if not ship.autopilot:
            hand.spent = NEVER
        elif hand.spent == NEVER:
            hand.spent = 0
