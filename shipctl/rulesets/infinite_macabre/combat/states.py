"""A ship's states, as conditions, `state` blocks and results name them."""

from shipctl.combat import lasting
from shipctl.combat.distance import NO_ENEMY, nearest_distance
from shipctl.combat.targets import has_hidden_enemy
from shipctl.language.evaluation import UNKNOWN
from shipctl.language.expressions import TRUTH, Type
from shipctl.language.values import WHOLE
from shipctl.model.state import Lasting, state
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.distances import apart
from shipctl.rulesets.infinite_macabre.combat.fight import (
    Battle,
    Ship,
    defense_now,
)
from shipctl.rulesets.infinite_macabre.combat.modules import can_pay_for
from shipctl.rulesets.infinite_macabre.design.bands import Band
from shipctl.rulesets.infinite_macabre.design.repairs import box_price
from shipctl.rulesets.infinite_macabre.design.stats import full_power

# In every game.
DISABLED = lasting.disabled


@state("Hull boxes marked /", WHOLE, lasts=Lasting())
def superficial(fight: Battle, ship: Ship) -> int:
    return ship.superficial


@state(
    "Those of its Superficial boxes that were Structural, and that Damage Control cannot clear",
    WHOLE,
    in_results=False,
    lasts=Lasting(price=box_price, repaired_with="superficial"),
    only_at_start=True,
)
def patched(fight: Battle, ship: Ship) -> int:
    return ship.patched


@state("Hull boxes marked X", WHOLE, lasts=Lasting(price=box_price))
def structural(fight: Battle, ship: Ship) -> int:
    return ship.structural


@state("Hull boxes marked *", WHOLE, lasts=Lasting(price=box_price))
def critical(fight: Battle, ship: Ship) -> int:
    return ship.critical


@state(
    "What is left of it",
    WHOLE,
    lasts=Lasting(lambda vessel: {"": full_power(vessel.design)}, "spent"),
)
def power(fight: Battle, ship: Ship) -> int:
    return ship.power


@state(
    "What is left of it",
    WHOLE,
    lasts=Lasting(lambda vessel: {"": vessel.stat("mana_capacity")}, "spent"),
)
def mana(fight: Battle, ship: Ship) -> int:
    return ship.mana


@state("With any boost, and the boosters that are running")
def thrust(fight: Battle, ship: Ship) -> int:
    return ship.thrust


@state("Against the next attack this turn")
def defense(fight: Battle, ship: Ship) -> int:
    return defense_now(ship)


@state("Of the modules that are running")
def armor(fight: Battle, ship: Ship) -> int:
    return ship.armor


@state("Of the modules that are running")
def shields(fight: Battle, ship: Ship) -> int:
    return ship.shields


@state("Whether its last hull box is Superficial", type=TRUTH, flag=True)
def crippled(fight: Battle, ship: Ship) -> bool:
    return ship.crippled


@state("Whether it has yet to be found", type=TRUTH, flag=True)
def hidden(fight: Battle, ship: Ship) -> bool:
    return ship.hidden


@state(
    "Whether it has an enemy that has yet to be found",
    only_if=lambda engagement, ship: any(enemy.hidden for enemy in ship.enemies),
    type=TRUTH,
    flag=True,
    in_results=False,
)
def stalked(fight: Battle, ship: Ship) -> bool:
    return fight.any_hidden and has_hidden_enemy(ship)


@state("To the nearest enemy, in Thrust")
def distance(fight: Battle, ship: Ship) -> float:
    nearest = nearest_distance(fight, ship)
    if nearest == NO_ENEMY:
        # Once the fight is won, it is measured to where the enemy was last.
        for enemy in ship.enemies:
            nearest = min(nearest, apart(ship, enemy))
    return UNKNOWN if nearest == NO_ENEMY else float(nearest)


@state("Whether it has a weapon that it can pay for", type=TRUTH, flag=True)
def armed(fight: Battle, ship: Ship) -> bool:
    return _shortest_range(ship) != _UNARMED


@state(
    "The farthest band at which every weapon that it can pay for is in range",
    type=Type(choices=Band),
)
def reach(fight: Battle, ship: Ship) -> float:
    band = _shortest_range(ship)
    return UNKNOWN if band == _UNARMED else float(band)


_UNARMED = len(Band)


@rule
def _shortest_range(ship: Ship) -> int:
    """Of the weapons that it could pay to fire. The improvised one counts only by itself."""
    band = _UNARMED
    for weapon in ship.build.weapons:
        if can_pay_for(ship, weapon) and (not weapon.improvised or len(ship.build.weapons) == 1):
            band = min(band, ship.fittings[weapon.module].module.range)
    return band
