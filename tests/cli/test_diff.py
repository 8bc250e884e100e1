"""`shipctl diff`, against real repositories."""

import shutil
from pathlib import Path

import pytest
from language_support import RULES, campaign, costing, ship
from support import EXAMPLES, git

import shipctl

ARMS = 'maser 2; sensors 3; toughness 3; life_support 1; wasps "Darts" { count 10 }'
FIGHT = 'use "ships"\nengagement "E" { side "Red" { ship "A" }; side "Blue" { ship "B" } }\n'
QUICK = ("-n", 60, "--no-compile")


def commit():
    git("init", "-b", "main")
    git("add", "-A")
    git("commit", "-m", "Ships")


def armed(name="A", more="", arms=ARMS):
    return f'{RULES}ship "{name}" {{ damage_capacity 50; engines 4; {arms}; {more} }}\n'


@pytest.fixture
def fleet(write):
    write(campaign("budget 20"), "campaign.ship")
    write(armed(), "ships/a.ship")
    write(armed("B"), "ships/b.ship")
    write(RULES + FIGHT, "fight.ship")
    commit()


@pytest.fixture
def diff(run):
    def diff(*arguments):
        results = [run("diff", *QUICK, *arguments, "--format", f) for f in ("text", "md", "json")]
        assert [result.code for result in results] == [0, 0, 0], results
        return results[-1].json

    return diff


def changes(entry):
    return {c["key"]: (c["before"], c["after"], c["points"]) for c in entry["changes"]}


def nothing(found):
    return not (found["ships"] or found["engagements"] or found["campaigns"])


def test_spelling_layout_files_and_shared_parts_are_no_change(fleet, write, diff, run):
    Path("ships/a.ship").unlink()
    arms = 'SENSORS: 3; toughness 3; life support 1; maser 2; wasps from "darts"; armour 0 # x\n'
    write(armed(arms=arms) + 'wasps "Darts" { payload kinetic; count 10 }', "ships/new/moved.ship")
    assert nothing(diff()) and run("diff").out == "Nothing has changed since HEAD\n"


@pytest.mark.parametrize("example", sorted(EXAMPLES.glob("*.ship")), ids=lambda path: path.stem)
def test_every_games_example_is_the_same_as_itself_and_can_be_added(write, diff, example):
    git("init")
    write(example.read_bytes())
    added = diff("-n", 2)
    assert {entry["status"] for entry in added["ships"] + added["engagements"]} == {"added"}
    commit()
    write(b"# moved down\n" + example.read_bytes())
    assert nothing(diff())


def test_keys_parts_points_and_what_is_free(fleet, write, diff):
    before = shipctl.load().ship("A").points
    arms = ARMS.replace("count 10", "count 30; payload laser")
    write(armed(more='armor 200; crew "Ace" { gunnery 6 }; notes "x"', arms=arms), "ships/a.ship")
    (a,) = diff()["ships"]
    assert (a["status"], a["points"], a["legal"]) == (
        "changed",
        [before, before + 12],
        [True, False],
    )
    assert changes(a) == {
        "notes": ("", "x", 0),
        "armor": (0, 200, 10),
        "Darts.count": (10, 30, 2),
        "Darts.payload": ("kinetic", "laser", 0),
        'crew "Ace"': (None, "{ gunnery 6 }", 0),
        'crew "Crew"': ("{}", None, 0),
    }
    free = [change["key"] for change in a["changes"] if change["free"]]
    assert free == ["Darts.payload", 'crew "Ace"', 'crew "Crew"']


