"""Whole batches against exact odds, and against the benchmark's plain script."""

import icepool
import pytest
from nights_dawn_support import DARTS
from support import ROOT, SKIRMISH, near

import shipctl
from shipctl.rulesets.nights_dawn.combat.turn import GAME

d10 = icepool.d10
TRIALS = 200_000


def levels(total):
    return sum(total >= step for step in (9, 11, 13, 15, 17, 21, 24, 27, 30))


def test_a_salvo_destroys_as_often_as_icepool_says(stage):
    def destroys(attack, defense):
        hits = min(4, max(0, attack - defense))
        return hits * (150 + levels(attack) - 60) >= 282

    attacker = 'wasps "W" { count 10; score 15 }; crew "X" { combat_wasp 1 }'
    target = "armor 60; damage_capacity 282; space_defense 15; maser 1"
    result = shipctl.batch(stage(attacker, "launch 4", target), TRIALS, compiled=True)
    exact = icepool.map(destroys, d10 + 16, d10 + 15).probability(True)
    assert near(result.sides[0].wins, TRIALS, exact)


def test_an_engine_explodes_as_often_as_icepool_says(stage):
    def explodes(to_hit, system, toughness):
        return to_hit + 2 >= 9 and system in (3, 4) and toughness == 1

    target = "armor 20; engines 2; toughness 2"
    result = shipctl.batch(stage("maser 2", "fire", target), TRIALS, compiled=True)
    assert near(
        result.ships[1].destroyed, TRIALS, icepool.map(explodes, d10, d10, d10).probability(True)
    )


def test_initiative_ties_are_even(stage):
    killer = "damage_capacity 50; " + DARTS
    quicker = killer + '; crew "X" { dexterity 4 }'
    result = shipctl.batch(stage(quicker, "launch 1", killer, "launch 1"), TRIALS, compiled=True)
    margin = d10 + 2 - d10
    assert near(
        result.sides[0].wins, TRIALS, margin.probability(">", 0) + margin.probability(0) / 2
    )


def test_the_skirmish_agrees_with_the_plain_script():
    """The script's figures, from a million of its fights. Its ties of target go to the first ship
    listed, which is worth about 0.15% to the raiders."""
    result = shipctl.batch(shipctl.load(SKIRMISH).engagement(), TRIALS, compiled=True)
    assert result.sides[0].win_rate == pytest.approx(0.743, abs=0.005)
    assert result.mean_turns == pytest.approx(4.57, abs=0.02)


def test_the_shipped_engagements_use_every_order():
    used = set()
    for engagement in shipctl.load(ROOT / "ships" / "nights_dawn").engagements:
        tactics = shipctl.batch(engagement, 3000, compiled=True).tactics
        used |= {line.text.split()[0] for each in tactics for line in each.lines if line.used}
    assert used >= {order.word for order in GAME.orders}
