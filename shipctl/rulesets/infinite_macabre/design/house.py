"""The numbers that a campaign can change."""

from shipctl.language.schema import Block, block, key
from shipctl.language.values import WHOLE, whole


@block
class House(Block):
    points_per_dot: int = key(WHOLE, "Budget that a dot of the Starship Merit grants", default=5)
    attribute_price: int = key(WHOLE, "Points for a dot of an attribute", default=1)
    hull_reinforcement_price: int = key(WHOLE, "Points for an extra hull box", default=1)
    backup_power_price: int = key(WHOLE, "Points for a point of backup Power", default=1)
    boosters_price: int = key(WHOLE, "Points for a dot of boosters", default=1)
    afterburner_price: int = key(WHOLE, "Points for a dot of afterburner", default=1)
    armor_price: int = key(WHOLE, "Points for a dot of armor", default=1)
    shields_price: int = key(WHOLE, "Points for a dot of shields", default=1)
    sensor_range_price: int = key(WHOLE, "Points for a band of sensor range", default=1)
    damage_price: int = key(WHOLE, "Points for a dot of Superficial or Structural", default=1)
    critical_price: int = key(WHOLE, "Points for a dot of Critical damage", default=2)
    piercing_price: int = key(WHOLE, "Points for a dot of piercing", default=1)
    range_price: int = key(WHOLE, "Points for each band of a weapon beyond Short", default=1)

    mana_days: int = key(WHOLE, "How many days' Mana a Manadrive stores", default=3)
    success_on: int = key(whole(2, 10), "The lowest face that is a success", default=8)
    roll_again_on: int = key(whole(8, 10), "The lowest face that is rolled again", default=10)
    escape_distance: int = key(whole(1), "How far from every enemy a ship escapes", default=31)
