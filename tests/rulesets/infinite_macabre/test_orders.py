"""Flying, Power, repairs, modules, scans and the stock tactics, with rigged dice."""

import pytest

GUN = 'module "Gun" { damage 1 }'
LANCE = 'module "Lance" { damage 1; power 1 }'
TORCH = 'module "Torch" { afterburner 3 }'
TWO = 'crew "X"; crew "Y"'
FOUR = f'chassis 2; {TWO}; crew "Z"; crew "W"'


def distances(fight):
    return [move.distance for move in fight("move")]


@pytest.mark.parametrize(
    ("thrust", "path"),
    [(2, [13, 11, 9, 7, 5, 3, 1, 0]), (3, [12, 9, 6, 3, 1, 0])],
)
def test_the_texts_closing_examples(play, thrust, path):
    assert distances(play(f"engine {thrust}", "close", scene="range extreme")) == path


def test_one_move_a_turn_and_it_takes_no_action(play):
    orders = "fire; close; close; withdraw"
    fight = play(f"engine 2; {GUN}", orders, scene="turns 1; range medium", then=1)
    assert fight.orders() == ["close fire"]


def test_hold_ends_the_turn(play):
    fight = play("", "hold if turn == 1; close", scene="turns 2")
    assert fight.orders() == ["", "close"]


def test_between_two_marks_is_the_farther_band(play):
    orders = "withdraw if range <= long; close if range > extreme"
    assert distances(play("", orders, scene="range medium")) == [4, 5, 6, 7, 8]
    long_gun = 'module "Gun" { damage 1; range extreme }'
    fight = play(
        long_gun, "withdraw; fire; boost if range > extreme", scene="turns 1; range extreme"
    )
    assert fight.orders() == ["withdraw boost"]


def test_relative_thrust_settles_a_chase(play):
    away = play("engine 5", "withdraw", "engine 2", "close", scene="range extreme")
    assert (away.a["fate"], away.result.turns, away.a["distance"]) == ("escaped", 5, 32)
    caught = play("engine 2", "withdraw", "engine 3", "close", scene="turns 9; range long")
    assert caught.a["distance"] == 0


@pytest.mark.parametrize(("house", "turns"), [("", 16), ("escape_distance 20", 5)])
def test_escape_meets_a_goal(campaign, play, house, turns):
    campaign(f"house {{ {house} }}")
    result = play("", "withdraw", scene="range extreme", with_a="goal escape").result
    assert (result.winner, result.turns) == ("One", turns)


def test_a_ship_escapes_only_from_every_enemy(play):
    chaser = 'ship "C" { tactics { close } }'
    assert play("", "withdraw", scene="range extreme", with_b=chaser).a["fate"] == "active"


def test_three_sides_start_equally_far_apart(play):
    fight = play(scene='turns 1; range long; side "Three" { ship "C" { tactics { hold } } }')
    assert [ship["distance"] for ship in (fight.a, fight.b, fight.c)] == [7, 7, 7]


def test_a_boost_lasts_and_moves_a_ship_without_thrust(play):
    fight = play(
        "chassis 3; propulsion 3", "close; turn 2..3 { boost }", scene="turns 3; range long"
    )
    assert fight.orders() == ["", "boost close", "close"]
    assert [fight.a[word] for word in ("thrust", "defense", "power")] == [1, 3, 1]


def test_an_afterburner_lengthens_one_move(play):
    fight = play(TORCH, "afterburn; close", scene="turns 3; range extreme")
    assert (distances(fight), fight.a["power"], fight.a["defense"]) == ([11, 7, 6], 0, 3)
    assert play(TORCH, "close; afterburn").orders() == ["close"]


def test_one_expenditure_a_turn_of_any_size(play):
    ship = f'engine 3; {TWO}; module "Lance" {{ damage 1; power 4 }}'
    fight = play(ship, "fire; boost", scene="turns 3", then=1)
    assert (fight.orders(), fight.a["power"]) == (["fire", "boost", ""], 1)


def test_mana_is_spent_beside_power(play):
    ship = f'starship 9; manadrive 1; {TWO}; module "Wand" {{ damage 1; mana 2 }}'
    fight = play(ship, "boost; fire", scene="turns 2", then=1)
    assert (fight.orders(), fight.a["mana"]) == (["boost fire", ""], 1)


def test_a_crippled_ship_pays_for_every_order_and_then_can_only_hold(play):
    fight = play(
        f"engine 2; {FOUR}; {LANCE}",
        "fire; boost; withdraw; evade; repair; hold",
        scene="turns 2",
        a_at="state { superficial 4 }",
        then=1,
    )
    assert fight.orders() == ["fire withdraw evade", ""]
    assert [action.power for action in fight("action")] == [2, 1, 1]
    assert fight.a["fate"] == "active"


def test_without_power_modules_that_use_capacitance_are_off(play):
    ship = f'chassis 2; {LANCE}; module "S" {{ shields 2 }}; module "P" {{ armor 1 }}'
    fight = play(ship, "fire", scene="turns 3", then=1)
    assert fight.orders() == ["fire", "fire", ""]
    assert (fight.a["shields"], fight.a["armor"], fight.a["armed"]) == (0, 1, False)
    assert fight("low_power")[0].modules == ("Lance", "S")
    thirsty = 'module "Gun" { damage 1; capacitance 1 }'
    assert play(thirsty, "fire", a_at="state { power 0 }").orders() == [""]


