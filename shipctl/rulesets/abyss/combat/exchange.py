"""The fire that a forecast expects, as a share of the target's whole hull.

A share of the hull is taken as that chance of ending the duel, so the damage done so far plays no
part, and one forecast serves every trial.
"""

from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.company import flights_of, is_company, size_of_company
from shipctl.rulesets.abyss.combat.fight import Battle, Gun, Ship, safe_mp
from shipctl.rulesets.abyss.combat.gunnery import bears, damage_of_hit
from shipctl.rulesets.abyss.design.rolls import BEST_CHANCE, PERCENTILE, attack_chance

# Ammunition is weighed as if it had to last for so many turns.
_TURNS_OF_FIRE = 2


@rare_rule
def weigh_hits(fight: Battle, ship: Ship, target: Ship) -> None:
    """The functions below rest on this. With company, a hit is a share of all their hulls."""
    if fight.foresight.company == 0:
        _weigh_guns(ship, target, 1.0)
        return
    targets = size_of_company(fight, target)
    _weigh_guns(ship, target, ship.flight.counted / targets)
    for flight in flights_of(fight, ship):
        if is_company(ship, flight):
            other = fight.ships[flight.sample]
            _weigh_guns(other, target, flight.counted / targets)
            for gun in other.guns:
                gun.foreseen_ammunition = ample_ammunition(gun)


@rule
def _weigh_guns(ship: Ship, target: Ship, weight: float) -> None:
    for gun in ship.guns:
        gun.foreseen_hit = weight * damage_of_hit(gun.mount, target) / target.full_hit_points


@rule
def ample_ammunition(gun: Gun) -> int:
    """For where it matters only whether any is left, so that fewer plans are needed."""
    return _TURNS_OF_FIRE * gun.mount.shots * gun.mount.count if gun.ammunition > 0 else 0


@rule
def _harm_of_shot(fight: Battle, gun: Gun, target: Ship, hexes: int, dodge: int) -> float:
    """A target cannot dodge for ever, so a shot that only its dodge rules out counts a little."""
    chance = attack_chance(gun.mount.bac, fight.house.range_penalty, hexes, target.build.cover)
    if chance <= 0:
        return 0.0
    return max(1, min(chance - dodge, BEST_CHANCE)) * gun.foreseen_hit * (1 / PERCENTILE)


@rule
def harm_of_round(fight: Battle, ship: Ship, target: Ship, hexes: int, any_arc: bool) -> float:
    """Each weapon that can fire does so, and spends its foreseen shots."""
    total, dq, dr = 0.0, target.q - ship.q, target.r - ship.r
    for number in ship.build.best_first:
        gun = ship.guns[number]
        mount = gun.mount
        is_ready = gun.foreseen_left > 0 and hexes <= mount.range
        if is_ready and (any_arc or bears(mount, dq, dr, ship.facing)):
            shots = min(mount.count, gun.foreseen_left)
            gun.foreseen_left -= shots
            if mount.limited:
                gun.foreseen_ammunition -= shots
                fight.foresight.spent_ammunition = True
            total += shots * _harm_of_shot(fight, gun, target, hexes, target.dodge)
    return total


@rule
def _harm_of_turn(fight: Battle, ship: Ship, target: Ship, hexes: int, dodge: int) -> float:
    total = 0.0
    for number in ship.build.best_first:
        gun = ship.guns[number]
        mount = gun.mount
        if hexes <= mount.range:
            shots = min(float(mount.shots * mount.count), gun.foreseen_ammunition / _TURNS_OF_FIRE)
            total += shots * _harm_of_shot(fight, gun, target, hexes, dodge)
    return total


@rare_rule
def harm_of_company(fight: Battle, ship: Ship, target: Ship, hexes: int, dodge: int) -> float:
    """In a turn, by the ship's company of other designs, with every arc bearing."""
    total = 0.0
    for flight in flights_of(fight, ship):
        if is_company(ship, flight):
            total += _harm_of_turn(fight, fight.ships[flight.sample], target, hexes, dodge)
    return total


@rare_rule
def prospect(fight: Battle, ship: Ship, target: Ship, hexes: int) -> float:
    """The chance of winning at a steady range, if every arc bears and both dodge all they can."""
    dealt = _harm_of_turn(fight, ship, target, hexes, safe_mp(target))
    taken = _harm_of_turn(fight, target, ship, hexes, safe_mp(ship))
    if fight.foresight.company != 0:
        dealt += harm_of_company(fight, ship, target, hexes, safe_mp(target))
        taken += harm_of_company(fight, target, ship, hexes, safe_mp(ship))
    return dealt / (dealt + taken + fight.foresight.impatience)
