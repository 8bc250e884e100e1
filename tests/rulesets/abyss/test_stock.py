"""The stock tactics, on ships drawn by lot and in cases where a careless captain goes wrong."""

from statistics import fmean

import abyss_ships
import pytest
import sparring
from sparring import played, score, staged
from support import events, near

import shipctl

GAME = "abyss"
GUNS = 'weapon "Guns" { bac 60; damage 2d6+1; range 10; shots 2; arc fore }'
HULL = ["drives 2", "maneuver 4", "structure 10", "hull 40", "armor 1"]
RAIDER = ["thrust 6", *HULL, GUNS]


def test_no_written_list_does_much_better():
    assert fmean(s for _, s in sparring.best_lists(GAME, range(1000, 1006), 100)) <= 0.55


def test_an_upgrade_seldom_loses_to_the_ship_as_it_was():
    assert sum(s < 0.47 for _, s in sparring.upgrades(GAME, range(1000, 1050), 2000)) <= 1


def test_the_order_of_declaration_changes_nothing():
    for declared, shuffled in sparring.reorderings(GAME, range(1000, 1020)):
        assert declared == shuffled


def test_two_weapons_fight_as_one_with_a_count_of_two():
    for rng, design, scene in sparring.drawn(GAME, range(1000, 1010)):
        keys = "bac 55; damage 2d6; range 9; shots 2; arc fore; ammunition 6"
        whole = [*design, f'weapon "X" {{ {keys}; count 2 }}']
        split = [*design, *(f'weapon "{name}" {{ {keys} }}' for name in "XY")]
        enemy = {"B": abyss_ships.design(rng)}
        one, two = (score(staged(GAME, {"A": d}, enemy, scene), 3000) for d in (whole, split))
        assert abs(one - two) < 0.04


@pytest.mark.parametrize("goal", abyss_ships.GOALS)
def test_each_goal_is_met_about_as_often_as_by_orders_written_for_it(goal):
    stock, written = sparring.goal_rates(GAME, goal, range(1000, 1010), 100)
    assert stock >= written - 0.03


def test_duels_finish_and_no_ship_strains_itself():
    timeouts = 0
    for rng, design, scene in sparring.drawn(GAME, range(1000, 1030)):
        duel = staged(GAME, {"A": design}, {"B": abyss_ships.design(rng)}, scene)
        timeouts += played(duel, 100).timeouts
        assert events(shipctl.fight(duel), "stress") == []
    assert timeouts <= 150


def test_a_ship_that_cannot_be_hurt_draws_no_fire():
    decoy = [
        "thrust 6",
        "structure 5",
        "hull 5",
        "armor 13",
        'weapon "T" { bac 1; damage 1d2; range 1 }',
    ]
    fight = staged(GAME, {"A": RAIDER, "A2": RAIDER}, {"B": RAIDER, "Decoy": decoy})
    result = played(fight, 1000)
    *_, real, _ = result.ships
    assert real.destroyed > 980 and result.sides[1].wins < 20


def test_the_ship_that_a_goal_names_is_hunted():
    ours, theirs = {"A": RAIDER, "A2": RAIDER}, {"Flag": RAIDER, "B": RAIDER, "B2": RAIDER}
    aimed = 'pursue "Flag"; dodge; fire at "Flag"; fire at weakest'
    stock, written = (
        score(staged(GAME, ours, theirs, goal='destroy "Flag"', orders=orders), 4000)
        for orders in (None, aimed)
    )
    assert stock > max(0.43, written - 0.03)


@pytest.mark.parametrize(
    "better",
    [
        ["thrust 6", *HULL, GUNS.replace("range 10", "range 20")],
        [*RAIDER, 'weapon "Tail gun" { bac 30; damage 3d6; range 4; shots 2; arc aft }'],
    ],
    ids=["longer range", "a tail gun"],
)
def test_a_better_armed_ship_wins(better):
    assert score(staged(GAME, {"A": better}, {"B": RAIDER}), 40_000) > 0.5


def test_more_thrust_wins():
    assert score(staged(GAME, {"A": RAIDER}, {"B": ["thrust 2", *HULL, GUNS]}), 4000) > 0.58


def test_a_parked_twin_that_only_dodges_gains_nothing():
    assert score(staged(GAME, {"A": RAIDER}, {"B": RAIDER}, orders="dodge; fire"), 4000) < 0.52


def test_twins_split_evenly_whatever_their_arcs():
    for _, design, scene in sparring.drawn(GAME, range(1000, 1020)):
        us, them = played(staged(GAME, {"A": design}, {"B": design}, scene), 3000).sides
        assert near(us.wins, us.wins + them.wins, 1 / 2)
