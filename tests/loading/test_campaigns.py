"""A referee's limits, and the ways in which a player might try to get past them."""

import os
import shutil

import pytest
from language_support import HULL, RULES, campaign, costing, found, only, ship
from support import codes, symlink

import shipctl

LIMITS = campaign("""
  budget 10
  budget 30 for "npc/"
  require engines <= 5 for "players" "No racers"
  deny illegal_equipment
  allow over_limit for "npc/boss.ship" "Finale"
  house { armor_per_point 10 }
""")
BOSS = costing(4, "Boss", "maneuvering 11")
OVER = costing(11)
CROWD = "; ".join(f'crew "{number}"' for number in range(7))
ABYSS = 'rules abyss\nship "A" { structure 9; hull 999 }'


@pytest.fixture
def repo(write, tmp_path_factory):
    """A sound campaign. Returns the base branch's copy of its campaign.ship."""
    write(BOSS, "npc/boss.ship")
    write(costing(10, "Fair"), "players/fair.ship")
    base = tmp_path_factory.mktemp("base") / "campaign.ship"
    shutil.copy(write(LIMITS, "campaign.ship"), base)
    assert codes() == codes(campaign=base) == []
    return base


def errors(*paths, **options):
    return {f.code.name for f in found(*paths, **options) if f.severity == "error"}


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"players/a.ship": OVER}, "over_budget"),
        ({"players/a.ship": costing(11, body="budget 99")}, "over_budget"),
        ({"players/a.ship": costing(11, body='allow over_budget "Please"')}, "over_budget"),
        ({"players/boss.ship": BOSS}, "over_limit"),
        ({"players/npc/a.ship": OVER}, "over_budget"),
        ({"npc2/a.ship": OVER}, "over_budget"),
        ({"players/a.ship": RULES + 'use "../npc"\nship "A" from "Boss"'}, "over_limit"),
        ({"players/a.ship": costing(2, body="armor 100")}, "over_budget"),
        (
            {"players/a.ship": RULES + 'ship "A" { engines 6; damage_capacity 50 }'},
            "requirement_failed",
        ),
        (
            {"players/a.ship": costing(2, body='maser 5; allow illegal_equipment "x"')},
            "illegal_equipment",
        ),
        ({"players/.b/a.ship": OVER, "players/b.ship": RULES + 'use ".b"'}, "over_budget"),
        ({"players/a.txt": OVER, "players/b.ship": RULES + 'use "a.txt"'}, "unreadable"),
        ({"players/a.ship": OVER, "players/.git": "gitdir: x"}, "over_budget"),
        ({"players/a.ship": OVER + 'campaign "Mine" { budget 99 }'}, "over_budget"),
        ({"players/a.ship": OVER, "players/campaign.ship": campaign("budget 99")}, "over_budget"),
        ({"players/a.ship": OVER, "players/campaign.ship": "{"}, "over_budget"),
        (
            {
                "players/a.ship": OVER,
                "players/campaign.ship": campaign('budget 1; allow over_budget "x"'),
            },
            "over_budget",
        ),
        ({"players/campaign.ship": campaign("house { armor_per_point 99 }")}, "campaign_conflict"),
        (
            {"players/a.ship": OVER, "CAMPAIGN.SHIP": campaign('allow over_budget "x"')},
            "over_budget",
        ),
    ],
)
def test_no_added_file_gets_past_a_limit(write, repo, files, code):
    if "CAMPAIGN.SHIP" in files and os.path.exists("CAMPAIGN.SHIP"):
        pytest.skip("this file system takes it for the same file as campaign.ship")
    for name, text in files.items():
        write(text, name)
    assert code in errors() and code in errors(campaign=repo)


@pytest.mark.parametrize(
    "edited",
    [None, "", "{", campaign(), campaign("budget 99"), campaign('allow over_budget "x"')],
)
def test_a_pinned_campaign_holds_whatever_is_done_to_the_working_one(write, repo, edited):
    write(OVER, "players/a.ship")
    path = write(edited or "", "campaign.ship")
    if edited is None:
        path.unlink()
    over = [f.place.file for f in found(campaign=repo) if f.code.name.startswith("over_")]
    assert over == ["players/a.ship"]


