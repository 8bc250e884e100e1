"""The order of battle, arcs, the chance to hit, and damage."""

from collections import Counter

import icepool
import pytest
from abyss_support import DART, HULK, final, orders_of
from support import events, near

import shipctl


def gunner(weapon="", orders="fire", fittings=""):
    keys = {"bac": "60", "damage": "2d6+1", "range": "10"}
    keys |= dict(key.strip().split(" ", 1) for key in weapon.split(";") if key)
    gun = "; ".join(f"{word} {value}" for word, value in keys.items())
    return f'{DART}; {fittings}; weapon "Gun" {{ {gun} }}', f"position 0 0; {orders_of(orders)}"


def mark(placed="position 0 -5", design=HULK, orders="hold"):
    return design, f"{placed}; {orders_of(orders)}"


def rounds_fired(engagement):
    return [shot.round for shot in events(shipctl.fight(engagement, seed=1), "shot")]


@pytest.mark.parametrize(
    ("bac", "faces", "damage"),
    [
        (60, (38, 2, 3), 4),
        (60, (39,), 0),
        (60, (3,), 11),
        (60, (4, 1, 1), 1),
        (500, (99, 6, 5), 10),
        (2000, (100,), 0),
    ],
)
def test_a_shot_roll_by_roll(stage, rig, bac, faces, damage):
    """Range 5 + 2 takes off 14, the dodge 5 and the cover 3."""
    target = mark("position 0 -5; height -2; cover 3", f"{HULK}; thrust 5; armor 2", "dodge 5")
    left = rig(50, 50, 5, *faces)
    result = shipctl.fight(stage(gunner(f"bac {bac}"), target))
    assert [shot.fac for shot in events(result, "shot")] == [bac - 22]
    assert (final(result, "hull", ship="B"), left) == (1000 - damage, [])


def test_the_odds_of_a_kill(stage):
    dice = 2 @ icepool.d6 + 1
    shot = icepool.d100.map(lambda die: 13 if die <= 5 else dice if die <= 50 else 0)
    chance = (3 @ (shot - 4).clip(0, None)).probability(">=", 9)
    engagement = stage(gunner("shots 3"), mark(design="structure 1; hull 9; armor 4"))
    assert near(shipctl.batch(engagement, 200_000, compiled=True).sides[0].wins, 200_000, chance)


@pytest.mark.parametrize(
    ("arc", "placed", "fires"),
    [
        ("fore", "position 4 -4", True),
        ("fore", "position 5 -4", False),
        ("fore", "position -4 0; height 6", True),
        ("fore", "position -4 0; height 7", False),
        ("aft", "position 0 -4", False),
        ("aft", "position 4 0", True),
        ("aft", "position 0 0; height 3", True),
        ("all", "position 6 -3", True),
        ("all", "position 0 -5; cover 50", False),
    ],
)
def test_range_and_arcs(stage, arc, placed, fires):
    assert bool(rounds_fired(stage(gunner(f"arc {arc}"), mark(placed)))) == fires


@pytest.mark.parametrize(
    ("shots", "orders", "rounds"),
    [
        (2, "fire", [1, 2]),
        (9, 'fire; fire "Gun"', [1, 2, 3, 4, 5]),
        (2, "round 4..5 { fire }", [4, 5]),
        (5, "fire if round > 3", [4, 5]),
        (5, "fire; round 3 { hold }", [1, 2, 3]),
        (5, "round 3 { hold }; fire", [1, 2]),
        (1, "fire if target.bearing > 0", []),
        (1, "fire if target.bearing == 90; turn 1 { steer left 90 }", [1]),
    ],
)
def test_shots_a_turn_and_a_round(stage, shots, orders, rounds):
    assert rounds_fired(stage(gunner(f"shots {shots}", orders), mark(), turns=2)) == rounds * 2


def test_a_ship_out_of_control_still_fires(stage, rig):
    rig(then=100)
    design, placed = gunner(orders="accelerate 1; fire")
    result = shipctl.fight(stage((design, f"{placed}; damage 39"), mark()))
    assert (final(result, "momentum"), len(events(result, "shot"))) == (0, 1)


