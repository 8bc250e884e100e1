"""Designs and engagements changed as data."""

import pickle
import tracemalloc

import pytest
from batch_support import SHIPS, duel
from support import ROOT

import shipctl
from shipctl import AddPart, DropKey, DropPart, SetKey, SetTactics, rulesets
from shipctl.experiments.changes import (
    RefitLine,
    ReplaceVessel,
    SetHouseKey,
    SetPlacementKey,
    SetSceneKey,
    SetSideKey,
)
from shipctl.experiments.edits import editable
from shipctl.experiments.entries import read_entry
from shipctl.experiments.grid import vary
from shipctl.experiments.refitting import parts_of
from shipctl.language.schema import Block, keys_of
from shipctl.language.values import Sort


def totals(engagement):
    return shipctl.batch(engagement, 10, compiled=False).totals


def test_a_refit_is_costed_by_the_text_and_leaves_the_ship_as_it_was(write):
    aegis = shipctl.load(write(duel())).ship("Aegis")
    changes = [
        SetKey("Armour", 160),
        AddPart("wasps", "Screen", {"count": 10}),
        SetKey("stealth", True),
    ]
    refitted = shipctl.refit(aegis, changes)
    assert refitted.points - aegis.points == 2 + 1 + 3
    assert (aegis.design.armor, refitted.design.armor) == (120, 160)
    undone = [SetKey("armor", 120), DropPart("screen"), DropKey("stealth")]
    assert shipctl.refit(refitted, undone).ledger == aegis.ledger


def test_a_refit_is_judged_by_the_campaign_that_it_was_loaded_under(write):
    fleet = shipctl.load(
        write(duel()), campaign=write('rules nights_dawn\ncampaign "C" { budget 56 }', "rules.ship")
    )
    (breach,) = shipctl.refit(fleet.ship("Aegis"), [SetKey("armor", 160)]).breaches
    assert "budget of 56" in breach.message


@pytest.mark.parametrize(
    ("change", "error", "said"),
    [
        (SetKey("armr", 1), shipctl.Refusal, "did you mean `armor`"),
        (SetKey("armor", -1), shipctl.Refusal, "at least 0"),
        (SetKey("armor", 1.5), shipctl.Refusal, "not a whole number"),
        (SetKey("armor", "1; xray 9"), shipctl.Refusal, "cannot be read"),
        (SetKey("count", 1, "Lanses"), shipctl.Refusal, 'did you mean "Lances"'),
        (DropKey("count", "Lances"), shipctl.Refusal, "cannot do without"),
        (AddPart("wasps", "lances", {"count": 1}), shipctl.Refusal, "already has"),
        (AddPart("wasps", "Empty"), shipctl.Refusal, "has no `count`"),
        (AddPart("armor", "Plate"), shipctl.Refusal, "no named part"),
        ("armor=1", shipctl.Refusal, "not a change"),
        (SetKey("toughness", 1), shipctl.Unplayable, "carries 10 wasps"),
        (SetKey("image", "none.png"), shipctl.Unplayable, "no image"),
        (SetTactics("Pund"), shipctl.Unplayable, "unknown tactics"),
        (SetTactics('{ fire by "Nobody" }'), shipctl.Unplayable, "no crew member"),
    ],
)
def test_a_wrong_change_is_named(write, change, error, said):
    with pytest.raises(error, match=said):
        shipctl.refit(shipctl.load(write(duel())).ship("Aegis"), [change])


def test_a_part_that_the_tactics_name_cannot_just_go(write):
    aegis = shipctl.load(write(duel())).ship("Aegis")
    aegis = shipctl.refit(aegis, [SetTactics('{ launch 2 "Lances" }')])
    with pytest.raises(shipctl.Unplayable, match="Lances"):
        shipctl.refit(aegis, [DropPart("Lances")])


