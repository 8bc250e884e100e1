"""The ledger: stated costs plus house prices. Each line is rounded up on its own."""

from collections.abc import Iterator, Mapping
from math import ceil

from shipctl.model.vessel import Cost
from shipctl.rulesets.abyss.design.house import House
from shipctl.rulesets.abyss.design.keys import Arc, Crew, Starship

_PRICED = ("thrust", "drives", "maneuver", "grav_plates", "structure", "hull", "armor", "computer")
_ORDINARY = Crew()


def ledger(ship: Starship, house: House) -> Iterator[Cost]:
    for word in _PRICED:
        cost = _line(word, word, {word: ship.rating(word)}, house)
        if cost.points:
            yield cost
    for weapon in ship.weapons:
        ratings = {
            "bac": weapon.bac,
            "damage": weapon.most_damage,
            "range": weapon.range,
            "shots": weapon.shots,
            "firepower": weapon.firepower,
            "turret": int(weapon.arc == Arc.ALL),
        }
        yield _line("weapon", f'weapon "{weapon.name}"', ratings, house, weapon.cost)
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


def _line(key: str, item: str, ratings: Mapping[str, int], house: House, stated: int = 0) -> Cost:
    points, terms = stated, []
    for word, rating in ratings.items():
        if rating and (price := getattr(house, f"{word}_price")):
            points += rating * price
            terms.append(f"{word} " * (word != key) + f"{rating:,} at {float(price):,.10g}")
    if terms and stated:
        terms.append(f"{stated:,} stated")
    return Cost(key, item, ceil(points), " + ".join(terms).replace("_", " "))
