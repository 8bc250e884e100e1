"""Orders, dice and the referee's word, as people type them."""

import pytest
from support import events
from table_support import examples, from_text

import shipctl
from shipctl import rulesets
from shipctl.combat.dice import Die
from shipctl.combat.live import Decision

MACABRE = """
rules infinite_macabre
ship "Moth" {
  module "Popgun" { damage 1 }
  module "Rail gun" { damage 4 }
  crew "Ash" { dexterity 4; firearms 4 }
}
ship "Hulk" { tactics { hold } }
engagement "E" { side "Us" { ship "Moth" }; side "Them" { ship "Hulk" { count 2 } } }
"""
ABYSS = """
rules abyss
ship "Dart" {
  thrust 5; maneuver 3; structure 10; hull 30
  weapon "Gun" { bac 90; damage 3d6; range 6 }
}
engagement "E" {
  side "Us" { ship "Dart" { position 0 0; heading 0 } }
  side "Them" { ship "Dart" as "Mark" { position 0 -14; tactics { hold } } }
}
"""


def game(text, **options):
    return shipctl.play(from_text(text), sides=["us"], seed=1, **options)


def roll_until(table, purpose):
    while isinstance(die := table.sitting.waiting_for, Die) and die.purpose != purpose:
        table.enter("")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("f pop h2", 'fire "Popgun" at "Hulk 2"'),
        ("FIRE rail gun at hulk 1 by a", 'fire "Rail gun" at "Hulk 1" by "Ash"'),
        ("fire “Popgun” at hulk", 'fire "Popgun" at "Hulk"'),
        ("fire weakest if turn > 0", "fire at weakest if turn > 0"),
        ("set h2 struc 1", 'set "Hulk 2" structural 1'),
        ("au t", "auto turn"),
    ],
)
def test_words_and_names_can_be_cut_short(typed, meant):
    table = game(MACABRE)
    table.enter(typed)
    assert table.sitting.journal[-1].entry == meant


def test_an_order_without_a_weapon_takes_the_one_that_promises_most():
    table = game("""
        rules nights_dawn
        ship "A" { damage_capacity 300; engines 5; sensors 1; maser 1; xray 6 }
        ship "B" { damage_capacity 900; armor 40; engines 1; tactics { hold } }
        engagement "E" { side "Us" { ship "A" }; side "Them" { ship "B" } }
    """)
    assert "A fires its x-ray laser at B" in table.enter("fire")


def test_a_maneuver_costs_and_ends_as_it_was_shown_and_the_other_rounds_ask_nothing():
    table = game(ABYSS)
    assert "5 MP  to (0, −5) on 0°, speed 5, 2.5 G" in table.enter("try ac 5")
    assert "OVER its structure" not in table.question
    with pytest.raises(shipctl.Refusal, match="would cost 50"):
        table.enter("accelerate 50")
    table.enter("ac 5")
    assert table.sitting.usual_move() == "done"
    assert "Dart: hull 30 of 30 at (0, −5)" in table.enter("done")
    assert "Turn 2, round 1, moving" in table.question

    # At 5 hexes a turn, the mark comes within range 6 in the third round.
    table.enter("done")
    assert "Turn 2, round 3, firing" in table.question
    table.enter("wait")
    assert "Turn 2, round 4, firing" in table.question
    table.enter("done")
    assert "Turn 3, round 1, moving" in table.question


def test_turns_that_are_skipped_follow_the_tactics():
    fleet = examples("nights_dawn")
    table = shipctl.play(fleet, "Hot pursuit", seed=2, dice="ask")
    table.enter("skip 3")
    assert table.result.turns == 4
    table.enter("skip")
    assert table.result.turns == 5
    table.enter("finish")
    assert table.result == shipctl.fight(table.result.engagement, seed=2)


def test_dice_are_typed_one_by_one_or_as_a_total():
    table = game(ABYSS.replace("0 -14", "0 -2"), dice="ask")
    roll_until(table, "")
    table.enter("done")
    table.enter("fire")
    assert table.question == "Dart's attack on Mark, d%? "
    table.enter("50")
    assert table.question == "Dart's damage on Mark, 3d6? "
    for wrong, why in [("7", "cannot show 7"), ("1 2 3 4", "takes 3 numbers"), ("=19", "come to")]:
        with pytest.raises(shipctl.Refusal, match=why):
            table.enter(wrong)
    table.enter("6, 5")
    assert table.question == "Dart's damage on Mark, d6? "
    table.enter("undo")
    assert "3d6 (17)" in table.enter("=17")