def test_the_odds_are_those_of_two_batches_and_git_is_left_alone(fleet, write, diff):
    def rates():
        result = shipctl.batch(shipctl.load().engagement(), 60, compiled=False)
        return [side.win_rate for side in result.sides]

    before = rates()
    write(armed(more="armor 400"), "ships/a.ship")
    files = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    (engagement,) = diff()["engagements"]
    assert files == {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    red, blue = engagement["sides"]
    assert ([red["before"], blue["before"]], [red["after"], blue["after"]]) == (before, rates())
    assert red["change_ci95"][0] > 0 > blue["change_ci95"][1]


def test_shared_dice_leave_almost_no_doubt_about_a_useless_change(fleet, write, diff):
    write(armed(more="zero_tau_pods 1"), "ships/a.ship")
    for side in diff()["engagements"][0]["sides"]:
        assert side["before"] == side["after"] and side["change_ci95"][1] < 0.04


def test_the_campaign_and_the_prices_that_follow_from_it(fleet, write, diff):
    write(campaign('budget 20; wasps "Darts" { count 10; cost 1 }'), "campaign.ship")
    write(armed(arms=ARMS.replace('"Darts" { count 10 }', 'from "Darts"')), "ships/a.ship")
    commit()
    limits = 'budget 30; deny uncatalogued; require armor < 9; wasps "Darts" { count 10; cost 4 }'
    write(campaign(limits), "campaign.ship")
    found = diff()
    assert changes(found["campaigns"][0]) == {
        "budget": (20, 30, 0),
        "deny uncatalogued": (None, True, 0),
        'wasps "Darts".cost': (1, 4, 0),
        "require": (None, "armor < 9", 0),
    }
    a, b = found["ships"]
    assert changes(a) == {'points.wasps "Darts"': (1, 4, 3)} and b["legal"] == [True, False]
    assert not found["engagements"]


def test_house_numbers_tactics_and_placed_ships_touch_an_engagement(fleet, write, diff):
    write(campaign("budget 20; house { kinetic_damage 1 }"), "campaign.ship")
    assert len(diff()["engagements"]) == 1
    commit()
    placed = 'ship "B" { count 2; tactics { turn 2..3 { hold } } }'
    write(RULES + FIGHT.replace('ship "B"', placed), "fight.ship")
    assert changes(diff()["engagements"][0]) == {
        "B.count": (1, 2, 0),
        "B.tactics": ("stock", "{ turn 2..3 { hold } }", 0),
    }
    swapped = RULES + 'use "ships"\nengagement "E" { side "Blue" { ship "B" }\n'
    write(swapped + 'side "Red" { ship "A" } }', "fight.ship")
    assert nothing(diff())
    write(swapped + 'side "Red" { ship "A" }; turns 9 }', "fight.ship")
    assert all(side["change_ci95"] for side in diff()["engagements"][0]["sides"])


def test_new_and_deleted_files(fleet, write, diff):
    write(costing(5, "C"), "c.ship")
    (c,) = diff("c.ship")["ships"]
    assert (c["status"], c["points"]) == ("added", [None, 5]) and not diff("c.ship")["campaigns"]
    shutil.rmtree("ships")
    assert [s["status"] for s in diff("ships")["ships"]] == ["removed", "removed"]
    found = diff()
    assert found["errors_after"] and "errors" in found["engagements"][0]["note"]


@pytest.mark.parametrize("text", [b"\xff", b"}", armed(more="armor x").encode(), b"rules abyss"])
def test_errors_on_either_side_are_reported(fleet, write, diff, text):
    write(text, "ships/a.ship")
    found = diff()
    assert found["errors_after"] and not any(s["changes"] for s in found["ships"])
    assert [side["after"] for side in found["engagements"][0]["sides"]] == [None, None]
    commit()
    write(armed(), "ships/a.ship")
    assert diff()["errors_before"] and nothing(diff("--base", "HEAD~1"))


def test_a_folder_as_the_base(fleet, write, diff, tmp_path_factory):
    copy = shutil.copytree(".", tmp_path_factory.mktemp("base") / "old")
    shutil.copytree(copy, "kept", ignore=shutil.ignore_patterns(".git"))
    write(armed(more="stealth"), "ships/a.ship")
    for arguments in (
        ["ships", "--base", copy],
        ["ships/a.ship", "--base", copy],
        ["--base", "kept"],
    ):
        found = diff(*arguments)
        assert [list(changes(a)) for a in found["ships"]] == [["stealth"]] and not found[
            "campaigns"
        ]


@pytest.mark.parametrize(
    "arguments", [["--base", "nope"], ["--base=--all"], ["nope"], ["--base", "ships"]]
)
def test_what_cannot_be_compared_is_refused(fleet, run, arguments):
    git("branch", "ships")
    assert run("diff", *arguments).code == 2


def test_a_secret_is_only_said_to_have_changed(write, run):
    write(RULES + ship('secret "Zorg"'))
    commit()
    write(RULES + ship('secret "Zorg II"'))
    for format in ("text", "md", "json"):
        hidden = run("diff", "--format", format).out
        assert "secret" in hidden and "Zorg" not in hidden
        assert "Zorg II" in run("diff", "--format", format, "--secrets").out


def test_users_text_stays_text_in_markdown(write, run):
    name = "<b>x|[y](z)"
    write(RULES + ship(name=name))
    commit()
    write(RULES + ship(f'notes """a\n# b|c"""; crew "{name}"', name))
    page = run("diff", "--format", "md").out
    assert "<b>" not in page and "[y]" not in page and r"| a \# b\|c |" in page


HULL = "structure 9; hull 50"
DARTS = f"damage_capacity 50; engines 4; {ARMS}"


@pytest.mark.parametrize(
    ("rules", "design", "state", "shown"),
    [
        ("abyss", HULL, "hull lost 41", "lost 41"),
        ("abyss", HULL, "hull 9", 9),
        ("abyss", HULL, "disabled", True),
        ("nights_dawn", DARTS, 'wasps "Darts" spent 4', "spent 4"),
        ("nights_dawn", DARTS, "wasps 6", 6),
        ("infinite_macabre", "chassis 2", "structural 2", 2),
    ],
)
def test_state_is_damage_or_repair_with_its_bill(write, diff, run, rules, design, state, shown):
    if rules == "abyss":
        write('rules abyss\ncampaign "C" { house { hull_price 0.5 } }', "campaign.ship")
    path = write(f'rules {rules}\nship "A" {{ {design} }}', "a.ship")

    def only_change():
        [ship] = diff()["ships"]
        [change] = ship["changes"]
        text = run("diff").out
        assert change["wear"] in text and "free" not in text and "no cost" not in text
        return [change[key] for key in ("before", "after", "wear", "bill", "free")]

    commit()
    write(f'rules {rules}\nship "A" {{ {design}; state {{ {state} }} }}', "a.ship")
    damaged = only_change()
    commit()
    bill = run("repair", path, "--ship", "A", "--format", "json").json["bill"]["points"]
    assert damaged == [None, shown, "damage", bill, False]
    assert only_change() == [shown, None, "repair", bill, False]


def test_part_of_a_repair_is_billed_at_the_price_before_a_refit(write, diff, run):
    write('rules abyss\ncampaign "C" { house { hull_price 0.5 } }', "campaign.ship")
    write('rules abyss\nship "A" { hull 50; state { hull lost 41 } }', "a.ship")
    commit()
    write('rules abyss\nship "A" { hull 61; state { hull lost 10; momentum 3 } }', "a.ship")
    text = " ".join(run("diff").out.split())
    assert "state.hull lost 41 lost 10 repair billed at 15.5 points" in text
    assert "state.momentum — 3 free" in text
