"""Movement points, the five-round table, turns and stress, against the text's own figures."""

from fractions import Fraction as F
from math import ceil

import pytest
from abyss_support import DART, HULK, final, orders_of
from support import aftermath, events

import shipctl

FIVE_ROUNDS = {
    1: (0, 0, 1, 0, 0),
    2: (0, 1, 0, 1, 0),
    3: (1, 0, 1, 0, 1),
    4: (1, 1, 0, 1, 1),
    5: (1, 1, 1, 1, 1),
    6: (1, 1, 2, 1, 1),
    7: (1, 2, 1, 2, 1),
    8: (2, 1, 2, 1, 2),
    9: (2, 2, 1, 2, 2),
    10: (2, 2, 2, 2, 2),
    13: (3, 2, 3, 2, 3),
    15: (3, 3, 3, 3, 3),
    25: (5, 5, 5, 5, 5),
    50: (10, 10, 10, 10, 10),
    75: (15, 15, 15, 15, 15),
    100: (20, 20, 20, 20, 20),
}
SHARES = {30: F(1, 4), 60: F(1, 3), 90: F(1, 2), 120: F(2, 3), 150: F(3, 4), 180: F(1)}
METHODS = {
    "emergency": (2, lambda new, old: new + old),
    "twin": (2, lambda new, old: 2 * new + old),
    "single": (1, lambda new, old: 2 * new + F(3, 2) * old),
    "none": (0, lambda new, old: 2 * (new + old)),
}


def track(result):
    return [(move.q, move.r) for move in events(result, "move")]


def costs(result):
    return [order.cost for order in events(result, "maneuver")]


@pytest.mark.parametrize("speed", FIVE_ROUNDS)
def test_each_row_of_the_movement_table(plot, speed):
    result = plot("hold", placed=f"momentum {speed}; state {{ climb {-speed} }}")
    covered = [-sum(FIVE_ROUNDS[speed][:number]) for number in range(1, 6)]
    assert [(move.r, move.height) for move in events(result, "move")] == [(n, n) for n in covered]


@pytest.mark.parametrize("degrees", SHARES)
@pytest.mark.parametrize("method", METHODS)
def test_each_turn_cost(plot, method, degrees):
    drives, formula = METHODS[method]
    option = "emergency" * (method == "emergency")
    orders = f"turn 1 {{ steer right {degrees} speed 7 {option} }}\n"
    orders += f"turn 2 {{ steer left {degrees} {option} }}"
    result = plot(orders, f"drives {drives}; maneuver 50; {HULK}", "momentum 12", turns=2)
    assert costs(result) == [ceil(formula(7, SHARES[degrees] * old)) for old in (12, 7)]
    assert [move.heading for move in events(result, "move")] == [degrees] * 5 + [0] * 5
    assert final(result, "momentum", "facing") == (7, 0)


@pytest.mark.parametrize(
    ("heading", "hexes"),
    [
        (0, [(0, -1), (0, -2), (0, -3)]),
        (30, [(1, -1), (1, -2), (2, -3)]),
        (60, [(1, -1), (2, -2), (3, -3)]),
        (90, [(1, 0), (2, -1), (3, -1)]),
        (120, [(1, 0), (2, 0), (3, 0)]),
        (210, [(-1, 1), (-1, 2), (-2, 3)]),
        (330, [(0, -1), (-1, -1), (-1, -2)]),
    ],
)
def test_a_half_heading_alternates_clockwise_first(plot, heading, hexes):
    assert track(plot("hold", placed=f"heading {heading}; momentum 5"))[:3] == hexes
    astern = track(plot("hold", placed=f"heading {(heading + 180) % 360}; momentum -5"))
    assert astern[:3] == hexes


def test_the_alternation_lasts_over_turns_and_restarts_with_a_new_heading(plot):
    assert track(plot("hold", placed="heading 30; momentum 1", turns=2))[-1] == (1, -2)
    steered = plot("turn 2 { steer right 60 }", placed="heading 30; momentum 1", turns=2)
    assert track(steered)[-1] == (2, -1)


@pytest.mark.parametrize(
    ("fitting", "rate"), [("drives 3", 2), ("drives 4", 1), ("drives 1; grav_plates", 1)]
)
def test_braking_and_slip_cost_double_without_plates_or_four_drives(plot, fitting, rate):
    orders = "accelerate 2; brake 5; slip left 2; climb 2; dive 3; level; dodge 4; spin left"
    result = plot(orders, f"thrust 50; {fitting}; {HULK}")
    assert costs(result) == [2, 5 * rate, 2 * rate, 2, 2 * rate + 1, rate, 4, 1]
    assert final(result, "momentum", "slip", "climb", "speed") == (-3, -2, 0, 5)


def test_slip_lasts_and_turns_with_the_ship(plot):
    result = plot("turn 1 { slip right 2 }; turn 3 { steer right 90 }", turns=3)
    assert track(result)[4::5] == [(2, -1), (4, -2), (4, 0)]


def test_spin_turns_the_facing_alone_at_each_turns_end(plot):
    result = plot("turn 1..2 { spin left }; turn 3 { spin stop }", placed="momentum 1", turns=4)
    assert [move.facing for move in events(result, "move")][::5] == [0, 300, 240, 240]
    assert costs(result) == [1, 1]
    assert final(result, "q", "r", "heading") == (0, -4, 0)


def test_engines_pay_first_and_unspent_points_are_lost(plot):
    result = plot("accelerate 4; climb 8", turns=2)
    pools = [(order.engine_mp, order.maneuver_mp) for order in events(result, "maneuver")]
    assert pools == [(6, 16), (0, 14)] * 2


