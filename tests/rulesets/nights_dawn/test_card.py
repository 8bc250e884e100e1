"""The card against the fight, and engagements in which nothing can be hit."""

import pytest

import shipctl
from shipctl.rulesets.nights_dawn import RULESET

HURT = (
    "damage_capacity 1000; toughness 6; nodes; maser 2; space_defense 15; "
    'wasps "Chaff" { count 20; payload laser; duty defense }; '
    'wasps "Darts" { count 20; duty attack }; '
    'crew "Bo" { combat_wasp 4; gunnery 3; space 5; pilot 1; engineering 2; notice 1 }; '
    "state { damage_capacity 240; engines 4 }"
)


def card(stage, keys):
    return RULESET.stat_block(stage(keys).ships[0].vessel)


def added(roll):
    return roll.total - 5


def test_the_card_gives_the_rolls_that_the_fight_makes(stage, play):
    block = card(stage, HURT)
    facts, (weapons,) = dict(block.facts), block.tables
    rolls = {name: roll for name, roll, *_ in weapons.rows}
    darts = 'armor 900; wasps "Darts" { count 9; payload emp; duty attack; score 16 }'
    fight = play(HURT, "launch 1", darts, "launch 9", then=5)
    assert facts["Defense"] == "d10 + 18 with Chaff, else +13"
    assert (added(fight("defense")[0].roll), rolls["Chaff ×20"]) == (18, "+18")
    assert (added(fight("attack")[0].roll), rolls["Darts ×20"]) == (12, "+12")
    assert (added(fight("initiative")[0].roll), facts["Initiative"]) == (1, "d10 + 1")
    assert {r.label: r.note for r in block.ratings}["Toughness"] == "+6, EMP +12"
    assert (added(play(HURT, "fire", then=5)("attempt")[0].roll), rolls["Maser 2"]) == (3, "+3")
    assert added(play(HURT, "jump", then=5)("attempt")[0].roll) == 4
    assert facts["Jump"].startswith("d10 + 4,")


@pytest.mark.parametrize("order", ["present sensors", "program", "push", "hasten", "scan"])
def test_the_sheet_gives_the_rarer_rolls(stage, play, order):
    scene = {"scene": "turns 1; range 9 km", "a_at": "jump_ready 9", "b_at": "hidden"}
    (attempt,) = play(HURT, order, "stealth", then=5, **scene)("attempt")
    bonus = added(attempt.roll) + (4 if order == "scan" else 0)
    assert f"{order.split()[0]} +{bonus}," in dict(card(stage, HURT).reference)["Crew rolls"]


@pytest.mark.parametrize("state", [s for s in RULESET.states if s.kind], ids=lambda s: s.word)
def test_every_state_that_can_be_set_shows_on_the_card(stage, state):
    def printed(line):
        keys = 'armor 60; life_support 2; drama_points 3; lifeboats 3; wasps "W" { count 9 }'
        block = card(stage, f"{keys}; state {{ {line} }}")
        return block.ratings, block.facts, block.tracks

    assert printed(state.word if state.flag else f"{state.word} 1") != printed("")


@pytest.mark.parametrize(
    ("keys", "scene", "cause"),
    [
        ("engines 5; maser 2", "range 150 km", '"A" has maneuvering 0'),
        ("engines 1; maneuvering 3; maser 4", "range 150 km", '"A" has no effective engines'),
        ("engines 5; maneuvering 3; maser 2", "range 9000 km", "cannot close that far in 30 turns"),
        ('toughness 1; wasps "W" { count 5 }', "range 9 km; turns 3", "weapons reach 8.4 km"),
        ('toughness 1; wasps "W" { count 5 }', "range 8 km; turns 3", None),
        ("engines 5; maneuvering 3; maser 2", "range 150 km", None),
        ("engines 5; maser 2", "range 100 km", None),
        ("engines 5; maser 2", "range 1,000,000 km", "start 1,000,000 km apart"),
    ],
)
def test_a_fight_in_which_nobody_can_come_into_reach_names_the_cause(write, keys, scene, cause):
    path = write(f"""
        rules nights_dawn
        ship "A" {{ damage_capacity 100; {keys} }}
        engagement "E" {{ {scene}; side "One" {{ ship "A" }}; side "Two" {{ ship "A" }} }}
    """)
    messages = [f.message for f in shipctl.validate(path).findings if "into reach" in f.message]
    assert [cause in message for message in messages] == ([True] if cause else [])


def test_drama_points_are_ticked_off(stage):
    *_, track = card(stage, "drama_points 3; state { drama_points 1 }").tracks
    assert (track.label, [box.tick for box in track.boxes]) == ("Drama points", ["X", "X", ""])


def test_the_price_and_a_budget_in_dollars_are_given_in_dollars(write, run):
    write(
        'rules nights_dawn\nship "A" { budget $500,000; damage_capacity 100; engines 1; sensors 1 }'
    )
    assert "Price $800,000" in " ".join(run("show", "test.ship").out.split())
    (finding,) = (f for f in shipctl.validate("test.ship").findings if "budget" in f.message)
    assert finding.message.endswith("$800,000 (4 points), over its budget of $500,000 (2 points)")
    assert finding.help.startswith("$300,000 (2 points) over")


def test_a_campaigns_budget_in_dollars_is_given_in_dollars(write):
    write('rules nights_dawn\ncampaign "C" { budget $500,000 }', "campaign.ship")
    write('rules nights_dawn\nship "A" { damage_capacity 100; engines 1; sensors 1 }')
    (finding,) = (f for f in shipctl.validate(".").findings if "budget" in f.message)
    assert finding.message.endswith("over the campaign's budget of $500,000 (2 points)")
