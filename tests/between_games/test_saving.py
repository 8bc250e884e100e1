"""`fight --save-state`."""

import os
import re

import pytest

import shipctl
from shipctl.api import between_games

SHIPS = """\
# The players' ship.
rules nights_dawn

ship "Lady" {  // hers
  armor 60; damage_capacity 300; engines 5; toughness 9; sensors 3; life_support 1
  wasps "Lances" { count 20; duty attack }  # bought at Avon
  wasps "Darts" { count 10; duty attack }
  secret "She is stolen."
}
ship "Hulk" { armor 900; damage_capacity 900 }
"""
FIGHT = """\
rules nights_dawn
use "ships.ship"

engagement "Drill" {
  turns 1
  side "Crew" {
    ship "Lady" {
      damage 40  # from the dock fire
      state { armor 50; offline 0 }
      tactics { launch 3 "Lances" }
    }
  }
  side "Target" { ship "Hulk" { tactics { hold } } }
}
"""
SAVED = '  state { damage_capacity lost 40; armor lost 10; wasps "Lances" spent 3 }\n'
SAVE = ("fight", ".", "--seed", 1, "--save-state", "crew")


@pytest.fixture
def files(write):
    return write(SHIPS, "ships.ship"), write(FIGHT, "fight.ship")


def texts(files):
    return [path.read_bytes().decode() for path in files]


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_only_the_state_changes(write, run, mark, end):
    def as_saved(text):
        return mark + text.replace("\n", end)

    files = write(as_saved(SHIPS).encode(), "ships.ship"), write(as_saved(FIGHT).encode())
    done = run(*SAVE)
    assert done.code == 0 and f"+{SAVED}" in done.out and "stolen" not in done.out + done.err
    assert texts(files) == [
        as_saved(SHIPS.replace('stolen."\n', f'stolen."\n{SAVED}')),
        as_saved(FIGHT.replace("damage 40  ", "").replace("armor 50; ", "")),
    ]


def test_placed_damage_is_counted_once_and_a_tidy_file_stays_tidy(files, run):
    run("fmt")
    run(*SAVE)
    run(*SAVE)
    assert SAVED.replace("spent 3", "spent 6") in files[0].read_text(encoding="utf-8")
    assert run("fmt", "--check").code == 0


def test_a_written_state_keeps_its_comments(files, run):
    state = "state {\n    engines 4  # scorched\n    # a loan\n    wasps 0\n    crisis\n  }"
    files[0].write_text(SHIPS.replace('secret "She is stolen."', state), encoding="utf-8")
    assert run(*SAVE).code == 0
    saved = files[0].read_text(encoding="utf-8")
    assert "    engines lost 1  # scorched\n    # a loan\n    crisis\n" in saved
    assert 'wasps "Lances" spent 20\n' in saved and 'wasps "Darts" spent 10\n' in saved


def test_json_stays_json(files, run):
    done = run(*SAVE, "--format", "json")
    assert done.json["outcome"] == "timeout" and SAVED in done.err


def test_one_sides_view_shows_no_other_ship(files, run):
    done = run(*SAVE, "--for", "Target")
    assert "lost" not in done.out + done.err and SAVED in files[0].read_text(encoding="utf-8")
    assert "900" not in "".join(run(*SAVE, "--for", "Crew")[1:])


@pytest.mark.parametrize(
    ("old", "new", "options", "cause"),
    [
        ("damage 40", "count 2", (), "placed more than once"),
        ('ship "Hulk"', 'ship "Lady" as "Twin"', (), "placed more than once"),
        ("", "", ("--vary", "Lady.armor=80"), "a varied fight"),
        ('"Crew"', '"Crow"', (), 'no side is called "crew"'),
    ],
)
def test_refused_before_the_fight(files, run, old, new, options, cause):
    files[1].write_text(FIGHT.replace(old, new), encoding="utf-8")
    before, done = texts(files), run(*SAVE, *options)
    assert (done.code, done.out, texts(files)) == (2, "", before) and cause in done.err