def test_a_pool_takes_the_dice_that_a_ten_adds_on_the_same_line():
    table = game(MACABRE, dice="ask")
    roll_until(table, "")
    table.enter("fire rail h1")
    die = table.sitting.waiting_for
    assert table.question == f"Ash's attack on Hulk 1, {die.left}d10? "
    table.enter("0 " + "1 " * (die.left - 1) + "8")
    [attack] = events(table.result, "attack")
    assert "2 successes" in attack.tell()


@pytest.mark.parametrize("name", rulesets.NAMES)
def test_the_referee_can_set_every_state_that_a_file_can(name):
    fleet, changed = examples(name), set()
    states = [s for s in rulesets.ruleset(name).states if s.kind and not s.only_at_start]
    for engagement in fleet.engagements:
        table = shipctl.play(fleet, engagement.name, seed=1)
        for ship in engagement.ships:
            for state in (state for state in states if state.word not in changed):
                was = table.result.ships[ship.number].state[state.word]
                for value in [True] if state.flag else (v for v in (60, 1, 0) if v != was):
                    try:
                        told = table.enter(
                            f'set "{ship.name}" {state.word} {"" if state.flag else value}'
                        )
                    except shipctl.Refusal:
                        continue
                    assert "The referee sets" in told
                    assert table.result.ships[ship.number].state[state.word] == value, state.word
                    changed.add(state.word)
                    table.enter("undo")
    assert {state.word for state in states if not state.by_part} <= changed


def test_wasps_that_the_referee_gives_back_can_all_be_in_flight():
    table = game("""
        rules nights_dawn
        ship "A" { damage_capacity 50; engines 1; sensors 1; toughness 3; wasps "W" { count 9 } }
        engagement "E" {
          range 500 km
          side "Us" { ship "A" { state { wasps 0 }; tactics { launch 1 } } }
          side "Them" { ship "A" as "B" { state { wasps 0 }; tactics { hold } } }
        }
    """)
    table.enter("set a wasps w 9")
    table.enter("skip 4")
    assert table.sitting.fight.in_flight == 4


def test_the_referee_can_end_the_fight_but_not_improve_a_ship():
    table = game(ABYSS)
    with pytest.raises(shipctl.Refusal, match="Mark is unchanged: hull 31 is outside 0 to 30"):
        table.enter("set mark hull 31")
    for entry in ("set mark hull 0", "set mark fate disabled"):
        table.enter(entry)
        assert (table.result.outcome, table.result.winner) == ("win", "Us")
        table.enter("undo")
        assert table.sitting.waiting_for == Decision("Dart", "Us")


@pytest.mark.parametrize(
    ("motion", "listed"),
    [
        (["momentum 4"], False),
        (["momentum 16", "slip 1"], False),
        (["momentum 2", "climb 1"], True),
        (["momentum -2"], True),
    ],
)
def test_halt_is_listed_only_if_it_stops_the_ship_and_braking_would_not(motion, listed):
    table = game(ABYSS)
    for state in motion:
        table.enter(f"set dart {state}")
    effects = [offer.effect for offer in table.offers if offer.order == "halt"]
    assert ["speed 0" in effect for effect in effects] == ([True] if listed else [])
    assert "MP" in table.enter("try halt")


def test_the_prompt_completes_words_and_names():
    from prompt_toolkit.document import Document

    from shipctl.cli.prompt import EntryCompleter

    def completions(text):
        found = EntryCompleter(game(MACABRE)).get_completions(Document(text), None)
        return [completion.text for completion in found]

    assert completions("fi") == ["fire", "finish"]
    assert completions('fire "Rail g') == ['"Rail gun"']
    assert completions("set moth str") == ["structural"]


def test_a_ship_of_a_fleet_that_the_referee_moves_into_range_can_be_fired_at():
    table = game("""
        rules abyss
        ship "Dart" {
          thrust 5; maneuver 3; structure 10; hull 30
          weapon "Gun" { bac 90; damage 3d6; range 6; arc all }
        }
        engagement "E" {
          side "Us" { ship "Dart" { position 0 0; heading 0 } }
          side "Them" {
            ship "Dart" as "Near" { position 0 -3; tactics { hold } }
            ship "Dart" as "Far" { count 9; position 0 -60; tactics { hold } }
          }
        }
    """)
    while not table.sitting.fight.firing:
        table.enter("wait")
    table.enter('set "Far 1" r 40')
    table.enter('set "Dart" r 42')
    assert "Far 1" in table.enter("fire")
