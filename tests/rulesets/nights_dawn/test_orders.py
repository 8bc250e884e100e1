"""The orders that are not weapons or thrust, with rigged dice."""

import pytest
from nights_dawn_support import DARTS

from shipctl.rulesets.nights_dawn.combat.orders.jump import shortened

TWO_CREW = 'crew "X"; crew "Y"'
SCREEN = 'wasps "Screen" { count 10; duty defense }'


def test_a_presented_system_takes_one_hit_for_each_success_level(play):
    fight = play(
        "armor 20", "present life_support", DARTS, "launch 3 aiming engines", dice=[9], then=5
    )
    assert [check.system for check in fight("system_check")] == ["life_support"] * 2 + ["engines"]


def test_presenting_is_capped_by_maneuvering_and_needs_the_system(play):
    assert play("armor 20; maneuvering 1", "present armor", dice=[10])("presents")[0].hits == 1
    assert play("", "present armor")("attempt") == []


def test_presenting_covers_the_salvos_that_open_the_next_turn_and_no_more(play):
    replies = "launch 1 aiming engines"
    fight = play(
        "armor 20",
        "turn 1 { present armor }",
        DARTS,
        replies,
        scene="turns 3; range 2 km",
        dice=[10],
        then=5,
    )
    assert [check.system for check in fight("system_check")] == ["armor", "engines"]


def test_flying_orders_are_the_pilots_alone(play):
    crew = 'armor 20; crew "X" { station pilot }; crew "Y" { pilot 6 }'
    assert play(crew, "present armor", then=5)("attempt")[0].crew == "X"
    assert play(crew, 'present armor by "Y"')("attempt") == []


@pytest.mark.parametrize(("die", "hits"), [(8, 0), (7, 1)])
def test_evading_stops_an_attack_that_it_matches(play, die, hits):
    pilot = 'armor 200; drama_points 1; crew "X" { perception 3; pilot 2 }'
    fight = play(
        pilot, "evade", DARTS, "turn 1 { launch 1 }", scene="turns 2; cover", dice=[die, 3]
    )
    assert (len(fight("damage")), fight.a["drama_points"]) == (hits, 0)


def test_evading_needs_cover(play):
    assert play("drama_points 1", "evade").a["drama_points"] == 1


@pytest.mark.parametrize(
    ("ship", "die", "fate", "off_course"),
    [
        ("nodes", 7, "escaped", False),
        ("nodes", 6, "escaped", True),
        ("nodes", 1, "escaped", True),
        ("nodes; state { engines 1 }", 10, "escaped", True),
        ("nodes { redundancy 2 }; state { engines 1 }", 9, "escaped", False),
        ("nodes { redundancy 2 }; state { engines 1 }", 8, "escaped", True),
        ("nodes; state { engines 3 }", 1, "destroyed", False),
        ("kind voidhawk; state { engines 4 }", 1, "escaped", False),
    ],
)
def test_jumping(play, ship, die, fate, off_course):
    fight = play(ship, "jump", with_a="goal escape", dice=[die])
    assert (fight.a["fate"], fight.a["off_course"]) == (fate, off_course)
    assert fight.result.winner == ("One" if fate == "escaped" and not off_course else "Two")


@pytest.mark.parametrize(
    ("ship", "placed", "scene", "turn"),
    [
        ("nodes", "jump_ready 4", "", 4),
        ("nodes", "recharging 3.9 ly", "", 121),
        ("nodes", "recharging 6 ly", "", 181),
        ("nodes", "recharging 7 ly", "", 361),
        ("kind voidhawk", "recharging 7 ly", "", 181),
        ("nodes", "speed -1 km", "range 10 km; jump_point 5 km", 6),
        ("nodes; state { offline 2 }", "", "", 3),
    ],
)
def test_when_a_ship_can_jump(play, ship, placed, scene, turn):
    fight = play(ship, "jump", a_at=placed, scene=f"turns 400; {scene}", dice=[10])
    assert fight.turns_of("jump") == [turn]


