"""Which line is taken, by whom and at whom. Night's Dawn stands in for any game."""

import re
from collections import Counter

import pytest
from nights_dawn_support import DARTS
from support import events, near
from wild_fights import wild_fight

import shipctl
from shipctl import rulesets

GUNS = "maser 1; xray 1"


def test_each_action_takes_the_first_line_that_is_unused_true_and_possible(play):
    ship = GUNS + '; crew "X"; crew "Y"; ' + DARTS
    orders = "jump; launch 1 if turn > 1; fire xray; fire"
    fight = play(ship, orders, "armor 200", scene="turns 2", then=1)
    taken = [
        getattr(e, "laser", "wasps")
        for _, e in fight.result.events
        if e in fight("shot") + fight("launch")
    ]
    assert taken == ["xray", "maser", "wasps", "xray"]


def test_ships_take_their_actions_segment_by_segment(play):
    ship = GUNS + '; crew "X"; crew "Y"'
    assert [shot.ship for shot in play(ship, "fire", ship, "fire", then=1)("shot")] == list("ABAB")


def test_hold_spends_the_rest_of_the_turn(play):
    ship = GUNS + '; crew "X"; crew "Y"; crew "Z"'
    fight = play(ship, "fire maser; hold if turn == 1; fire xray", scene="turns 2", then=1)
    assert fight.turns_of("shot") == [1, 2, 2]


def test_turn_blocks_nest(play):
    fight = play(GUNS, "turn 2..5 { turn 4..9 { fire } }", scene="turns 7", then=1)
    assert fight.turns_of("shot") == [4, 5]


@pytest.mark.parametrize(
    ("crew", "orders", "gunners"),
    [
        ('crew "P"; crew "X"', "fire", ["X", "P"]),
        ('crew "X"; crew "P" { station pilot; gunnery 1 }', "fire", ["P", "X"]),
        ('crew "P"; crew "X"; crew "Y" { gunnery 2 }', "fire", ["Y", "X"]),
        ('crew "P"; crew "X" { gunnery 2 }', 'fire by "p"', ["P"]),
    ],
)
def test_a_line_goes_to_whoever_is_best_and_spares_the_pilot(play, crew, orders, gunners):
    fight = play(f"{GUNS}; {crew}", orders, then=1)
    assert [attempt.crew for attempt in fight("attempt")] == gunners


@pytest.mark.parametrize(
    ("orders", "target"),
    [
        ("fire at weakest", "C"),
        ("fire at strongest", "B"),
        ('fire at "c"', "C"),
        ("turn 2 { fire }", "C"),
        ("fire at weakest if target.integrity == 100%", None),
        ("fire at strongest if target.integrity == 100% and enemies == 2 and allies == 0", "B"),
        ("turn 2 { fire if 8 km < range <= 9 km }", "C"),
        ("fire if 1 / self.wasps > 0", None),
    ],
)
def test_targets_and_conditions(play, orders, target):
    other = 'ship "C" { damage 1; speed 1 km; tactics { hold } }'
    shots = play("maser 1", orders, with_b=other, scene="turns 2; range 10 km", then=1)("shot")
    assert (shots[0].target if shots else None) == target


@pytest.mark.parametrize(
    ("orders", "targets"), [("fire at weakest", ["C"]), ('fire at "B"', ["B"])]
)
def test_a_disabled_ship_is_a_target_by_name_only(play, orders, targets):
    fight = play(
        "maser 1",
        f"turn 2 {{ {orders} }}",
        "lifeboats 3",
        "abandon",
        b_at="damage 500",
        with_b='ship "C"',
        scene="turns 2",
        then=1,
    )
    assert [shot.target for shot in fight("shot")] == targets


@pytest.mark.parametrize("pick", ["nearest", "weakest", "strongest", "random"])
def test_the_dice_settle_ties_of_target(stage, pick):
    engagement = stage("maser 1", f"fire at {pick}", b_at="count 3")
    fights = (shipctl.fight(engagement, seed=1, trial=trial) for trial in range(300))
    chosen = Counter(events(fight, "shot")[0].target for fight in fights)
    assert all(near(chosen[f"B {number}"], 300, 1 / 3) for number in (1, 2, 3))


