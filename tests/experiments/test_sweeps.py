"""Variants, against the same changes typed into a file."""

from math import sqrt

import pytest
from batch_support import duel, replays
from support import ROOT

import shipctl
from shipctl import batches, variant

MORE = """
tactics "Guns only" { fire }
ship "Heir" from "Aegis" { cost 55 }
"""


def grid(fleet, *vary, trials=30, **options):
    (result,) = batches(fleet, trials, vary=vary, compiled=False, **options)
    return result


@pytest.mark.parametrize(
    ("setting", "old", "new"),
    [
        ("Aegis.armor=60", "armor 120", "armor 60"),
        ("aegis.Damage Capacity=1_000", "damage_capacity 600", "damage_capacity 1000"),
        ('"Aegis"."Lances".count=10', '"Lances" { count 40', '"Lances" { count 10'),
        ("Aegis.Lances.payload=nuke", "kinetic; score 15; duty attack", "nuke; score 15"),
        ("Shrike.Helm.gunnery=0", "gunnery 2", "gunnery 0"),
        ("Raiders.Shrike.count=3", 'ship "Shrike" {  }', 'ship "Shrike" { count 3 }'),
        ("Aegis.tactics=guns only", '"Aegis" {  }', '"Aegis" { tactics "Guns only" }'),
        ("range=40", '"Duel" {', '"Duel" { range 40 km'),
        ("range=0.5 km", '"Duel" {', '"Duel" { range 0.5 km'),
        ("Navy.goal=survive", 'side "Navy" {', 'side "Navy" { goal survive;'),
    ],
)
def test_a_variant_is_the_file_with_that_line_retyped(write, setting, old, new):
    text = duel(more=MORE)
    assert text.count(old) == 1
    retyped = shipctl.load(write(text.replace(old, new).replace("cost 55", ""), "b.ship"))
    expected = shipctl.batch(retyped.engagement(), 30, compiled=False)
    result = grid(shipctl.load(write(text)), setting)
    (row,) = (row for row in result.variants if not row.as_written)
    assert row.result.totals == expected.totals
    assert row.points == expected.sides[result.studied].points


def test_a_house_number_is_as_a_campaign_would_set_it(write):
    fleet = shipctl.load(write(duel()))
    rows = grid(fleet, "house.kinetic_damage=300", "armor_per_point=10").variants
    house = "house { kinetic_damage 300; armor_per_point 10 }"
    write(f'rules nights_dawn\ncampaign "C" {{ {house} }}', "campaign.ship")
    expected = shipctl.batch(shipctl.load("test.ship").engagement(), 30, compiled=False)
    (row,) = (row for row in rows if not row.as_written)
    assert (row.result.totals, row.points, row.gain_per_point) == (expected.totals, 61, None)


@pytest.mark.parametrize(
    ("folder", "setting", "file", "old", "new"),
    [
        (
            "abyss",
            "Stiletto.Pulse guns.damage=3d6+1",
            "campaign",
            "2d6; range 8",
            "3d6+1; range 8",
        ),
        (
            "infinite_macabre",
            "Moth.Needle guns.damage=1",
            "campaign",
            "2; piercing 1",
            "1; piercing 1",
        ),
    ],
)
def test_the_other_games_vary_too(write, folder, setting, file, old, new):
    for path in (ROOT / "ships" / folder).glob("*.ship"):
        lines = path.read_text(encoding="utf-8").splitlines()
        text = "\n".join(line for line in lines if not line.startswith("  cost "))
        write(text.replace(old, new, path.stem == file), path.name)
    expected = shipctl.batch(shipctl.load(".").engagement("Dogfight"), 10, compiled=False)
    result = grid(shipctl.load(ROOT / "ships" / folder), setting, engagement="Dogfight", trials=10)
    (row,) = (row for row in result.variants if not row.as_written)
    assert row.result.totals == expected.totals != result.totals


def test_a_change_is_paired_fight_by_fight(write):
    fleet = shipctl.load(write(duel()))
    (result,) = batches(fleet, 200, vary="Shrike.damage_capacity=600", compiled=True, jobs=3)
    written, changed = result.variants
    before, after = (
        [fight.winner == "Raiders" for fight in replays(engagement, 200)]
        for engagement in (fleet.engagement(), variant(fleet, "Shrike.damage_capacity=600"))
    )
    swings = [b - a for a, b in zip(before, after, strict=True)]
    margin = 1.96 * sqrt(sum(map(abs, swings)) + 1 - sum(swings) ** 2 / 202) / 202
    assert (result.studied, changed.baseline, changed.points - written.points) == (1, 0, 2)
    assert changed.change.value == sum(swings) / 200 > 0
    assert changed.change.high - changed.change.low == pytest.approx(2 * margin, rel=1e-3)
    assert changed.gain_per_point == pytest.approx([end / 2 for end in changed.change])


