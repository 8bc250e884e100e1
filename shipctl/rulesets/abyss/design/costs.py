"""The ledger: stated costs plus house prices. Each line is rounded up on its own (R20)."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from math import lcm

from shipctl.language.schema import keys_of
from shipctl.model.vessel import Cost
from shipctl.rulesets.abyss.design.arcs import share_of_turret
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.keys import Crew, Starship

_PRICED = ("thrust", "drives", "maneuver", "grav_plates", "structure", "hull", "armor", "computer")
_ORDINARY = Crew()


def ledger(ship: Starship, house: House) -> Iterator[Cost]:
    for word in _PRICED:
        cost = _line(word, word, {word: ship.rating(word)}, house)
        if cost.points:
            yield cost
    for weapon in ship.weapons:
        carried = min(weapon.ammunition or house.full_magazine, house.full_magazine)
        ratings: dict[str, int | Fraction] = {
            "bac": weapon.bac,
            "damage": weapon.most_damage,
            "range": weapon.range,
            "shots": weapon.shots,
            "firepower": weapon.firepower,
            "turret": share_of_turret(weapon.arc),
            "ammunition": carried,
        }
        each = _line("weapon", f'weapon "{weapon.name}"', ratings, house, weapon.cost)
        yield each if weapon.count == 1 else _times(weapon.count, each)
    for part in ship.parts:
        yield Cost("part", f'part "{part.name}"', part.cost)
    for member in ship.crew:
        talents = {
            "space_tactics": max(0, member.space_tactics - _ORDINARY.space_tactics),
            "pnspd": max(0, member.pnspd - _ORDINARY.pnspd),
        }
        cost = _line("crew", f'crew "{member.name}"', talents, house)
        if cost.points:
            yield cost


def _times(count: int, each: Cost) -> Cost:
    """A `count` costs just what so many weapons would (R27)."""
    working = f"{count:,} at {each.points:,}" + (f", each {each.working}" if each.working else "")
    return each._replace(points=count * each.points, working=working)


@lru_cache(maxsize=16)
def _prices(house: House) -> tuple[dict[str, tuple[int, str]], int]:
    """Each price above 0 as a numerator and as text, and their common denominator.

    Adding up fractions instead would take a third of the time of checking a ship.
    """
    words = (word for word in keys_of(House) if word.endswith("_price") and getattr(house, word))
    prices = {word.removesuffix("_price"): getattr(house, word) for word in words}
    denominator = lcm(*(price.denominator for price in prices.values()))
    return {w: (int(p * denominator), f"{float(p):,.10g}") for w, p in prices.items()}, denominator


def _line(
    key: str, item: str, ratings: Mapping[str, int | Fraction], house: House, stated: int = 0
) -> Cost:
    prices, denominator = _prices(house)
    total: int | Fraction = stated * denominator
    terms = []
    for word, rating in ratings.items():
        if rating and word in prices:
            numerator, shown = prices[word]
            total += rating * numerator
            term = f"{float(rating):,.12g} at {shown}"
            terms.append(term if word == key else f"{word} {term}")
    if terms and stated:
        terms.append(f"{stated:,} stated")
    points = (total + denominator - 1) // denominator
    return Cost(key, item, points, " + ".join(terms).replace("_", " "))
