"""Taking a ship in one piece, for `goal disable`: how likely each weapon is to destroy it."""

import math

from shipctl.combat.prizes import (
    NO_SHOT,
    is_safe_enough,
    with_risk,
)
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import Battle, Ship, Weapon, defense_now
from shipctl.rulesets.infinite_macabre.combat.hull import points_by_grade, would_break_up
from shipctl.rulesets.infinite_macabre.combat.modules import can_pay_for
from shipctl.rulesets.infinite_macabre.combat.pools import attack_pool

# Larger pools are all judged as this one is.
_LARGEST_POOL = 60
# A weapon that marks the prize with no more than this share of its hits is no way to take it.
_SELDOM = 0.2


@rare_rule
def _risk(fight: Battle, ship: Ship, weapon: Weapon, prize: Ship) -> float:
    """About the chance that a hit by its best gunner destroys the prize, or NO_SHOT if none is
    likely to mark it. A pool's successes are taken to fall as a Poisson count does."""
    pool = attack_pool(ship, ship.build.attack_dice[ship.build.gunners[0]])
    dice = min(pool - defense_now(prize), _LARGEST_POOL)
    mean = max(1, dice) * fight.odds.per_die
    chance, hits, marks, fatal = math.exp(-mean), 0.0, 0.0, 0.0
    for successes in range(1, 2 * dice + 3 if dice > 0 else 2):
        chance *= mean / successes
        critical, structural, superficial = points_by_grade(prize, weapon, successes)
        hits += chance
        if critical + structural + superficial > 0:
            marks += chance
        if would_break_up(prize, critical, structural, superficial):
            fatal += chance
    return fatal / hits if marks > _SELDOM * hits else NO_SHOT


@rare_rule
def risks(fight: Battle, ship: Ship, other: Ship) -> tuple[float, float]:
    safest, deadliest = NO_SHOT, 0.0
    if len(ship.build.gunners) > 0:
        for weapon in ship.build.weapons:
            if weapon.reach >= apart(ship, other) and can_pay_for(ship, weapon):
                safest, deadliest = with_risk(safest, deadliest, _risk(fight, ship, weapon, other))
    return safest, deadliest


@rare_rule
def may_fire_at(fight: Battle, ship: Ship, weapon: Weapon, prize: Ship) -> bool:
    risk = _risk(fight, ship, weapon, prize)
    return risk == NO_SHOT or is_safe_enough(fight, ship, prize, risk, True)


@rule
def is_crippled(fight: Battle, ship: Ship) -> bool:
    return ship.crippled
