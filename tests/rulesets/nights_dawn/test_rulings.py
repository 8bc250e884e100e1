"""Costs that cannot be dodged, and better things that never do less."""

import pytest
from nights_dawn_support import DARTS

import shipctl

TWO_CREW = 'crew "X"; crew "Y"'


def test_lasers_lose_a_level_every_quarter_hour_on_backup_power(play):
    dead = 'xray 3; state { engines 0 }; crew "X" { gunnery 5; space 6 }'
    orders = "turn 180..181 { fire }; turn 361 { fire }; turn 541 { fire }"
    fight = play(f"{dead}; life_support 9", orders, "armor 900", scene="turns 541", then=9)
    assert [damage.force for damage in fight("damage")] == [150, 100, 50]


def test_space_defense_and_jammers_fade_too(play):
    dead = "space_defense 15; electronic_warfare 2; maser 1; armor 900; state { engines 0 }"
    twice = "turn 1 {{ {0} }}; turn 181 {{ {0} }}".format
    fight = play(dead, twice("jam"), DARTS, twice("launch 1"), scene="turns 181", then=9)
    assert [defense.roll.total - 9 for defense in fight("defense")] == [15, 10]
    assert [jam.level for jam in fight("jams")] == [2, 1]


@pytest.mark.parametrize(("second", "salvos"), [("score 9", 1), ("payload explosive", 2)])
def test_a_ship_launches_one_salvo_of_a_payload_at_a_target(play, second, salvos):
    keys = f'{DARTS}; wasps "More" {{ count 9; {second} }}; {TWO_CREW}'
    assert len(play(keys, "launch 1; launch 1", "armor 60", then=5)("launch")) == salvos


@pytest.mark.parametrize(("salvo", "left"), [(2, 18), (8, 12), (20, 10)])
def test_a_screen_pays_in_full_up_to_its_largest(play, salvo, left):
    screens = 'wasps "Few" { count 3; score 15 }; wasps "Rest" { count 17 }'
    assert play(DARTS, f"launch {salvo}", screens, then=8).b["wasps"] == left


@pytest.mark.parametrize(
    ("score", "defender", "spent"),
    [
        (40, "", 0),
        (10, "armor 200", 0),
        (10, "", 4),
        (15, 'space_defense 15; crew "X" { combat_wasp 4 }', 4),
        (11, 'space_defense 15; crew "X" { combat_wasp 4 }', 0),
    ],
)
def test_a_screen_is_launched_only_if_it_is_worth_its_wasps(play, score, defender, spent):
    darts = f'wasps "Darts" {{ count 9; score {score} }}'
    fight = play(darts, "launch 4", f'wasps "S" {{ count 10 }}; {defender}', then=5)
    assert fight.b["wasps"] == 10 - spent


def test_a_ship_without_life_support_is_not_spared_a_crisis(play):
    frail = "life_support 0; toughness 1; armor 100"
    assert play(DARTS, "launch 1 aiming life_support", frail, then=2).b["crisis"]


def test_a_blind_shot_cannot_be_tried_again_by_another_of_the_crew(play):
    fight = play(f"sensors 0; maser 2; {TWO_CREW}", "fire; fire", then=1)
    assert len(fight("attempt")) == 1


def test_of_two_equals_the_better_shot_is_kept_for_the_lasers(play):
    crew = ['crew "Shot" { gunnery 4 }', 'crew "Hand"']
    for listed in (crew, crew[::-1]):
        keys = f'{DARTS}; crew "Helm" {{ station pilot }}; {"; ".join(listed)}'
        assert play(keys, "launch 1", then=5)("launch")[0].crew == "Hand"


@pytest.mark.parametrize("orders", ["attack at best", "launch 4; launch 4", "launch 25 at random"])
@pytest.mark.parametrize("scene", ["turns 9", "turns 9; range 5 km"])
def test_splitting_a_battery_changes_no_fight(stage, orders, scene):
    def endings(batteries):
        enemy = 'wasps "W" { count 40; score 15 }; armor 60'
        engagement = stage(
            f"{batteries}; {TWO_CREW}", orders, enemy, "launch 7", scene, with_b='ship "C"'
        )
        result = shipctl.batch(engagement, 40, compiled=False)
        return result.totals.endings, [ship.damage_dealt for ship in result.ships]

    half = "{ count 20; score 15 }"
    assert endings('wasps "W" { count 40; score 15 }') == endings(
        f'wasps "W" {half}; wasps "X" {half}'
    )
