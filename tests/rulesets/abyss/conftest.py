"""Abyss fights in a line or two."""

import pytest
from abyss_support import DART, orders_of

import shipctl


@pytest.fixture
def stage(write):
    """An engagement of ships "A", "B" and so on, a side each: (design, placement) pairs."""

    def stage(*ships, turns=1, scene="", house=""):
        if house:
            write(f'rules abyss\ncampaign "C" {{ house {{ {house} }} }}', "campaign.ship")
        named = list(zip("ABCDEFG", ships, strict=False))
        designs = "\n".join(f'ship "{name}" {{ {design} }}' for name, (design, _) in named)
        sides = "\n".join(f'side "{n}" {{ ship "{n}" {{ {placed} }} }}' for n, (_, placed) in named)
        text = f'rules abyss\n{designs}\nengagement "E" {{ turns {turns}; {scene}\n{sides} }}'
        return shipctl.load(write(text)).engagements[0]

    return stage


@pytest.fixture
def plot(stage):
    """One ship's orders, flown alone."""

    def plot(orders, design=DART, placed="", **options):
        return shipctl.fight(stage((design, f"{placed}; {orders_of(orders)}"), **options), seed=0)

    return plot
