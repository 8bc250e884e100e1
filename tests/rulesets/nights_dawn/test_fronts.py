"""The fronts of a fleet action save work, and change nothing."""

from random import Random

import pytest
import sparring
from nights_dawn_ships import design

from shipctl.rulesets.nights_dawn.combat import setup

# Too few for targets to be drawn by lot, so that a search that is skipped changes no die.
EACH_SIDE = 6
NUKES = ['wasps "Suns" { count 10; payload nuke }', 'wasps "Hush" { count 10; payload emp }']


@pytest.mark.parametrize("scene", ["range 9 km; spacing 4 km", "range 35 km", "range 120 km"])
def test_fights_go_the_same_way_without_them(monkeypatch, scene):
    rng = Random(scene)
    ours, theirs = (
        {f"{side}{n}": design(rng) + NUKES[n : n + 1] for n in range(EACH_SIDE)} for side in "AB"
    )
    engagement = sparring.staged("nights_dawn", ours, theirs, scene)
    with_fronts = sparring.played(engagement, 200).totals
    monkeypatch.setattr(setup, "FEW_SHIPS", 2 * EACH_SIDE)
    without = sparring.played(engagement, 200).totals
    assert (with_fronts.endings, with_fronts.lengths) == (without.endings, without.lengths)
