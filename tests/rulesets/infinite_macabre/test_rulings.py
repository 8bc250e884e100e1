"""A better thing never does less, and no cost can be dodged."""

from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import shipctl
from shipctl.rulesets.infinite_macabre.combat.fight import Weapon
from shipctl.rulesets.infinite_macabre.combat.hull import mark_hull
from shipctl.rulesets.infinite_macabre.combat.orders.fire import hit
from shipctl.rulesets.infinite_macabre.combat.setup import ship_in_state
from shipctl.rulesets.infinite_macabre.design.keys import Grade

FEW = st.integers(0, 4)
PLAIN = 'rules infinite_macabre\nship "A" { chassis 3 }'
VESSEL = shipctl.validate("a.ship", buffers={"a.ship": PLAIN}).ships[0]


def marks_after(marks, armor, shields, piercing, damage, successes, grade):
    """How many boxes are Critical, at least Structural, and marked at all."""
    ship = ship_in_state(VESSEL, {})
    mark_hull(ship, *marks)
    ship.armor, ship.shields = armor, shields
    ship.side, ship.tally = SimpleNamespace(active=1), SimpleNamespace(damage_taken=0)
    ship.squadron = SimpleNamespace(active=1)
    weapon = Weapon(0, damage, grade, piercing, 1, 0, 0, False)
    hit(SimpleNamespace(events=None, turn=1), ship, ship, weapon, successes)
    return ship.critical, ship.critical + ship.structural, 6 - ship.hit_points


def no_less(more, less):
    return all(a >= b for a, b in zip(more, less, strict=True))


@settings(max_examples=400, derandomize=True)
@given(st.tuples(*[st.integers(0, 2)] * 3), FEW, FEW, FEW, FEW, st.integers(1, 4))
def test_a_better_shot_never_does_less(marks, armor, shields, piercing, damage, successes):
    shot = [armor, shields, piercing, damage, successes]
    for grade in Grade:
        done = marks_after(marks, *shot, grade)
        for place, step in enumerate([1, 1, -1, -1]):
            worse = [max(0, n + step) if at == place else n for at, n in enumerate(shot)]
            assert no_less(done, marks_after(marks, *worse, grade))
        if grade != Grade.SUPERFICIAL:
            assert no_less(done, marks_after(marks, *shot, Grade(grade - 1)))


@pytest.mark.parametrize(("rating", "more"), [*product([0, 1, 3], ["", "piercing 1; range long"])])
def test_critical_costs_more(build, rating, more):
    structural, critical = (
        build(f'module "G" {{ damage {rating} {grade}; {more} }}').stat("dearest_module")
        for grade in ("structural", "critical")
    )
    assert critical > structural


def test_the_faster_ship_reaches_close_and_stays_there(play):
    fight = play("engine 5", "close", "engine 3", "withdraw", scene="turns 4; range medium")
    assert [move.distance for move in fight("move") if move.ship == "A"] == [1, 0, 0, 0]


def test_a_ship_that_is_passed_is_left_behind(play):
    runner = 'ship "C" { tactics { withdraw } }'
    hunter = 'engine 3; module "Ribs" { hull_reinforcement 9 }'
    options = {"scene": "turns 5", "c": "engine 3", "with_b": runner, "then": 1}
    fight = play(hunter, 'close at "C"', "chassis 3", "fire", **options)
    assert fight.orders("B") == ["fire", "", "", "", ""]


def test_a_ship_turns_back_for_one_that_it_has_passed(play):
    orders = 'turn 1..3 { close at "C" }; close at "B"'
    options = {"c": "engine 3", "with_b": 'ship "C" { tactics { withdraw } }'}
    fight = play("engine 3", orders, scene="turns 6", **options)
    assert [move.distance for move in fight("move") if move.target == "B"] == [3, 1, 0]


def test_a_ship_with_a_weapon_can_still_improvise_but_not_beside_it(play):
    ship = 'module "Lance" { damage 1; power 2 }; crew "X"; crew "Y"'
    fight = play(ship, "fire", "chassis 5", scene="turns 2; range close", then=1)
    assert [action.module for action in fight("action")] == ["Lance", "Improvised weapon"]


def test_only_the_shields_of_a_module_go_off_without_power(play):
    ship = 'chassis 2; module "M" { shields 2; armor 1; damage 1 }'
    fight = play(ship, "boost; fire", scene="turns 2", a_at="state { power 1 }", then=1)
    assert (fight.a["shields"], fight.a["armor"], fight.orders()) == (0, 1, ["boost", "fire"])
    assert fight("low_power")[0].modules == ("the shields of M",)


def test_an_autopilot_that_goes_off_stops_evading(play):
    ship = 'module "M" { autopilot; capacitance 1 }; crew "X"'
    gunner = 'module "G" { damage 0 }; crew "Y" { firearms 5 }'
    fight = play(ship, 'evade by "M"; boost', gunner, "fire", a_at="state { power 1 }", then=8)
    assert fight("attack") and not fight("evasion")


def test_a_passenger_does_not_slow_a_drone(play):
    drone = 'systems 5; propulsion 2; module "M" { autopilot }'
    alone, manned = play(drone), play(f'{drone}; crew "X"')
    assert alone.a["defense"] == manned.a["defense"]
    assert alone("initiative")[0] == manned("initiative")[0]
