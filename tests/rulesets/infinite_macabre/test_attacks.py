"""Pools, attacks and damage, with rigged dice."""

import pytest

import shipctl

# Defense 0, and ten hull boxes.
HULK = "chassis 5"
TWO_GUNS = 'module "G" { damage 0 }; module "H" { damage 0 }; crew "X"; crew "Y"'


def gun(keys="damage 1"):
    return f'module "Gun" {{ {keys} }}'


def hull(state):
    return "*" * state["critical"] + "X" * state["structural"] + "/" * state["superficial"]


def test_the_log_shows_the_arithmetic_and_the_dice(play):
    gunner = 'crew "Ash" { dexterity 4; firearms 3 }'
    fight = play(
        f"chassis 2; {gun('damage 3; piercing 1; power 1')}; {gunner}",
        "fire",
        'chassis 3; engine 3; propulsion 2; module "M" { shields 2; armor 1 }',
        a_at="damage 2",
        dice=(8, 10, 10, 7, 1, 9),
    )
    start = fight.log.index("A (Ash) fires Gun at B, for 1 Power (1 left).")
    assert fight.log[start + 1 : start + 4] == [
        "  Attack: 4 dexterity + 3 firearms − 2 defense − 1 hull = 4 dice (8 10→10→7 1 9): "
        "4 successes.",
        "  Damage: 4 rolled + 3 weapon = 7 Structural; piercing cancels 1, shields soften 1, "
        "armor stops 1: 5 Structural, 1 Superficial.",
        "  Hull of B: [XXXXX/], −3 to its pools, Crippled.",
    ]


@pytest.mark.parametrize(
    ("target", "dice", "result", "marks"),
    [
        (HULK, (7, 1, 1), "no success", ""),
        (HULK, (10, 10, 10, 8, 9, 1), "5 successes, exceptional", "XXXXXX"),
        ("", (10,), "1 success", "XX"),
        ("", (9,), "no success", ""),
        ("", (1,), "a dramatic failure", ""),
    ],
)
def test_pools_and_the_chance_die(play, target, dice, result, marks):
    fight = play(gun(), "fire", target, dice=dice)
    assert (fight("attack")[0].pool.result, hull(fight.b)) == (result, marks)


def test_house_dice(campaign, play):
    campaign("house { success_on 7; roll_again_on 9 }")
    assert play(gun(), "fire", HULK, dice=(7, 9, 6, 6))("attack")[0].pool.successes == 2


@pytest.mark.parametrize(
    ("weapon", "protection", "marks"),
    [
        ("damage 3", "", "XXXX"),
        ("damage 3", "shields 3", "X///"),
        ("damage 3", "shields 9", "////"),
        ("damage 3", "shields 1; armor 2", "X/"),
        ("damage 3", "shields 3; armor 2", "//"),
        ("damage 3", "armor 9", "/"),
        ("damage 3; piercing 1", "shields 2; armor 2", "X/"),
        ("damage 3; piercing 3", "shields 2; armor 2", "XXX"),
        ("damage 3; piercing 9", "shields 2; armor 2", "XXXX"),
        ("damage 3 critical", "shields 2; armor 1", "***"),
        ("damage 3 critical", "armor 4", "/"),
        ("damage 3 superficial", "shields 2; armor 1", "///"),
        ("damage 3 superficial", "armor 4", ""),
    ],
)
def test_shields_armor_and_piercing(play, weapon, protection, marks):
    fight = play(gun(weapon), "fire", f'{HULK}; module "M" {{ {protection} }}', dice=(8, 1, 1))
    assert hull(fight.b) == marks


@pytest.mark.parametrize(
    ("damage", "marks", "fate"),
    [
        ("3 superficial", "////", "active"),
        ("6 superficial", "XXX/", "active"),
        ("7 superficial", "XXXX", "disabled"),
        ("6", "***X", "disabled"),
        ("7", "****", "destroyed"),
        ("3 critical", "****", "destroyed"),
        ("1,000,000", "****", "destroyed"),
    ],
)
def test_the_last_box_sets_the_condition(play, damage, marks, fate):
    fight = play(gun(f"damage {damage}"), "fire", "chassis 2", dice=(8, 1))
    assert (hull(fight.b), fight.b["fate"]) == (marks, fate)
    assert fight.b["crippled"] == (fate == "active")


def test_a_disabled_ship_is_shot_only_by_name_and_is_vaporized_a_round_after_breaking_up(play):
    fight = play(
        gun(),
        'turn 1 { fire at "B" }; turn 2 { fire at weakest }; turn 3 { fire at "B" }',
        scene="turns 5",
        c="chassis 2; engine 2; propulsion 2",
        with_b='ship "C" { tactics { hold } }',
        dice=(10, 1, 10),
    )
    assert [attack.target for attack in fight("attack")] == ["B", "C", "B"]
    assert [event.fate for event in fight("fate_met")] == ["disabled", "destroyed"]
    assert [turn for turn, event in fight.result.events if "vaporized" in event.tell()] == [4]


