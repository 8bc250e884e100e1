"""The stock tactics: on ships drawn by lot, and in cases that a careful captain gets right."""

from statistics import fmean

import pytest
import sparring
from nights_dawn_ships import GOALS
from nights_dawn_support import DARTS

import shipctl
from shipctl.combat.menace import weigh_menace
from shipctl.combat.setup import set_up
from shipctl.rulesets import ruleset
from shipctl.rulesets.nights_dawn.telling.events import Burn, Guards, Launch

GAME = "nights_dawn"
HULL = [
    "armor 100",
    "damage_capacity 500",
    "engines 6",
    "sensors 4",
    "toughness 6",
    "maneuvering 4",
]
SUNS = 'wasps "Suns" { count 10; payload nuke; score 20 }'
BEST = "attack at best aiming best"


def test_no_written_list_does_much_better():
    assert fmean(score for _, score in sparring.best_lists(GAME, range(1000, 1012), 200)) <= 0.55


def test_upgrades_do_no_harm():
    scores = [score for _, score in sparring.upgrades(GAME, range(1000, 1100), 2500)]
    assert sum(score < 0.47 for score in scores) <= len(scores) / 50


def test_the_order_of_declaration_changes_nothing():
    for declared, shuffled in sparring.reorderings(GAME, range(1000, 1040)):
        assert declared == shuffled


@pytest.mark.parametrize("goal", GOALS)
def test_each_goal_is_pursued_as_well_as_by_orders_written_for_it(goal):
    stock, written = sparring.goal_rates(GAME, goal, range(1000, 1020), 100)
    assert stock >= written - 0.03


def test_a_harmless_maser_does_not_keep_the_gunner_from_the_xray():
    plain = [*HULL, "xray 4", 'crew "G" { perception 4; gunnery 4 }']
    duel = sparring.staged(GAME, {"A": [*plain, "maser 1"]}, {"B": plain})
    assert sparring.score(duel, 20_000) > 0.49


@pytest.mark.parametrize("scene", ["range 3 km", "range 9 km", "range 30 km"])
def test_a_cruiser_beats_a_freighter_without_nuking_itself(scene):
    cruiser = [*HULL, SUNS, "xray 6", 'crew "A"', 'crew "B" { gunnery 4 }']
    result = sparring.played(sparring.staged(GAME, {"A": cruiser}, {"B": HULL}, scene), 500)
    assert (result.sides[0].wins, result.ships[0].damage_taken) == (500, 0)


def test_a_split_battery_has_even_odds():
    crew = ['crew "A" { combat_wasp 2 }', 'crew "B" { combat_wasp 2 }']
    split = [*HULL, *crew, *(f'wasps "{name}" {{ count 20; score 15 }}' for name in "WX")]
    whole = [*HULL, *crew, 'wasps "W" { count 40; score 15 }']
    duel = sparring.staged(GAME, {"A": split}, {"B": whole})
    assert sparring.score(duel, 20_000) == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize(("speed", "launches"), [(0, 1), (6, 0)])
def test_no_nuke_is_sent_at_a_ship_that_will_be_close_when_it_arrives(play, speed, launches):
    fight = play(SUNS, BEST, scene="turns 1; range 20 km", b_at=f"speed {speed} km", then=5)
    assert len(fight("launch")) == launches


@pytest.mark.parametrize(("distance", "launches"), [(15, 0), (25, 1)])
def test_no_emp_is_sent_that_would_catch_its_own_ship(play, distance, launches):
    keys, scene = 'toughness 3; wasps "H" { count 9; payload emp }', f"turns 1; range {distance} km"
    assert len(play(keys, BEST, "toughness 3; maser 1", scene=scene, then=5)("launch")) == launches


@pytest.mark.parametrize(
    ("distance", "capacity", "aimed_at_engines"), [(60, 50, True), (5, 50, False), (5, 1000, True)]
)
def test_engines_are_not_aimed_at_from_within_a_fatal_blast(
    play, distance, capacity, aimed_at_engines
):
    target = "engines 2; toughness 1; armor 20; damage_capacity 3000"
    keys = f"xray 4; damage_capacity {capacity}"
    fight = play(keys, BEST, target, scene=f"turns 1; range {distance} km", then=9)
    assert (fight("shot")[0].aiming == "engines") == aimed_at_engines