def test_a_purchase_is_compared_under_the_same_conditions(write):
    rows = grid(shipctl.load(write(duel())), "Aegis.armor=80,160", "turns=2,30", trials=5).variants
    settings = [tuple(row.settings.values()) for row in rows]
    assert settings == [(armor, turns) for armor in (80, 120, 160) for turns in (2, 30)]
    assert [row.baseline for row in rows] == [2, 3, 3, None, 2, 3]
    assert [bool(row.gain_per_point) for row in rows] == [True, True, False, False, True, True]
    assert rows[0].gain_per_point.low < rows[0].gain_per_point.high


def test_a_cheaper_variant_that_does_worse_has_a_loss_for_each_point_saved(write):
    cheap, _ = grid(shipctl.load(write(duel())), "Aegis.damage_capacity=50", trials=40).variants
    assert cheap.extra_points < 0 and cheap.change.high < 0 and not cheap.best_buy
    assert cheap.gain_per_point == pytest.approx([n / -cheap.extra_points for n in cheap.change])


def test_an_illegal_variant_fights_and_an_impossible_one_does_not(write):
    write('rules nights_dawn\ncampaign "C" { budget 58 }', "campaign.ship")
    rows = grid(shipctl.load(write(duel())), "Aegis.Lances.count=40..80:20", trials=2).variants
    found = [(row.points, row.legal, row.result is not None) for row in rows]
    assert found == [(55, True, True), (59, False, True), (63, False, False)]
    assert "budget of 58" in rows[1].problems[0]


def test_only_the_ship_of_that_name_changes_and_its_claimed_cost_is_set_aside(write):
    text = duel(more=MORE).replace('ship "Shrike" {  }', 'ship "Heir"; ship "Aegis" as "Twin"')
    fleet = shipctl.load(write(text))
    for name, armors in [("Aegis", [40, 120, 120]), ("Heir", [120, 40, 120])]:
        ships = variant(fleet, f"{name}.armor=40").ships
        assert [ship.vessel.design.armor for ship in ships] == armors
        assert not any(ship.vessel.breaches for ship in ships)


def test_a_new_number_keeps_the_words_after_it(write):
    fleet = shipctl.load(write(duel().replace("engines 6", "engines 6 antimatter")))
    assert variant(fleet, "Aegis.engines=7").ships[0].vessel.design.engines == (7, True)


@pytest.mark.parametrize(
    ("variation", "values"),
    [
        ("Aegis.armor=60..160:40", [60, 100, 120, 140]),
        ("Aegis.armor = 100,200, 1..2,100", [100, 200, 1, 120, 2]),
        ("range=0.1..0.3:0.1", ["as written", 0.1, 0.2, 0.3]),
        ("range=10 km..20 km:10", ["as written", "10 km", "20 km"]),
        ("Aegis.Lances.payload=kinetic..laser", ["kinetic", "explosive", "laser"]),
        ('Aegis.tactics=pound,"Guns only",stock', ["pound", "Guns only", "stock"]),
        ("Aegis.stealth=yes", ["no", "yes"]),
        ("Navy.goal=survive", ["destroy", "survive"]),
        ("spacing=50 km", ["50 km", "100 km"]),
        ("spacing=50", [50, 100]),
    ],
)
def test_values(write, variation, values):
    rows = grid(shipctl.load(write(duel(more=MORE))), variation, trials=1).variants
    assert [value for row in rows for value in row.settings.values()] == values


@pytest.mark.parametrize(
    ("variations", "said"),
    [
        (["Aegis.armor"], "KEY=VALUES"),
        (["Aegsi.armor=1"], 'did you mean "Aegis"'),
        (["Aegis.armr=1"], "did you mean `armor`"),
        (["armor=1"], "did you mean `Aegis.armor`"),
        (["Aegis.armor=lots"], "expected a number"),
        (["Aegis.armor=-20"], "at least 0"),
        (["Aegis.armor=1,000"], "write thousands as 1000"),
        (["Aegis.armor=160..60"], "upward"),
        (["Aegis.armor=1..5:0"], "step above 0"),
        (["Aegis.armor=1; xray 9"], "cannot be read"),
        (["Aegis.tactics=Pund"], 'did you mean "Pound"'),
        (["Aegis.tactics={ frie }"], "did you mean `fire`"),
        (["Aegis.armor=1..999999999999"], "the limit is 1,000"),
        (["Aegis.armor=1..40", "turns=1..40"], "1,600 variants"),
        (["Aegis.armor=1", "Navy.Aegis.armour=2"], "varied twice"),
    ],
)
def test_refusals(write, variations, said):
    with pytest.raises(shipctl.Refusal, match=said):
        grid(shipctl.load(write(duel())), *variations)


def test_an_engagement_without_the_ship_is_played_as_written(write):
    other = 'engagement "Solo" { side "A" { ship "Shrike" } }'
    notices = []
    fleet = shipctl.load(write(duel(more=other)))
    results = batches(fleet, 1, vary="Aegis.armor=1", compiled=False, on_notice=notices.append)
    assert [len(result.variants) for result in results] == [0, 2]
    assert len(notices) == 1
