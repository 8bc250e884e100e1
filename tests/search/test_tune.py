"""`tune`, against grids that `batch` plays whole."""

import re

import pytest
from support import codes

import shipctl

QUICK = ("--effort", 0.05, "--compile", "--format=json")


def expecting(condition):
    return ("  range 10 km\n", f"  range 10 km\n  expect {condition}\n")


def test_it_makes_the_smallest_change_that_holds_with_a_margin(patrol, run):
    vary = "Kestrel.damage_capacity=300..1500:50"
    path = patrol(("budget 32", ""), expecting('win("Traders") > 50%'))
    rows = run("batch", path, "-n", 10_000, "--vary", vary, "--format=json").json
    rates = {
        row["settings"]["Kestrel.damage_capacity"]: row["win_rate"]
        for row in rows["results"][0]["variants"]
    }
    done = run("tune", path, "--vary", vary, *QUICK).json
    chosen = done["settings"]["Kestrel.damage_capacity"]
    assert rates[chosen] > 0.5 and rates[chosen - 50] < 0.55
    assert done["after"]["ci95"][0] > 0.5 and done["after"]["value"] == done["after"]["win_rate"]


def test_a_limit_within_sampling_error_is_not_taken_as_met(patrol, run):
    path = patrol(("count 2", "count 1"))
    rate = shipctl.batch(shipctl.load(path).engagement(), compiled=True).sides[0].win_rate
    until = f'win("Traders") > {rate - 0.001:.4f}'
    assert run("tune", path, "--until", until, *QUICK).json["settings"]


def test_without_vary_it_changes_the_side_and_batch_then_passes(patrol, run):
    path = patrol(expecting('60% < win("Traders") < 80%'))
    done = run("tune", path, "--side", "Pirates", "--write", *QUICK)
    assert done.code == 0 and all(key.startswith("Cutter.") for key in done.json["settings"])
    assert codes(path) == [] and run("batch", path, "-n", 20_000, "--seed", 77).code == 0
    again = run("tune", path, *QUICK)
    assert again.code == 0 and again.json["outcome"] == "kept" and again.json["settings"] == {}


def test_out_holds_the_engagement_with_its_ships(patrol, run):
    options = ("--until", 'win("Traders") > 50%', "--vary", "Cutter.count=1..4", "-o", "a/b.ship")
    done = run("tune", patrol(), *options, *QUICK)
    assert done.json["settings"] == {"Cutter.count": 1} and "count 1" in done.json["text"]
    assert len(shipctl.load("a/b.ship").engagement().ships) == 2


def test_if_nothing_will_do_it_exits_1_and_shows_the_nearest(patrol, run):
    before = (path := patrol(expecting('win("Traders") > 99%'))).read_bytes()
    done = run("tune", path, "--vary", "Cutter.count=1..4", "--write", *QUICK)
    assert done.code == 1 and done.json["settings"] == {"Cutter.count": 1}
    assert path.read_bytes() == before and "Every choice was tried" in done.json["notes"][0]


@pytest.mark.parametrize(
    "answer",
    [
        ["Cutter.count=1", "Cutter.damage_capacity=450"],
        ["Cutter.count=3", "Cutter.damage_capacity=50", "Cutter.sensors=3"],
        ["Cutter.damage_capacity=50", "Cutter.armor=40"],
    ],
)
def test_it_finds_a_narrow_window_in_which_some_design_is_known_to_lie(answer, patrol):
    fleet = shipctl.load(patrol())
    rate = shipctl.batch(shipctl.variant(fleet, *answer), 30_000, compiled=True).sides[0].win_rate
    assert 0.03 < rate < 0.97
    until = f'{rate - 0.015:.4f} < win("Traders") < {rate + 0.015:.4f}'
    for seed in range(2):
        result = shipctl.tune(fleet, until=until, effort=0.1, seed=seed, compiled=True)
        low, high = result.after.ci95
        assert result.outcome == "changed" and rate - 0.015 < low and high < rate + 0.015


def test_a_narrow_window_among_very_many_values_is_found(patrol):
    fleet = shipctl.load(patrol(("budget 32", "")))
    vary, until = "Kestrel.damage_capacity=1..20000", '49% < win("Traders") < 51%'
    result = shipctl.tune(fleet, vary=vary, until=until, effort=0.1, compiled=True)
    low, high = result.after.ci95
    assert result.outcome == "changed" and low > 0.49 and high < 0.51


def test_an_expect_that_contradicts_until_is_named_and_the_nearest_meets_the_rest(patrol, run):
    own = 'win("Traders") < 30% and timeouts <= 100%'
    before = (path := patrol(expecting(own))).read_bytes()
    done = run("tune", path, "--until", '60% < win("Traders") < 80%', "--write", *QUICK)
    assert done.code == 1 and path.read_bytes() == before
    assert f"`{own}` cannot hold together with `60% <" in done.json["notes"][0]
    assert [each["passed"] for each in done.json["after"]["expectations"]] == [False, True]


