"""`shipctl play` through a pipe: its output, its saved game and its page."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import shipctl

DOGFIGHT = (ROOT / "ships" / "abyss", "--engagement", "Dogfight", "--seed", 4)
AS_JSON = ("--format", "json")
SHIPS = """
    rules infinite_macabre
    ship "<b>Moth" {
      module "Gun" { damage 2 }; secret "The captain is a spy"; image "moth.png"
      crew "Ash" { dexterity 3; firearms 3 }
    }
"""


@pytest.fixture
def campaign(write):
    shutil.copy(
        ROOT / "docs" / "images" / "cards.png", write(SHIPS, "ships/moth.ship").with_suffix(".png")
    )
    write('rules infinite_macabre\ncampaign "C" { house { success_on 5 } }', "fights/campaign.ship")
    write('rules infinite_macabre\nship "Next week" { }', "fights/later.ship")
    return write(
        """
        rules infinite_macabre
        use "../ships"
        engagement "Now" { side "A" { ship "<b>Moth" }; side "B" { ship "<b>Moth" } }
        engagement "Next month" { side "A" { ship "<b>Moth" }; side "B" { ship "<b>Moth" } }
        """,
        "fights/now.ship",
    )


def test_json_is_the_document_of_fight(play, run):
    done = play("auto\n" * 500, *DOGFIGHT, *AS_JSON)
    assert json.loads(done.stdout) == run("fight", *DOGFIGHT, *AS_JSON).json | {"odds": []}
    assert "Stiletto> auto" in done.stderr


@pytest.mark.parametrize("entries", [b"auto\nquit\nauto\n", b"\xef\xbb\xbfauto\r\n\n# no\n\xff\n"])
def test_leaving_saves_an_unfinished_game(play, entries):
    done = play(entries, *DOGFIGHT, *AS_JSON)
    assert (done.exit_code, json.loads(done.stdout)["outcome"]) == (0, "unfinished")
    saved = json.loads(Path("dogfight.game.json").read_text(encoding="utf-8"))
    assert [step["entry"] for step in saved["journal"]] == ["auto"]


def test_a_saved_game_stands_alone_and_holds_only_what_it_needs(play, run, campaign):
    now = ("--engagement", "Now", "--seed", 2)
    whole = run("fight", campaign, *now, *AS_JSON).json
    done = play("auto\n", *now, "--save", "saves/game.json", "--html", "table.html")
    saved, page = (
        Path("saves/game.json").read_text(encoding="utf-8"),
        Path("table.html").read_text(encoding="utf-8"),
    )
    assert list(json.loads(saved)["files"]) == [
        "fights/now.ship",
        "ships/moth.ship",
        "fights/campaign.ship",
    ]
    assert not re.search("spy|Next|moth.png", saved + page + done.output)
    assert "<b>Moth" not in page
    assert "spy" in play("", *now, "--secrets").stdout

    shutil.rmtree("ships")
    campaign.write_text("nonsense", encoding="utf-8")
    resumed = play("finish\n", "--resume", "saves/game.json", *AS_JSON)
    assert json.loads(resumed.stdout) == whole | {"odds": []}


def test_nothing_is_written_over_another_game_or_an_input(play, campaign):
    for _ in range(2):
        play("auto\n", "--engagement", "Now")
    kept = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    assert {Path("now.game.json"), Path("now-2.game.json")} <= set(kept)
    for option, *paths in [
        ("--save", "now.game.json", "ships/moth.png", "new.ship", "ships"),
        ("--html", "now.game.json", "now-3.game.json", campaign),
    ]:
        for path in paths:
            assert play("", "--engagement", "Now", option, path).exit_code == 2, path
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == kept


def test_two_sittings_of_one_game_do_not_write_over_each_other(play):
    play("", *DOGFIGHT)
    one, other = (shipctl.resume("dogfight.game.json") for _ in range(2))
    one.enter("auto")
    other.enter("done")
    assert (one.saved_to.name, other.saved_to.name) == (
        "dogfight.game.json",
        "dogfight-2.game.json",
    )


def test_a_game_that_plays_differently_resumes_from_the_last_point_that_agrees(play):
    play("ac 3\nac 2\ndone\n", *DOGFIGHT)
    path = Path("dogfight.game.json")
    altered = path.read_text(encoding="utf-8").replace("accelerate 2", "accelerate 1")
    path.write_text(altered, encoding="utf-8")
    assert "at entry 2 of 3, `accelerate 1` in turn 1" in play("", "--resume", path).stderr
    assert len(json.loads(path.read_text(encoding="utf-8"))["journal"]) == 1
    assert Path("dogfight-2.game.json").read_text(encoding="utf-8") == altered


def test_a_damaged_or_later_file_is_refused(play):
    play("auto\n", *DOGFIGHT)
    path = Path("dogfight.game.json")
    text, saved = path.read_text(encoding="utf-8"), json.loads(path.read_text(encoding="utf-8"))
    broken = [text[:300], "[]", json.dumps(saved | {"shipctl_saved_game": 2})]
    broken += [json.dumps(saved | {key: [[7]]}) for key in saved]
    broken.append(json.dumps(saved | {"files": {"../x.ship": ""}}))
    for content in broken:
        path.write_text(content, encoding="utf-8")
        assert play("", "--resume", path).exit_code == 2, content[:200]
        assert path.read_text(encoding="utf-8") == content


@pytest.mark.parametrize(
    ("name", "entries", "turns", "hulls"),
    [("format_1", 5, 2, [12]), ("format_1_two_sides", 30, 4, [11, 30, 30, 0, 22])],
)
def test_the_first_format_still_opens(write, name, entries, turns, hulls):
    """Never write these files afresh: they stand for the games that people have saved."""
    path = write((Path(__file__).parent / f"{name}.game.json").read_bytes(), "old.game.json")
    notices = []
    table = shipctl.resume(path, on_notice=notices.append)
    assert (notices, len(table.sitting.journal), table.result.turns) == ([], entries, turns)
    assert [ship.state["hull"] for ship in table.result.ships] == hulls


def test_a_game_that_is_killed_resumes_at_its_last_entry(write):
    command = [sys.executable, "-m", "shipctl", "play", *map(str, DOGFIGHT)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as game:
        print("accelerate 3", file=game.stdin, flush=True)
        next(line for line in game.stdout if "accelerate 3: " in line)
        game.kill()
    [step] = shipctl.resume("dogfight.game.json").sitting.journal
    assert step.entry == "accelerate 3"


def test_a_side_is_told_nothing_of_a_hidden_ship_even_after_resuming(play, write):
    write("""
        rules nights_dawn
        ship "A" { damage_capacity 50; engines 1; sensors 1; maser 1 }
        ship "Lurker" { damage_capacity 777; stealth; engines 1; tactics { hold } }
        engagement "E" { side "Us" { ship "A" }; side "Pirates" { ship "Lurker" { hidden } } }
    """)
    entries, page = "status\norders\nfire lurk\nset l armor 0\n", ("--html", "table.html")
    for start in (("--for", "us", "--seed", 1), ("--resume", "e.game.json")):
        told = play(entries, *start, *page, *AS_JSON).output + Path("table.html").read_text(
            encoding="utf-8"
        )
        assert not re.search("Lurker|Pirates|777", told)
    assert play("", "--for", "Us", "--side", "Pirates").exit_code == 2


def test_the_state_is_saved_once_and_only_when_the_fight_is_over(play, write):
    path = write("""
        rules abyss
        ship "Dart" { thrust 2; structure 10; hull 30 }
        ship "Mark" { thrust 2; structure 10; hull 30 }
        engagement "E" { turns 1; side "Us" { ship "Dart" }; side "Them" { ship "Mark" } }
    """)
    before, saving = path.read_text(encoding="utf-8"), ("--save-state", "Us")
    assert play("set dart hull 21\n", *saving).exit_code == 0
    assert path.read_text(encoding="utf-8") == before
    assert play("finish\n", "--resume", "e.game.json", *saving).exit_code == 0
    [dart, _] = shipctl.fight(shipctl.load(path).engagement(), seed=1).ships
    assert dart.state["hull"] == 21
    assert play("", "--resume", "e.game.json", *saving).exit_code == 2


TWO_SIDES = """
    rules abyss
    ship "Dart" { thrust 2; structure 10; hull 30 }
    ship "Mark" { thrust 2; structure 10; hull 30 }
    engagement "E" { turns 1; side "Us" { ship "Dart" }; side "Them" { ship "Mark" } }