def test_a_salvo_is_sized_to_the_job(play):
    """Each does 150 + 4 SL − 60 armor, and nothing stops them."""
    (launch,) = play(DARTS, "launch", "armor 60; damage_capacity 400", then=5)("launch")
    assert launch.wasps == 5


def test_an_escort_guards_the_ally_with_most_incoming(play):
    escort = 'ship "C"; ship "C" as "Escort" { tactics { guard best } }'
    orders, keys = 'launch 2 at "B"; launch 9 at "C"', f'{DARTS}; crew "X"; crew "Y"'
    screen = 'wasps "S" { count 2; duty defense }'
    fight = play(keys, orders, c=screen, with_b=escort, scene="turns 2; range 50 km", then=5)
    assert [guards.ally for guards in fight("guards") if guards.ship == "Escort"][-1] == "C"


@pytest.mark.parametrize(("maser", "presents_first"), [(4, True), (8, False)])
def test_among_several_a_pilot_presents_only_before_a_feeble_shot(play, maser, presents_first):
    """Against 100 armor, four levels of maser do only their success levels."""
    keys = f'{"; ".join(HULL)}; maser {maser}; crew "A"; crew "B"'
    enemy = f"{'; '.join(HULL)}; xray 4"
    orders = f"present armor wisely; {BEST}"
    fight = play(keys, orders, enemy, c=enemy, with_b='ship "C"', scene="turns 1", then=9)
    assert bool(fight("presents")) == presents_first


@pytest.mark.parametrize(
    ("payload", "capacity", "launched"),
    [("nuke", 4500, 2), ("kinetic", 4500, 12), ("nuke", 450, 5)],
)
def test_a_screen_is_kept_for_the_nukes_that_the_enemy_holds(play, payload, capacity, launched):
    """Ten of the twelve are needed against its nukes, unless five would finish it now."""
    keys = 'wasps "W" { count 12; score 20 }'
    held = f'wasps "N" {{ count 10; payload {payload}; duty attack }}'
    enemy = f"armor 60; damage_capacity {capacity}; {held}"
    (launch,) = play(keys, "launch", enemy, scene="turns 1", then=5)("launch")
    assert launch.wasps == launched


THORNS = 'wasps "W" { count 20; score 15 }'
MATE = 'crew "Captain" { station pilot; pilot 3 }; crew "Mate" { combat_wasp 4; gunnery 3 }'
TWINS = {
    "voidhawk": ["kind voidhawk; armor 80; damage_capacity 600; toughness 7; mental 16", THORNS],
    "trader": [*HULL, "maser 4; space_defense 15", THORNS],
}


@pytest.mark.parametrize("twin", TWINS)
@pytest.mark.parametrize("scene", ["", "range 8 km", "range 40 km", "range 130 km"])
def test_no_steady_stream_of_salvos_beats_a_ship_whose_wasps_are_also_its_screen(twin, scene):
    ship = [*TWINS[twin], MATE]
    for size in (2, 3, 4, 6, 8):
        orders = f"launch {size} aiming best; fire aiming best; withdraw if range < 50 km"
        duel = sparring.staged(GAME, {"A": ship}, {"B": ship}, scene, orders=orders)
        assert sparring.score(duel, 3000) < 0.6, size


@pytest.mark.parametrize("size", [3, 10])
def test_no_opening_salvo_beats_the_example_cruiser(size):
    orders = f"launch {size} at best if turn <= 2; {BEST}; present best"
    cruiser = [
        "armor 180; damage_capacity 800; engines 9; maneuvering 4; sensors 5; toughness 8",
        'xray 6; space_defense 20; wasps "W" { count 50; payload explosive; score 20 }',
        SUNS,
        'crew "A" { combat_wasp 4 }; crew "B" { perception 4; gunnery 4 }; crew "C"; crew "D"',
    ]
    duel = sparring.staged(GAME, {"A": cruiser}, {"B": cruiser}, orders=orders)
    assert sparring.score(duel, 5000) < 0.57