@pytest.mark.parametrize(("damage", "dice"), [(1, 3), (2, 2), (3, 1)])
def test_the_hull_penalty(play, damage, dice):
    fight = play(f"chassis 2; {gun()}", "fire", HULK, a_at=f"damage {damage}", then=1)
    assert fight("attack")[0].pool.dice == dice


def test_defense_wears_down_with_every_attack_in_a_turn_and_then_returns(play):
    ally = 'ship "C" { tactics { fire } }'
    fight = play(TWO_GUNS, "fire", "chassis 2", scene="turns 2", c=gun(), with_a=ally, then=1)
    assert [attack.pool.dice for attack in fight("attack")] == [2, 3, 3] * 2
    assert fight.b["defense"] == 1


def test_each_weapon_fires_once_a_turn_and_each_member_acts_once(play):
    assert play(f'{gun()}; crew "X"; crew "Y"', "fire; fire", then=1).orders() == ["fire"]
    fight = play(TWO_GUNS.removesuffix('; crew "Y"'), 'fire "H"; fire', then=1)
    assert [action.module for action in fight("action")] == ["H"]


@pytest.mark.parametrize(
    ("crew", "orders", "who"),
    [
        ('crew "P"; crew "G"', "fire", "G"),
        ('crew "P" { firearms 2 }; crew "G"', "fire", "P"),
        ('crew "P" { firearms 2 }; crew "G"', 'fire by "G"', "G"),
        ('crew "P"; crew "G" { drive 5 }', "evade", "P"),
        ('crew "P"; crew "G" { firearms 3 }; crew "H"', "boost", "H"),
        ('crew "P"; crew "G" { crafts 3 }; crew "H"', "repair", "G"),
        ('crew "P"; systems 5; module "Auto" { autopilot }', "fire", "Auto"),
        ('crew "P"; module "Auto" { autopilot }', 'evade by "Auto"', "Auto"),
    ],
)
def test_who_takes_an_order(play, crew, orders, who):
    fight = play(f"chassis 2; {gun()}; {crew}", orders, a_at="damage 1", then=1)
    assert [action.crew for action in fight("action")] == [who]


def test_an_autopilot_rolls_systems_and_maneuverability(play):
    fight = play(f'systems 4; propulsion 3; {gun()}; module "M" {{ autopilot }}', "fire", then=1)
    assert fight("attack")[0].pool.terms == {"systems": 4, "maneuverability": 2, "defense": -3}


@pytest.mark.parametrize(
    ("weapon", "band", "fires"),
    [
        (gun(), "short", True),
        (gun(), "medium", False),
        (gun("damage 1; range extreme"), "extreme", True),
        (gun("damage 1; range long"), "close", True),
        ("", "short", False),
    ],
)
def test_a_weapon_reaches_its_band(play, weapon, band, fires):
    assert bool(play(weapon, "fire", scene=f"turns 1; range {band}", then=1)("attack")) == fires


def test_an_unarmed_ship_makes_do(play):
    assert hull(play("", "fire", HULK, scene="turns 1; range close", dice=(8, 9, 1)).b) == "//"


@pytest.mark.parametrize(
    ("attack", "taken_by_defense", "evasion", "marks"),
    [
        ((8, 8), (1, 1, 1), (8, 1, 1, 1), "XX"),
        ((8, 8), (1, 1, 1), (8, 9, 1, 1), ""),
        ((8, 8), (8, 1, 1), (8, 9, 1, 1), "XX"),
        ((8, 8), (8, 8, 8), (1, 1, 1, 1), "XXX"),
        ((10, 1, 8), (1, 1, 1), (8, 8, 8, 8), "XX"),
        ((10, 1, 1), (), (), "XX"),
    ],
)
def test_evasion_replaces_defense_where_it_does_better(
    play, attack, taken_by_defense, evasion, marks
):
    nimble, gunner = "chassis 2; engine 2; propulsion 2", 'crew "X" { firearms 3 }'
    dice = (*attack, *taken_by_defense, *evasion)
    fight = play(nimble, "evade", f"{gun()}; {gunner}", "fire", dice=dice)
    for rolled in fight("evasion"):
        assert rolled.pool.terms == {"dexterity": 2, "drive": 1, "silhouette": 1}
    assert hull(fight.a) == marks


def test_evasion_meets_every_attack_until_the_ships_next_turn(play):
    big = f'{HULK}; module "M" {{ hull_reinforcement 99 }}'
    fight = play(TWO_GUNS, "fire", big, "turn 1 { evade }", scene="turns 3", then=8)
    turns = [turn for turn, event in fight.result.events if event.tell().startswith("  Evasion")]
    assert turns == [2, 2]


def test_initiative_is_rolled_once_and_a_ship_takes_all_its_actions_together(stage, rig):
    quick = TWO_GUNS.replace('"X"', '"X" { dexterity 3; composure 4 }')
    engagement = stage(TWO_GUNS, "fire", quick, "fire", scene="turns 2")
    rig(7, 5, then=1)
    told = [event for _, event in shipctl.fight(engagement, seed=0).events]
    assert [event.roll.total for event in told if hasattr(event, "roll")] == [11, 12]
    assert "".join(event.ship for event in told if hasattr(event, "pool")) == "BBAABBAA"
