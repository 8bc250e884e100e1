"""Prices, derived figures and checks, against the rule text's own numbers."""

import pytest
from nights_dawn_support import design
from support import EXAMPLES, codes

import shipctl

VOIDHAWK = "kind voidhawk; "


@pytest.fixture
def build(write):
    def build(keys):
        return shipctl.validate(write(f'rules nights_dawn\nship "S" {{ {design(keys)} }}'))

    return build


def test_the_worked_examples_cost_what_they_claim():
    fleet = shipctl.validate(EXAMPLES / "nights_dawn.ship")
    assert fleet.findings == ()
    assert [(s.points, s.budget) for s in fleet.ships[:2]] == [(47, 50), (31, None)]


@pytest.mark.parametrize(
    ("keys", "key", "points"),
    [
        ("armor 100", "armor", 5),
        ("armor 101", "armor", 6),
        ("damage_capacity 51", "damage_capacity", 2),
        ("engines 5 antimatter", "engines", 3),
        ("engines 4 antimatter; maneuvering 5", "maneuvering", 3),
        ("nodes", "nodes", 3),
        ("nodes { redundancy 2 }", "nodes", 5),
        ("nodes no", "nodes", 0),
        ("lifeboats 4", "lifeboats", 2),
        ("zero_tau_pods 11", "zero_tau_pods", 2),
        ("stealth", "stealth", 3),
        ("electronic_warfare 3", "electronic_warfare", 3),
        ("space_defense", "space_defense", 2),
        ("space_defense 16", "space_defense", 4),
        ('wasps "W" { count 11 }', "wasps", 2),
        ('wasps "W" { count 20; score 16 }', "wasps", 6),
        ('wasps "W" { count 20; payload nuke }', "wasps", 6),
        ('wasps "W" { count 10; payload antimatter; score 15 }', "wasps", 6),
        ('wasps "W" { count 10; drive antimatter }', "wasps", 1),
        ('spaceplane "P"', "spaceplane", 5),
        ('armor 60; spaceplane "P" { armor 23; toughness 4 }', "spaceplane", 7),
        ('armor 60; spaceplane "P" { armor 23; toughness 0 }', "spaceplane", 6),
        (VOIDHAWK + "armor 80", "armor", 1),
        (VOIDHAWK + "maneuvering 15", "maneuvering", 2),
        (VOIDHAWK + "mental 14", "mental", 2),
        (VOIDHAWK + "nodes { redundancy 2 }", "nodes", 2),
    ],
)
def test_prices(build, keys, key, points):
    [ship] = build(keys).ships
    assert sum(cost.points for cost in ship.ledger if cost.key == key) == points


def test_a_bare_voidhawk_is_free(build):
    [ship] = build(VOIDHAWK).ships
    ratings = [
        "armor",
        "damage_capacity",
        "engines",
        "maneuvering",
        "sensors",
        "toughness",
        "mental",
    ]
    assert [ship.stats[word] for word in ratings] == [60, 200, 6, 12, 4, 3, 12]
    assert (ship.points, ship.stats["crew_count"], ship.stats["jump_range"]) == (0, 0, 15)


