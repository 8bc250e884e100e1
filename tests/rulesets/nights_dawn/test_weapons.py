"""Salvos, defenses, lasers and damage, with rigged dice."""

import pytest
from nights_dawn_support import DARTS

from shipctl.rulesets.nights_dawn.combat.rolls import success_levels

SCREEN = 'wasps "Screen" { count 10; duty defense }'
VOIDHAWK = "kind voidhawk; damage_capacity 1000; toughness 9"


def battery(payload, score=10):
    return f'wasps "W" {{ count 20; payload {payload}; score {score} }}'


def test_success_levels():
    table = [(-5, 8), (9, 10), (11, 12), (13, 14), (15, 16), (17, 20), (21, 23), (24, 26), (27, 29)]
    for levels, (low, high) in enumerate(table):
        assert {success_levels(total) for total in range(low, high + 1)} == {levels}


@pytest.mark.parametrize(
    ("payload", "damage"),
    [("kinetic", 150), ("explosive", 100), ("laser", 80), ("antimatter", 2000)],
)
def test_a_hit_is_payload_plus_success_levels_less_armor(play, payload, damage):
    fight = play(battery(payload), "launch 1", "armor 40; damage_capacity 5000", dice=[3], then=5)
    assert fight.b["damage_capacity"] == 5000 - (damage + 3 - 40)


@pytest.mark.parametrize(("defense_die", "hits"), [(1, 4), (6, 2), (8, 0), (10, 0)])
def test_the_margin_is_how_many_wasps_hit(play, defense_die, hits):
    fight = play(DARTS, "launch 4", "space_defense; maser 1", dice=[8, defense_die], then=5)
    assert len(fight("damage")) == hits
    assert fight.a["wasps"] == 16


@pytest.mark.parametrize(
    ("defender", "payload", "bonus", "spent"),
    [
        (SCREEN, "kinetic", 10, 4),
        (SCREEN + '; crew "X" { combat_wasp 2 }; space_defense 15', "kinetic", 15, 0),
        (SCREEN + '; crew "X" { combat_wasp 3 }; space_defense 15', "kinetic", 15, 0),
        (SCREEN + '; crew "X" { combat_wasp 4 }; space_defense 15', "kinetic", 16, 4),
        ('wasps "S" { count 3; payload laser }', "kinetic", 14, 3),
        (SCREEN, "nuke", 13, 4),
        ("space_defense; maser 1", "nuke", 13, 0),
        (VOIDHAWK, "nuke", 12, 0),
        (VOIDHAWK + "; space_defense; maser 1", "nuke", 16, 0),
        (SCREEN + "; state { damage_capacity 250 }", "kinetic", 8, 4),
        (SCREEN + "; state { damage_capacity 200 }", "kinetic", 6, 4),
    ],
)
def test_the_best_defense_is_used(play, defender, payload, bonus, spent):
    [defense] = play(battery(payload), "launch 4", defender, dice=[min(10, bonus), 10], then=5)(
        "defense"
    )
    assert (defense.roll.total - 10, defense.wasps_spent) == (bonus, spent)


def test_nukes_and_attack_batteries_do_not_defend(play):
    defender = DARTS + "; " + battery("nuke")
    assert play(DARTS, "launch 2", defender, then=5)("strike")[0].margin is None


def test_explosives_strip_armor_even_when_they_do_no_damage(play):
    fight = play(battery("explosive"), "launch 3", "armor 130", dice=[1, 5, 5])
    assert [hit.damage for hit in fight("damage")] == [0, 0, 12]
    assert fight.b["armor"] == 70


def test_a_battery_launches_at_a_target_once_a_turn(play):
    crew = DARTS + '; crew "X"; crew "Y"; crew "Z"'
    orders = 'launch 1 at "B"; launch 2 at "B"; launch 3 at "C"'
    fight = play(crew, orders, with_b='ship "C"', then=5)
    assert [(e.wasps, e.target) for e in fight("launch")] == [(1, "B"), (3, "C")]


def test_an_unnamed_launch_skips_defense_batteries_and_takes_what_is_left(play):
    assert play(SCREEN, "launch 4")("launch") == []
    assert play(SCREEN, 'launch 40 "Screen"', "armor 200", then=5)("launch")[0].wasps == 10


@pytest.mark.parametrize(
    ("laser", "target", "die", "damage"),
    [
        ("maser 4", "armor 20", 6, None),
        ("maser 4", "armor 20", 7, 100 + 1 - 20),
        ("maser 4", VOIDHAWK, 10, 160 + 2 - 60),
        ("xray 2", "armor 20", 10, 100 + 2 - 30),
        ("xray 2; sensors 1", "armor 20", 10, 100 + 1 - 30),
    ],
)
def test_lasers(play, laser, target, die, damage):
    fight = play(laser, "fire", target, dice=[die], then=5)
    assert [hit.damage for hit in fight("damage")] == ([damage] if damage else [])


def test_each_kind_of_laser_fires_once_a_turn(play):
    fight = play('maser 1; xray 1; crew "X"; crew "Y"; crew "Z"', "fire xray; fire", then=1)
    assert [shot.laser for shot in fight("shot")] == ["xray", "maser"]


@pytest.mark.parametrize(
    ("die", "system", "left"),
    [
        (2, "armor", 10),
        (3, "engines", 3),
        (6, "life_support", 0),
        (7, "maneuvering", 2),
        (9, "sensors", 3),
    ],
)
def test_a_failed_toughness_roll_damages_the_system_picked(play, die, system, left):
    target = "armor 20; toughness 3"
    assert play(DARTS, "launch 1", target, dice=[5, die, 5]).b[system] == left
    assert play(DARTS, "launch 1", target, dice=[5, die, 6]).b[system] > left


