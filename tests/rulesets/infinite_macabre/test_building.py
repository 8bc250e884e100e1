"""The text's tables and formulas, the price list, and what `validate` refuses."""

import pytest
from support import EXAMPLES, codes

import shipctl
from shipctl.rulesets.infinite_macabre.design.bands import Band

ROOMY = "chassis 5; engine 5; systems 5"


def has(ship, **stats):
    assert {word: ship.stats[word] for word in stats} == stats


def modules(count, keys):
    return "; ".join(f'module "M{number}" {{ {keys} }}' for number in range(count))


def test_the_worked_examples():
    condor, courier = shipctl.load(EXAMPLES / "infinite_macabre.ship").ships
    assert [(ship.points, ship.budget) for ship in (condor, courier)] == [(5, 5), (18, 20)]
    has(condor, thrust=1, maneuverability=0, silhouette=1, hull_integrity=2, power=2)
    has(condor, hard_points=2, capacitance=2, protocols=2, crew_positions=2)
    has(courier, thrust=3, silhouette=4, defense=7, hull_integrity=5, starship=4)


@pytest.mark.parametrize(
    ("dots", "positions", "slots", "band"),
    [
        (1, 2, 2, Band.CLOSE),
        (2, 4, 4, Band.SHORT),
        (3, 8, 6, Band.MEDIUM),
        (4, 16, 8, Band.LONG),
        (5, 32, 10, Band.EXTREME),
    ],
)
def test_the_tables_of_the_text(build, dots, positions, slots, band):
    has(build(f"chassis {dots}"), crew_positions=positions, hard_points=slots, hull_integrity=slots)
    has(build(f"engine {dots}"), power=slots, capacitance=slots, thrust=dots)
    has(build(f"sensors {dots}"), sensor_band=band)
    has(build(f"systems {dots}"), protocols=slots, cyber_defense=dots)
    has(build(f"starship 1; manadrive {dots}"), mana_per_day=dots, mana_capacity=3 * dots)


@pytest.mark.parametrize(
    ("keys", "stats"),
    [
        ("chassis 10", {"crew_positions": 1024, "hard_points": 20}),
        ("chassis 5", {"thrust": 0, "maneuverability": -4, "silhouette": -4, "defense": 0}),
        ('chassis 5; module "M" { boosters 4 }', {"thrust": 1}),
        ('module "M" { backup_power 3; hull_reinforcement 1 }', {"power": 5, "hull_integrity": 3}),
        ('sensors 2; module "M" { sensor_range 2 }', {"sensor_band": Band.LONG}),
        ('sensors 5; module "M" { sensor_range 2 }', {"sensor_band": Band.EXTREME}),
        ('module "M" { armor 1 }; module "N" { armor 2 }', {"armor": 3}),
        ("", {"crew_count": 1, "defense": 3}),
        ('crew "X" { wits 5; dexterity 3 }; crew "Y"', {"defense": 4}),
        ('crew "X" { wits 5; dexterity 3 }; crew "Y" { station pilot; wits 1 }', {"defense": 2}),
        ('systems 4; module "M" { autopilot }', {"crew_count": 0, "defense": 5}),
        ('systems 4; module "M" { autopilot }; crew "X"', {"crew_count": 1, "defense": 5}),
        ('module "M" { autopilot; power 1 }', {"crew_count": 1}),
    ],
)
def test_derived_traits(build, keys, stats):
    has(build(keys), **stats)


@pytest.mark.parametrize(
    ("keys", "price", "slots"),
    [
        ("", 1, (0, 0, 0)),
        ("autopilot", 1, (0, 0, 1)),
        ("damage 0", 1, (1, 0, 0)),
        ("damage 2 superficial; range close", 2, (1, 0, 0)),
        ("damage 3; range extreme; piercing 2", 8, (1, 0, 0)),
        ("damage ••• critical; power 2", 6, (1, 1, 0)),
        ("damage 1; mana 1; armor 2; boosters 1", 4, (3, 0, 0)),
        ("shields 2; afterburner 1; power 1", 3, (2, 1, 0)),
        ("hull_reinforcement 2; backup_power 3; sensor_range 1", 6, (3, 0, 0)),
        ("armor 1; cost 4; hard_points 2; capacitance 3; protocols 1", 4, (2, 3, 1)),
    ],
)
def test_a_modules_price_and_slots(build, keys, price, slots):
    ship = build(f'{ROOMY}; module "M" {{ {keys} }}')
    assert ship.points == 17 + price
    has(ship, hard_points_used=slots[0], capacitance_used=slots[1], protocols_used=slots[2])