"""
BOTH_HURT = "set dart hull 21\nset mark hull 5\nfinish\n"
RESUME = ("--resume", "e.game.json")


@pytest.mark.parametrize("entries", ["", "undo\nset dart hull 3\nfinish\n"])
def test_a_repair_is_not_undone_by_saving_the_fight_again(play, write, run, entries):
    path = write(TWO_SIDES)
    assert play(BOTH_HURT, "--save-state", "Us").exit_code == 0
    assert run("repair", "--ship", "Dart").code == 0
    repaired = path.read_bytes()
    assert ("keep the state" in play(entries, *RESUME).stderr) == bool(entries)
    assert play("", *RESUME, "--save", "copy.game.json").exit_code == 0
    for game in ("e.game.json", "copy.game.json"):
        again = play("", "--resume", game, "--save-state", "us")
        assert again.exit_code == 2 and "already" in again.stderr
    assert path.read_bytes() == repaired


@pytest.mark.parametrize("more", ["", "set dart fate disabled\n"])
def test_a_second_side_is_saved_once_and_from_the_same_ending(play, write, more):
    path = write(TWO_SIDES)
    play(f"set dart hull 21\nset mark hull 5\n{more}finish\n", "--save-state", "Us")
    other = play("undo\nset mark hull 4\nfinish\n", *RESUME, "--save", "x", "--save-state", "Them")
    assert other.exit_code == 2 and "another ending" in other.stderr
    assert [play("", *RESUME, "--save-state", "Them").exit_code for _ in range(2)] == [0, 2]
    assert re.findall(r"hull lost (\d+)", path.read_text(encoding="utf-8")) == ["9", "25"]


def test_a_state_that_could_not_be_written_can_be_saved_later(play, write, monkeypatch):
    def refuse(changes):
        raise shipctl.Refusal("it has changed")

    path = write(TWO_SIDES)
    with monkeypatch.context() as patch:
        patch.setattr("shipctl.experiments.file_changes.write_all", refuse)
        assert play(BOTH_HURT, "--save-state", "Us").exit_code == 2
    assert play("", *RESUME, "--save-state", "Us").exit_code == 0
    assert "hull lost 9" in path.read_text(encoding="utf-8")


def test_the_manuals_transcript(play, write):
    """The entries are what follows each prompt. A line of `…` stands for lines left out."""
    manual = (ROOT / "docs" / "play.md").read_text(encoding="utf-8")
    name, ships = re.search(r"```ship\n# (\S+)\n(.*?)```", manual, re.DOTALL).groups()
    write(ships, name)
    command, shown = re.search(
        r"```transcript\n\$ shipctl play(.*?)\n(.*?)```", manual, re.DOTALL
    ).groups()
    entries = re.findall(r"^\w[^\n]*?[>?](?: (.*))?$", shown, re.MULTILINE)
    done = play("".join(f"{entry}\n" for entry in entries), *shlex.split(command))
    printed = (" ".join(line.split()) for line in done.stdout.splitlines())
    for line in shown.splitlines():
        if line.strip() not in ("", "…"):
            assert " ".join(line.split()) in printed, (line, done.stdout)
