"""The ledger, and the budget that Merit dots grant."""

from collections.abc import Iterator
from functools import lru_cache

from shipctl.language.words import plural, word_of
from shipctl.model.vessel import Cost
from shipctl.rulesets.infinite_macabre.design.bands import Band
from shipctl.rulesets.infinite_macabre.design.house import House
from shipctl.rulesets.infinite_macabre.design.keys import ATTRIBUTES, Grade, Module, Starship, dots


def granted_budget(ship: Starship, house: House) -> int | None:
    return dots(ship.starship) * house.points_per_dot if ship.starship else None


# Variants of one design share most of their modules.
@lru_cache(maxsize=1024)
def list_price(module: Module, house: House) -> tuple[int, str]:
    """A module's price by the list, and the arithmetic."""
    parts = {
        word.replace("_", " "): rating * getattr(house, f"{word}_price")
        for word, rating in module.effects.items()
    }
    if module.damage:
        rating, grade = module.damage
        each = house.critical_price if grade == Grade.CRITICAL else house.damage_price
        # Critical is worth having even at a rating of 0, since it passes shields (R4).
        charged = max(1, rating) if grade == Grade.CRITICAL else rating
        parts[f"{word_of(grade)} {rating:,}"] = charged * each
        parts["piercing"] = module.piercing * house.piercing_price
        beyond_short = max(0, module.range - Band.SHORT)
        parts[f"{word_of(module.range)} range"] = beyond_short * house.range_price
    working = " + ".join(f"{points:,} for {what}" for what, points in parts.items() if points)
    return max(1, sum(parts.values())), working or "the least for a module"


def ledger(ship: Starship, house: House) -> Iterator[Cost]:
    each = house.attribute_price
    for word in ATTRIBUTES:
        rating = ship.rating(word)
        yield Cost(word, word, rating * each, f"{plural(rating, 'dot')} at {each:,}")
    for module in ship.modules:
        points, working = list_price(module, house)
        if module.cost is not None and module.cost != points:
            points, working = module.cost, f"as stated; {points:,} by the list"
        yield Cost("module", f'module "{module.name}"', points, working)
