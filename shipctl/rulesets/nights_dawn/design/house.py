"""The numbers that a campaign can change."""

from shipctl.language.schema import Block, block, key
from shipctl.language.values import WHOLE, whole
from shipctl.language.words import word_of
from shipctl.rulesets.nights_dawn.design.keys import Payload

_RATE = whole(1)


@block
class House(Block):
    dollars_per_point: int = key(_RATE, "What a point is worth", default=200_000)
    armor_per_point: int = key(_RATE, "Armor that a point buys", default=20)
    capacity_per_point: int = key(_RATE, "Damage capacity that a point buys", default=50)
    lifeboats_per_point: int = key(_RATE, "Lifeboats that a point buys", default=3)
    pods_per_point: int = key(_RATE, "Zero-tau pods that a point buys", default=10)
    wasps_per_group: int = key(_RATE, "Wasps in the group that is priced", default=10)
    score_per_point: int = key(_RATE, "Combat Score above 10 that a point buys", default=5)
    nodes_price: int = key(WHOLE, "Points for nodes", default=3)
    stealth_price: int = key(WHOLE, "Points for stealth", default=3)
    spaceplane_price: int = key(WHOLE, "Points for a spaceplane", default=5)
    space_defense_price: int = key(WHOLE, "Points for space defense at 10", default=2)
    nuke_price: int = key(WHOLE, "Extra points for a group of nukes", default=2)
    antimatter_price: int = key(WHOLE, "Extra points for a group of antimatter warheads", default=4)

    kinetic_damage: int = key(WHOLE, "Damage of a kinetic wasp", default=150)
    explosive_damage: int = key(WHOLE, "Damage of an explosive wasp", default=100)
    explosive_strip: int = key(WHOLE, "Armor that an explosive strips", default=20)
    laser_damage: int = key(WHOLE, "Damage of a laser wasp", default=80)
    nuke_damage: int = key(WHOLE, "Damage of a nuke within 1 km", default=1000)
    antimatter_damage: int = key(WHOLE, "Damage of an antimatter wasp", default=2000)
    maser_damage: int = key(WHOLE, "Damage of a maser level", default=25)
    maser_organic_damage: int = key(WHOLE, "Damage of a maser level to a voidhawk", default=40)
    xray_damage: int = key(WHOLE, "Damage of an x-ray level", default=50)
    xray_armor: int = key(WHOLE, "Extra armor against x-rays", default=10)
    aiming_penalty: int = key(WHOLE, "Taken off an attack that is `aiming`", default=0)
    largest_screen: int = key(_RATE, "The most wasps that a screen spends on one salvo", default=10)
    crew_life: int = key(_RATE, "Damage to each person that puts the crew out", default=26)
    laser_range: int = key(whole(unit="km"), "How far a ship's lasers reach, in km", default=100)
    emp_range: int = key(whole(unit="km"), "How far an EMP warhead reaches, in km", default=20)
    nuke_falloff: int = key(_RATE, "Damage that a nuke loses with each further km", default=100)
    crisis_damage: int = key(WHOLE, "Damage to each person in a minute of crisis", default=6)
    lifeboat_seats: int = key(WHOLE, "People that a lifeboat holds", default=6)

    def damage_of(self, payload: Payload) -> int:
        return 0 if payload == Payload.EMP else int(getattr(self, f"{word_of(payload)}_damage"))
