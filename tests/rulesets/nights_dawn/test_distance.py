"""Salvos in flight, acceleration, and what reaches beyond its target."""

import pytest
from nights_dawn_support import DARTS

EMP = 'wasps "E" { count 10; payload emp; duty attack }'


@pytest.mark.parametrize(
    ("drive", "distance", "turn"),
    [
        ("fusion", 1.2, 1),
        ("fusion", 1.21, 2),
        ("fusion", 8.4, 3),
        ("fusion", 8.5, 4),
        ("antimatter", 13.3, 3),
    ],
)
def test_a_salvo_doubles_its_leg_each_turn(play, drive, distance, turn):
    ship = f'wasps "W" {{ count 1; drive {drive} }}'
    fight = play(ship, "launch 1", "armor 200", scene=f"turns 6; range {distance} km", dice=[5])
    assert fight.turns_of("attack") == [turn]


def test_a_salvo_chases_a_moving_target_and_counts_as_incoming(play):
    options = {"scene": "turns 3; range 8 km", "b_at": "speed -1 km"}
    fight = play(DARTS, "turn 1 { launch 7 }", **options)
    assert (fight.b["incoming"], fight.b["withdrawn"]) == (7, 3)


def test_a_salvo_keeps_its_launchers_bonus_from_launch(play):
    ship = DARTS + '; crew "X" { combat_wasp 3 }; damage_capacity 250; armor 20'
    fight = play(
        ship,
        "turn 1 { launch 1 }",
        "armor 200; xray 4",
        "turn 1 { fire }",
        scene="turns 2; range 2 km",
        a_at="damage 50",
        dice=[10, 5, 5, 4],
    )
    assert fight.a["damage_capacity"] <= 50
    assert fight("attack")[0].roll.total == 4 + 10 + 3


def test_a_dead_ships_salvo_can_still_make_it_a_draw(play):
    frail = "damage_capacity 50; "
    fight = play(frail + DARTS, "launch 1", frail + "xray 2", "fire", scene="range 5 km", then=10)
    assert (fight.result.outcome, fight.result.turns) == ("draw", 3)


def test_the_limit_does_not_wait_for_a_salvo(play):
    frail = "damage_capacity 50; "
    fight = play(frail + DARTS, "launch 1", "xray 2", "fire", scene="turns 1; range 5 km", then=10)
    assert fight.result.winner == "Two"


def test_salvos_launched_after_a_goal_is_met_do_not_prolong_the_fight(play):
    fight = play(
        "nodes",
        "turn 2 { jump }",
        DARTS + "; armor 200",
        'launch 1 at "C"',
        c="armor 200",
        with_a='ship "C"; goal escape',
        scene="range 5 km",
        then=10,
    )
    assert (fight.result.winner, fight.result.turns) == ("One", 3)


@pytest.mark.parametrize(("distance", "shots"), [(100, 1), (100.002, 0)])
def test_lasers_reach_100_km(play, distance, shots):
    assert (
        len(play("maser 1", "fire", scene=f"turns 1; range {distance} km", then=1)("shot")) == shots
    )


@pytest.mark.parametrize(
    ("ship", "orders", "gees"),
    [
        ("maneuvering 3", "close", [3, 6, 8, 8]),
        ("maneuvering 3; couches no", "close", [3, 4, 4, 4]),
        ("engines 1", "close 8 g", [4, 4, 4, 4]),
        ("maneuvering 3", "close 5 g; withdraw", [3, 5, 5, 5]),
        ("maneuvering 3", "close if turn != 3", [3, 6, 3]),
        ("maneuvering 3", "turn 1..2 { close }; withdraw", [3, 6, -3, -6]),
        ("kind voidhawk", "withdraw", [-12, -14, -14, -14]),
        ("state { engines 0 }", "close", []),
        ("state { maneuvering 0 }", "close", []),
    ],
)
def test_acceleration(play, ship, orders, gees):
    fight = play(ship, orders, scene="turns 4; range 50 km")
    assert [e.gees * (1 if e.course == "close" else -1) for e in fight("burn")] == gees
    assert fight.a["speed"] == pytest.approx(sum(gees) * 0.048)


def test_a_ship_accelerates_and_then_drifts(play):
    fight = play("", "turn 1..2 { withdraw }", scene="turns 3; range 50 km")
    assert fight.a["withdrawn"] == pytest.approx((4 + 12 + 12) * 0.048)


def test_nobody_moves_when_combat_is_joined(play):
    assert play("", "close; withdraw; program")("burn") == []


