"""The work aboard that is neither shooting nor flying: Power, repairs, modules and scans."""

from shipctl.combat.events import log
from shipctl.combat.targets import is_lurking
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Fitting, Ship, Switch
from shipctl.rulesets.infinite_macabre.combat.flying import apart
from shipctl.rulesets.infinite_macabre.combat.hull import mend, review_hull
from shipctl.rulesets.infinite_macabre.combat.modules import refit
from shipctl.rulesets.infinite_macabre.combat.rolls import dice_for, last_pool, roll_pool
from shipctl.rulesets.infinite_macabre.design.bands import band_at
from shipctl.rulesets.infinite_macabre.design.crew import Feat
from shipctl.rulesets.infinite_macabre.telling.events import Repair, Scan, log_hull, log_ratings


@rule
def boost(fight: Battle, ship: Ship) -> None:
    ship.boosted = True
    refit(ship)
    log_ratings(fight, ship)


@rule
def activate(fight: Battle, ship: Ship, fitting: Fitting) -> None:
    """Hull boxes and Power are given once, and never taken back."""
    if fitting.switch == Switch.WAITING:
        fitting.switch = Switch.ACTIVATED
        ship.power += fitting.module.backup_power
        ship.full_hit_points += fitting.module.hull_reinforcement
        review_hull(ship)
        refit(ship)
        log_ratings(fight, ship)


@rule
def repair(fight: Battle, ship: Ship, member: int) -> None:
    dice = dice_for(ship, member, Feat.REPAIR)
    successes = roll_pool(fight, dice)
    log(fight, Repair(ship.name, last_pool(fight, ship, member, Feat.REPAIR, dice, successes)))
    if successes > 0:
        mend(ship, successes)
        log_hull(fight, ship)


@rule
def scan(fight: Battle, ship: Ship, member: int) -> None:
    """A roll for each hidden enemy, since each is at its own range."""
    sensors = ship.build.sensors
    for enemy in ship.enemies:
        if is_lurking(enemy):
            beyond = max(0, band_at(apart(ship, enemy)) - ship.sensor_band)
            dice = dice_for(ship, member, Feat.SCAN) + sensors - beyond
            successes = roll_pool(fight, dice)
            enemy.hidden = successes == 0
            log(
                fight,
                Scan(
                    ship.name,
                    enemy.name,
                    last_pool(
                        fight,
                        ship,
                        member,
                        Feat.SCAN,
                        dice,
                        successes,
                        sensors=sensors,
                        range=-beyond,
                    ),
                ),
            )
