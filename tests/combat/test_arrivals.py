"""`arrives`: a ship that is not there until its turn."""

import json

import pytest
from support import aftermath, codes, events

import shipctl
from shipctl import rulesets

ARMED = {
    "nights_dawn": "damage_capacity 300; engines 5; maneuvering 3; sensors 4; toughness 6; "
    "maser 2; nodes; life_support 1",
    "abyss": 'thrust 8; structure 9; hull 30; weapon "Gun" { bac 70; damage 4d6; range 30 }',
    "infinite_macabre": 'chassis 3; engine 3; propulsion 2; module "Gun" { damage 2; range long }',
}
each_game = pytest.mark.parametrize("rules", rulesets.NAMES)


def source(rules, first, second, scene=""):
    return f"""
        rules {rules}
        ship "S" {{ {ARMED[rules]} }}
        engagement "E" {{ {scene}; side "One" {{ {first} }}; side "Two" {{ {second} }} }}
        """


def staged(write, *parts):
    return shipctl.load(write(source(*parts))).engagement()


EARLY, LATE = 'ship "S" as "Early"', 'ship "S" as "Late" { arrives 4 }'


@each_game
@pytest.mark.parametrize("side", [None, "One", "Two"])
def test_it_is_in_no_event_before_its_turn_and_its_side_is_not_beaten(write, rules, side):
    third = f'{LATE} }}; side "Three" {{ ship "S" as "Third" {{ arrives 6 }}'
    result = shipctl.fight(staged(write, rules, EARLY, third), seed=1, side=side)
    told = json.loads(shipctl.report(result, "json"))["events"]
    first = next(event for event in told if "Late" in json.dumps(event))
    assert (first["turn"], first["kind"], first["text"]) == (4, "arrives", "Late arrives.")
    assert result.turns >= 6 and "Turn 4: Late arrives" in shipctl.report(result, brief=True)


@each_game
def test_enemies_and_allies_count_it_from_then(write, rules):
    for condition in ("enemies == 1", "allies == 1"):
        watcher = f'ship "S" as "Watcher" {{ tactics {{ surrender if {condition} }} }}'
        idle = 'ship "S" as "Idle" { arrives 9; tactics { hold } }'
        late = idle.replace("Idle", "Late").replace("9", "4")
        sides = (watcher, late) if "enemies" in condition else (f"{watcher}; {late}", idle)
        result = shipctl.fight(staged(write, rules, *sides), seed=1)
        assert next(turn for turn, e in result.events if e in events(result, "surrenders")) == 4


@pytest.mark.parametrize("rules", ["abyss", "infinite_macabre"])
def test_nobody_escapes_from_an_empty_field(write, rules):
    result = shipctl.fight(staged(write, rules, f"goal escape; {EARLY}", LATE), seed=1)
    assert result.turns >= 4


@each_game
def test_a_wait_does_not_skew_a_duel_of_twins(write, rules):
    late = LATE.replace("4", "9")
    odds = shipctl.batch(staged(write, rules, EARLY, late, "turns 40"), 300, compiled=False)
    early, arrived = (side.wins for side in odds.sides)
    assert abs(early - arrived) < 70 and odds.ships[0].escaped == 0


def test_a_ship_that_waits_in_abyss_comes_to_rest(write):
    moving = 'ship "S" as "Early" { momentum 16 }'
    result = shipctl.fight(staged(write, "abyss", moving, LATE), seed=1)
    speeds = [e.state["speed"] for e in events(result, "standing") if e.ship == "Early"]
    assert speeds[:3] == [16, 8, 0] and not events(result, "stress")


@pytest.mark.parametrize(("keys", "turn"), [("jump_ready 3", 6), ("state { offline 2 }", 6)])
def test_timers_count_from_its_arrival(write, keys, turn):
    late = f'goal escape; ship "S" as "Late" {{ arrives 4; {keys}; tactics {{ jump }} }}'
    early = f"{EARLY} {{ tactics {{ hold }} }}"
    result = shipctl.fight(staged(write, "nights_dawn", early, late))
    assert (result.turns, aftermath(result, "Late").fate) == (turn, "escaped")


@each_game
def test_results_and_pages_cope_with_a_ship_that_never_comes(write, rules):
    prey = 'ship "S" as "Prey" { tactics { surrender } }'
    engagement = staged(write, rules, f'goal destroy "Prey"; {EARLY}', f"{prey}; {LATE}")
    result = shipctl.fight(engagement, seed=1)
    assert (result.winner, aftermath(result, "Late").fate) == ("One", "unarrived")
    assert "unarrived" in shipctl.report(result, "html")
    assert "Late" not in shipctl.report(shipctl.fight(engagement, seed=1, side="One"), "html")
    odds = shipctl.batch(engagement, 5, compiled=False)
    assert odds.ships[2].active == 5 and "A typical fight" in shipctl.report(odds, "html")


@each_game
def test_an_arrival_after_the_turn_limit_is_a_finding(write, rules):
    assert "unreachable" not in codes(write(source(rules, EARLY, LATE, "turns 4")))
    assert "unreachable" in codes(write(source(rules, EARLY, LATE, "turns 3")))
