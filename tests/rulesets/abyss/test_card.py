"""The card, against the fight that the same ship then has."""

import re

import pytest
from abyss_support import HULK, orders_of
from support import events

import shipctl
from shipctl.rulesets import ruleset

SHIP = """thrust 5; drives 4; maneuver 8; structure 4; hull 40; computer 7; computer_speed 3
    weapon "Gun" { bac 60; damage 2d6; range 9; ammunition 6 }
    crew "P" { space_tactics 55; pnspd 12 }"""
SETTABLE = [state.word for state in ruleset("abyss").states if state.kind and not state.flag]


def facts_of(engagement):
    block = ruleset("abyss").stat_block(engagement.ships[0].vessel)
    return dict(block.facts), block.tables[0].rows[0]


def test_every_roll_on_the_card_is_the_fights(stage, rig):
    rig(then=1)
    hurt = f"{SHIP}; state {{ hull 9; heading 0; climb 13 }}", orders_of("round 1 { fire }")
    mark = HULK, f"height 3; {orders_of('hold')}"
    engagement = stage(hurt, mark, scene="range 9", house="range_penalty 3; stress_die 8")
    facts, gun = facts_of(engagement)
    result = shipctl.fight(engagement)
    (control,), (shot,), (stress,) = (events(result, k) for k in ("control", "shot", "stress"))
    assert facts["Move order"] == "d% + 62" and events(result, "wing_leader")[0].roll.total == 63
    assert facts["Fire order"] == "d10 − 9, low first"
    assert events(result, "initiative")[0].roll.total == -8
    assert facts["Control"].endswith("now 77") and control.space_tactics + control.integrity == 77
    assert "− 3 a hex" in facts["To hit"] and "9 (33% there)" in gun and shot.fac == 33
    assert facts["Stress"] == "1d8 per G over 4, now 3d8" and stress.dice == "3d8"


@pytest.mark.parametrize(("hull", "rolls"), [(18, 0), (17, 1)])
def test_the_card_says_when_control_is_first_rolled(stage, hull, rolls):
    engagement = stage((SHIP, f"damage {40 - hull}"))
    facts, _ = facts_of(engagement)
    assert facts["Control"].startswith("roll only below 18 hull: ")
    assert len(events(shipctl.fight(engagement), "control")) == rolls


@pytest.mark.parametrize(
    ("drives", "share", "cost"),
    [
        ("drives 2; maneuver 4", "½", "2 MP × new speed (emergency 1) + share of old"),
        ("drives 2; maneuver 0", "½", "only in an emergency: 1 MP × new speed + share of old"),
        ("drives 1; maneuver 4", "¾", "2 MP × new speed + share of old"),
    ],
)
def test_the_turn_costs_are_the_texts_and_each_row_has_its_own_name(stage, drives, share, cost):
    vessel = stage((f"thrust 5; structure 9; hull 40; {drives}", "")).ships[0].vessel
    block = ruleset("abyss").stat_block(vessel)
    _, costs, _ = block.tables
    square = {row[0]: row[costs.columns.index("90°")] for row in costs.rows}
    assert len(square) == len(costs.rows) and square["Share of old speed"] == share
    assert dict(block.facts)["Steer"] == cost


@pytest.mark.parametrize("layout", ["sheet", "card"])
@pytest.mark.parametrize("word", SETTABLE)
def test_every_settable_state_is_printed(write, run, tmp_path, word, layout):
    def printed(state):
        path = write(f'rules abyss\nship "A" {{ {SHIP}; state {{ {state} }} }}')
        assert run("render", path, "--layout", layout, "-o", "card.md").code == 0
        return set((tmp_path / "card.md").read_text(encoding="utf-8").splitlines())

    value = {"heading": 210, "facing": 210, "spin": 1}.get(word, 3)
    changed = "\n".join(printed(f"{word} {value}") - printed(""))
    assert re.search(rf"({word}|now) {value}\b|\b{value} of \d+ left", changed)


def test_a_disabled_ship_says_so(write, run):
    path = write(f'rules abyss\nship "A" {{ {SHIP}; state {{ disabled }} }}')
    assert re.search("Now +disabled", run("show", path).out)
