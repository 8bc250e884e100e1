"""A path in a file means the same on Linux, Windows and macOS."""

import sys
from pathlib import Path
from unicodedata import normalize

import pytest
from language_support import RULES, campaign, found, only, ship
from PIL import Image

import shipctl
from shipctl.loading.spelling import as_on_disk

COMPOSED, DECOMPOSED = normalize("NFC", "é"), normalize("NFD", "é")
either_way = pytest.mark.parametrize(
    ("on_disk", "written"), [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED)], ids=["NFC", "NFD"]
)
DUEL = 'engagement "Duel" { side "Red" { ship "Hull" }; side "Blue" { ship "Hull" } }\n'


@pytest.fixture
def ignores_case(write):
    if not Path(".GIT").exists():
        pytest.skip("this file system tells letter cases apart")


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("../Shared/hulls.ship", "../shared/hulls.ship"),
        ("..\\shared\\Hulls.SHIP", "../shared/hulls.ship"),
        ("../SHARED/", "../shared/"),
        ("../Players/../shared", "../players/../shared"),
        ("../Shared/Hulls", "../shared/hulls.ship"),
    ],
)
def test_a_use_in_the_wrong_case_is_an_error_with_the_right_one(write, written, meant):
    write(RULES + ship(name="Hull"), "shared/hulls.ship")
    write(f'{RULES}use "{written}"\nship "Heir" from "Hull"', "players/a.ship")
    finding = only()
    assert (finding.code.name, finding.help.meant) == ("unreadable", meant)
    assert "letter case" in finding.message or not written.lower().endswith(".ship")


def test_a_file_that_is_not_yet_saved_has_a_case_too(write, tmp_path):
    write(f'{RULES}use "Hulls.ship"')
    (finding,) = shipctl.validate(buffers={tmp_path / "hulls.ship": RULES}).findings
    assert "letter case" in finding.message


def test_an_image_in_the_wrong_case_is_an_error(write):
    write(RULES + ship('image "Hull.PNG"'))
    Image.new("RGB", (8, 8)).save("hull.png")
    finding = only()
    assert "letter case" in finding.message and finding.help.meant == "hull.png"


@pytest.mark.parametrize("line", ['budget 0 for "NPC/"', 'allow over_limit for "NPC/" "Finale"'])
def test_a_limit_for_a_path_in_the_wrong_case_is_a_warning(write, line):
    write(campaign(line), "campaign.ship")
    write(RULES + ship(), "npc/a.ship")
    first, *_ = (f for f in shipctl.validate().findings if f.code.name == "unmatched_path")
    assert "letter case" in first.message and first.help.meant == "npc/"
    assert not shipctl.validate().failures()


@either_way
def test_either_form_of_an_accent_finds_the_file_in_every_command(write, run, on_disk, written):
    write(RULES + ship(f'image "{written}.png"', "Hull"), f"{on_disk}/{on_disk}.ship")
    write(f'{RULES}use "{written}/{written}.ship"\n{DUEL}')
    Image.new("RGB", (8, 8)).save(f"{on_disk}/{on_disk}.png")
    assert not found()
    assert run("render", ".", "-o", "cards.html").code == 0
    assert "would replace" in run("render", ".", "-o", f"{on_disk}/{on_disk}.png").err
    shipctl.play(shipctl.load(), seed=1, save="game.json")
    assert not shipctl.resume("game.json").over


@either_way
def test_either_form_of_an_accent_is_held_to_its_budget(write, on_disk, written):
    write(campaign(f'budget 0 for "{written}"'), "campaign.ship")
    write(RULES + ship(), f"{on_disk}/a.ship")
    assert only().code.name == "over_budget"


def test_a_path_that_is_typed_in_another_case_is_held_to_its_budget(write, ignores_case):
    write(campaign('budget 0 for "npc/boss.ship"'), "campaign.ship")
    path = write(RULES + ship(), "npc/boss.ship")
    finding = only("NPC/Boss.ship")
    assert (finding.code.name, finding.place.file) == ("over_budget", "npc/boss.ship")
    assert as_on_disk(Path(str(path).upper())).parts[1:] == path.parts[1:]


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has drives")
def test_a_campaign_can_be_named_for_paths_on_two_drives(write, tmp_path):
    write(campaign('budget 0 for "npc"'), "campaign.ship")
    write(RULES + ship(), "npc/a.ship")
    elsewhere = Path("Y:/unsaved/b.ship")
    buffers = {elsewhere: RULES + ship(name="Other")}
    fleet = shipctl.validate(elsewhere, "npc", campaign="campaign.ship", buffers=buffers)
    assert [(f.code.name, f.place.file) for f in fleet.findings] == [("over_budget", "npc/a.ship")]
