"""The ledger. Each line is rounded up on its own."""

from collections.abc import Iterator
from typing import NamedTuple

from shipctl.language.words import plural, word_of
from shipctl.model.vessel import Cost
from shipctl.rulesets.nights_dawn.design.house import House
from shipctl.rulesets.nights_dawn.design.keys import (
    BASE_SCORE,
    SPACEPLANE_RATINGS,
    VOIDHAWK,
    Battery,
    Payload,
    Spaceplane,
    Starship,
)

SPACEPLANE_LEVELS_PER_POINT = 3


def started(amount: int, block: int) -> int:
    """How many blocks an amount reaches into."""
    return -(-max(0, amount) // block)


class Purchase(NamedTuple):
    """A rating that is bought by the point."""

    word: str
    rating: int
    free: int
    per_point: int

    @property
    def points(self) -> int:
        return started(self.rating - self.free, self.per_point)


def purchases(ship: Starship, house: House) -> list[Purchase]:
    antimatter = ship.engines.antimatter
    free = VOIDHAWK if ship.voidhawk else {}
    rates = {
        "armor": house.armor_per_point,
        "damage_capacity": house.capacity_per_point,
        "engines": 2 if antimatter else 1,
        "maneuvering": 2 if antimatter or ship.voidhawk else 1,
        "sensors": 1,
        "toughness": 1,
        "life_support": 1,
        "mental": 1,
        "lifeboats": house.lifeboats_per_point,
        "zero_tau_pods": house.pods_per_point,
        "electronic_warfare": 1,
        "maser": 1,
        "xray": 1,
    }
    return [
        Purchase(word, rating, free.get(word, 0), rate)
        for word, rate in rates.items()
        if (rating := ship.rating(word))
    ]


def score_steps(score: int, house: House) -> int:
    return started(score - BASE_SCORE, house.score_per_point)


def third(ship: Starship, word: str) -> int:
    return started(ship.rating(word), 3)


def spaceplane_ratings(ship: Starship, plane: Spaceplane) -> dict[str, int]:
    given = {word: getattr(plane, word) for word in SPACEPLANE_RATINGS}
    return {word: third(ship, word) if level is None else level for word, level in given.items()}


def ledger(ship: Starship, house: House) -> Iterator[Cost]:
    for bought in purchases(ship, house):
        rate = "1 each" if bought.per_point == 1 else f"1 per {bought.per_point:,}"
        free = f", {bought.free:,} free" if bought.free else ""
        yield Cost(bought.word, bought.word, bought.points, f"{bought.rating:,} at {rate}{free}")
    if ship.nodes is not None:
        price, spare = 0 if ship.voidhawk else house.nodes_price, ship.nodes.redundancy
        working = "free" if ship.voidhawk else f"{price}"
        if spare:
            working += f" + {spare} redundancy"
        yield Cost("nodes", "nodes", price + spare, working)
    if ship.stealth:
        yield Cost("stealth", "stealth", house.stealth_price)
    if ship.space_defense:
        steps = score_steps(ship.space_defense, house)
        working = f"{house.space_defense_price} + {steps} for score {ship.space_defense}"
        yield Cost("space_defense", "space_defense", house.space_defense_price + steps, working)
    for battery in ship.batteries:
        yield _battery_cost(battery, house)
    for plane in ship.spaceplanes:
        ratings = spaceplane_ratings(ship, plane)
        raised = sum(max(0, level - third(ship, word)) for word, level in ratings.items())
        extra = started(raised, SPACEPLANE_LEVELS_PER_POINT)
        working = f"{house.spaceplane_price} + {extra} for {plural(raised, 'level')} raised"
        item = f'spaceplane "{plane.name}"'
        yield Cost("spaceplane", item, house.spaceplane_price + extra, working if raised else "")


def _battery_cost(battery: Battery, house: House) -> Cost:
    warheads = {Payload.NUKE: house.nuke_price, Payload.ANTIMATTER: house.antimatter_price}
    extras = {
        f"score {battery.score}": score_steps(battery.score, house),
        word_of(battery.payload): warheads.get(battery.payload, 0),
    }
    groups, each = started(battery.count, house.wasps_per_group), 1 + sum(extras.values())
    reasons = "".join(f" + {points} {why}" for why, points in extras.items() if points)
    working = f"{plural(groups, 'group')} at {each}" + (f" (1{reasons})" if reasons else "")
    return Cost("wasps", f'wasps "{battery.name}"', groups * each, working)
