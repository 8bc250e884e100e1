"""Which modules are running, and what they make of the ship."""

from shipctl.combat.fight import NEVER, NOBODY
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import (
    BOOST_THRUST,
    Fitting,
    Ship,
    Switch,
    Weapon,
    crippled_cost,
)
from shipctl.rulesets.infinite_macabre.design.stats import sensor_band


@rule
def is_off(ship: Ship, fitting: Fitting) -> bool:
    """At 0 Power, modules that use Capacitance are off (R20)."""
    return fitting.powered and ship.power == 0


@rule
def can_pay_for(ship: Ship, weapon: Weapon) -> bool:
    paid = ship.power >= weapon.power + crippled_cost(ship) and ship.mana >= weapon.mana
    return paid and not is_off(ship, ship.fittings[weapon.module])


@rare_rule
def review_traits(ship: Ship) -> None:
    """Work out the ship's traits from the modules that are running (R3, R8, R9)."""
    build = ship.build
    thrust, sensors = build.bare_thrust, build.sensors
    ship.armor = ship.shields = ship.afterburner = 0
    ship.autopilot = ship.needs_power = False
    for fitting in ship.fittings:
        if fitting.switch != Switch.WAITING and not is_off(ship, fitting):
            module = fitting.module
            thrust += module.boosters
            sensors += module.sensor_range
            ship.armor += module.armor
            ship.autopilot = ship.autopilot or module.autopilot
            if ship.power > 0 or not fitting.uses_capacitance:
                ship.shields += module.shields
                ship.afterburner = max(ship.afterburner, module.afterburner)
            protects = module.armor + module.boosters > 0 or module.autopilot
            if (fitting.powered and protects) or (fitting.uses_capacitance and module.shields > 0):
                ship.needs_power = True
    ship.thrust = max(0, thrust) + (BOOST_THRUST if ship.boosted else 0)
    ship.silhouette = ship.thrust + build.maneuverability
    reflexes = max(build.reflexes, build.systems) if ship.autopilot else build.reflexes
    ship.defense = max(0, reflexes + ship.silhouette)
    ship.sensor_band = sensor_band(sensors)


@rule
def review_modules(ship: Ship) -> None:
    """The autopilot has an action, and goes on evading, only while it is running (R8)."""
    review_traits(ship)
    autopilot = ship.build.people
    if len(ship.last_acted) > autopilot:
        if not ship.autopilot:
            ship.last_acted[autopilot] = NEVER
            if ship.evader == autopilot:
                ship.evader = NOBODY
        elif ship.last_acted[autopilot] == NEVER:
            ship.last_acted[autopilot] = 0
