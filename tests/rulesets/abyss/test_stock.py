"""The stock tactics, on ships drawn by lot and in cases where a careless captain goes wrong."""

from statistics import fmean

import abyss_ships
import pytest
import sparring
from sparring import played, score, staged
from support import events, near

import shipctl
from shipctl.rulesets.abyss.telling.events import Shot
from shipctl.trials.arenas import Arena

GAME = "abyss"
GUNS = 'weapon "Guns" { bac 60; damage 2d6+1; range 10; shots 2; arc fore }'
HULL = ["drives 2", "maneuver 4", "structure 10", "hull 40", "armor 1"]
RAIDER = ["thrust 6", *HULL, GUNS]


def test_no_written_list_does_much_better():
    assert fmean(s for _, s in sparring.best_lists(GAME, range(1000, 1006), 100)) <= 0.55


def test_an_upgrade_seldom_loses_to_the_ship_as_it_was():
    assert sum(s < 0.47 for _, s in sparring.upgrades(GAME, range(1000, 1050), 8000)) <= 1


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
    stock, written = sparring.goal_rates(GAME, goal, range(1000, 1030), 100)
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


def test_one_more_weapon_is_no_reason_to_rush_in_with_the_broadside_turned_away():
    design = twin(
        "thrust 5; drives 4; maneuver 4; structure 7; hull 27; armor 3",
        "bac 49; damage 3d6+1; range 4; shots 2; arc port fore starboard; count 2",
        "bac 75; damage 4d6+3; range 13; shots 2; arc port; count 2",
    )
    better = [*design, 'weapon "New" { bac 55; damage 3d6+1; range 8; shots 3; count 2 }']
    assert score(staged(GAME, {"A": better}, {"B": design}, "range 10"), 4000) > 0.47


def test_more_thrust_wins():
    assert score(staged(GAME, {"A": RAIDER}, {"B": ["thrust 2", *HULL, GUNS]}), 4000) > 0.58


def test_a_parked_twin_that_only_dodges_gains_nothing():
    assert score(staged(GAME, {"A": RAIDER}, {"B": RAIDER}, orders="dodge; fire"), 4000) < 0.52


def test_twins_split_evenly_whatever_their_arcs():
    for _, design, scene in sparring.drawn(GAME, range(1000, 1020)):
        us, them = played(staged(GAME, {"A": design}, {"B": design}, scene), 3000).sides
        assert near(us.wins, us.wins + them.wins, 1 / 2)


def twin(hull, *weapons):
    return [hull, *(f'weapon "W{n}" {{ {keys} }}' for n, keys in enumerate(weapons))]