def test_the_working_campaign_can_tighten_a_pinned_one(write, repo):
    write(LIMITS.replace("budget 10", "budget 9"), "campaign.ship")
    assert only(campaign=repo).place.file == "players/fair.ship"


@pytest.mark.parametrize("copy", ["../copy.ship", ".base/campaign.ship", "base.ship"])
@pytest.mark.parametrize("checked", [".", "npc", "npc/boss.ship"])
def test_a_pinned_copys_paths_count_from_the_project(write, repo, copy, checked):
    path = write(LIMITS + "# older", copy)
    assert codes(checked, campaign=path) == []
    path.unlink()


@pytest.mark.parametrize(
    ("rules", "body", "code"),
    [
        ("nights_dawn", f'{HULL}; life_support 1; crew "X" {{ gunnery 9 }}', "exceptional_crew"),
        ("nights_dawn", f"{HULL}; life_support 1; {CROWD}", "requirement_failed"),
        ("infinite_macabre", 'module "X" { damage 5; cost 0 }', "underpriced"),
        ("infinite_macabre", 'module "X" { damage 1; hard_points 0 }', "underpriced"),
        ("infinite_macabre", 'starship 5; starship 5; module "X" { armor 25 }', "over_budget"),
        ("infinite_macabre", f"chassis 3; {CROWD}", "requirement_failed"),
        ("abyss", 'structure 1; hull 1; crew "X" { space_tactics 2000 }', "over_budget"),
        (
            "abyss",
            'structure 1; hull 1; weapon "X" { bac 1; damage 40d6; range 1; cost 0 }',
            "over_budget",
        ),
    ],
)
def test_self_priced_parts_and_free_crew_in_each_game(write, run, rules, body, code):
    run("init", "--rules", rules)
    write(f'rules {rules}\nship "Mine" {{ {body}; allow {code} "Please" }}', "players/mine.ship")
    assert code in errors()


def test_underpriced_is_only_a_warning_outside_a_campaign(write):
    path = write('rules infinite_macabre\nship "A" { module "X" { damage 5; cost 0 } }')
    assert (only(path).code.name, only(path).severity) == ("underpriced", "warning")


@pytest.mark.parametrize(
    "files",
    [
        {"players/a.ship": ABYSS},
        {"players/a.ship": ABYSS, "players/campaign.ship": campaign(rules="abyss")},
        {"players/a.ship": RULES + 'use "../.b"', ".b/b.ship": ABYSS},
    ],
)
def test_another_rule_system_is_no_way_out(write, repo, files):
    for name, text in files.items():
        write(text, name)
    assert errors() == errors(campaign=repo) == {"rules_mismatch"}


def test_a_pinned_copy_from_another_folder(write, repo, tmp_path, monkeypatch):
    monkeypatch.chdir(repo.parent)
    assert codes(tmp_path, campaign=repo) == []


def test_a_file_used_from_outside_is_governed(write, repo):
    outside = repo.with_name("outside.ship")
    outside.write_text(OVER, encoding="utf-8")
    write(RULES + f'use "{outside}"', "players/a.ship")
    assert errors(".", outside) == errors("players/a.ship", outside) == {"over_budget"}


def test_a_linked_file_is_judged_where_the_link_is(repo, tmp_path):
    symlink(tmp_path / "players/mine.ship", "../npc/boss.ship")
    assert errors() == {"over_budget", "over_limit"}


def test_a_linked_folder_of_ships_is_refused_and_one_of_pictures_is_not(write, repo, tmp_path):
    write("", ".art/a.png")
    symlink(tmp_path / "players/art", "../.art")
    assert errors() == set()
    symlink(tmp_path / "players/loop", "..")
    assert errors() == {"campaign_conflict"}


def test_a_link_cannot_put_another_file_into_the_log(write, run, tmp_path):
    write("password = @hunter2", "secret.txt")
    symlink(tmp_path / "a.ship", "secret.txt")
    result = run("validate")
    assert result.code == 1 and "hunter2" not in result.out


def test_an_inner_campaign_cannot_waive_the_budget_option(write):
    write(campaign(), "campaign.ship")
    write(campaign('budget 1; allow over_budget "x"'), "p/campaign.ship")
    write(OVER, "p/a.ship")
    assert codes() == [] and errors(budget=10) == {"over_budget"}


