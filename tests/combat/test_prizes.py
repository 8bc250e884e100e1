"""`goal disable`: when it is met and lost, and how stock tactics go about it."""

from copy import copy
from itertools import product

import pytest
from support import aftermath, events

import shipctl
from shipctl import rulesets
from shipctl.combat.setup import set_up
from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull, would_break_up

DAWN = "engines 5; sensors 4; toughness 15; life_support 1"
# A hunter with a light weapon and one that destroys the prize with any hit, and that prize.
SHIPS = {
    "nights_dawn": (
        f'damage_capacity 900; {DAWN}; maser 1; crew "A" {{ gunnery 4 }}; crew "B"; '
        'wasps "Heavy" { count 10; payload antimatter; score 20 }',
        f"damage_capacity 400; armor 10; {DAWN}",
    ),
    "abyss": (
        'thrust 8; structure 9; hull 90; weapon "Light" { bac 80; damage 2d4; range 40 }; '
        'weapon "Heavy" { bac 80; damage 20d6; range 40 }',
        "structure 9; hull 30",
    ),
    "infinite_macabre": (
        'chassis 5; engine 3; propulsion 3; module "Light" { damage 1 superficial; range long }; '
        'module "Heavy" { damage 9 critical; range long }; crew "A" { dexterity 4; firearms 4 }',
        "chassis 3; engine 1",
    ),
}
each_game = pytest.mark.parametrize("rules", rulesets.NAMES)


def staged(write, rules, goal, hunter="", others='ship "Prize"', scene=""):
    text = f"""
        rules {rules}
        ship "Hunter" {{ {SHIPS[rules][0]} }}
        ship "Prize" {{ {SHIPS[rules][1]} }}
        engagement "E" {{ {scene}
          side "Us" {{ goal {goal}; ship "Hunter" {{ {hunter} }} }}
          side "Them" {{ {others} }} }}
        """
    return shipctl.load(write(text)).engagement()


@each_game
@pytest.mark.parametrize(("goal", "turns"), [('disable "Prize"', 2), ("disable", 3)])
def test_it_is_met_by_the_ship_named_or_else_by_every_enemy(write, rules, goal, turns):
    others = "; ".join(
        f'ship "Prize" as "{name}" {{ tactics {{ surrender if turn == {turn} }} }}'
        for name, turn in (("Prize", 2), ("Escort", 3))
    )
    result = shipctl.fight(staged(write, rules, goal, "tactics { hold }", others), seed=1)
    assert (result.winner, result.turns) == ("Us", turns)


@each_game
def test_it_is_lost_if_the_prize_is_destroyed(write, rules):
    order = "launch 5" if rules == "nights_dawn" else 'fire "Heavy"'
    prize = 'ship "Prize" { tactics { hold } }'
    engagement = staged(write, rules, "disable", f"tactics {{ {order} }}", prize)
    result = shipctl.fight(engagement, seed=1)
    assert (result.outcome, aftermath(result, "Prize").fate) == ("draw", "destroyed")


def test_a_salvo_that_lands_after_the_surrender_loses_it_and_the_fight_goes_on(write, rig):
    rig(then=9)
    others = (
        'ship "Prize" { tactics { surrender if turn == 2 } }; '
        'ship "Prize" as "Escort" { tactics { hold } }; goal survive'
    )
    hunter = 'tactics { turn 1 { launch 5 at "Prize" } }'
    scene = "range 50 km; turns 12"
    result = shipctl.fight(staged(write, "nights_dawn", 'disable "Prize"', hunter, others, scene))
    assert [event.fate for event in events(result, "fate_met")] == ["disabled", "destroyed"]
    assert (result.winner, result.turns) == ("Them", 12)
    assert (12, "Escort") in [
        (turn, e.ship) for turn, e in result.events if e in events(result, "holds")
    ]


@each_game
def test_stock_tactics_take_a_prize_that_they_could_destroy(write, rules):
    taken, destroyed = (
        shipctl.batch(staged(write, rules, goal), 100, compiled=False)
        for goal in ("disable", "destroy")
    )
    assert taken.sides[0].wins >= 90 and taken.ships[1].destroyed <= 3
    # Nobody surrenders to an enemy that is out to destroy it.
    assert destroyed.ships[1].destroyed >= 90


@each_game
def test_a_prize_that_will_not_surrender_is_not_destroyed_for_it(write, rules):
    prize = 'ship "Prize" { tactics { hold } }'
    odds = shipctl.batch(staged(write, rules, "disable", others=prize), 60, compiled=False)
    assert odds.ships[1].destroyed <= 6
    if rules == "infinite_macabre":
        assert odds.sides[0].wins >= 50


def test_the_forecast_of_breaking_up_agrees_with_the_hull_track(write):
    engagement = staged(write, "infinite_macabre", "disable")
    _, prize = set_up(engagement, rulesets.ruleset("infinite_macabre").game).ships
    hits = [(c, 0, 0) for c in range(1, 9)] + [(0, *less) for less in product(range(12), repeat=2)]
    for before, hit in product(product(range(3), repeat=3), hits):
        ship = copy(prize)
        mark_hull(ship, *before)
        expected = would_break_up(ship, *hit)
        mark_hull(ship, *hit)
        assert expected == (ship.critical == ship.full_hit_points), (before, hit)


def test_a_distant_salvo_does_not_keep_a_laser_from_a_prize(write):
    hunter = (
        f'damage_capacity 900; {DAWN}; maser 4; crew "A" {{ gunnery 4; perception 4 }}; crew "B"; '
        'wasps "Darts" { count 40; score 20 }'
    )
    text = f"""
        rules nights_dawn
        ship "Hunter" {{ {hunter} }}
        ship "Prize" {{ damage_capacity 600; armor 10; {DAWN} }}
        engagement "E" {{
          range 90 km
          side "Us" {{ goal disable; ship "Hunter" }}; side "Them" {{ ship "Prize" }}
        }}"""
    odds = shipctl.batch(shipctl.load(write(text)).engagement(), 40, compiled=False)
    # Five shots take it, and a salvo needs seven turns to arrive.
    assert odds.sides[0].wins >= 38 and odds.mean_turns < 6.5
