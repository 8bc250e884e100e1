"""Compiled trials against plain ones, from the start of a fight and from the middle."""

from cProfile import Profile
from random import Random

import pytest
from support import near
from wild_fights import wild_fight

import shipctl
from shipctl import rulesets
from shipctl.combat.dice import Die
from shipctl.combat.live import Decision, LiveFight
from shipctl.portable import RULES
from shipctl.trials.arenas import Arena
from shipctl.trials.native.machine_code import cached_rules, compile_rules

each_game = pytest.mark.parametrize("game", rulesets.NAMES)


def wild(game, seed):
    path = f"{game}-{seed}.ship"
    return shipctl.validate(path, buffers={path: wild_fight(game, seed)}).playable().engagement()


def live(engagement, seed=0, stops_at=None):
    return LiveFight(engagement, rulesets.ruleset(engagement.rules).game, seed, 0, stops_at)


def step(fight):
    if isinstance(fight.waiting_for, Die):
        fight.roll()
    elif fight.waiting_for:
        fight.follow_tactics()


def machine_code(game):
    return cached_rules(game) or compile_rules(game)


def rules_run_in_agreeing_trials(game):
    compiled, stops = machine_code(game), set()
    calls = Profile(subcalls=False, builtins=False)
    # Those from 80 on have prizes and late arrivals. These are enough to reach every rule.
    for seed in (*range(28), *range(79, 104)):
        engagement, rng = wild(game, seed), Random(seed)
        fight = live(engagement, seed, lambda die, rng=rng: rng.random() < 0.1)
        positions = [None]
        for _ in range(2):
            for _ in range(rng.randint(0, 12)):
                step(fight)
            positions.append(fight.position())
            stops.add((type(fight.waiting_for), getattr(fight.fight, "in_flight", 1) > 0))
        for position in positions:
            with calls:
                plain = Arena(engagement, None, 0, position).play(seed, range(3))
            quick = Arena(engagement, compiled, 0, position).play(seed, range(3))
            assert (quick.totals, quick.wins_by_trial) == (plain.totals, plain.wins_by_trial), seed

    # Each sort of stop was tried, and in Night's Dawn with salvos in flight.
    assert {(Die, True), (Decision, True)} <= stops
    return {called.code for called in calls.getstats()}


def test_compiled_and_plain_trials_agree_from_anywhere_and_reach_every_rule():
    reached = set().union(*map(rules_run_in_agreeing_trials, rulesets.NAMES))
    assert [rule.__qualname__ for rule in RULES if rule.__code__ not in reached] == []


@each_game
@pytest.mark.parametrize("stops_at", [None, lambda die: True], ids=["decisions", "dice"])
def test_a_fight_that_stops_and_goes_on_is_the_same_fight(game, stops_at):
    for seed in range(1, 7):
        engagement = wild(game, seed)
        fight = live(engagement, seed, stops_at)
        for _ in range(150):
            step(fight)
        fight.finish()
        assert tuple(fight.events) == shipctl.fight(engagement, seed=seed).events


def test_trials_start_with_the_salvos_that_are_in_flight_every_time(write):
    """The salvo's one wasp gets past space defense of its own score 45 times in 100."""
    path = write("""
        rules nights_dawn
        ship "A" { damage_capacity 50; engines 1; sensors 1; toughness 1; wasps "W" { count 1 } }
        ship "B" { damage_capacity 50; engines 1; maser 1; space_defense; tactics { hold } }
        engagement "E" {
          range 10 km
          side "A" { ship "A" { tactics { launch 1 } } }
          side "B" { ship "B" }
        }
    """)
    engagement = shipctl.load(path).engagement()
    fight = live(engagement)
    while fight.fight.turn < 2:
        step(fight)
    assert fight.fight.in_flight == 1
    arena = Arena(engagement, machine_code("nights_dawn"), position=fight.position())
    assert near(arena.play(0, range(20_000)).totals.wins[0], 20_000, 0.45)

    # With a 10 for the attack, only a 10 for the defense stops it.
    fight = live(engagement, stops_at=lambda die: die.purpose in ("attack", "defense"))
    while not isinstance(fight.waiting_for, Die):
        step(fight)
    assert fight.waiting_for == Die(10, "A", "attack", None, "B", 1)
    fight.roll(10)
    assert fight.waiting_for == Die(10, "B", "defense", None, None, 1)
    arena = Arena(engagement, machine_code("nights_dawn"), position=fight.position())
    assert near(arena.play(0, range(20_000)).totals.wins[0], 20_000, 0.9)


def test_a_person_can_give_an_order_that_is_not_in_the_tactics(write):
    path = write("""
        rules infinite_macabre
        ship "A" { module "Gun" { damage 9 }; crew "Ash" { dexterity 4; firearms 2 } }
        engagement "Idle" { side "A" { ship "A" { tactics { hold } } }; side "B" { ship "A" } }
        engagement "Orders" {
          side "A" { ship "A" { tactics { repair; fire } } }; side "B" { ship "A" }
        }
    """)
    fleet = shipctl.load(path)
    repair, fire = fleet.engagement("Orders").ships[0].lines
    fight = live(fleet.engagement("Idle"), stops_at=lambda die: die.purpose == "attack")
    while fight.waiting_for != Decision("A 1", "A"):
        fight.do_nothing()
    told = len(fight.events)
    assert fight.give([repair]).words == "there was no need"
    assert (fight.waiting_for, len(fight.events)) == (Decision("A 1", "A"), told)

    fight.give([fire])
    assert fight.waiting_for == Die(10, "A 1", "attack", "Ash", "A 2", 3)
    fight.roll(8)
    arena = Arena(fight.engagement, machine_code("infinite_macabre"), position=fight.position())
    assert arena.play(0, range(100)).totals.wins == (100, 0)
    with pytest.raises(ValueError, match="a d10 cannot show 11"):
        fight.roll(11)
    fight.finish()
    assert fight.fight.winner == 0