def test_no_jump_without_nodes_or_engines(play):
    assert (
        play("", "jump").a["fate"]
        == play("nodes; state { engines 0 }", "jump").a["fate"]
        == "active"
    )


def test_hastening_takes_off_minutes_and_then_ten_seconds_at_a_time():
    seconds = [5 * shortened(120, steps) for steps in (1, 8, 9, 10, 11, 15, 16)]
    assert seconds == [540, 120, 60, 50, 40, 0, 0]


@pytest.mark.parametrize(("strain_die", "effective"), [(7, 5), (6, 4)])
def test_hastening_works_once_and_strains_the_engines(play, strain_die, effective):
    fight = play(
        "nodes; toughness 3",
        "jump; hasten",
        a_at="recharging 2 ly",
        scene="turns 60",
        dice=[4, strain_die, 10],
    )
    assert fight.turns_of("jump") == [1 + (10 - 2 - 5) * 12]
    assert fight.a["effective_engines"] == effective


def test_each_rapid_jump_makes_the_next_harder(play):
    ship = "nodes; toughness 3; state { rapid_jumps 2 }"
    assert play(ship, "hasten", a_at="jump_ready 9", dice=[4, 5])("strain")[0].roll.total == 5


@pytest.mark.parametrize(("die", "engines", "effective"), [(2, 5, 6), (1, 3, 3)])
def test_pushing_the_engines(play, die, engines, effective):
    fight = play("", "push", dice=[die])
    assert (fight.a["engines"], fight.a["effective_engines"]) == (engines, effective)


def test_full_acceleration_takes_an_engine_level_off_rolls(play):
    fight = play("engines 1; " + TWO_CREW, "close; push", scene="turns 1; range 9 km", dice=[10])
    assert fight("attempt")[0].roll.total == 10 + 2 + 0


@pytest.mark.parametrize(("die", "engines"), [(7, 1), (6, 0)])
def test_flying_on_pushed_engines_strains_them(play, die, engines):
    ship = "engines 1; toughness 1; maneuvering 5"
    fight = play(ship, "push; close", scene="turns 2; range 9 km", dice=[10, die])
    assert (fight.a["engines"], fight.a["fate"]) == (engines, "active")


def test_a_life_support_crisis_harms_the_crew_each_minute_until_it_is_stabilized(play):
    target = "armor 20; toughness 0; complement 10"
    attack = (DARTS, "turn 1 { launch 1 aiming life_support }", target)
    assert play(*attack, scene="turns 25", dice=[5, 1]).b["crew_damage"] == 12
    fight = play(*attack, "turn 14..15 { stabilize }", scene="turns 40", dice=[5, 1, 6, 7])
    assert (fight.b["crew_damage"], fight.b["crisis"]) == (6, False)
    assert play("state { crisis }", scene="turns 100").result.turns == 60


def test_spare_life_support_averts_a_crisis(play):
    target = "armor 20; toughness 0; life_support 3; complement 10"
    assert not play(DARTS, "launch 1 aiming life_support", target, dice=[5, 1]).b["crisis"]


def test_backup_power_fades_every_fifteen_minutes(play):
    ship = "armor 20; life_support 4; state { engines 0 }"
    for turns, lost in ((179, 0), (180, 1), (360, 2)):
        state = play(ship, scene=f"turns {turns}").a
        levels = [state[word] for word in ("armor", "life_support", "maneuvering", "sensors")]
        assert levels == [20, 4 - lost, 4 - lost, 5 - lost]


def test_abandoning_counts_the_survivors(play):
    fight = play("lifeboats 3; complement 20", "abandon")
    assert (fight.a["fate"], fight.a["survivors"], fight.result.winner) == ("disabled", 18, "Two")
    assert play("complement 20", "abandon").a["fate"] == "active"