@pytest.mark.parametrize(
    ("weapon", "order", "target", "needed"),
    [
        ("maser 4", "fire aiming sensors", "toughness 3", 8),
        ("maser 4", "fire aiming life support", "toughness 3", 8),
        ("maser 4", "fire aiming engines", "toughness 3", 6),
        (battery("laser"), "launch 1 aiming sensors", "toughness 3", 10),
        ("xray 4", "fire aiming sensors", "kind voidhawk", 7),
    ],
)
def test_toughness_modifiers(play, weapon, order, target, needed):
    for die in (needed - 1, needed):
        [check] = play(weapon, order, target, dice=[10, die])("system_check")
        assert (check.after == check.before) == (die == needed)


def test_aiming_costs_what_the_campaign_says(play):
    fight = play(DARTS, "launch 1 aiming engines", "armor 200", dice=[5], house="aiming_penalty 3")
    assert fight("attack")[0].roll.total == 12


@pytest.mark.parametrize(
    ("target", "die", "fate"),
    [
        ("engines 2", 1, "destroyed"),
        ("engines 2", 2, "active"),
        ("engines 3", 1, "active"),
        ("state { engines 0 }", 2, "destroyed"),
        ("state { engines 0 }", 9, "active"),
        ("engines 0", 1, "active"),
        ("kind voidhawk; state { engines 0 }", 1, "active"),
    ],
)
def test_engine_explosions(play, target, die, fate):
    hull = target if "kind" in target else target + "; toughness 1; armor 20"
    assert play("xray 2", "fire aiming engines", hull, dice=[10, die]).b["fate"] == fate


def test_without_armor_the_people_share_half_the_damage(play):
    assert play(DARTS, "launch 1", "complement 8", dice=[5, 5, 5]).b["crew_damage"] == 154 / 2 / 8
    assert play(DARTS, "launch 1", "complement 8; armor 1", dice=[5, 5, 5]).b["crew_damage"] == 0
    assert play(DARTS, "launch 1", "complement 3", dice=[5, 5, 5]).b["fate"] == "active"
    assert play(DARTS, "launch 1", "complement 3", dice=[10, 5, 5]).b["fate"] == "active"
    assert (
        play(battery("kinetic", 11), "launch 1", "complement 3", dice=[10, 5, 5]).b["fate"]
        == "disabled"
    )


def test_a_voidhawk_fights_on_when_its_crew_is_out(play):
    hawk = VOIDHAWK + '; maser 1; xray 1; life_support 1; crew "X"; state { armor 0 }'
    fight = play(DARTS, "launch 1", hawk, "fire", dice=[10, 1, 5, 5], then=1, scene="turns 1")
    assert fight.b["fate"] == "active"
    assert [attempt.crew for attempt in fight("attempt")] == ["B"]


def test_a_voidhawk_takes_double_damage_in_an_atmosphere(play):
    fight = play("xray 4", "fire", VOIDHAWK, scene="turns 1; atmosphere", dice=[7, 5, 5])
    assert fight.b["damage_capacity"] == 1000 - 2 * (200 + 1 - 70)


def test_a_blind_ship_must_reckon_first(play):
    assert play(DARTS + "; sensors 0", "launch 1", dice=[6]).a["wasps"] == 20
    assert play(DARTS + "; sensors 0", "launch 1", "armor 200", dice=[7, 5]).a["wasps"] == 19


def test_a_voidhawk_uses_its_mental_score_but_not_for_wasps(play):
    fight = play(
        VOIDHAWK + "; maser 1; " + DARTS,
        "turn 1 { fire }; launch 1",
        "armor 200",
        scene="turns 2",
        then=1,
    )
    assert fight("initiative")[0].roll.total == 5 + 12
    assert (fight("attempt")[0].roll.total, fight("attack")[0].roll.total) == (13, 11)


def test_an_emp_takes_a_ship_offline_for_its_success_levels(play):
    orders = ("turn 1 { launch 2 }", "toughness 2; maser 1", "fire")
    fight = play(battery("emp"), *orders, scene="turns 5", dice=[3, 7], then=1)
    assert fight.turns_of("shot") == [4, 5]
    assert fight.b["damage_capacity"] == 1000
    assert play(battery("emp"), *orders, dice=[3, 8], then=1).turns_of("shot") == [1]


def test_an_offline_ship_has_no_screen_or_space_defense(play):
    target = SCREEN + "; space_defense; armor 200; state { offline 1 }"
    fight = play(DARTS, "launch 1", target, scene="turns 2", then=5)
    assert fight.turns_of("defense") == [2]


@pytest.mark.parametrize(("die", "shots"), [(4, []), (5, [1])])
def test_rebooting_is_intelligence_plus_engines_less_the_emp(play, die, shots):
    ship = 'maser 1; crew "X"; crew "Y"; state { offline 3 }'
    assert play(ship, "reboot; fire", dice=[die], then=1).turns_of("shot") == shots


@pytest.mark.parametrize(("standoff", "force"), [(0, 1000), (1, 1000), (1.5, 900), (10, 100)])
def test_a_nuke_weakens_with_standoff_and_carries_an_emp(play, standoff, force):
    orders = f"launch 1 standoff {standoff} km"
    fight = play(battery("nuke"), orders, "armor 20; damage_capacity 2000", dice=[1, 5, 5, 5])
    assert fight.b["damage_capacity"] == 2000 - (force + 2 - 20)
    assert len(fight("pulse")) == 1
