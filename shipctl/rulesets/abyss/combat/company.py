"""The ships that a forecast takes to be abreast of its two, where a side has unlike ships.

Without them a ship with short guns would go in alone, under the fire of every enemy, while an ally
with long guns held off.
"""

from shipctl.combat.fight import Fate
from shipctl.combat.memory import hashed
from shipctl.combat.targets import is_quarry
from shipctl.portable import rare_rule, rule
from shipctl.rulesets.abyss.combat.fight import Battle, Flight, Ship
from shipctl.rulesets.abyss.combat.formation import is_pursuing_ally
from shipctl.rulesets.abyss.combat.stance import range_at_start

# A ship that is more hexes off than this is no company.
_NEAR = 20


@rule
def flights_of(fight: Battle, ship: Ship) -> tuple[Flight, ...]:
    return fight.wings[ship.side.number].flights


@rule
def count_company(fight: Battle, ship: Ship, target: Ship) -> int:
    """Sets `counted` for both sides' flights. Gives a hash of them, or 0 to weigh a duel."""
    # In a fleet, the same numbers would seldom come twice.
    if fight.has_fleets or len(flights_of(fight, ship)) + len(flights_of(fight, target)) == 2:
        return 0
    if target.fleeing or target.escaping or is_quarry(ship, target):
        return 0
    key = hashed(_count_near(fight, ship, True), _count_near(fight, target, False), 0, 0, 0)
    alike = ship.flight.counted + target.flight.counted
    return key if size_of_company(fight, ship) + size_of_company(fight, target) > alike else 0


@rare_rule
def _count_near(fight: Battle, ship: Ship, only_pursuers: bool) -> int:
    for flight in flights_of(fight, ship):
        flight.counted = 0
    for other in fight.wings[ship.side.number].ships:
        flight = other.flight
        joins = not only_pursuers or flight is ship.flight or is_pursuing_ally(fight, ship, flight)
        if joins and other.fate == Fate.ACTIVE and range_at_start(ship, other) <= _NEAR:
            flight.counted, flight.sample = flight.counted + 1, other.number
    key = 1
    for flight in flights_of(fight, ship):
        key = hashed(key, flight.counted, 0, 0, 0)
        if is_company(ship, flight):
            for gun in fight.ships[flight.sample].guns:
                key = hashed(key, int(gun.ammunition > 0), 0, 0, 0)
    return key


@rule
def is_company(ship: Ship, flight: Flight) -> bool:
    return flight.counted > 0 and flight is not ship.flight


@rule
def size_of_company(fight: Battle, ship: Ship) -> int:
    """With the ship's own flight."""
    size = 0
    for flight in flights_of(fight, ship):
        size += flight.counted
    return max(1, size)
