"""Costs, checks, mistakes in orders, and the card."""

import pytest
from abyss_support import DART, HULK, final
from support import codes

import shipctl
from shipctl.rulesets import ruleset

GUN = "bac 50; damage 2d6+1; range 10"


@pytest.fixture
def build(write):
    def build(design, campaign=""):
        if campaign:
            write(f'rules abyss\ncampaign "C" {{ {campaign} }}', "campaign.ship")
        return write(f'rules abyss\nship "A" {{ {design} }}')

    return build


def vessel(path):
    return shipctl.load(path).ships[0]


def test_without_house_prices_only_stated_costs_count(build):
    design = f'{DART}; weapon "G" {{ {GUN}; cost 7 }}; part "Bay" {{ cost 4 }}'
    assert vessel(build(design)).points == 11


@pytest.mark.parametrize(
    ("price", "points"),
    [
        ("thrust_price 3", 15),
        ("drives_price 3", 6),
        ("maneuver_price 3", 24),
        ("grav_plates_price 3", 3),
        ("structure_price 3", 300),
        ("hull_price 0.33", 14),
        ("armor_price 3", 6),
        ("computer_price 3", 21),
        ("bac_price 0.1", 5),
        ("damage_price 3", 39),
        ("range_price 3", 30),
        ("shots_price 3", 6),
        ("firepower_price 3", 78),
        ("turret_price 3", 3),
        ("space_tactics_price 3", 15),
        ("pnspd_price 3", 0),
    ],
)
def test_a_house_price_is_paid_on_top_of_a_stated_cost(build, price, points):
    design = f"""{DART}; grav_plates; armor 2; computer 7
        weapon "G" {{ {GUN}; shots 2; cost 1 }}; crew "P" {{ space_tactics 45; pnspd 3 }}"""
    assert vessel(build(design, f"house {{ {price} }}")).points == 1 + points


@pytest.mark.parametrize(
    ("design", "found"),
    [
        (f"{HULK}; configuration a; role civilian; maneuver 2 G detachable", []),
        ("hull 5", ["missing_key"]),
        ("structure 5", ["missing_key"]),
        (f"{HULK}; configuration a; drives 2", ["over_limit"]),
        (f"{HULK}; thrust 2; atmospheric_thrust 3", ["over_limit"]),
        (f"{HULK}; role civilian; maneuver 2", ["illegal_equipment"]),
        (f"{HULK}; thrust 2; drives 0", ["wasted_rating"]),
        (f'{HULK}; weapon "G" {{ {GUN}; shots 6 }}', ["wasted_rating"]),
        (f'{HULK}; weapon "G" {{ {GUN}; cost -1 }}', ["bad_value"]),
        (f'{HULK}; weapon "G" {{ bac 5; range 5 }}', ["missing_key"]),
        (f'{HULK}; crew "P" {{ space_tactics 101; pnspd 21 }}', ["exceptional_crew"] * 2),
        (f"{HULK}; computer_speed -1", ["bad_value"]),
        (f"{HULK}; state {{ drives 4 }}", ["bad_value"]),
        (f"{HULK}; state {{ maneuver 1 }}", ["bad_value"]),
        (f"{HULK}; state {{ hull 1001 }}", ["bad_value"]),
        (f"{HULK}; state {{ mp 9 }}", ["bad_value"]),
    ],
)
def test_checks(build, design, found):
    assert codes(build(design)) == found


@pytest.mark.parametrize(
    "limit", ["max_damage < 13", "firepower < 26", "max(weapon.range) < 10", "safe_speed < 200"]
)
def test_a_campaign_can_limit_what_has_no_price(build, limit):
    design = f'{DART}; weapon "G" {{ {GUN}; shots 2 }}'
    assert codes(build(design, f"require {limit}")) == ["requirement_failed"]
    assert codes(build(design, f"require {limit.replace('<', '==')}")) == []


@pytest.mark.parametrize(
    ("placed", "words"),
    [
        ("tactics { steer left 45 }", "is 60"),
        ("tactics { steer left 210 }", "at most 180"),
        ("tactics { steer speed 3 }", "either an angle or a ship"),
        ("tactics { steer left 60 toward nearest }", "either an angle or a ship"),
        ("tactics { slip 2 }", "needs its direction"),
        ('tactics { fire "Gun" }', 'no weapon "Gun"'),
        ("heading 100", "steps of 30"),
        ("position 3", "expected a number"),
        ("momentum 3; state { momentum 4 }", "given twice"),
    ],
)
def test_mistakes_in_an_engagement(write, placed, words):
    side = f'side "S" {{ ship "A" {{ {placed} }} }}'
    path = write(f'rules abyss\nship "A" {{ {DART} }}\nengagement "E" {{ {side} }}')
    (finding,) = shipctl.validate(path).findings
    assert words in finding.message


def test_where_a_ship_is_placed_overrules_its_own_state(plot):
    design = f"{DART}; state {{ q 9; r 9; heading 60; facing 90; height 2 }}"
    result = plot("hold", design, "position 1 2; heading 360")
    assert final(result, "q", "r", "heading", "facing", "height") == (1, 2, 0, 90, 2)


@pytest.mark.parametrize(
    ("fit", "rows"),
    [
        ("thrust 5", []),
        ("thrust 5; maneuver 2", ["⅜ ½ ¾ 1 1⅛ 1½", "5 5 5 4 4 4"]),
        ("thrust 5; drives 2", ["¼ ⅓ ½ ⅔ ¾ 1", "8 7 6 6 5 5"]),
        ("thrust 5; maneuver 4; state { drives 0 }", ["½ ⅔ 1 1⅓ 1½ 2", "3 3 2 2 2 2"]),
    ],
)
def test_a_card_carries_the_ships_own_turn_costs(build, fit, rows):
    block = ruleset("abyss").stat_block(vessel(build(f"{fit}; {HULK}")))
    costs = next(table for table in block.tables if table.title == "Turn costs")
    assert [" ".join(row[1:]) for row in costs.rows] == rows


@pytest.mark.parametrize(("count", "expected"), [(2, []), (3, ["requirement_failed"])])
def test_a_requirement_counts_each_copy_of_a_weapon(build, count, expected):
    design = f'{DART}; weapon "G" {{ {GUN}; count {count} }}'
    for limit in ("count(weapon.bac) <= 2", "sum(weapon.bac) <= 100"):
        assert codes(build(design, f"require {limit}")) == expected