SKIFF = twin("thrust 4; maneuver 4; structure 9; hull 26", "bac 50; damage 2d6; range 8")
STERN_GUNNER = twin(
    'thrust 8; maneuver 5; structure 5; hull 79; armor 1; crew "C" { space_tactics 69 }',
    "bac 71; damage 3d6+3; range 7; arc aft",
    "bac 64; damage 1d6+2; range 10; arc fore",
)
PARKED = "round 1 { dodge }; face best; fire at best patiently"
# Each of these lists does well against a captain who makes the mistake that names it.
MISTAKES = {
    "chasing what cannot be caught": (
        SKIFF,
        "range 20",
        "round 1 { flee if self.integrity < 40%; dodge }; fire at best patiently",
    ),
    "leaving a beaten enemy room to run": (
        SKIFF,
        "range 20",
        "round 1 { halt if range > 40; flee if self.integrity < 30%; pursue; dodge }; fire",
    ),
    "holding fire when a volley could end the fight": (
        twin(
            "thrust 9; structure 9; hull 73",
            "bac 81; damage 3d6+2; range 8; shots 3; arc fore; count 2",
            "bac 72; damage 1d6+1; range 15; shots 3",
            "bac 55; damage 4d6+3; range 9; shots 3",
        ),
        "range 20",
        "round 1 { dodge if range < 12; pursue range 6; dodge }; fire",
    ),
    "facing one arc where two would bear": (
        twin(
            "thrust 2; drives 2; structure 12; hull 34; armor 1",
            "bac 82; damage 4d6+1; range 7; arc port starboard; count 2",
            "bac 53; damage 4d6+1; range 14; shots 4; arc aft; count 2",
        ),
        "range 4",
        PARKED,
    ),
    "giving up an arc to close": (
        twin(
            "thrust 3; drives 2; maneuver 6; structure 8; hull 34; armor 2",
            "bac 55; damage 1d6+3; range 14; shots 3; arc fore",
            "bac 63; damage 3d6+2; range 7; shots 2; arc aft",
        ),
        "range 10",
        PARKED,
    ),
    "coming in with the longest gun turned away": (
        twin(
            "thrust 3; drives 2; maneuver 6; structure 13; hull 38; armor 2",
            "bac 48; damage 2d6+1; range 4; shots 3; arc fore; count 2",
            "bac 82; damage 2d6+1; range 6; shots 2; arc aft",
        ),
        "range 10",
        PARKED,
    ),
    "turning away from guns that are about to be in range": (
        twin(
            "thrust 4; maneuver 3; structure 9; hull 70; armor 2",
            "bac 55; damage 4d6+2; range 10; arc aft; count 2",
            "bac 84; damage 4d6+1; range 7; shots 2; arc fore; count 2",
        ),
        "range 10",
        "round 1 { pursue range 2; dodge }; face if range < 5; fire patiently",
    ),
    "steering after a passing ship with the broadside turned away": (
        twin(
            "thrust 6; drives 2; maneuver 5; structure 9; hull 35; armor 1",
            "bac 61; damage 2d6+3; range 8; shots 4; arc port; count 2",
        ),
        "range 60",
        "turn 1 { accelerate 3 }; dodge; fire",
    ),
    "thrusting under fire after a ship that drifts by": (
        twin(
            "thrust 7; maneuver 6; structure 9; hull 47; armor 2",
            "bac 47; damage 2d6+1; range 14; shots 4",
            "bac 54; damage 2d6+1; range 8; shots 3",
        ),
        "range 35",
        "round 1 { dodge if range < 12; pursue range 6; dodge }; fire patiently",
    ),
    "rushing a long gun that the enemy cannot turn on it": (
        twin(
            "thrust 8; structure 6; hull 71; armor 2",
            "bac 79; damage 4d6+3; range 12; shots 4; arc fore; count 2",
            "bac 79; damage 4d6+2; range 14; arc aft",
        ),
        "range 35",
        PARKED,
    ),
    "coasting past the ship that it has caught up with": (
        twin(
            "thrust 9; structure 8; hull 72; armor 1",
            "bac 55; damage 1d6+1; range 5; shots 4; arc fore; count 2",
        ),
        "range 35",
        "turn 1 { accelerate 10 }; dodge; fire",
    ),
    "stopping and starting behind a ship that drifts away": (
        STERN_GUNNER,
        "range 10",
        "turn 1 { accelerate 3 }; dodge; fire patiently",
    ),
    "trailing an equally fast ship with the best gun turned away": (
        STERN_GUNNER,
        "range 10",
        "turn 1 { accelerate 10 }; dodge; fire patiently",
    ),
    "catching up so fast that it must brake under fire": (
        twin(
            "thrust 8; drives 2; maneuver 6; structure 12; hull 42; armor 2",
            "bac 53; damage 2d6+1; range 4; shots 3; arc port",
        ),
        "range 60",
        "turn 1 { accelerate 10 }; dodge; fire patiently",
    ),
    "coming in stern first where a beam could bear as well": (
        twin(
            "thrust 6; drives 2; maneuver 5; structure 6; hull 33; armor 3",
            "bac 76; damage 3d6+1; range 10; shots 3; arc aft",
            "bac 67; damage 2d6+3; range 10; shots 2; arc port starboard",
            "bac 52; damage 2d6+3; range 7; shots 4; arc port; ammunition 6",
        ),
        "range 20",
        PARKED,
    ),
    "coming in bow first where a beam could bear as well": (
        twin(
            "thrust 6; drives 2; maneuver 3; structure 6; hull 64; armor 3",
            "bac 65; damage 3d6+1; range 11; shots 4; arc fore",
            "bac 81; damage 3d6+3; range 11; shots 2; arc port starboard; count 2",
            "bac 50; damage 3d6+3; range 16; shots 2; arc fore; count 2; ammunition 4",
        ),
        "range 20",
        PARKED,
    ),
    "steering at speed under fire to meet a ship that is coming anyway": (
        twin(
            "thrust 3; maneuver 5; structure 9; hull 51; armor 3",
            "bac 59; damage 1d6+2; range 15; shots 4",
            "bac 81; damage 4d6+1; range 8; shots 4",
            "bac 64; damage 2d6+3; range 12; arc fore; ammunition 5",
        ),
        "range 60",
        "turn 1 { accelerate 3 }; dodge; fire patiently",
    ),
    "racing after a ship that only edges away": (
        twin(
            "thrust 9; drives 2; maneuver 3; structure 12; hull 50; armor 2",
            "bac 49; damage 3d6+1; range 14; shots 2; count 2",
        ),
        "range 20",
        "round 1 { dodge 10; dodge if range < 12; halt; flee }; fire patiently",
    ),
    "following stern first a ship that backs away and fires": (
        twin(
            "thrust 2; maneuver 4; structure 15; hull 33; armor 2",
            "bac 59; damage 4d6+1; range 7; shots 2; arc aft; count 2",
            "bac 58; damage 1d6+1; range 16; shots 4; arc fore",
        ),
        "range 20",
        "turn 1 { brake 3 }; dodge; face; fire patiently",
    ),
    "crossing a long gun's fire with its own turned away": (
        twin(
            "thrust 6; maneuver 4; structure 8; hull 30; armor 2",
            "bac 60; damage 2d6+1; range 15; shots 2; arc fore",
            "bac 82; damage 4d6+3; range 5; shots 4; arc port",
            "bac 70; damage 3d6+3; range 6; arc fore; count 2; ammunition 2",
        ),
        "range 60",
        "round 1 { dodge 3; pursue if range > 20; halt; dodge }; face; fire patiently",
    ),
    "stopping under fire for a ship that would have flown past": (
        twin(
            "thrust 8; drives 2; structure 8; hull 30; armor 3",
            "bac 47; damage 1d6+1; range 9; shots 3; arc port fore starboard; count 2",
            "bac 62; damage 3d6+1; range 9; shots 4; arc port fore starboard; count 2",
        ),
        "range 60",
        "turn 1 { accelerate 10 }; dodge; fire patiently",
    ),
}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_list_finds_no_such_mistake_to_gain_by(mistake):
    design, scene, orders = MISTAKES[mistake]
    assert score(staged(GAME, {"A": design}, {"B": design}, scene, orders=orders), 4000) < 0.58


