"""`pursue`, `flee` and the stock tactics, from random starts."""

from random import Random

import pytest
from abyss_support import HULK, final, orders_of
from support import ROOT, aftermath, events, near

import shipctl

FITS = [
    "thrust 5; drives 2; maneuver 3; structure 8",
    "thrust 4; maneuver 2 detachable; structure 6",
    "thrust 4; structure 9",
    "drives 0; maneuver 4; structure 7",
    "thrust 2; drives 4; structure 13",
    "thrust 30; grav_plates; maneuver 9; structure 5",
]


def armed(fit, arc="fore", damage="2d6"):
    gun = f"bac 60; damage {damage}; range 8; shots 5; arc {arc}"
    return f'{fit}; hull 30; weapon "Gun" {{ {gun} }}'


def anywhere(random, fastest):
    q, r, height = (random.randint(-most, most) for most in (25, 25, 6))
    heading, momentum = 30 * random.randrange(12), random.randint(0, fastest)
    return f"position {q} {r}; height {height}; heading {heading}; momentum {momentum}"


def assert_flown_safely(result):
    assert events(result, "stress") == events(result, "drives_detach") == []
    assert all(order.maneuver_mp >= 0 for order in events(result, "maneuver"))


@pytest.mark.parametrize("arc", ["all", "fore", "aft"])
@pytest.mark.parametrize("fit", FITS)
def test_a_pursuer_reaches_a_drifting_target_and_keeps_it_under_fire(stage, fit, arc):
    random = Random(fit + arc)
    for _ in range(4):
        drift = f"{anywhere(random, 4)}; state {{ climb {random.randint(-1, 1)} }}"
        pursuer = (armed(fit, arc, "1"), anywhere(random, 10))
        result = shipctl.fight(stage(pursuer, (HULK, f"{drift}; {orders_of('hold')}"), turns=35))
        assert_flown_safely(result)
        late = result._replace(events=[entry for entry in result.events if entry[0] > 25])
        assert len(events(late, "shot")) >= 45


@pytest.mark.parametrize("fit", FITS)
def test_a_ship_that_flees_escapes(stage, fit):
    random = Random(fit)
    for _ in range(3):
        runner = (f"{fit}; hull 30", f"{anywhere(random, 10)}; {orders_of('flee')}")
        result = shipctl.fight(stage(runner, (HULK, orders_of("hold")), turns=28))
        assert_flown_safely(result)
        assert aftermath(result, "A").fate == "escaped"


@pytest.mark.parametrize(("orders", "turns"), [("flee", 4), ("hold", 9)])
def test_only_a_ship_that_means_to_leave_escapes(stage, orders, turns):
    runner = ("structure 5; hull 1", f"heading 180; momentum 10; {orders_of(orders)}")
    engagement = stage(runner, (HULK, orders_of("hold")), turns=9, house="escape_range 60")
    assert shipctl.fight(engagement).turns == turns


@pytest.mark.parametrize("start", [0, 40])
def test_pursue_keeps_a_given_range(stage, start):
    sniper = (armed(FITS[0], damage="1"), orders_of("pursue range 7; fire"))
    engagement = stage(sniper, (HULK, orders_of("hold")), turns=12, scene=f"range {start}")
    assert {shot.range for shot in events(shipctl.fight(engagement), "shot")[-10:]} == {7}


@pytest.mark.parametrize("fit", FITS)
def test_bow_guns_stay_on_an_enemy_that_comes_head_on(stage, fit):
    duel = stage((armed(fit, damage="1"), ""), (armed(FITS[0], damage="1"), ""), turns=3)
    for seed in range(6):
        moves = events(shipctl.fight(duel, seed=seed), "move")
        for one, other in zip(moves[::2], moves[1::2], strict=True):
            south, north = (one, other) if one.ship == "A" else (other, one)
            if south.r <= north.r:
                break
            assert south.facing in (330, 0, 30) and north.facing in (150, 180, 210)


def test_a_ship_that_starts_too_fast_slows_at_once(stage):
    speeder = (armed("thrust 9; structure 5"), "momentum 13")
    result = shipctl.fight(stage(speeder, (HULK, orders_of("hold")), turns=3, scene="range 99"))
    assert len(events(result, "stress")) == 1
    assert final(result, "speed") == 10