def events(ours, theirs, scene, kind):
    """Those of one kind in a fight on stock tactics, for which our ships are the actors."""
    fight = shipctl.fight(sparring.staged(GAME, ours, theirs, scene), seed=1)
    return [event for _, event in fight.events if isinstance(event, kind) and event.ship in ours]


@pytest.mark.parametrize(("distance", "withdraws"), [(8, True), (5, False), (75.5, False)])
def test_a_free_pilot_withdraws_to_put_off_a_salvo(distance, withdraws):
    """Three legs cover 8.4 km, and six 75.6 km. From that far it could lose its lasers' range."""
    ours, theirs = {"A": [*HULL, MATE]}, {"B": [*HULL, THORNS]}
    assert bool(events(ours, theirs, f"turns 2; range {distance} km", Burn)) == withdraws


def test_wasps_are_kept_for_the_next_target_once_enough_are_in_flight():
    """Each of the two freighters has 500 hit points, and a wasp takes 55 of them."""
    ours = {name: [*HULL, 'wasps "W" { count 60; score 20; duty attack }'] for name in "ABC"}
    launches = events(ours, {"X": HULL, "Y": HULL}, "turns 10; range 130 km", Launch)
    assert 18 <= sum(launch.wasps for launch in launches) <= 45


def test_feeble_wasps_are_kept_as_a_screen_against_better_ones():
    """A laser wasp does little more than its success levels to 80 armor."""
    hull = ["armor 80; damage_capacity 500; engines 6; sensors 4; toughness 6"]
    ours = {"A": [*hull, 'wasps "W" { count 20; payload laser; score 20 }']}
    theirs = {"B": [*hull, 'wasps "W" { count 20; score 15; duty attack }']}
    assert not events(ours, theirs, "turns 7; range 130 km", Launch)


@pytest.mark.parametrize(("goal", "guards"), [('escape "Prize"', True), ("destroy", False)])
def test_guarding_goes_before_an_attack_only_for_a_ship_that_a_goal_needs(goal, guards):
    ours, theirs = {"A": [*HULL, THORNS, "xray 4"], "Prize": HULL}, {"B": [*HULL, THORNS]}
    engagement = sparring.staged(GAME, ours, theirs, "turns 1", goal)
    fights = (shipctl.fight(engagement, seed=seed) for seed in range(10))
    assert any(isinstance(event, Guards) for f in fights for _, event in f.events) == guards


@pytest.mark.parametrize(
    "weapons",
    [
        'xray 3; space_defense 15; wasps "W" { count 10; score 20 }',
        'maser 6; wasps "W" { count 10; payload laser; score 20; duty attack }',
    ],
)
def test_a_salvo_that_disarms_or_strips_armor_goes_before_a_laser(weapons):
    ship = ["armor 80; damage_capacity 250; engines 7; sensors 4; toughness 3", weapons, MATE]
    orders = f"launch at best aiming best; {BEST}"
    duel = sparring.staged(GAME, {"A": ship}, {"B": ship}, orders=orders)
    assert sparring.score(duel, 5000) < 0.55


@pytest.mark.parametrize(("maser", "withdraws"), [(4, True), (8, False)])
def test_a_pilot_withdraws_before_a_feeble_shot_but_not_a_strong_one(play, maser, withdraws):
    keys = f"{'; '.join(HULL)}; maser {maser}; {MATE}"
    orders = f"withdraw wisely; {BEST}; hold"
    fight = play(keys, orders, "; ".join(HULL), scene="turns 1; range 9 km", then=9)
    assert bool(fight("burn")) == withdraws


