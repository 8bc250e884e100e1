"""The stock tactics, on ships drawn by lot and on the cases that a careless captain gets wrong."""

from statistics import fmean

import pytest
import sparring
from infinite_macabre_ships import GOALS
from wild_fights import wild_fight

import shipctl
from shipctl.combat.distance import nearest_distance
from shipctl.rulesets.infinite_macabre.combat import distances
from shipctl.rulesets.infinite_macabre.combat.judgment import answers
from shipctl.rulesets.infinite_macabre.combat.orders import fire
from shipctl.trials.arenas import Arena

GAME = "infinite_macabre"
ACE = 'crew "Ace" { dexterity 4; firearms 4 }'
HELM = 'crew "Helm" { station pilot; wits 3; dexterity 3; drive 3; firearms 2 }'


def duel(ours, theirs, scene="", **options):
    engagement = sparring.staged(GAME, {"A": ours}, {"B": theirs}, scene, **options)
    return sparring.played(engagement, 20_000)


def wins(*arguments, **options):
    return duel(*arguments, **options).sides[0].win_rate


def test_no_list_does_much_better():
    assert fmean(score for _, score in sparring.best_lists(GAME, range(16))) <= 0.55


def test_upgrades_do_not_lose():
    scores = [score for _, score in sparring.upgrades(GAME, range(150))]
    assert sum(score < 0.47 for score in scores) <= len(scores) / 50


def test_the_order_of_declaration_changes_nothing():
    for declared, shuffled in sparring.reorderings(GAME, range(1000, 1040)):
        assert declared == shuffled


@pytest.mark.parametrize("goal", GOALS)
def test_each_goal_is_pursued(goal):
    stock, written = sparring.goal_rates(GAME, goal, range(1000, 1020))
    assert stock >= written - 0.03


def test_splitting_a_module_gains_nothing():
    hull = ["chassis 3; engine 2; propulsion 3", HELM, ACE, 'module "L" { damage 2; power 1 }']
    whole = [*hull, 'module "M" { shields 2; armor 1; damage 1 }']
    parts = ("shields 1", "shields 1; armor 1", "damage 1")
    split = [*hull, *(f'module "M{n}" {{ {keys} }}' for n, keys in enumerate(parts))]
    assert duel(whole, whole).totals.endings == duel(split, whole).totals.endings


def test_an_enemy_whose_larger_gun_cannot_pierce_is_left_for_last():
    hull = ["chassis 3; engine 2; propulsion 2", ACE]
    blunt = [*hull, 'module "Flak" { damage 4 superficial }']
    sharp = [*hull, 'module "Needle" { damage 1 superficial; piercing 5 }']
    ours = [*hull, 'module "Lance" { damage 2 }', 'module "Plate" { armor 5 }']
    enemies, scene = {"Blunt": blunt, "Sharp": sharp}, "range close; turns 1"
    result = sparring.played(sparring.staged(GAME, enemies, {"A": ours}, scene, orders="hold"), 99)
    assert result.ships[0].damage_taken == 0 < result.ships[1].damage_taken


def test_the_strong_weapon_is_fired_wherever_it_is_declared():
    lancer = ["chassis 3; engine 2; propulsion 2", ACE, 'module "Lance" { damage 4 }']
    assert wins(['module "Flak" { damage 0 superficial }', *lancer], lancer) > 0.48


def test_a_second_gun_does_not_stop_the_pilot_evading_for_nothing():
    one = ["chassis 2; engine 3; propulsion 2", HELM, ACE, 'module "Gun" { damage 2 }']
    two, other = duel([*one, 'module "Spare" { damage 2 }'], one).sides
    assert two.win_rate > other.win_rate - 0.02


def test_an_afterburner_leaves_the_guns_their_power():
    guns = 'module "A" { damage 2; power 1 }; module "B" { damage 3; range medium; power 1 }'
    plain = ["chassis 3; engine 3; propulsion 3", HELM, ACE, guns]
    sniper = ["chassis 3; engine 2; propulsion 3", ACE, 'module "G" { damage 1; range long }']
    torch = [*plain, 'module "Torch" { afterburner 2 }']
    assert wins(torch, sniper, "range extreme") >= wins(plain, sniper, "range extreme") - 0.01


def test_a_fast_ship_that_is_to_escape_runs():
    frigate = ["chassis 4; engine 3", ACE, 'module "Gun" { damage 3 }']
    assert wins(["chassis 2; engine 5"], frigate, "range long", goal="escape") == 1


def test_two_nimble_fighters_finish_their_fight():
    fighter = ["engine 3; propulsion 3", HELM, ACE, 'module "Gun" { damage 2 }']
    assert duel(fighter, fighter).timeouts < 200


def test_most_fights_between_different_ships_are_finished():
    ships = sparring.ships_of(GAME)
    drawn = sparring.drawn(GAME, range(1000, 1040))
    duels = (sparring.staged(GAME, {"A": d}, {"B": ships.design(r)}, at) for r, d, at in drawn)
    assert fmean(sparring.played(duel, 200).timeouts / 200 for duel in duels) < 0.25


def test_a_remembered_answer_is_the_one_that_would_be_worked_out(monkeypatch):
    ships = sparring.ships_of(GAME)
    engagements = [
        sparring.staged(GAME, {"A": design}, {"B": ships.design(rng)}, scene, goal)
        for goal in ("destroy", "survive")
        for rng, design, scene in sparring.drawn(GAME, range(12))
    ]
    for seed in range(12):
        buffers = {"w.ship": wild_fight(GAME, seed)}
        engagements.append(shipctl.validate("w.ship", buffers=buffers).playable().engagement())
    remembered = [Arena(each, None).play(0, range(15)).totals for each in engagements]
    situations = iter(range(1, 1 << 40))
    monkeypatch.setattr(answers, "_situation", lambda fight, ship: next(situations))
    assert remembered == [Arena(each, None).play(0, range(15)).totals for each in engagements]


@pytest.mark.parametrize("goal", ["destroy", "survive"])
def test_answers_and_spreads_change_nothing_in_a_fight_of_fleets(monkeypatch, goal):
    designs = [design for _, design, _ in sparring.drawn(GAME, range(3))]
    ships = "\n".join(f'ship "S{n}" {{ {"; ".join(keys)} }}' for n, keys in enumerate(designs))
    fleet = "; ".join(f'ship "S{n}" {{ count 3 }}' for n in range(3))
    sides = f'side "A" {{ goal {goal}; {fleet} }}; side "B" {{ {fleet} }}'
    text = f'rules {GAME}\n{ships}\nengagement "E" {{ range extreme; turns 6; {sides} }}'
    engagement = shipctl.validate("f.ship", buffers={"f.ship": text}).playable().engagement()
    remembered = Arena(engagement, None).play(0, range(4)).totals
    situations, spared = iter(range(1, 1 << 40)), []

    def checked(fight, ship, reach):
        if beyond := distances.is_fleet_beyond(fight, ship, reach):
            spared.append(nearest_distance(fight, ship) > reach)
        return beyond

    monkeypatch.setattr(answers, "_situation", lambda fight, ship: next(situations))
    monkeypatch.setattr(fire, "is_fleet_beyond", checked)
    assert remembered == Arena(engagement, None).play(0, range(4)).totals
    assert set(spared) == {True}