@pytest.mark.parametrize(
    ("seed", "orders"), [(60363, "dodge 15; pursue best"), (60824, "halt; pursue best; dodge")]
)
def test_a_ship_that_cannot_steer_expects_its_twin_to_turn(seed, orders):
    ((_, design, scene),) = sparring.drawn(GAME, [seed])
    orders = f"round 1 {{ {orders} }}; fire at best patiently"
    assert score(staged(GAME, {"A": design}, {"B": design}, scene, orders=orders), 2000) < 0.58


def test_scarce_ammunition_is_not_spent_at_long_range_on_the_way_in():
    ((_, design, scene),) = sparring.drawn(GAME, [97071])
    waiting = "round 1 { dodge; pursue nearest range 3 if self.integrity < 25% }"
    orders = f"{waiting}; fire at best patiently"
    assert score(staged(GAME, {"A": design}, {"B": design}, scene, orders=orders), 2000) < 0.58


def test_an_unarmed_ship_does_not_give_up_the_field_to_another():
    trader = ["thrust 4; maneuver 2; structure 6; hull 30"]
    assert score(staged(GAME, {"A": trader}, {"B": trader}, orders="dodge"), 100) == 0.5


@pytest.mark.parametrize(
    ("design", "start"),
    [
        (
            twin(
                "thrust 3; drives 2; maneuver 1; structure 13; hull 49",
                "bac 74; damage 3d6+2; range 14; shots 3; arc port",
                "bac 66; damage 3d6+2; range 6; shots 2; arc fore",
            ),
            "q 9; r -24",
        ),
        (
            twin(
                "thrust 4; maneuver 6; structure 5; hull 78",
                "bac 85; damage 4d6+2; range 10; shots 3; arc fore; count 2",
                "bac 55; damage 3d6+1; range 11; arc port",
            ),
            "q -3; r -20",
        ),
        (
            twin(
                "thrust 3; drives 2; maneuver 1; structure 7; hull 33; armor 1",
                "bac 55; damage 4d6+2; range 4; shots 2; arc port",
                "bac 72; damage 4d6+2; range 6; shots 2; arc fore; count 2; ammunition 6",
                "bac 70; damage 1d6+2; range 13; shots 2; arc port",
            ),
            "q 4; r -29",
        ),
    ],
    ids=["main guns abeam", "main guns ahead", "a long light gun abeam"],
)
def test_a_ship_that_starts_off_the_line_brings_its_guns_to_bear(design, start):
    parked = [*design, "state { q 0; r 0 }"]
    placed = [*design, f"state {{ {start}; heading 180 }}"]
    assert score(staged(GAME, {"A": parked}, {"B": placed}, orders=PARKED), 4000) < 0.58


def test_ships_of_one_design_come_in_together():
    design = twin(
        "thrust 4; drives 2; maneuver 2; structure 11; hull 23; armor 1",
        "bac 79; damage 4d6+3; range 8; shots 2; arc aft; count 2",
    )
    ours, theirs = ({f"{side}{n}": design for n in "123"} for side in "AB")
    fight = staged(GAME, ours, theirs, "range 60", orders=PARKED)
    assert score(fight, 2000) < 0.6
    for seed in range(3):
        moves = [
            move for move in events(shipctl.fight(fight, seed=seed), "move") if move.ship in theirs
        ]
        for at in range(0, 45, 3):
            assert len({(move.q, move.r) for move in moves[at : at + 3]}) == 1


