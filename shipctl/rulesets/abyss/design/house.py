"""The numbers that a campaign can change. The text has no prices, so each starts at 0."""

from fractions import Fraction
from typing import Any

from shipctl.language.schema import Block, block, key
from shipctl.language.values import DECIMAL, WHOLE, whole


def _price(what: str) -> Any:
    return key(DECIMAL, f"Points for {what}", default=0)


@block
class House(Block):
    thrust_price: Fraction = _price("each G of thrust")
    drives_price: Fraction = _price("each drive")
    maneuver_price: Fraction = _price("each G of maneuver drives")
    grav_plates_price: Fraction = _price("grav plates")
    structure_price: Fraction = _price("each G of structure")
    hull_price: Fraction = _price("each point of hull")
    armor_price: Fraction = _price("each point of armor")
    computer_price: Fraction = _price("each point of computer")
    bac_price: Fraction = _price("each point of a weapon's BAC")
    damage_price: Fraction = _price("each point of the most damage that a weapon can roll")
    range_price: Fraction = _price("each hex of a weapon's range")
    shots_price: Fraction = _price("each of a weapon's shots")
    firepower_price: Fraction = _price("each point of a weapon's most damage times its shots")
    turret_price: Fraction = _price("a weapon whose arc is `all`; several arcs pay a share")
    ammunition_price: Fraction = _price("each shot that a weapon carries, up to full_magazine")
    space_tactics_price: Fraction = _price("each point of a crew member's space_tactics above 40")
    pnspd_price: Fraction = _price("each point of a crew member's pnspd above 10")

    full_magazine: int = key(whole(1), "The shots that a weapon with no limit pays for", default=20)
    range_penalty: int = key(WHOLE, "Taken off the attack chance for each hex", default=2)
    stress_die: int = key(whole(1), "Sides of the die rolled for each G over structure", default=6)
    escape_range: int = key(whole(1), "Hexes from every enemy at which a ship escapes", default=200)
