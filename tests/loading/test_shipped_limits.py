"""The starters and the example campaigns refuse each kind of freak, and for the right reason."""

import shutil

import pytest
from support import ROOT

import shipctl

HULLS = {
    "nights_dawn": "role military; damage_capacity 200; engines 9; sensors 4; toughness 3",
    "abyss": "thrust 3; maneuver 3; structure 8; hull 20",
    "infinite_macabre": "chassis 2; engine 3",
}
# A ship's keys, the greatest N that is allowed, one that is not, and words of the limit's message.
LIMITS = [
    ("nights_dawn", 'wasps "W" { count 10; payload nuke; score N }', 20, 25, "better wasps"),
    ("nights_dawn", "maser 1; space_defense N", 20, 25, "able to hit"),
    ("nights_dawn", "kind voidhawk; mental N", 18, 19, "able to hit"),
    ("nights_dawn", "electronic_warfare N", 3, 4, "better jammers"),
    ("nights_dawn", "xray N", 8, 9, "bigger lasers"),
    ("nights_dawn", "maser N", 8, 9, "bigger lasers"),
    ("nights_dawn", "xray 6; maser N", 4, 5, "bigger lasers"),
    ("nights_dawn", "drama_points N", 3, 4, "Luck runs out"),
    ("nights_dawn", 'life_support 1; crew "C" { combat_wasp N }', 4, 5, "No crew is better"),
    ("nights_dawn", "kind voidhawk; mental 18; armor N", 100, 120, "little armor"),
    ("nights_dawn", "armor N", 200, 220, "flying bricks"),
    ("abyss", 'weapon "W" { bac 60; damage 2d6; range N }', 14, 15, "longer guns"),
    ("abyss", 'weapon "W" { bac 60; damage 2d6+N; range 8 }', 3, 4, "run out"),
    ("abyss", 'weapon "W" { bac 60; damage 4d6; range 8; ammunition N }', 8, 9, "run out"),
    ("abyss", 'crew "C" { space_tactics N }', 70, 71, "every roll"),
    ("abyss", "computer N", 20, 21, "every roll"),
    ("infinite_macabre", 'propulsion N; module "M" { armor 2 }', 3, 4, "hard to hurt"),
    ("infinite_macabre", 'module "M" { armor N }', 2, 3, "flying bricks"),
    ("infinite_macabre", 'module "M" { damage N }', 3, 4, "bigger guns"),
    ("infinite_macabre", 'module "M" { damage 1; range N }', "medium", "long", "longer guns"),
    ("infinite_macabre", 'module "M" { damage 1; piercing N }', 1, 2, "sharper guns"),
    ("infinite_macabre", 'module "M" { hull_reinforcement N }', 2, 3, "so much bracing"),
    ("infinite_macabre", 'crew "C" { dexterity 4; drive N }', 3, 4, "perfect pilots"),
    ("infinite_macabre", 'crew "C" { dexterity 4; firearms N }', 4, 5, "perfect gunners"),
]


@pytest.fixture(params=["templates/init", "ships"])
def failures(request, write, tmp_path):
    """What `validate --strict` says against a ship that is put among a campaign's players."""

    def failures(game, keys):
        shutil.copytree(ROOT / request.param / game, tmp_path / game, dirs_exist_ok=True)
        text = f'rules {game}\nship "Probe" {{ {HULLS[game]}; {keys} }}'
        findings = shipctl.validate(write(text, f"{game}/players/probe.ship")).findings
        return [str(finding) for finding in findings if finding.severity != "note"]

    return failures


@pytest.mark.parametrize(("game", "keys", "within", "beyond", "reason"), LIMITS)
def test_a_limit_holds(failures, game, keys, within, beyond, reason):
    assert failures(game, keys.replace("N", str(within))) == []
    [failure] = failures(game, keys.replace("N", str(beyond)))
    assert reason in failure