def test_typed_changes_are_the_file_retyped(write):
    fleet = shipctl.load(write(duel()))
    changes = [
        SetSceneKey("range", 40),
        SetSideKey(0, "goal", "survive"),
        SetPlacementKey(0, "count", 2),
        RefitLine(0, [SetKey("armor", 60)]),
        ReplaceVessel(1, shipctl.refit(fleet.ship("Shrike"), [SetKey("gunnery", 0, "Helm")])),
        SetHouseKey("kinetic_damage", 300),
    ]
    changed = editable(fleet, fleet.engagement()).changed(changes).assemble().engagement
    text = duel("range 40 km", "count 2").replace('"Navy" {', '"Navy" { goal survive;')
    write(text.replace("armor 120", "armor 60").replace("gunnery 2", "gunnery 0"))
    write('rules nights_dawn\ncampaign "C" { house { kinetic_damage 300 } }', "campaign.ship")
    assert totals(changed) == totals(shipctl.load("test.ship").engagement())


def test_a_named_target_is_followed_when_a_count_renumbers_the_ships(write):
    orders = 'tactics { fire at "Aegis"; launch 4 at "Shrike" }'
    text = duel(more='ship "Third" from "Aegis" {}').replace(
        'side "Raiders"', f'side "Pirates" {{ ship "Third" {{ {orders} }} }}\nside "Raiders"'
    )
    changed = shipctl.variant(shipctl.load(write(text)), "Aegis.count=3")
    assert {line.named for line in changed.ships[3].lines} == {(0, 1, 2), (4,)}


def test_variants_share_the_ships_that_they_do_not_change(write):
    fleet = shipctl.load(write(duel(raiders="count 199")))
    tracemalloc.start()
    grid = vary(fleet, fleet.engagement(), ["Aegis.armor=1..50"])
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert all(v.engagement.ships[1:] == fleet.engagement().ships[1:] for v in grid.variants)
    assert used / 50 < 40_000


def test_evaluate_plays_each_on_the_dice_of_a_batch(write):
    fleet = shipctl.load(write(duel()))
    weaker = shipctl.refit(fleet.ship("Aegis"), [SetKey("armor", 20)])
    both = [shipctl.variant(fleet, weaker), fleet.engagement()]
    found = [result.totals for result in shipctl.evaluate(both, 10, compiled=False)]
    assert found == [totals(shipctl.variant(fleet, "Aegis.armor=20")), totals(both[1])]
    assert found[0] != found[1]


@pytest.mark.parametrize(
    "name", ["E=mc2", "range=9", "Mk. II", "Red, White", 'The "Fox"', "Jo's = 1.5"]
)
@pytest.mark.parametrize("quoted", ["{}", '"{}"'])
def test_vary_can_name_any_ship(write, name, quoted):
    fleet = shipctl.load(write(duel().replace('"Aegis"', f"“{name}”")))
    path = quoted.format(name)
    design = (
        shipctl.variant(fleet, f"{path}.armor=40", f"{path}.Lances.count=10").ships[0].vessel.design
    )
    assert (design.armor, design.batteries[0].count) == (40, 10)
    with pytest.raises(shipctl.Refusal, match="armr"):
        shipctl.variant(fleet, f"{path}.armr=40")


def test_quotes_tell_a_dotted_name_from_a_part(write):
    fleet = shipctl.load(write(duel().replace('"Shrike"', '"Aegis.Lances"')))
    with pytest.raises(shipctl.Refusal, match="write each name in quotes"):
        shipctl.variant(fleet, "Aegis.Lances.count=3")
    assert len(shipctl.variant(fleet, '"Aegis.Lances".count=3').ships) == 4
    assert shipctl.variant(fleet, '"Aegis"."Lances".count=3').ships[0].vessel.stats["wasps"] < 40