FIRE = "fire at best aiming best"
SPARE = "withdraw if self.can_delay; close at best; jam at best; present best"
# By what a captain has to see: a drawn ship's seed, and orders that punish one who does not.
LESSONS = {
    "an evasion goes before the enemy's shot": (60150, f"evade if self.threatened; {BEST}"),
    "a salvo uses up an evasion": (60251, f"evade if self.threatened; {BEST}"),
    "presenting goes before a shot at armor": (60377, f"present best; {BEST}"),
    "viruses are worth more than a weak laser": (60383, f"jam at best; {BEST}"),
    "engines explode before thick armor is gone": (60361, "attack at best aiming engines"),
    "blinding beats helping a feeble laser": (60456, "attack at best aiming sensors"),
    "an EMP is worth only the turns that it takes": (60348, FIRE),
    "poor wasps can empty a good screen": (60177, f"{BEST}; launch 10 at nearest aiming best"),
    "the last wasp stops a whole salvo": (60340, f"{FIRE}; {BEST} if turn <= 2"),
    "worn armor shortens the fight": (60273, f"launch 6 at best aiming best; {FIRE}"),
    "a salvo that costs a shot is a large one": (60441, f"launch 4 at best aiming best; {FIRE}"),
    "wasps go first at a screen that could attack": (60619, f"launch 1 aiming best; {FIRE}"),
    "lasers end the fight before a salvo arrives": (60776, FIRE),
    "a late salvo can still make a draw": (60436, f"launch 20 at best aiming best; {FIRE}"),
    "a blind ship's shot goes to one who can reckon": (81043, f"jam at best; {BEST}"),
    "viruses can be worth a ship's only action": (81054, f"jam if turn <= 2; {BEST}"),
    "a salvo is enough on a poor roll": (81549, f"launch 30 at best aiming best; {FIRE}"),
    "a salvo is only as good as whoever is free": (80046, FIRE),
    "a shot is only as good as whoever is free": (81015, f"launch 6 at best aiming best; {FIRE}"),
    "thinner armor has to spare a whole hit": (81178, "attack at best aiming sensors"),
    "a blast that it can bear is no reason to stop": (82093, "attack at best aiming engines"),
    "a likely kill goes before a great wound": (82160, f"launch at best; {FIRE}"),
    "an EMP goes before a laser that can wait": (81336, f"launch at best; {FIRE}"),
    "a far EMP opens the way for nothing": (82798, FIRE),
    "several salvos follow the one that empties a screen": (82622, f"launch aiming best; {FIRE}"),
    "wasps kept as a screen cannot follow up": (81372, FIRE),
    "wasps that a screen would use up go first": (70065, "launch 6 at best"),
    "a screen for defense can be used up": (84297, "launch 3 at best aiming best"),
    "far EMPs do more as a screen": (90044, f'launch "W1" aiming best; {FIRE}'),
    "wasps with no other use empty a screen": (85470, f"launch 10 at best aiming best; {FIRE}"),
    "in laser range it can spare maneuvering": (91470, f"present maneuvering; {BEST}"),
    "one battery empties a screen for another": (84025, f"present best if turn <= 2; {BEST}"),
    "a screen can take its best wasps from it": (95001, f"launch at nearest if turn <= 2; {BEST}"),
    "a ship that is lost by then need not fear its nukes": (96041, "attack at weakest aiming best"),
    "a late EMP makes no draw": (2273, f"{FIRE}; {BEST}"),
    "a salvo that may kill goes before the lasers": (2310, f"launch 20 at best; {BEST}"),
    "a jam goes before the salvo of any turn": (2219, f"jam at best; present best; {BEST}"),
}
# The same, for three of the ship on each side.
LESSONS_FOR_SIDES = {
    "two salvos a turn leave no screen": (9125, BEST),
    "a scratch that may set off engines beats a hopeless salvo": (9101, FIRE),
    "finishing one beats blinding it": (9012, "attack at best aiming armor"),
    "lasers end the fight before a salvo arrives": (9206, FIRE),
    "a sure kill is worth sending, however late": (9243, f"launch at best; {FIRE}"),
    "a target's screen may be gone when salvos arrive": (9402, f"launch 2 at best; {FIRE}"),
    "one salvo that nothing stops is enough": (9436, "launch 3 at best aiming armor"),
    "a shot that wears armor is not feeble": (9407, f"{FIRE}; {BEST}"),
    "the last enemy gets the second salvo": (9420, f"launch at best aiming best; {BEST}"),
}