@pytest.mark.parametrize("heading", range(0, 360, 30))
@pytest.mark.parametrize("reflected", [False, True])
def test_mirror_images_split_evenly(stage, heading, reflected):
    design = armed(FITS[0])
    near_side = (design, f"position -8 4; heading {heading}; momentum 7")
    opposite = (-heading if reflected else heading + 180) % 360
    far_side = (design, f"position 8 -4; heading {opposite}; momentum 7")
    first, second = shipctl.batch(stage(near_side, far_side, turns=30), 20_000, compiled=True).sides
    assert near(first.wins, first.wins + second.wins, 1 / 2)


@pytest.mark.parametrize("sides", [2, 3, 5])
def test_no_side_gains_by_its_place_in_the_list(stage, sides):
    result = shipctl.batch(stage(*[(armed(FITS[0]), "")] * sides, turns=30), 20_000, compiled=True)
    wins = [side.wins for side in result.sides]
    assert all(near(count, sum(wins), 1 / sides) for count in wins)


def test_stock_tactics_finish_a_duel_between_any_two_ships(stage):
    random = Random(1)
    for _ in range(25):
        pair = [
            (armed(random.choice(FITS), random.choice(["all", "fore", "aft"])), "") for _ in "AB"
        ]
        assert shipctl.batch(stage(*pair, turns=30), 200, compiled=True).timeouts <= 10


def test_stock_tactics_finish_the_example_fights():
    for engagement in shipctl.load(ROOT / "ships" / "abyss").engagements:
        if len(engagement.sides) > 1:
            assert shipctl.batch(engagement, 1000, compiled=True).timeouts <= 100


@pytest.mark.parametrize("fit", [fit for fit in FITS if fit != "thrust 4; structure 9"])
def test_a_pursuer_that_can_steer_never_flies_backward(stage, fit):
    random = Random(fit)
    for _ in range(8):
        pair = [(armed(f, damage="1"), anywhere(random, 8)) for f in (fit, random.choice(FITS))]
        result = shipctl.fight(stage(*pair, turns=8))
        assert_flown_safely(result)
        assert all(order.momentum >= 0 for order in events(result, "maneuver") if order.ship == "A")


@pytest.mark.parametrize("fit", [*FITS, "thrust 7; maneuver 5; structure 11"])
def test_a_pursuer_catches_whatever_is_slower(stage, fit):
    random = Random(fit)
    structure = int(fit.split()[-1])
    for _ in range(12):
        # A ship that cannot steer flies slantwise, at as little as three quarters of its speed.
        speed = 2 * structure - 2 if "maneuver" in fit or "drives 4" in fit else structure
        course = f"position {random.randint(-25, 25)} {random.randint(-25, 25)}; momentum {speed}"
        prey = (
            "structure 99; hull 1",
            f"{course}; heading {30 * random.randrange(12)}; tactics {{ hold }}",
        )
        engagement = stage((armed(fit), "position 0 0"), prey, turns=200)
        assert shipctl.batch(engagement, 20, compiled=True).sides[0].wins == 20, prey


def test_a_patient_gunner_keeps_its_shots_for_the_closest_rounds(stage):
    gun = 'weapon "G" { bac 60; damage 1; range 20; shots 2 }'
    closing = f"{HULK}; {gun}", f"momentum 10; {orders_of('fire patiently')}"
    result = shipctl.fight(stage(closing, (HULK, orders_of("hold")), turns=3, scene="range 16"))
    assert [shot.range for shot in events(result, "shot")] == [8, 6, 2, 0, 6, 8]


def test_a_ship_at_rest_turns_each_arc_on_the_enemy_in_every_turn(stage):
    guns = (
        f'weapon "{arc}" {{ bac 60; damage 1; range 9; shots 2; arc {arc} }}'
        for arc in ("fore", "aft")
    )
    parked = f"maneuver 1; {HULK}; {'; '.join(guns)}", orders_of("face; fire")
    result = shipctl.fight(stage(parked, (HULK, orders_of("hold")), turns=2, scene="range 5"))
    fired = [shot.weapon for shot in events(result, "shot")]
    assert fired == ["fore", "fore", "aft", "aft", "aft", "aft", "fore", "fore"]


@pytest.mark.parametrize("arc", ["fore", "aft"])
def test_a_pursuer_in_the_hex_of_a_zigzagging_target_draws_off_to_keep_it_in_arc(stage, arc):
    course = "position 0 0; heading 90; momentum 4"
    pair = (armed(FITS[5], arc, "1"), course), (HULK, f"{course}; {orders_of('hold')}")
    for seed in range(4):
        result = shipctl.fight(stage(*pair, turns=15), seed=seed)
        late = result._replace(events=[entry for entry in result.events if entry[0] > 10])
        assert len(events(late, "shot")) >= 23