def test_a_ship_lists_what_was_waived(write):
    write(
        'rules nights_dawn\ncampaign "C" {\nbudget 1\nallow over_budget "A gift"\n}',
        "campaign.ship",
    )
    hulk = 'rules nights_dawn\nship "Hulk" { damage_capacity 100; allow underpowered "Towed" }'
    own, granted = shipctl.load(write(hulk)).ship("Hulk").waivers
    assert (own.code.name, own.message, own.reason) == (
        "underpowered",
        "the ship has no engines",
        "Towed",
    )
    assert (own.place.file, granted.place.file, granted.place.line) == (
        "test.ship",
        "campaign.ship",
        4,
    )
    assert "costs 2 points" in granted.message
    assert granted.reason == "A gift"


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_every_written_value_reads_back_as_itself(game):
    fleet = shipctl.load(ROOT / "ships" / game)
    blocks = [
        block
        for e in fleet.engagements
        for block in (e.scene, e.house, *(s.placement for s in e.ships))
    ]
    for ship in fleet.ships:
        blocks += [ship.design, *(part for _, part in parts_of(ship.design))]
    for block in blocks:
        for key in (key for key in keys_of(type(block)).values() if key.most == 1):
            value = getattr(block, key.field)
            if (
                block.wrote(key.word)
                and key.kind.sort not in (Sort.TEXT, Sort.BLOCK)
                and not isinstance(value, Block)
            ):
                assert read_entry(key, key.write(value), ROOT).value == value


def test_a_kind_declares_the_range_that_it_reads():
    for ruleset in map(rulesets.ruleset, rulesets.NAMES):
        for key in (*keys_of(ruleset.design).values(), *keys_of(ruleset.scene).values()):
            if key.kind.sort is Sort.NUMBER:
                for end, beyond in ((key.kind.least, -1), (key.kind.most, 1)):
                    read_entry(key, f"{key.word} {end}", ROOT)
                    with pytest.raises(shipctl.Refusal):
                        read_entry(key, f"{key.word} {end + beyond}", ROOT)


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_a_pickled_ship_can_be_refitted(game):
    fleet = shipctl.load(ROOT / "ships" / game)
    for ship in fleet.ships:
        copy = pickle.loads(pickle.dumps(ship))
        assert shipctl.refit(copy, []).ledger == ship.ledger


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_engagements_and_results_pickle(game):
    fleet = shipctl.load(ROOT / "ships" / game)
    engagement = fleet.engagements[0]
    assert totals(pickle.loads(pickle.dumps(engagement))) == totals(engagement)
    results = [
        shipctl.fight(engagement, seed=1),
        shipctl.batches(fleet, 2, engagement=engagement.name, vary="turns=3", compiled=False),
        shipctl.tournament(fleet.ships[:3], 2, compiled=False),
    ]
    for result in results:
        assert shipctl.report(pickle.loads(pickle.dumps(result)), "json") == shipctl.report(
            result, "json"
        )


def test_a_tournament_needs_no_file_once_the_ships_are_loaded(write):
    path = write(SHIPS)
    fleet = shipctl.load(path)
    path.unlink()
    (result,) = shipctl.tournament(fleet, 2, vary="Shrike.tactics=Pound", compiled=False)
    assert len(result.ranking) == 2


def test_a_number_for_dots_typed_as_letters_keeps_the_words_after_them(write):
    ship = 'ship "A" { module "Gun" { damage OO critical } }'
    fleet = shipctl.load(
        write(f'rules infinite_macabre\n{ship}\nengagement "E" {{ side "S" {{ ship "A" }} }}')
    )
    (gun,) = shipctl.variant(fleet, "A.Gun.damage=3").ships[0].vessel.design.modules
    assert (gun.damage.rating, gun.damage.grade.name) == (3, "CRITICAL")


def test_a_tournament_fights_a_refitted_ship_as_it_is(write):
    fleet = shipctl.load(write(SHIPS))
    ships = [shipctl.refit(fleet.ship("Aegis"), [SetKey("armor", 20)]), fleet.ship("Shrike")]
    (varied,) = shipctl.tournament(ships, 5, vary="Aegis.sensors=1", compiled=False)
    (both,) = shipctl.tournament(
        fleet, 5, vary=["Aegis.sensors=1", "Aegis.armor=20"], compiled=False
    )
    assert (varied.ranking, varied.pairs) == (both.ranking, both.pairs)