def test_a_hidden_ship_is_no_target_and_acts_first_when_it_strikes(play):
    fight = play(
        "maser 1",
        "fire",
        "stealth; maser 1",
        "turn 1 { hold }; fire",
        b_at="hidden",
        scene="turns 2",
        then=1,
    )
    assert [shot.ship for shot in fight("shot")] == ["B", "A"]
    assert fight.turns_of("shot") == [2, 2]


@pytest.mark.parametrize(
    ("scanner", "lurker", "needed"),
    [
        ('crew "X" { notice 4 }', "stealth", 7),
        ('crew "X" { notice 4 }', "kind voidhawk; stealth", 10),
        ("kind voidhawk; armor 160", "kind voidhawk; stealth", 6),
    ],
)
def test_scanning(play, scanner, lurker, needed):
    for die in (needed - 1, needed):
        assert play(scanner, "scan", lurker, b_at="hidden", dice=[die]).b["hidden"] == (
            die < needed
        )


@pytest.mark.parametrize(("die", "bonus"), [(7, 3), (6, 0)])
def test_a_jammed_ship_keeps_its_wasp_skill_only_if_it_filters(play, die, bonus):
    target = DARTS + '; crew "X" { combat_wasp 3 }'
    fight = play(
        "electronic_warfare 2; armor 200",
        "turn 1 { jam }",
        target,
        "launch 1",
        scene="turns 2",
        dice=[die, 5, 5],
    )
    assert [attack.roll.total for attack in fight("attack")] == [15 + bonus, 18]


def test_a_failure_under_jamming_infects_the_system_once(play):
    fight = play(
        "electronic_warfare 3", "turn 1..2 { jam }", "maser 1", "fire", scene="turns 3", then=1
    )
    assert [a.roll.total for a in fight("attempt") if a.skill == "laser"] == [3, 0, 0]
    assert len(fight("virus")) == 1


def test_a_jam_outlasts_the_rest_of_its_crews_actions(play):
    target = DARTS + '; crew "X" { combat_wasp 3 }; crew "Y"; maser 1'
    jammer = "electronic_warfare 2; armor 200; maser 1; " + TWO_CREW
    fight = play(jammer, "jam; fire", target, "fire; launch 1", then=1)
    assert fight("attack")[0].roll.total == 11


def test_a_guard_screens_its_ally_until_its_next_turn(play):
    guard = 'ship "C" { tactics { turn 1 { guard "B" } } }'
    fight = play(
        DARTS, 'launch 2 at "B"', "armor 140", c=SCREEN, with_b=guard, scene="turns 3", then=5
    )
    assert (fight.turns_of("defense"), fight.c["wasps"]) == ([2], 8)


def test_a_second_crew_member_acts_on_what_happened_after_the_first(play):
    runner = "nodes; armor 20; " + TWO_CREW
    fight = play(runner, "jump if self.integrity < 100%", "maser 2", "fire", then=10)
    assert fight.a["fate"] == "escaped"


def test_an_abandoned_ships_screen_has_no_crew_to_guide_it(play):
    hulk = f'lifeboats 3; {SCREEN}; crew "X" {{ combat_wasp 6 }}'
    fight = play(hulk, "abandon", DARTS, 'launch 1 at "A"', with_a='ship "C"', then=5)
    assert fight("defense")[0].roll.total == 15


def test_a_voidhawk_bears_strain_better_and_an_emp_worse(play):
    hawk = "kind voidhawk"
    strain = play(hawk, "hasten", a_at="jump_ready 9", dice=[5, 5])("strain")[0]
    assert strain.roll.total == 5 + 3 + 1 - 1
    pulse = play('wasps "E" { count 10; payload emp }', "launch 1", hawk, dice=[10, 1, 5])("pulse")[
        0
    ]
    assert pulse.roll.total == 5 + 2 * 3 - 1 - 5