@pytest.mark.parametrize(
    ("keys", "found"),
    [
        ("sensors 5; propulsion 5", []),
        ("starship 1; engine 2", ["over_budget"]),
        ('starship 1 "X"; starship 1 "Y"; engine 5; sensors 2', []),
        ('starship 1 "X"; starship 1 "x"', ["duplicate"]),
        ("starship 1; starship 1", ["duplicate"]),
        ("starship 0", ["bad_value"]),
        ("manadrive 1", ["missing_key"]),
        ('starship 1; manadrive 3 "X"; manadrive 2 "Y"', []),
        ('starship 1; manadrive 3 "X"; manadrive 3 "Y"', ["over_limit"]),
        ("engine 6", ["over_limit"]),
        ('chassis 0; module "M" { armor 1 }', ["over_limit"]),
        ("chassis 6", ["not_for_players"]),
        ("chassis 11", ["over_limit"]),
        (modules(3, "armor 1"), ["over_limit"]),
        (modules(3, "power 1"), ["over_limit"]),
        (modules(3, "autopilot"), ["over_limit"]),
        ('crew "X"; crew "Y"; module "M" { autopilot }', []),
        ('crew "X"; crew "Y"; crew "Z"', ["over_limit"]),
        ('crew "X" { firearms 6 }', ["exceptional_crew"]),
        ('module "M" { armor 2; cost 1 }', ["underpriced"]),
        ('module "M" { range long }', ["missing_key"]),
        ('module "M" { damage x; range long }', ["bad_value"]),
        ("state { superficial 1; structural 1; power 0 }", []),
        ("state { superficial 2; critical 1 }", ["bad_value"]),
        ("state { power 3 }", ["bad_value"]),
        ("state { mana 1 }", ["bad_value"]),
        ("state { crippled 1 }", ["bad_value"]),
        ('crew "X" { dexterity 999; firearms 2; drive 0 }', ["too_large", "exceptional_crew"]),
        ('crew "X" { crafts 999 }', ["too_large", "exceptional_crew"]),
        ('module "M" { boosters 995 }', []),
        ('module "M" { boosters 996 }', ["too_large"]),
        ("chassis 1,000,000", ["over_limit"]),
    ],
)
def test_findings(design, keys, found):
    assert codes(design(keys)) == found


def test_a_high_defense_is_noted(design):
    assert codes(design("engine 5; propulsion 2"), notes=True) == []
    assert codes(design("engine 5; propulsion 3"), notes=True) == ["unusual_rating"]


def test_the_limit_on_weapons(design):
    free = 'allow underpriced "x"; '
    assert codes(design(free + modules(64, "damage 1; hard_points 0") + '; module "N"')) == []
    assert codes(design(free + modules(65, "damage 1; hard_points 0"))) == ["too_large"]


@pytest.mark.parametrize(
    ("law", "keys", "code"),
    [
        ("budget 6", "starship 99; engine 3", "over_budget"),
        ("", 'module "M" { damage 5; cost 1 }; allow underpriced "x"', "underpriced"),
        ("", 'module "M" { damage 5; hard_points 0 }', "underpriced"),
        ("", 'module "M" { shields 1; capacitance 0 }', "underpriced"),
        ("", 'module "M" { autopilot; protocols 0 }', "underpriced"),
        ("require shields <= 1", 'module "M" { shields 2; power 1 }', "requirement_failed"),
        (
            "require max(module.damage) < 3",
            'module "M" { damage 3 critical }',
            "requirement_failed",
        ),
        ("require sum(module.capacitance) < 1", 'module "M" { shields 1 }', "requirement_failed"),
        ("require dearest_module < 3", 'module "M" { armor 3 }', "requirement_failed"),
        ("require max(module.cost) < 3", 'module "M" { armor 3 }', "unknown_name"),
        ("require max(crew.dexterity) < 2", "", "requirement_failed"),
        ("deny exceptional_crew", 'crew "X" { wits 6 }', "exceptional_crew"),
        ("deny not_for_players", 'chassis 6; allow not_for_players "x"', "not_for_players"),
    ],
)
def test_no_edit_gets_past_a_campaign(campaign, design, law, keys, code):
    campaign(law)
    findings = shipctl.validate(design(keys)).findings
    assert [finding.code.name for finding in findings if finding.severity == "error"] == [code]


def test_house_numbers_reach_costs_and_stats(campaign, build):
    campaign("""house {
      points_per_dot 100; attribute_price 2; armor_price 3; critical_price 5; range_price 7
      piercing_price 11; mana_days 2
    }""")
    gun = 'module "G" { damage 1 critical; range medium; piercing 1 }'
    ship = build(f'starship 1; manadrive 2; module "M" {{ armor 1 }}; {gun}')
    assert (ship.points, ship.budget, ship.stats["mana_capacity"]) == (10 + 3 + 23, 100, 4)


@pytest.mark.parametrize(
    ("craft", "other", "scene", "refused"),
    [
        ("stellar", "hybrid", "", 0),
        ("planetary", "hybrid", "", 0),
        ("stellar", "hybrid", "setting planetary", 1),
        ("planetary", "planetary", "setting stellar", 2),
        ("planetary", "stellar", "", 1),
    ],
)
def test_a_ship_is_placed_only_where_it_can_fly(staged, craft, other, scene, refused):
    path = staged(f"craft {craft}", b=f"craft {other}", scene=scene, a_at="count 3")
    assert codes(path) == ["bad_value"] * refused


@pytest.mark.parametrize(
    ("orders", "placement", "found"),
    [
        ('fire "Gun"', "", ["unknown_name"]),
        ('fire "Plate"', "", ["bad_value"]),
        ('close by "Crew"', "", ["bad_value"]),
        ("afterburn; activate", "", []),
        ("fire if range < 3", "", ["wrong_type"]),
        ("hold", "damage 2", ["bad_value"]),
        ("hold", "damage 1; state { superficial 2 }", []),
    ],
)
def test_engagements_are_checked(staged, orders, placement, found):
    assert codes(staged('module "Plate" { armor 1 }', orders, a_at=placement)) == found