@pytest.mark.parametrize("pick", ["nearest", "weakest", "random"])
def test_in_a_fleet_too_every_tied_ship_is_as_likely_a_target(stage, pick):
    others = 'ship "C" { count 3; tactics { hold } }'
    engagement = stage("maser 1", f"fire at {pick}", b_at="count 9", with_b=others)
    fights = (shipctl.fight(engagement, seed=1, trial=trial) for trial in range(240))
    chosen = Counter(events(fight, "shot")[0].target[0] for fight in fights)
    assert near(chosen["C"], 240, 3 / 12)


@pytest.mark.parametrize("orders", ["fire at best", "fire at nearest"])
def test_the_one_ship_of_a_fleet_that_is_in_reach_is_always_found(stage, orders):
    near_one = 'ship "C" { speed 9000 km; tactics { hold } }'
    scene = "turns 2; range 9001 km"
    engagement = stage("maser 4", orders, b_at="count 30", with_b=near_one, scene=scene)
    fights = (shipctl.fight(engagement, seed=seed) for seed in range(10))
    assert [[shot.target for shot in events(fight, "shot")] for fight in fights] == [["C"]] * 10


def test_best_finds_the_design_that_it_harms_most_in_a_fleet(stage):
    frail = 'ship "C" { count 2; tactics { hold } }'
    engagement = stage("maser 4", "fire at best", "armor 80", b_at="count 40", with_b=frail)
    fights = (shipctl.fight(engagement, seed=seed) for seed in range(20))
    assert {events(fight, "shot")[0].target for fight in fights} == {"C 1", "C 2"}


def test_best_finds_the_ship_that_a_goal_names_in_a_fleet(write):
    path = write("""
        rules nights_dawn
        ship "A" { damage_capacity 500; engines 1; sensors 1; maser 1; tactics { hold } }
        ship "Flag" from "A" { damage_capacity 900; armor 20; toughness 10 }
        engagement "E" {
          turns 1
          side "Red" { goal destroy "Flag"; ship "A" { count 20; tactics { fire at best } } }
          side "Blue" { ship "A" { count 30 }; ship "Flag" }
        }
    """)
    fight = shipctl.fight(shipctl.load(path).engagement(), seed=1)
    assert [shot.target for shot in events(fight, "shot")] == ["Flag"] * 20


def test_a_fleet_acts_in_the_order_of_its_initiative(stage):
    fight = shipctl.fight(stage("maser 1", b_at="count 60"), seed=1)
    totals = {event.ship: event.roll.total for event in events(fight, "initiative")}
    [order] = events(fight, "order_of_play")
    assert [totals[name] for name in order.ships] == sorted(totals.values(), reverse=True)
    assert len(set(totals.values())) > 5


@pytest.mark.parametrize("game", rulesets.NAMES)
def test_a_copy_of_the_stock_tactics_plays_the_very_same_fights(game):
    """The stock tactics leave out the lines that cannot apply, and a user's copy weighs them."""
    stock = rulesets.ruleset(game).stock_text.partition("\n")[2]
    for seed in range(1, 13):
        text = re.sub(r"tactics \{.*?\} \}(?=; ship| \}$)", "}", wild_fight(game, seed), flags=re.M)
        copied = re.sub(r'^(ship "S\d" \{)', r'\1 tactics "Stock";', text, flags=re.M) + stock
        plain, by_copy = (
            shipctl.validate("f.ship", buffers={"f.ship": each}).playable().engagement()
            for each in (text, copied)
        )
        assert all(ship.tactics.stock for ship in plain.ships)
        assert not any(ship.tactics.stock for ship in by_copy.ships)
        fights = [shipctl.fight(engagement, seed=seed) for engagement in (plain, by_copy)]
        assert fights[0].ships == fights[1].ships
