"""What a card says."""

import pytest

from shipctl.model.statblock import MOST_BOXES
from shipctl.rulesets.infinite_macabre import RULESET


@pytest.fixture
def card(build):
    return lambda keys: RULESET.stat_block(build(keys))


def test_attributes_are_dots(card):
    ratings = card("chassis 7; engine 3").ratings[:3]
    assert [(rating.dots, rating.scale) for rating in ratings] == [(7, 7), (3, 5), (1, 5)]


def test_hull_boxes_carry_their_penalties_and_last_weeks_damage(card):
    hull, power = card(
        "chassis 3; state { superficial 1; structural 2; critical 1; power 1 }"
    ).tracks
    assert [box.label for box in hull.boxes] == ["", "", "", "−1", "−2", "−3"]
    assert [box.tick for box in hull.boxes] == ["*", "X", "X", "/", "", ""]
    assert [box.tick for box in power.boxes] == ["X", ""]
    assert [box.label for box in card("").tracks[0].boxes] == ["−2", "−3"]


def test_a_vast_hull_has_few_boxes(card):
    keys = 'starship 1,000,000; module "M" { hull_reinforcement 1,000,000; backup_power 1,000,000 }'
    block = card(keys)
    assert all(len(track.boxes) <= MOST_BOXES + 3 for track in block.tracks)
    assert [box.label for box in block.tracks[0].boxes[-3:]] == ["2", "1", "0"]
    assert max(len(fact.text) for fact in block.facts) < 100


def test_a_module_that_is_not_running_is_marked(card):
    ratings = {r.label: r[1:3] for r in card('module "M" { boosters 2; power 1 }').ratings}
    assert ratings["Thrust"] == ("3", "now 1")
    assert ratings["Defense"] == ("5", "now 3")


@pytest.mark.parametrize(
    ("craft", "extreme"),
    [("stellar", ["10k+"]), ("planetary", ["1k+"]), ("hybrid", ["10k+", "1k+"])],
)
def test_the_band_table_follows_the_craft(card, craft, extreme):
    thrust, *scales = card(f"craft {craft}").tables[-1].rows
    assert thrust[1:] == ("0", "1", "3", "7", "15")
    assert [scale[-1] for scale in scales] == extreme


def test_the_merit_gives_initiative_aboard(card):
    facts = dict(card('starship 2 "Ash"; starship 1 "Rook"').facts)
    assert facts["Starship"] == "••• (Ash 2, Rook 1); owners +3 Initiative aboard"
    assert facts["Initiative"] == "d10 + 4"


WORN = """starship 9; manadrive 2; chassis 3; engine 3; propulsion 3; sensors 2; systems 5
    module "Gun" { damage 1 }; module "Jets" { boosters 1; capacitance 1 }
    module "Mind" { autopilot; capacitance 1 }; crew "P" { drive 2; crafts 2 }"""


@pytest.mark.parametrize(
    "state", [s for s in RULESET.states if s.kind], ids=lambda state: state.word
)
def test_every_state_that_can_be_set_changes_the_card(card, state):
    beside = "superficial 2" if state.word == "patched" else ""
    lines = ["", *(f"{state.word} {value}" for value in (["yes"] if state.flag else [1, 2]))]
    tracks = {card(f"{WORN}; state {{ {beside}; {line} }}").tracks for line in lines}
    assert len(tracks) == len(lines)


@pytest.mark.parametrize("state", ["superficial 1", "structural 4", "superficial 5; power 0"])
@pytest.mark.parametrize("order", ["fire", "evade", "repair", "scan"])
def test_the_card_gives_the_dice_that_the_fight_rolls(card, play, state, order):
    ship = f"{WORN}; state {{ {state} }}"
    block = card(ship)
    printed = dict(phrase.split()[:2] for phrase in dict(block.facts)["Dice"].split(", "))
    printed["fire"] = block.tables[0].rows[0][1]
    enemy = 'chassis 5; module "Gun" { damage 0 superficial }; crew "G" { dexterity 4; firearms 5 }'
    hidden = "hidden" if order == "scan" else ""
    fight = play(ship, order, enemy, "fire", b_at=hidden, then=8)
    rolled = fight({"fire": "attack", "evade": "evasion"}.get(order, order))[0]
    assert (rolled.ship, str(rolled.pool.dice)) == ("A", printed[order])


def test_low_power_shows_what_is_off(card):
    block = card(f'{WORN}; module "Lance" {{ damage 2; power 1 }}; state {{ power 0 }}')
    assert dict(block.facts)["Actions"] == "1"
    assert [row[1] for row in block.tables[0].rows] == ["3", "off"]
    assert block.tables[1].rows[1] == ("Mind", "autopilot, now off")
    assert block.tracks[1].note == "0 of 6 left; Low Power"