def test_an_autopilot_that_is_off_neither_acts_nor_flies(play):
    drone = 'module "M" { autopilot; capacitance 1 }'
    assert play(drone, "evade; close", a_at="state { power 0 }").orders() == [""]
    fight = play(drone, "boost; evade; close", scene="turns 2", a_at="state { power 1 }")
    assert fight.orders() == ["boost", ""]


def test_repairs_clear_then_patch_and_never_touch_critical(play):
    marked = "state { critical 1; structural 2; superficial 1 }"
    fight = play("chassis 5", "repair", scene="turns 4", a_at=marked, dice=(8, 8, 1, 8, 8, 8))
    assert [event.track for event in fight("hull")] == ["[*X/·······]", "[*//·······]"]
    assert fight.orders() == ["repair", "repair", "", ""]


def test_a_repair_ends_being_crippled(play):
    fight = play("", "repair; close", a_at="state { superficial 2 }", dice=(10,))
    assert [action.power for action in fight("action")] == [1, 0]


def test_placed_damage_is_structural_on_top_of_the_state(play):
    state = play("chassis 2", a_at="damage 2; state { superficial 3 }").a
    assert (state["structural"], state["superficial"], state["crippled"]) == (2, 2, True)


def test_a_module_with_a_cost_works_only_once_activated(play):
    ship = 'engine 2; module "M" { shields 2; boosters 1; power 1; notes "It hums." }'
    assert [play(ship).a[word] for word in ("shields", "thrust")] == [0, 2]
    fight = play(ship, 'activate "M"', scene="turns 2")
    assert [fight.a[word] for word in ("shields", "thrust", "power")] == [2, 3, 3]
    assert fight.orders() == ["activate", ""]
    assert "  It hums." in fight.log


def test_a_module_without_effects_is_paid_for_each_time(play):
    ship = 'starship 9; manadrive 1; module "Veil" { mana 1 }'
    assert play(ship, 'activate "Veil"', scene="turns 4").orders() == ["activate"] * 3 + [""]
    assert play(ship, "activate").orders() == [""]


def test_activated_power_and_hull_are_given_once(play):
    ship = 'starship 9; manadrive 1; module "M" { backup_power 3; hull_reinforcement 2; mana 1 }'
    state = play(ship, "activate", scene="turns 2", a_at="damage 1; state { power 0 }").a
    assert (state["power"], state["integrity"], state["mana"]) == (3, 0.75, 2)


def test_only_a_named_activation_spends_the_last_power_for_nothing(play):
    ship = 'module "M" { shields 1; power 2 }'
    assert play(ship, "activate").orders() == [""]
    assert play(ship, 'activate "M"').a["shields"] == 0


def test_an_activated_autopilot_acts_at_once(play):
    fight = play('module "M" { autopilot; power 1 }', "turn 2 { activate }; evade", scene="turns 2")
    assert [action.crew for action in fight("action")] == ["Crew", "Crew", "M"]


@pytest.mark.parametrize(("band", "dice"), [("short", 6), ("medium", 5), ("long", 4)])
def test_scans_lose_a_die_for_each_band_beyond_the_sensors(play, band, dice):
    fight = play(
        "sensors 2", "scan", scene=f"turns 1; range {band}", b_at="hidden", dice=[1] * dice
    )
    assert fight.b["hidden"]


def test_a_hidden_ship_is_no_target_until_it_is_found(play):
    dice = (1, 1, 1, 1, 8, 1, 1, 1, 1, 1)
    fight = play(f"{GUN}; {TWO}", "fire; close; scan", scene="turns 3", b_at="hidden", dice=dice)
    assert fight.orders() == ["scan", "scan fire close", "fire"]


def test_a_hidden_ship_gives_itself_away_by_more_than_scanning(play):
    orders = "turn 1 { scan }; turn 2 { withdraw }"
    fight = play("", orders, scene="turns 2", a_at="hidden", b_at="hidden", then=1)
    assert [s.state["hidden"] for s in fight("standing") if s.ship == "A"] == [True, True, False]


def test_a_line_passed_over_is_taken_once_a_shot_makes_it_possible(play):
    orders = "withdraw if target.structural > 0; fire"
    assert play(GUN, orders, "chassis 5", dice=(8, 1, 1)).orders() == ["fire withdraw"]
    runner, scene = 'ship "C" { tactics { withdraw } }', "turns 2; range close"
    fight = play(GUN, 'turn 2 { close; fire at "B" }', scene=scene, with_b=runner, dice=(10,))
    assert fight.orders() == ["", "fire close"]


@pytest.mark.parametrize(
    ("ship", "band", "turns"),
    [
        ("", "short", ["close fire", "fire"]),
        (f"engine 2; {GUN}", "medium", ["close fire", "fire"]),
        (f"engine 3; {GUN}", "medium", ["close fire", "fire withdraw"]),
        (f"{GUN}; {TWO}", "short", ["boost fire"]),
        (f"chassis 3; {GUN}", "medium", ["boost close"]),
        (f'{GUN}; module "M" {{ shields 1; power 1 }}; {TWO}', "close", ["boost fire"]),
    ],
)
def test_stock_tactics(play, ship, band, turns):
    assert play(ship, None, scene=f"turns {len(turns)}; range {band}", then=1).orders() == turns
