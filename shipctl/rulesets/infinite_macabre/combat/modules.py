"""Which modules are running, and what they make of the ship."""

from shipctl.combat.fight import NEVER
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import BOOST_THRUST, Fitting, Ship, Switch
from shipctl.rulesets.infinite_macabre.design.stats import sensor_band


@rule
def is_off(ship: Ship, fitting: Fitting) -> bool:
    """At 0 Power, modules that use Capacitance are off (R20)."""
    return fitting.powered and ship.power == 0


@rare_rule
def review_modules(ship: Ship) -> None:
    """Work out the ship's traits from the modules that are running (R3, R9)."""
    build = ship.build
    thrust, sensors = build.bare_thrust, build.sensors
    ship.armor = ship.shields = ship.afterburner = 0
    ship.autopilot = False
    for fitting in ship.fittings:
        if fitting.switch != Switch.WAITING and not is_off(ship, fitting):
            module = fitting.module
            thrust += module.boosters
            sensors += module.sensor_range
            ship.armor += module.armor
            ship.shields += module.shields
            ship.afterburner = max(ship.afterburner, module.afterburner)
            ship.autopilot = ship.autopilot or module.autopilot
    ship.thrust = max(0, thrust) + (BOOST_THRUST if ship.boosted else 0)
    ship.silhouette = ship.thrust + build.maneuverability
    ship.defense = max(0, build.reflexes + ship.silhouette)
    ship.sensor_band = sensor_band(sensors)
    # The autopilot has an action only while it is running (R8).
    if len(ship.last_acted) > build.people:
        if not ship.autopilot:
            ship.last_acted[build.people] = NEVER
        elif ship.last_acted[build.people] == NEVER:
            ship.last_acted[build.people] = 0