def test_house_numbers(stage):
    result = shipctl.fight(stage(gunner(), mark(), house="range_penalty 7"))
    assert events(result, "shot")[0].fac == 25


def test_the_lowest_initiative_fires_first(stage):
    quick = gunner("bac 500; damage 40", fittings='crew "P" { pnspd 14 }; computer_speed 1')
    first = (icepool.d10 - 13 - (icepool.d10 - 10)).sign()
    shoots_first = first.probability(-1) + first.probability(0) / 2
    chance = float(shoots_first) * 0.99 + float(1 - shoots_first) * 0.01 * 0.99
    result = shipctl.batch(stage(quick, gunner("bac 500; damage 40")), 200_000, compiled=True)
    assert near(result.sides[0].wins, 200_000, chance)


def test_the_winner_of_the_order_of_battle_makes_an_enemy_move_first(write, rig):
    text = f"""
        rules abyss
        ship "Ace" {{ {HULK}; computer 65; crew "P" {{ space_tactics 70 }} }}
        ship "Cadet" {{ {HULK}; computer 90 }}
        engagement "E" {{
          turns 60
          side "Red" {{ ship "Cadet" as "Red" {{ count 2 }}; ship "Ace" as "Red Ace" }}
          side "Blue" {{ ship "Cadet" as "Blue" }}
        }}
    """
    rig(*[1, 5, 1, 7] * 30)
    result = shipctl.fight(shipctl.load(write(text)).engagements[0], seed=1)
    assert [roll.total for _, roll in events(result, "wing_leader")[:4]] == [136, 135, 136, 137]
    orders = [order.moving for order in events(result, "order_of_battle")]
    assert {order.index("Blue") for order in orders[::2]} == {0}
    assert {order.index("Blue") for order in orders[1::2]} == {1}
    assert Counter(order[0] for order in orders[1::2]).keys() == {"Red 1", "Red 2", "Red Ace"}
    assert tuple(move.ship for move in events(result, "move")[:4]) == orders[0]


DICE_FORMS = {
    "3+2d6": ("2d6+3", 2 @ icepool.d6 + 3),
    "1d6+1d4": ("1d6+1d4", icepool.d6 + icepool.d4),
    "2d6x10": ("2d6x10", (2 @ icepool.d6) * 10),
    "d%": ("1d100", icepool.d100),
    "2d6-1d4": ("2d6-1d4", 2 @ icepool.d6 - icepool.d4),
}


@pytest.mark.parametrize("written", DICE_FORMS)
def test_dice_as_players_write_them(stage, run, tmp_path, written):
    spelt, dice = DICE_FORMS[written]
    hull = int(dice.mean())
    shot = icepool.d100.map(
        lambda die: dice.max_outcome() if die <= 5 else dice if die <= 50 else 0
    )
    engagement = stage(gunner(f"damage {written}"), mark(design=f"structure 1; hull {hull}"))
    wins = shipctl.batch(engagement, 50_000, compiled=True).sides[0].wins
    assert near(wins, 50_000, shot.probability(">=", hull))

    long_fight = stage(gunner(f"damage {written}; shots 5"), mark(), turns=2)
    hit = events(shipctl.fight(long_fight, seed=1), "hit")[0]
    assert hit.rolled in dice.outcomes() and f"{spelt} ({hit.rolled}) = " in hit.tell()
    assert run("render", "test.ship", "-o", "card.md").code == run("fmt", "test.ship").code == 0
    for name in ("card.md", "test.ship"):
        assert spelt in (tmp_path / name).read_text(encoding="utf-8")


def test_the_log_says_why_a_scripted_shot_is_not_fired(stage, run):
    stage(gunner("arc fore", 'round 2 { fire at "B" }'), mark("position 0 3"))
    log = run("fight", "test.ship", "--seed", 1).out
    assert log.count("A cannot fire at B: it is outside the weapon's arc.") == 1