def score_against_twins(seed, orders, ships, trials):
    ((_, ship, scene),) = sparring.drawn(GAME, [seed])
    ours, theirs = ({f"{side}{n}": ship for n in range(ships)} for side in "AB")
    fight = sparring.staged(GAME, ours, theirs, scene, orders=f"{orders}; {SPARE}")
    return sparring.score(fight, trials)


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_careful_captain_sees_that(lesson):
    assert score_against_twins(*LESSONS[lesson], ships=1, trials=3000) < 0.58


@pytest.mark.parametrize("lesson", LESSONS_FOR_SIDES)
def test_a_careful_side_sees_that(lesson):
    assert score_against_twins(*LESSONS_FOR_SIDES[lesson], ships=3, trials=1000) < 0.58


def test_the_enemy_that_is_next_to_act_is_finished_before_one_a_little_better_armed(play):
    sooner, later = "damage_capacity 50; maser 8", "damage_capacity 50; maser 9"
    behind = 'ship "A" as "D"; ship "A" as "E"; ship "C"'
    fight = play("xray 4", BEST, sooner, c=later, with_b=behind, then=9)
    assert fight("shot")[0].target == "B"


@pytest.mark.parametrize(
    "idle",
    [
        'maser 5; wasps "Needles" { count 10; payload laser }',
        'wasps "Suns" { count 10; payload antimatter }; state { wasps "Suns" 0 }',
        'xray 6; crew "Lubber" { perception 1 }',
    ],
    ids=["cannot pierce", "has no wasps left", "seldom hits"],
)
def test_an_enemy_with_larger_weapons_is_left_for_last_if_it(idle, play):
    gunner = 'xray 5; crew "Ace" { perception 4; gunnery 4 }'
    fight = play("xray 4; armor 140", BEST, idle, c=gunner, with_b='ship "C"', then=9)
    assert fight("shot")[0].target == "C"


def test_a_screen_that_few_could_pass_is_emptied_in_full_salvos(play):
    keys = 'wasps "Darts" { count 30; score 10; duty attack }'
    screen = 'wasps "Screen" { count 20; score 15; duty defense }'
    fight = play(keys, BEST, screen, scene="turns 30; range 90 km", then=5)
    assert [launch.wasps for launch in fight("launch")[:2]] == [10, 10]


def test_two_who_could_only_jam_or_attack_do_not_jam_for_ever():
    ((_, ship, scene),) = sparring.drawn(GAME, [95024])
    result = sparring.played(sparring.staged(GAME, {"A": ship}, {"B": ship}, scene), 500)
    assert result.timeouts < 250


def test_the_aim_leaves_the_engines_as_their_blast_comes_near(play):
    target = "engines 2; toughness 1; armor 20; damage_capacity 3000"
    keys = "xray 4; damage_capacity 50"
    fight = play(keys, BEST, target, scene="turns 7; range 60 km", b_at="speed 8 km", then=9)
    first, *_, last = fight("shot")
    assert first.aiming == "engines" != last.aiming


def test_an_enemys_menace_does_not_hang_on_the_order_in_which_like_ships_are_listed():
    def menace(*placed):
        source = f"""rules {GAME}
            ship "Hull" {{ {"; ".join(HULL)} }}
            ship "Gun" from "Hull" {{ maser 4 }}
            engagement "E" {{
              side "A" {{ {"; ".join(placed)} }}; side "B" {{ ship "Gun"; ship "Hull" }}
            }}"""
        engagement = shipctl.validate("e.ship", buffers={"e.ship": source}).playable().engagement()
        fight = set_up(engagement, ruleset(GAME).game)
        fight.by_initiative.sort(key=lambda ship: ship.name)
        weigh_menace(fight)
        return {ship.name: ship.menace for ship in fight.ships}

    bare, whole = 'ship "Hull" as "Bare" { state { armor 20 } }', 'ship "Hull" as "Whole"'
    assert menace(bare, whole) == menace(whole, bare)