@pytest.mark.parametrize(
    ("keys", "stats"),
    [
        (
            "life_support 3; zero_tau_pods 19; maser 3; xray 1",
            {"effective_engines": 2, "max_gees": 8},
        ),
        ("life_support 6; complement 40", {"effective_engines": 5, "people": 120}),
        ("life_support 6; complement 41", {"effective_engines": 4}),
        ("couches no", {"safe_gees": 4}),
        ("nodes", {"safe_gees": 8, "jump_range": 12, "crew_count": 1}),
        (VOIDHAWK + "armor 100; mental 15", {"mental": 13, "safe_gees": 14, "price": 1_000_000}),
        ("damage_capacity 350", {"quarter_capacity": 87, "fifth_capacity": 70}),
        ("space_defense 20; maser 1", {"space_defense_level": 3}),
    ],
)
def test_stats(build, keys, stats):
    [ship] = build(keys).ships
    assert {word: ship.stats[word] for word in stats} == stats


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("", []),
        ("maneuvering 11", ["over_limit"]),
        (VOIDHAWK + "maneuvering 20", []),
        (VOIDHAWK + "maneuvering 22", ["over_limit"]),
        ("toughness 16", ["over_limit"]),
        ('toughness 1; wasps "W" { count 20 }', ["over_limit"]),
        ('spaceplane "P" { toughness 5 }', ["over_limit"]),
        ('sensors 1; spaceplane "P" { sensors 1 }', []),
        (VOIDHAWK + "armor 40", ["over_limit"]),
        (VOIDHAWK + "engines 6 antimatter", ["over_limit"]),
        ("mental 12", ["bad_value"]),
        ("complement 21", ["over_limit"]),
        ("complement 30; zero_tau_pods 10", []),
        ('complement 1; crew "X"; crew "Y"', ["bad_value"]),
        ("engines 1; role military; maser 8", ["over_limit"]),
        ("engines 1; maser 4", ["underpowered"]),
        ("engines 4 antimatter; role military", ["illegal_equipment"]),
        ('wasps "W" { count 10; drive antimatter }', ["illegal_equipment"]),
        ("maser 3; xray 2", ["illegal_equipment"]),
        ("maser 3; xray 2; role military", []),
        ('life_support 0; crew "X"', ["no_life_support"]),
        ('crew "X" { gunnery 7 }', ["exceptional_crew"]),
        ('crew "X" { station pilot }; crew "Y" { station pilot }', ["duplicate"]),
        ("space_defense", ["unarmed_defense"]),
        ("armor 120", ["unusual_rating"]),
        ("armor 120; role military", []),
        ("armor 90", ["spare_capacity"]),
        ("state { engines 6 }", ["bad_value"]),
        ('wasps "W" { count 10 }; state { wasps "X" 1 }', ["unknown_name"]),
        ('wasps "W" { count 10 }; wasps "X" { count 10 }; state { wasps 3 }', ["bad_value"]),
    ],
)
def test_each_check_catches_its_own_break(build, keys, expected):
    assert [finding.code.name for finding in build(keys).findings] == expected


def test_an_adamist_needs_a_damage_capacity(write):
    assert codes(write('rules nights_dawn\nship "S" { engines 1 }')) == ["missing_key"]


@pytest.mark.parametrize(
    "options",
    [
        {"scene": "spacing 5 km"},
        {"scene": "jump_point 5 km"},
        {"a_at": "speed 1"},
        {"a_at": "hidden"},
        {"a_at": "jump_ready 3"},
        {"a": "nodes", "a_at": "recharging 13 ly"},
        {"a": 'wasps "W" { count 10 }', "orders": 'launch 1 "W" standoff 2 km'},
        {"orders": "launch 1 standoff 11 km"},
    ],
)
def test_a_key_that_could_do_nothing_is_refused(stage, options):
    with pytest.raises(shipctl.Unplayable, match="bad_value"):
        stage(**options)


def test_the_sheet_works_out_what_no_fight_uses(build):
    [ship] = build('maser 2; nodes; lifeboats 3; wasps "W" { count 10; score 15 }').ships
    sheet = dict(shipctl.rulesets.ruleset("nights_dawn").stat_block(ship).reference)
    assert "maser 42" in sheet["Lasers"]
    assert "Warheads in each wasp: W 15" in sheet["Salvos"]
    assert "gravity wells and repeated hard burns, d10 + 16" in sheet["Toughness"]
    assert "10 minutes under 4 ly, 15 up to 6, 30 up to 12" in sheet["Jump"]
    assert "250 damage to all aboard, 125 within 25 km" in sheet["Engine blast"]


def test_a_damaged_ships_card_gives_its_power_and_thrust_now(build):
    [ship] = build("maser 4; state { engines 3 }").ships
    block = shipctl.rulesets.ruleset("nights_dawn").stat_block(ship)
    assert {rating.label: rating.note for rating in block.ratings}[
        "Engines"
    ] == "now 3, 2 effective"
    assert dict(block.facts)["Thrust"] == "16 g (now 8), 8 g safe"