@pytest.mark.parametrize("until", ['win("Traders") == 50%', '60% < win("Traders") < 40%'])
def test_a_window_narrower_than_sampling_error_is_explained(until, patrol, run):
    done = run("tune", patrol(), "--until", until, "--vary", "Cutter.count=1..3", *QUICK)
    assert done.code == 1 and "No value of" in done.json["notes"][0]


def test_it_needs_something_to_hold(patrol, run):
    done = run("tune", patrol(), *QUICK)
    assert done.code == 2 and "--until" in done.err


def test_batch_judges_expect_on_every_row(patrol, run):
    path = patrol(expecting('win("Traders") > 50%\n  expect destroyed("Cutter 2") <= 100%'))
    options = ("batch", path, "-n", 300, "--vary", "Cutter.count=1..3")
    rows = run(*options, "--format=json").json["results"][0]["variants"]
    assert [row["passed"] for row in rows] == [True, False, False]
    assert [len(row["result"]["expectations"]) for row in rows] == [1, 2, 2]
    text = run(*options).out
    assert 'destroyed("Cutter 2")  Expect' in text and text.count("FAIL 1") == 2


def test_points_are_those_of_the_side_that_is_changed(write, run):
    path = write("""rules nights_dawn
        ship "G" { budget 20; damage_capacity 200; engines 4; sensors 4; tactics { fire } }
        ship "Hulk" { damage_capacity 50 }
        engagement "E" { side "A" { ship "G" }; side "B" { ship "Hulk" } }""")
    options = ("tune", path, "--vary", "G.maser=0..4", "--until", 'win("A") > 60%', *QUICK)
    text, done = run(*options, "--format=text").out, run(*options, "--write").json
    before, after = done["before"], done["after"]
    assert after["points"] == shipctl.load(path).ship("G").points == before["points"] + 1
    assert after["points_by_side"] == {"A": after["points"], "B": 1}
    assert [change["points"] for change in done["changes"]] == [1]
    assert "A points" in text and "B points" not in text
    assert before["value_ci95"] == before["ci95"] and after["value_ci95"] == after["ci95"]


def test_the_points_of_the_changes_add_up_over_both_sides(patrol):
    vary = ["Cutter.count=1", "Cutter.damage_capacity=50", "Kestrel.damage_capacity=350"]
    fleet = shipctl.load(patrol())
    result = shipctl.tune(fleet, vary=vary, until='win("Traders") > 97%', effort=0.05)
    before, after = (own.batches[0].sides for own in (result.before, result.after))
    assert {"Cutter.count", "Cutter.damage_capacity"} <= result.settings.keys()
    moved = sum(side.points for side in after) - sum(side.points for side in before)
    assert sum(change.points for change in result.changes) == moved
    assert result.after.points - result.before.points == moved
    assert re.search("Traders points +Pirates points", shipctl.report(result))


def test_a_narrow_window_is_searched_at_the_least_effort(patrol):
    fleet = shipctl.load(patrol(("budget 32", "")))
    vary, until = "Kestrel.damage_capacity=300..1500:10", '56% < win("Traders") < 60%'
    result = shipctl.tune(fleet, vary=vary, until=until, effort=0.001, compiled=True)
    assert result.outcome == "changed" and 0.56 < result.after.win_rate < 0.6


def test_other_fights_that_will_change_are_named(patrol, write, tmp_path):
    patrol()
    sides = 'side "A" { ship "Kestrel" }; side "B" { ship "Cutter" { count 2 } }'
    raid = write(f'rules nights_dawn\nuse "patrol.ship"\nengagement "Raid" {{ {sides} }}', "r.ship")

    def notes(path):
        options = {"vary": "Cutter.damage_capacity=50", "until": 'win("A") > 99%', "effort": 0.02}
        return " ".join(shipctl.tune(shipctl.load(path), "Raid", **options).notes)

    assert '"Cutter" is also placed in "Patrol"' in notes(tmp_path)
    assert "in every fight that uses it" in notes(raid)


def test_the_rates_of_a_table_have_the_same_digits(patrol):
    result = shipctl.tune(shipctl.load(patrol()), until='win("Traders") > 60%', effort=0.05)
    before = result.before._replace(win_rate=0.915, ci95=(0.906, 0.924))
    after = result.after._replace(win_rate=0.651, ci95=(0.636, 0.666))
    text = shipctl.report(result._replace(before=before, after=after))
    assert re.search(r"As written +\d+ +92% ", text) and re.search(r"Proposed +\d+ +65% ", text)