def test_gees_above_the_safe_limit_harm_everyone(play):
    scene = "turns 3; range 50 km"
    assert play("complement 5", "close 9 g", scene=scene).a["crew_damage"] == 18
    hawk = "kind voidhawk; life_support 1; complement 5"
    assert play(hawk, "turn 1..2 { close 15 g }", scene=scene).a["crew_damage"] == 15
    assert play("", "close 13 g", scene="range 50 km").a["fate"] == "disabled"


def test_the_autopilot_flies_on_at_its_success_levels(play):
    fight = play("", "program withdraw", scene="turns 5; range 50 km", dice=[5])
    assert [burn.gees for burn in fight("burn")] == [2, 4, 6, 8, 8]
    assert play("", "turn 1 { program }", scene="turns 2; range 50 km", dice=[2]).a["speed"] == 0


def test_an_emp_ends_the_autopilot(play):
    fight = play(
        "toughness 0",
        "turn 1 { program }",
        EMP,
        "turn 2 { launch 1 }",
        scene="turns 6; range 1 km",
        dice=[5, 1, 1, 10],
    )
    assert (fight.turns_of("burn"), fight.a["autopilot"]) == ([1], 0)


@pytest.mark.parametrize(("spacing", "pulsed"), [(20, ["B", "C"]), (21, ["B"])])
def test_an_emp_reaches_20_km(play, spacing, pulsed):
    scene = f"turns 5; range 30 km; spacing {spacing} km"
    fight = play(EMP, 'turn 1 { launch 1 at "B" }', with_b='ship "C"', scene=scene, then=5)
    assert [pulse.ship for pulse in fight("pulse")] == pulsed


def test_an_emp_stalls_salvos_near_it(play):
    orders = 'turn 1 { launch 1 "E" }; turn 2 { launch 1 "Darts" }'
    fight = play(EMP + "; " + DARTS, orders, "armor 200", scene="turns 12; range 25 km", then=3)
    assert fight.turns_of("attack") == [5, 6 + 3]


@pytest.mark.parametrize(
    ("engines", "scene", "damage"),
    [
        ("2", "range 10 km", 50),
        ("2", "range 10.002 km", 0),
        ("2 antimatter", "range 10 km", 150),
        ("2", "", 0),
    ],
)
def test_an_engine_blast_catches_ships_within_5_km_a_level(play, engines, scene, damage):
    target = f"engines {engines}; toughness 1; armor 20"
    fight = play(
        "xray 2; armor 20", "fire aiming engines", target, scene=scene, dice=[10, 1], then=5
    )
    assert fight.a["damage_capacity"] == 1000 - max(0, damage - 20)


def test_one_blast_can_set_off_another(play):
    frail = "engines 2; toughness 1; armor 20"
    fight = play(
        "xray 2",
        'fire at "B" aiming engines',
        frail,
        c=frail,
        with_b='ship "C"',
        scene="range 50 km; spacing 1 km",
        dice=[10, 1, 3, 1],
    )
    assert [event.ship for event in fight("explosion")] == ["B", "C"]


def test_a_nuke_catches_ships_near_its_target(play):
    nukes = 'wasps "N" { count 1; payload nuke }'
    big = "damage_capacity 2000; armor 20"
    fight = play(
        nukes,
        'launch 1 at "B"',
        big,
        c=big,
        with_b='ship "C"',
        scene="turns 6; range 30 km; spacing 4 km",
        then=5,
    )
    assert fight.c["damage_capacity"] == 2000 - (700 - 20)
    assert (fight.a["damage_capacity"], len(fight("pulse"))) == (1000, 2)


@pytest.mark.parametrize("goal", ['goal destroy "C"', "goal survive"])
def test_a_salvo_in_flight_gives_the_loser_no_time_to_meet_its_own_goal(play, goal):
    escort = 'goal escape "A"; ship "C" { tactics { turn 1 { launch 1 } } }'
    fight = play(
        "nodes",
        "turn 2 { jump }",
        "xray 4; armor 200",
        "turn 3..9 { fire }",
        c=f"damage_capacity 50; {DARTS}",
        with_a=escort,
        with_b=goal,
        scene="turns 4; range 50 km",
        then=10,
    )
    assert (fight.result.winner, fight("shot")) == ("One", [])


def test_two_flagships_that_fall_to_salvos_already_flying_are_a_draw(play):
    flagship, escort = f"damage_capacity 50; {DARTS}", 'ship "C" { tactics { hold } }'
    fight = play(
        flagship,
        'turn 1 { launch 1 at "B" }',
        flagship,
        'turn 2 { launch 1 at "A" }',
        with_a=f'goal destroy "B"; {escort}',
        with_b=f'goal destroy "A"; {escort}',
        scene="range 5 km",
        then=10,
    )
    assert (fight.result.outcome, fight.result.turns) == ("draw", 4)