@pytest.mark.parametrize(
    ("fitting", "scene", "mp"),
    [
        ("thrust 5; atmospheric_thrust 2", "", 12),
        ("thrust 5; atmospheric_thrust 2", "atmosphere", 6),
        ("thrust 5", "atmosphere", 12),
        ("thrust 5; state { drives 0 }", "", 2),
        ("thrust 5; state { maneuver 0 }", "", 10),
    ],
)
def test_the_pools(plot, fitting, scene, mp):
    assert final(plot("hold", f"{fitting}; maneuver 1; {HULK}", scene=scene), "mp") == mp


@pytest.mark.parametrize(
    ("order", "cost", "speed", "words"),
    [
        ("steer left 90", 30, 10, "2 × 12 + ½ × 12 = 30 MP, with 26 left. The highest speed"),
        ("accelerate 27", 27, 38, "The highest speed that it can afford is 38."),
        ("brake 14", 28, 1, "The most that it can afford is brake 13, to speed 1."),
        ("dodge 30", 30, None, "it would cost 30 MP"),
    ],
)
def test_an_unaffordable_order_is_passed_over_and_told_of_once(plot, order, cost, speed, words):
    result = plot(order, placed="momentum 12")
    (told,) = events(result, "unaffordable")
    assert (told.cost, told.speed) == (cost, speed)
    assert words in told.tell()
    assert final(result, "momentum", "heading", "mp") == (12, 0, 26)


def test_a_turn_that_no_speed_can_afford(plot):
    (told,) = events(plot("steer left 180 speed 0", placed="momentum 27"), "unaffordable")
    assert (told.cost, told.speed) == (27, None)


@pytest.mark.parametrize(
    ("design", "orders", "reason"),
    [
        (f"thrust 9; drives 2; {HULK}", "steer left 60", "needs maneuver drives"),
        (f"thrust 9; maneuver 9; {HULK}", "steer left 60 emergency", "needs two drives"),
        (DART, "steer left 30; steer right 30 emergency", "already steered"),
    ],
)
def test_a_turn_that_the_ship_cannot_make(plot, design, orders, reason):
    result = plot(orders, design)
    (told,) = events(result, "cannot_steer")
    assert reason in told.reason
    assert final(result, "heading") == (330 if design == DART else 0)


@pytest.mark.parametrize(
    ("position", "heading"), [("0 -9", 0), ("5 -9", 30), ("9 0", 120), ("0 9", 180), ("-8 4", 270)]
)
def test_steer_toward_picks_the_nearest_heading(stage, position, heading):
    steering = (DART, "position 0 0; heading 60; " + orders_of('steer toward "B"'))
    result = shipctl.fight(stage(steering, (HULK, f"position {position}; {orders_of('hold')}")))
    assert final(result, "heading") == heading


@pytest.mark.parametrize(
    ("placed", "orders", "gees", "dice"),
    [
        ("", "accelerate 8", 4, 0),
        ("", "accelerate 9", 4.5, 1),
        ("", "dodge 11", 5.5, 2),
        ("momentum 12", "brake 4", 6, 2),
        ("momentum 6", "climb 4; dive 2", 5, 1),
    ],
)
def test_stress_is_a_die_for_each_started_gee_over(plot, rig, placed, orders, gees, dice):
    left = rig(*[3] * dice)
    result = plot(orders, "thrust 9; structure 4; hull 40; armor 9", placed)
    assert final(result, "gees", "hull") == (gees, 40 - 3 * dice)
    assert left == []


@pytest.mark.parametrize(("thrust", "maneuver", "hull"), [(4, 0, 40), (5, 3, 34)])
def test_detachable_drives_go_instead_if_they_were_used(plot, rig, thrust, maneuver, hull):
    rig(then=6)
    result = plot("dodge 10", f"thrust {thrust}; maneuver 3 detachable; structure 4; hull 40")
    assert final(result, "maneuver", "hull") == (maneuver, hull)


def test_ships_that_break_up_together_draw(stage):
    doomed = ("structure 1; hull 1", "momentum 9")
    assert shipctl.fight(stage(doomed, doomed)).outcome == "draw"


@pytest.mark.parametrize(("skill", "die", "momentum"), [(40, 65, 3), (40, 66, 0), (75, None, 3)])
def test_a_damaged_ship_rolls_for_control(plot, rig, skill, die, momentum):
    rig(*[die] * bool(die))
    result = plot("accelerate 3", f'{DART}; crew "P" {{ space_tactics {skill} }}', "damage 30")
    assert final(result, "momentum") == momentum


def test_the_largest_numbers_neither_hang_nor_overflow(stage):
    most = "1000000"
    ratings = f"thrust {most}; drives 2; maneuver {most}; structure {most}; hull {most}"
    gun = f'weapon "G" {{ bac {most}; damage 1d6; range {most}; shots 5; arc fore }}'
    engagement = stage(
        (f"{ratings}; {gun}", f"position {most} {most}; height -{most}; momentum {most}"),
        (ratings, f"heading 90; momentum {most}; " + orders_of("slip left 1 if turn < 9")),
        (f"thrust {most}; structure 0; hull {most}", orders_of(f"accelerate {most}")),
        turns=40,
    )
    plain, compiled = (shipctl.batch(engagement, 2, compiled=c).totals for c in (False, True))
    assert plain == compiled
    result = shipctl.fight(engagement)
    assert aftermath(result, "C").fate == "destroyed"
    assert final(result, "hull") == 1_000_000 > final(result, "hull", ship="B")
