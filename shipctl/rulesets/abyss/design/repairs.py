"""What it costs to load a weapon again."""

from shipctl.language.words import fold
from shipctl.model.losses import share_of_price
from shipctl.model.state import Price, StateLine
from shipctl.rulesets.abyss.design.stats import AbyssVessel


def carried(vessel: AbyssVessel) -> dict[str, int]:
    return {weapon.name: weapon.carried for weapon in vessel.design.weapons if weapon.ammunition}


def ammunition_price(vessel: AbyssVessel, line: StateLine) -> Price:
    """A share of the whole weapon's price, or the house's price for the shots if that is less."""
    [weapon] = (w for w in vessel.design.weapons if (line.word, fold(w.name)) == line.slot)
    spent, house = min(line.lost or 0, weapon.carried), vessel.house
    share = share_of_price(vessel, f'weapon "{weapon.name}"', spent, weapon.carried)
    paid_for = min(weapon.carried, weapon.count * house.full_magazine)
    each = house.ammunition_price * paid_for / weapon.carried
    if each and spent * each < share.points:
        return Price(spent * each, f"{spent:,} at {float(each):,.4g}")
    return share