def test_a_destroyed_ship_is_not_saved(files, run, rig):
    rig(then=10)
    files[0].write_text(SHIPS.replace("armor 900;", "engines 9; xray 9;"), encoding="utf-8")
    files[1].write_text(
        FIGHT.replace("hold", "fire").replace('launch 3 "Lances"', "hold"), encoding="utf-8"
    )
    before, done = texts(files), run(*SAVE)
    assert '"Lady" is not saved, since it was destroyed' in done.err and texts(files) == before


def test_a_disabled_ship_fights_again_only_once_repaired(files, run):
    files[1].write_text(FIGHT.replace('launch 3 "Lances"', "surrender"), encoding="utf-8")
    assert run(*SAVE).code == 0 and run("show", ".").code == 0
    for command in ("fight", "batch"):
        refused = run(command, ".")
        assert (refused.code, '"Lady" is disabled' in refused.err) == (2, True)
    assert run("repair", "--ship", "Lady", "disabled").code == 0
    assert run("fight", ".").code == 0 and "armor lost 10" in files[0].read_text(encoding="utf-8")


def test_an_heir_in_the_fight_keeps_its_own_state(files, run):
    files[0].write_text(
        SHIPS + 'ship "Sister" from "Lady"\nship "Plan" from "Lady"\n', encoding="utf-8"
    )
    files[1].write_text(
        FIGHT.replace('"Hulk"', '"Sister"').replace('3 "Lances"', "1 if turn > 1"), encoding="utf-8"
    )
    done, fleet = run(*SAVE), shipctl.load(".")
    assert not fleet.ship("Sister").state and fleet.ship("Plan").state
    assert re.findall(r'"(\w+)" inherits', done.err) == ["Plan"]


def test_another_engagement_that_no_longer_fits_is_named(files, write, run):
    write(FIGHT.replace("Drill", "Next").replace("damage 40", "damage 280"), "next.ship")
    assert "now next.ship:8" in run(*SAVE, "--engagement", "Drill").err
    assert run("repair", "--ship", "Lady").code == run("validate", ".").code == 0


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
@pytest.mark.parametrize("failing", [1, 2])
@pytest.mark.parametrize("replaced", [False, True])
def test_an_interrupted_write_loses_nothing(files, monkeypatch, failure, failing, replaced):
    fleet, calls, replace = shipctl.load("."), [], os.replace

    def interrupted(source, target):
        calls.append(target)
        if replaced or len(calls) != failing:
            replace(source, target)
        if len(calls) == failing:
            raise failure

    monkeypatch.setattr(os, "replace", interrupted)
    with pytest.raises(type(failure)):
        shipctl.save_state(fleet, shipctl.fight(fleet.engagement(), seed=1), "Crew")
    assert texts(files) == [SHIPS, FIGHT]
    assert sorted(os.listdir()) == [".git", "fight.ship", "ships.ship"]


def test_a_file_that_was_edited_meanwhile_is_left(files):
    fleet = shipctl.load(".")
    files[1].write_bytes(f"{FIGHT}# later\n".encode())
    ended = between_games.replay(fleet.engagement(), 1, 0)
    with pytest.raises(shipctl.Refusal, match="has changed"):
        between_games.save_fight(fleet, fleet.engagement(), ended, "Crew")
    assert texts(files) == [SHIPS, FIGHT + "# later\n"]


def test_a_placed_ship_takes_a_loss(files, run):
    files[1].write_text(FIGHT.replace("armor 50", "armor lost 10"), encoding="utf-8")
    assert run(*SAVE).code == 0 and SAVED in files[0].read_text(encoding="utf-8")


def test_diff_and_tournament_pass_over_a_disabled_ship(write, run):
    for folder, state in (("old", "armor lost 5"), ("new", "armor lost 5; disabled")):
        ships = SHIPS.replace('secret "She is stolen."', f"state {{ {state} }}")
        ships = ships.replace("armor 60", "armor 80") if folder == "new" else ships
        write(ships + 'ship "Third" from "Hulk"\n', f"{folder}/ships.ship")
        write(FIGHT, f"{folder}/fight.ship")
    done = run("diff", "new", "--base", "./old", "--trials", 5)
    assert done.code == 0 and "a disabled ship keeps it from being fought now" in done.out
    assert "state.armor" not in done.out
    done = run("tournament", "new", "--trials", 2)
    assert done.code == 0 and "it is disabled" in done.out + done.err