def test_a_fast_ship_waits_for_a_slow_ally():
    fast, slow = (
        [f"thrust {gees}; maneuver 1; structure {2 * gees}; hull 40", GUNS] for gees in (9, 2)
    )
    fight = staged(GAME, {"A": RAIDER}, {"Fast": fast, "Slow": slow}, "range 60", orders=PARKED)
    for seed in range(3):
        opened = {}
        for turn, event in shipctl.fight(fight, seed=seed).events:
            if isinstance(event, Shot):
                opened.setdefault(event.ship, turn)
        assert opened.get("Slow", 99) - opened["Fast"] <= 1


def waiting_side(seed, in_line=False, trials=1000):
    """The score of a parked side, of one ship and two of another design, against its mirror image.

    Ships `in_line` start in neighbouring hexes, and the others all in one.
    """
    [(rng, design, scene)] = sparring.drawn(GAME, [seed])
    designs = [design, *[abyss_ships.design(rng)] * 2]
    ours, theirs = ({f"{side}{n}": [*d] for n, d in enumerate(designs)} for side in "AB")
    for n in range(3 if in_line else 0):
        ours[f"A{n}"].append(f"state {{ q {n}; r 0 }}")
        theirs[f"B{n}"].append(f"state {{ q {2 - n}; r -{scene.split()[1]}; heading 180 }}")
    return score(staged(GAME, ours, theirs, scene, orders=PARKED), trials)


@pytest.mark.parametrize("seed", [9041, 9043, 9065])
def test_a_ship_with_short_guns_does_not_go_in_alone(seed):
    assert waiting_side(seed) < 0.6


@pytest.mark.parametrize("seed", [9021, 9034])
def test_ships_that_start_in_a_line_and_in_range_do_not_charge(seed):
    assert waiting_side(seed, in_line=True) < 0.6


@pytest.mark.parametrize(("hexes", "target"), [(4, "Brute"), (9, "B")])
def test_an_enemy_that_is_out_of_its_own_range_is_left_for_later(hexes, target):
    brute = ["thrust 6", *HULL, 'weapon "Ram" { bac 60; damage 4d6; range 4; shots 2 }']
    idle = f"range {hexes}; turns 1"
    fight = staged(GAME, {"B": RAIDER, "Brute": brute}, {"A": RAIDER}, idle, orders="hold")
    shots = [shot for shot in events(shipctl.fight(fight, seed=0), "shot") if shot.ship == "A"]
    assert shots[0].target == target


@pytest.mark.parametrize(
    "gun", ["damage 1d4; shots 4; count 9", "damage 9d6; shots 4; ammunition 1"]
)
def test_an_enemy_whose_larger_battery_can_do_little_is_left_for_last(gun):
    idle = ["thrust 6", *HULL, f'weapon "Battery" {{ bac 90; range 9; {gun} }}']
    brute = ["thrust 6", *HULL, 'weapon "Ram" { bac 90; damage 6d6; range 9; shots 3 }']
    armored = ["thrust 6", *HULL[:3], "hull 400", "armor 4", GUNS]
    enemies = {"Idle": idle, "Brute": brute}
    fight = staged(GAME, enemies, {"A": armored}, "range 2; turns 1", orders="hold")
    shots = [shot for shot in events(shipctl.fight(fight, seed=0), "shot") if shot.ship == "A"]
    assert shots[0].target == "Brute"


def test_a_melee_needs_fewer_forecasts_as_its_fights_go_on():
    ours = {f"A{n}": [*RAIDER, f"state {{ q {4 * n}; r 0; momentum {n} }}"] for n in range(2)}
    theirs = {f"B{n}": [*RAIDER, f"state {{ q {-5 * n}; r -20; height 2 }}"] for n in range(2)}
    arena = Arena(staged(GAME, ours, theirs), None)
    first, later = (arena.play(0, trials).turns_foreseen for trials in (range(10), range(10, 20)))
    assert later < first / 2


def test_running_without_escaping_wins_no_more_fights():
    orders = abyss_ships.keeping_away("35%")
    for _, design, scene in sparring.drawn(GAME, range(1000, 1010)):
        duel = staged(GAME, {"A": design}, {"B": design}, scene, orders=orders)
        assert played(duel, 2000).sides[0].win_rate < 0.53


@pytest.mark.parametrize(("goal", "outcome"), [("destroy", "win"), ('destroy "B"', "timeout")])
def test_a_runner_that_cannot_be_caught_is_let_go_unless_it_is_the_goal(goal, outcome):
    unarmed = ["thrust 9", "drives 2", "structure 10", "hull 40"]
    assert shipctl.fight(staged(GAME, {"A": RAIDER}, {"B": unarmed}, goal=goal)).outcome == outcome
