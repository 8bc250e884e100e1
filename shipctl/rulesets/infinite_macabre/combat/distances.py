"""Where ships are (R25).

Each has a distance from a common centre, which is negative once it has passed the centre. With two
sides that is a line, on which a ship can pass another and leave it behind.
"""

from shipctl.combat.fight import Fate
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.infinite_macabre.combat.fight import STEPS, Battle, Ship, is_of_fleets
from shipctl.rulesets.infinite_macabre.design.bands import Band, far_edge

SHORT_EDGE = far_edge(Band.SHORT)
_NOWHERE = 1 << 60


@rule
def apart(ship: Ship, enemy: Ship) -> int:
    """In Thrust."""
    return abs(ship.distance + enemy.distance) // STEPS


@rule
def has_passed(ship: Ship, enemy: Ship) -> bool:
    return ship.distance + enemy.distance < 0


@rule
def longest_approach(ship: Ship, enemy: Ship, thrust: int) -> int:
    """A move from beyond Short stops there, unless the ship's last move got as near (R23)."""
    distance = apart(ship, enemy)
    if distance > SHORT_EDGE and ship.closed_with != enemy.number:
        return min(thrust, distance - SHORT_EDGE)
    return min(thrust, distance)


@rule
def move_toward(fight: Battle, ship: Ship, enemy: Ship, thrust: int) -> None:
    ship.distance += thrust * STEPS if has_passed(ship, enemy) else -thrust * STEPS
    _widen_spread(fight, ship)


@rule
def move_away(fight: Battle, ship: Ship, thrust: int) -> None:
    """Back the way it came, unless it has passed an enemy and has none left in front of it."""
    passed = False
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE and apart(ship, enemy) > 0:
            passed = has_passed(ship, enemy)
            if not passed:
                break
    ship.distance += -thrust * STEPS if passed else thrust * STEPS
    _widen_spread(fight, ship)


@rule
def is_clear(ship: Ship, distance: int) -> bool:
    """Whether it has an active enemy, and is at least so far from each."""
    has_enemy = False
    for enemy in ship.enemies:
        if enemy.fate == Fate.ACTIVE:
            if apart(ship, enemy) < distance:
                return False
            has_enemy = True
    return has_enemy


@rare_rule
def measure_spreads(fight: Battle) -> None:
    for spread in fight.spreads:
        spread.inmost, spread.outmost = _NOWHERE, -_NOWHERE
    for ship in fight.ships:
        if ship.fate == Fate.ACTIVE:
            _widen_spread(fight, ship)


@rule
def _widen_spread(fight: Battle, ship: Ship) -> None:
    if is_of_fleets(fight):
        spread = fight.spreads[ship.side.number]
        spread.inmost = min(spread.inmost, ship.distance)
        spread.outmost = max(spread.outmost, ship.distance)


@rule
def is_fleet_beyond(fight: Battle, ship: Ship, reach: int) -> bool:
    """Whether the spreads show that no active enemy is within reach. Without them it is False."""
    for side in range(len(fight.spreads)):
        spread = fight.spreads[side]
        least = max(ship.distance + spread.inmost, -ship.distance - spread.outmost)
        if side != ship.side.number and least < (reach + 1) * STEPS:
            return False
    return is_of_fleets(fight)
