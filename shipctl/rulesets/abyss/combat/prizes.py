"""Taking a ship in one piece, for `goal disable`: how likely each weapon is to destroy it."""

from shipctl.combat.prizes import (
    NO_SHOT,
    is_safe_enough,
    with_risk,
)
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Mount, Ship, separation
from shipctl.rulesets.abyss.combat.gunnery import can_hurt, chance_against
from shipctl.rulesets.abyss.design.rolls import CRITICAL_ONE_IN


@rule
def _risk(mount: Mount, prize: Ship) -> float:
    """About the chance that a hit destroys it. A critical hit does the weapon's most."""
    fatal = prize.hit_points + prize.build.armor
    if mount.most < fatal:
        return 0.0
    ordinary = 1.0
    if mount.spread > 0:
        ordinary = max(0.0, min(1.0, 0.5 + (mount.mean - fatal + 0.5) / (2 * mount.spread)))
    return ordinary + (1 - ordinary) / CRITICAL_ONE_IN


@rare_rule
def risks(fight: Battle, ship: Ship, other: Ship) -> tuple[float, float]:
    safest, deadliest, hexes = NO_SHOT, 0.0, separation(fight, ship, other)
    for gun in ship.guns:
        in_reach = hexes <= gun.mount.range and chance_against(fight, gun.mount, other, hexes) > 0
        if in_reach and can_hurt(gun, other):
            safest, deadliest = with_risk(safest, deadliest, _risk(gun.mount, other))
    return safest, deadliest


@rare_rule
def may_fire_at(fight: Battle, ship: Ship, mount: Mount, prize: Ship) -> bool:
    return is_safe_enough(fight, ship, prize, _risk(mount, prize), False)
