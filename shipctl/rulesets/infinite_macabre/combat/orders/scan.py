"""`scan`: finding a hidden ship (R26)."""

from shipctl.combat.targets import has_hidden_enemy, is_hiding
from shipctl.model.tactics import POSSIBLE, Obstacle
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship
from shipctl.rulesets.infinite_macabre.combat.order import (
    NO_NEED,
    MacabreLine,
    MacabreOrder,
    by_the_best,
)
from shipctl.rulesets.infinite_macabre.combat.pools import scan_pool
from shipctl.rulesets.infinite_macabre.combat.rolls import log_roller, roll_pool
from shipctl.rulesets.infinite_macabre.design.bands import band_at
from shipctl.rulesets.infinite_macabre.design.crew import SCAN
from shipctl.rulesets.infinite_macabre.telling.log import log_scan


@rule
def cannot_scan(fight: Battle, ship: Ship, line: MacabreLine) -> Obstacle:
    return POSSIBLE if fight.any_hidden and has_hidden_enemy(ship) else NO_NEED


@rule
def scan(fight: Battle, ship: Ship, line: MacabreLine, target: Ship, member: int) -> None:
    """A roll for each hidden enemy, at −1 for each band that it is beyond the sensors' own."""
    for enemy in ship.enemies:
        if is_hiding(enemy):
            beyond = max(0, band_at(apart(ship, enemy)) - ship.sensor_band)
            dice = scan_pool(ship, line.task.dice[member]) - beyond
            log_roller(fight, ship, member, SCAN, None)
            successes = roll_pool(fight, dice)
            enemy.hidden = successes == 0
            log_scan(fight, ship, enemy, dice, successes, beyond)


SCAN_ORDER = MacabreOrder(
    "scan",
    "Rolls to find each hidden enemy",
    plan=lambda vessel, instruction: by_the_best(vessel, instruction, SCAN),
    blocked_by=cannot_scan,
    perform=scan,
    stays_hidden=True,
)
