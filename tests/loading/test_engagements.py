"""Tactics and engagements are checked before any die is rolled."""

import pytest
from language_support import RULES, duel, only, ship
from support import codes

import shipctl


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (duel("dance"), "unknown_key"),
        (duel('launch 1 "Lances"'), "unknown_name"),
        (duel('fire by "Nobody"'), "unknown_name"),
        (duel('fire at "C"'), "unknown_name"),
        (duel('fire at "A"'), "bad_value"),
        (duel("hold at weakest"), "bad_value"),
        (duel("fire if self.armr > 1"), "unknown_name"),
        (duel("fire if self.armor"), "wrong_type"),
        (duel("fire if win(x) > 1"), "unknown_name"),
        (duel("turn 4..2 { fire }"), "bad_value"),
        (duel("turn 0 { fire }"), "bad_value"),
        (duel(scene='expect win("Green") > 0'), "unknown_name"),
        (duel(scene='expect destroyed("C") > 0'), "unknown_name"),
        (duel(scene='expect final("A").speeed > 0'), "unknown_name"),
        (duel(scene='expect final("A") > 0'), "wrong_type"),
        (duel(scene="expect draws"), "wrong_type"),
        (duel(scene='side "Green" {}'), "empty_side"),
        (duel(scene='side "red" { ship "A" }'), "duplicate"),
        (duel(side='ship "C"'), "unknown_name"),
        (duel(side='ship "B" { tactics "T" }'), "unknown_name"),
        (duel(side='ship "B" { damage 50 }'), "bad_value"),
        (duel(side='ship "B" { count 0 }'), "bad_value"),
        (duel(side='ship "A"; ship "B" as "A 1"'), "duplicate"),
        (duel(side="goal escape 2"), "bad_value"),
        (duel(side='goal destroy "A"'), "bad_value"),
        (RULES + 'engagement "E" {}', "empty_side"),
    ],
)
def test_a_mistake_stops_the_fight(write, run, text, code):
    path = write(text)
    assert codes(path) == [code]
    assert run("fight", path).code == 1


@pytest.mark.parametrize(
    ("tactics", "reached"),
    [
        ("hold; fire", False),
        ("hold if turn > 1; fire", True),
        ("turn 1 { hold }; fire", True),
        ("turn 1..5 { hold }; turn 2 { fire }", False),
        ("turn 1..3 { turn 4 { fire } }", False),
        ("turn 1..3 { turn 3..9 { fire } }", True),
        ("turn 31 { fire }", False),
        ("turn 30 { fire }", True),
        ("fire if 1 > 2", False),
        ("turn 3 { fire if turn == 5 }", False),
        ("fire if turn < 1", False),
        ("fire if 2 < turn < 3", False),
        ("fire if 2 < turn < 4", True),
        ("fire if turn * 2 == 40", True),
        ("fire if self.integrity > 125%", False),
        ("fire if 25% < target.integrity < 26%", True),
    ],
)
def test_lines_that_can_never_be_reached(write, tactics, reached):
    assert codes(write(duel(tactics))) == ([] if reached else ["unreachable"])


def test_named_tactics_are_too_late_only_if_no_engagement_is_long_enough(write):
    text = RULES + ship("maser 1") + 'tactics "T" { turn 9 { fire } }\n'
    fight = 'engagement "E{0}" {{ turns {0}; side "S" {{ ship "A" {{ tactics "T" }} }} }}\n'.format
    assert only(write(text + fight(5))).code.name == "unreachable"
    assert codes(write(text + fight(5) + fight(9))) == []


def test_an_order_that_a_ship_can_never_carry_out_is_passed_over(write):
    (placed, _) = shipctl.load(write(duel("fire xray; fire maser"))).engagement().ships
    assert [line.instruction.place.text for line in placed.lines] == ["fire maser"]


def test_ships_are_numbered_under_their_declared_name(write):
    path = write(duel(side='ship "b" { count 2 }; ship "b" as "Jackal"'))
    names = [placed.name for placed in shipctl.load(path).engagement().ships]
    assert names == ["B 1", "B 2", "Jackal", "A", "B 3"]
