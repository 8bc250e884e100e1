"""Arcs and the chance to hit, and what a gunner can expect of a shot."""

from shipctl.portable import rule
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Mount, Ship, separation
from shipctl.rulesets.abyss.combat.hexes import (
    RIGHT_STRIDE_Q,
    RIGHT_STRIDE_R,
    STRIDE_Q,
    STRIDE_R,
    in_arc,
    turned,
)
from shipctl.rulesets.abyss.design.rolls import (
    BEST_CHANCE,
    CRITICAL_ONE_IN,
    PERCENTILE,
    attack_chance,
)
from shipctl.rulesets.abyss.design.tables import ROUNDS, Axis

# In tenths of a hex, a round's share of `drift_of` is a whole number.
TENTHS = 2 * ROUNDS
# A weapon counts in full toward a ship's danger if it has the ammunition for this many turns.
_TURNS_TO_LAST = 2


@rule
def bears(mount: Mount, dq: int, dr: int, facing: int) -> bool:
    """Arcs include their edges and the ship's own hex, and ignore height (R16)."""
    for middle in mount.arcs:
        if in_arc(dq, dr, turned(facing, middle) if middle else facing):
            return True
    return len(mount.arcs) == 0


@rule
def chance_against(fight: Battle, mount: Mount, target: Ship, hexes: int) -> int:
    penalty = fight.house.range_penalty
    return attack_chance(mount.bac, penalty, hexes, target.dodge + target.build.cover)


@rule
def shots_ready(fight: Battle, gun: Gun) -> int:
    """Each of a weapon's `count` fires once a round at most (R27)."""
    unfired = gun.mount.count - (gun.fired if gun.last_fired == fight.round else 0)
    return min(gun.left, unfired)


@rule
def can_hurt(gun: Gun, target: Ship) -> bool:
    mount = gun.mount
    return gun.ammunition > 0 and mount.most > target.build.armor and mount.bac > target.build.cover


@rule
def can_harm(ship: Ship, target: Ship) -> bool:
    for gun in ship.guns:
        if can_hurt(gun, target):
            return True
    return False


@rule
def damage_of_hit(mount: Mount, target: Ship) -> float:
    """About the mean, past armor. It is 0 only if even a critical hit does nothing."""
    armor = target.build.armor
    ordinary = max(0.0, mount.mean - armor)
    if abs(mount.mean - armor) < mount.spread:
        above = mount.mean + mount.spread - armor
        ordinary = above * above / (4 * mount.spread)
    critical = float(max(0, mount.most - armor))
    return min(critical, ordinary + (critical - ordinary) / CRITICAL_ONE_IN)


@rule
def worth_of_shot(fight: Battle, mount: Mount, target: Ship, hexes: int) -> float:
    """The share of the target's remaining hull that a shot can be expected to take."""
    chance = max(0, min(chance_against(fight, mount, target, hexes), BEST_CHANCE))
    hull = float(max(1, target.hit_points))
    return chance * min(damage_of_hit(mount, target), hull) / (PERCENTILE * hull)


@rule
def share_a_turn(fight: Battle, ship: Ship, target: Ship) -> float:
    """Of the target's whole hull. A weapon that is out of range is judged as it comes into it."""
    share, hexes = 0.0, separation(fight, ship, target)
    for number in ship.build.best_first:
        gun = ship.guns[number]
        shots = min(float(gun.mount.shots * gun.mount.count), gun.ammunition / _TURNS_TO_LAST)
        share += shots * worth_of_shot(fight, gun.mount, target, min(hexes, gun.mount.range))
    return share * max(1, target.hit_points) / max(1, target.full_hit_points)


@rule
def drift_of(ship: Ship) -> tuple[int, int]:
    """The offset that it covers in two turns, which is whole on a half heading too."""
    heading, momentum, slip = ship.heading, ship.motion[Axis.MOMENTUM], ship.motion[Axis.SLIP]
    return (
        momentum * STRIDE_Q[heading] + slip * RIGHT_STRIDE_Q[heading],
        momentum * STRIDE_R[heading] + slip * RIGHT_STRIDE_R[heading],
    )
