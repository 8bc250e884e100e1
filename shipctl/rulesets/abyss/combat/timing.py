"""Whether a shot is better kept for later, as `fire … patiently` asks."""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Mount, Ship, separation, speed_of
from shipctl.rulesets.abyss.combat.gunnery import (
    TENTHS,
    bears,
    chance_against,
    drift_of,
    worth_of_shot,
)
from shipctl.rulesets.abyss.combat.hexes import distance
from shipctl.rulesets.abyss.design.rolls import BEST_CHANCE
from shipctl.rulesets.abyss.design.tables import ROUNDS, Axis

# While either ship could be lost this turn, each round of waiting must raise the chance this much.
_HASTE = 0.2
# Ammunition is scarce if it would last for no more turns than this.
_SCARCE = 4
# The part of what is kept that goes unfired, if the ship is lost while it is firing it.
_LOST_WITH_SHIP = 0.5


@rule
def is_better_kept(fight: Battle, ship: Ship, gun: Gun, target: Ship) -> bool:
    """Whether, if both ships drift on, every shot that is left will have a better chance."""
    if speed_of(ship) == 0 and speed_of(target) == 0:
        return False
    mount, rounds, shots = gun.mount, ROUNDS - fight.round, gun.left
    is_scarce = gun.ammunition <= _SCARCE * mount.shots * mount.count
    if is_scarce:
        rounds += ROUNDS
    if shots > rounds * mount.count:
        return False
    own_q, own_r = drift_of(ship)
    drift_q, drift_r = drift_of(target)
    dq, dr = TENTHS * (target.q - ship.q), TENTHS * (target.r - ship.r)
    rise = TENTHS * (target.height - ship.height)
    apart = distance(dq, dr) + abs(rise)
    chance = chance_against(fight, mount, target, apart // TENTHS)
    if is_scarce:
        haste = _risk_of_keeping(fight, ship, gun, target) * chance
    else:
        haste = _HASTE * chance if _is_urgent(ship, mount, target) else 0.0
    for waited in range(1, rounds + 1):
        dq, dr = dq + drift_q - own_q, dr + drift_r - own_r
        rise += 2 * (target.motion[Axis.CLIMB] - ship.motion[Axis.CLIMB])
        flat = distance(dq, dr)
        if flat + abs(rise) >= apart:
            return False
        later = (flat + abs(rise) + ROUNDS - 1) // TENTHS
        gain = min(chance_against(fight, mount, target, later), BEST_CHANCE) - chance
        # Within a hex, a rounding could put the target on any side.
        is_sure = flat >= TENTHS or len(mount.arcs) == 0
        if gain > haste * waited and is_sure and bears(mount, dq, dr, ship.facing):
            shots -= mount.count
            if shots <= 0:
                return True
    return False


@rule
def _is_urgent(ship: Ship, mount: Mount, target: Ship) -> bool:
    """Whether one hard hit, on top of half a turn's fire, could end either ship."""
    could_take = target.build.hardest_hit - ship.build.armor + target.build.threat / 2
    could_deal = mount.most - target.build.armor + ship.build.threat / 2
    return ship.hit_points <= could_take or target.hit_points <= could_deal


@rare_rule
def _risk_of_keeping(fight: Battle, ship: Ship, gun: Gun, target: Ship) -> float:
    """The share of scarce ammunition that a round's wait should lose, since the ship may not last
    to fire it all."""
    hexes = max(0, separation(fight, ship, target) - (speed_of(ship) + speed_of(target)) // 2)
    harm = 0.0
    for theirs in target.guns:
        if hexes <= theirs.mount.range:
            shots = min(theirs.ammunition, theirs.mount.shots * theirs.mount.count)
            harm += shots * worth_of_shot(fight, theirs.mount, ship, hexes)
    harm *= max(1.0, target.side.active / ship.side.active)
    turns = gun.ammunition / (gun.mount.shots * gun.mount.count)
    return _LOST_WITH_SHIP * harm * turns / ROUNDS