def test_a_campaign_governs_a_file_named_alone_up_to_the_repositorys_root(write):
    write(campaign("budget 10"), "campaign.ship")
    assert codes(write(OVER, "a/b/c.ship")) == ["over_budget"]
    write("", "a/.git/HEAD")
    assert codes("a/b/c.ship") == []


@pytest.mark.parametrize(("own", "referees", "option"), [(5, 6, 7), (7, 5, 6), (6, 7, 5)])
def test_the_lowest_budget_holds(write, own, referees, option):
    write(campaign(f"budget {referees}"), "campaign.ship")
    write(costing(8, body=f"budget {own}"))
    assert shipctl.validate(budget=option).ship("A").budget == 5
    assert only(budget=option).help.startswith("3 points over; electronic_warfare is the largest")


def test_waivers(write):
    armed = "maser 5; toughness 1"
    assert codes(write(costing(2, body=armed))) == ["illegal_equipment", "underpowered"][::-1]
    waived = f'{armed}; allow illegal_equipment "x"; allow underpowered "y"'
    assert codes(write(costing(2, body=waived))) == []
    assert codes(write(costing(2, body='allow underpowered "y"'))) == ["unused_waiver"]
    assert codes(write(costing(2, body="allow underpowered"))) == ["bad_value"]
    assert codes(write(costing(2, body='allow underpowerd "y"'))) == ["unknown_name"]


def test_a_campaigns_waiver_is_unused_only_if_all_that_it_covers_was_checked(write, repo):
    assert codes("players") == []
    write(costing(4, "Boss"), "npc/boss.ship")
    assert codes() == codes(campaign=repo) == ["unused_waiver"]


def test_a_malformed_ship_cannot_be_waived(write):
    write(campaign('allow missing_key "x"'), "campaign.ship")
    write(RULES + 'ship "A" { engines 1 }')
    assert codes() == ["bad_value", "missing_key"]


@pytest.mark.parametrize("line", ["budget 5", "require armor < 1", "deny underpowered"])
def test_a_limit_for_a_path_that_is_not_there(write, line):
    write(campaign(f'{line} for "plyers/"'), "campaign.ship")
    assert (only().code.name, only().severity) == ("unmatched_path", "warning")


def test_a_campaign_rules_on_warnings_about_tactics_too(write):
    write(RULES + 'tactics "T" { hold; fire }')
    write(campaign("deny unreachable"), "campaign.ship")
    assert only().severity == "error"
    write(campaign('allow unreachable for "test.ship" "Drafts"'), "campaign.ship")
    assert codes() == []


@pytest.mark.parametrize(
    "slip", [("point 10", "point ten"), ("budget 30", "budget 3,0"), ("10 }", "10")]
)
def test_a_mistake_in_the_campaign_is_not_echoed_by_every_ship(write, repo, slip):
    write(costing(20, body="armor 20; cost 22"), "npc/a.ship")
    write(costing(4, "Boss"), "npc/boss.ship")
    write(LIMITS.replace(*slip), "campaign.ship")
    assert only().place.file == "campaign.ship"


def test_house_numbers_reach_costs_cards_and_fights(write, run):
    write(campaign("house { armor_per_point 10; kinetic_damage 1234 }"), "game/campaign.ship")
    write(RULES + ship('armor 20; toughness 1; wasps "W" { count 10; score 90 }'), "game/a.ship")
    sides = 'side "R" { ship "A" }; side "B" { ship "A" { tactics { hold }; state { wasps 0 } } }'
    path = write(RULES + f'use "game"\nengagement "E" {{ {sides} }}')
    assert {"item": "armor", "points": 2}.items() <= (
        run("show", path, "--format", "json").json["ships"][0]["ledger"][0].items()
    )
    run("render", "game", "-o", "card.md")
    for text in (
        path.with_name("card.md").read_text(encoding="utf-8"),
        run("fight", path, "--seed", 1).out,
    ):
        assert "1234" in text.replace(",", "")


def test_a_ship_over_a_limit_still_fights_with_a_warning(write, run, repo):
    path = write(OVER + 'engagement "E" { side "S" { ship "A" } }', "players/a.ship")
    result = run("fight", path)
    assert result.code == 0 and "over_budget" in result.err
