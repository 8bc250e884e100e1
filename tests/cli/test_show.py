"""`show`, on ships whose costs are worked out in the examples."""

import csv
import io
import re

from support import EXAMPLES

DAWN = EXAMPLES / "nights_dawn.ship"
HULL = "damage_capacity 100; engines 1; sensors 1"


def test_text_has_the_stat_block_power_budget_and_ledger(run):
    result = run("show", DAWN, "--ship", "kestrel")
    assert (result.code, result.err) == (0, "")
    assert result.out.startswith("Kestrel  47 points of 50\n")
    for line in (
        "Engines +5 +4 effective",
        "effective +4",
        "armor +100 at 1 per 20 +5",
        "total +47",
    ):
        assert re.search(f"(?m)^  {line}$", result.out)
    assert "−2 at 75, −4 at 60" in result.out and "Halcyon" not in result.out


def test_json_ledgers_add_up_to_the_claimed_costs(run):
    document = run("show", DAWN, "--format", "json").json
    kestrel, halcyon, *_ = document["ships"]
    assert document["schema"] == 1
    assert (kestrel["name"], kestrel["rules"], kestrel["budget"]) == ("Kestrel", "nights_dawn", 50)
    for ship, cost in ((kestrel, 47), (halcyon, 31)):
        assert ship["points"] == sum(line["points"] for line in ship["ledger"]) == cost
    assert (halcyon["budget"], halcyon["stats"]["mental"]) == (None, 13)


def test_csv_has_a_row_a_ship_whatever_its_game(run):
    rows = list(csv.DictReader(io.StringIO(run("show", EXAMPLES, "--format", "csv").out)))
    assert len(rows) == len(run("show", EXAMPLES, "--format", "json").json["ships"])
    for row in rows:
        spent = (int(value or 0) for key, value in row.items() if key.startswith("points."))
        assert sum(spent) == int(row["points"])


def test_state_notes_and_breaches_are_shown(write, run):
    write(
        f"rules nights_dawn\nship 'A' {{ {HULL}; budget 1; notes 'Old.'; state {{ sensors 0 }} }}"
    )
    result = run("show", "test.ship")
    assert result.code == 0 and "over_budget" in result.err
    assert "! costs 4 points, over its budget of 1" in result.out
    assert re.search(r"State\n.*\n  sensors +0\n", result.out) and "  Old.\n" in result.out
    (ship,) = run("show", "test.ship", "--format", "json").json["ships"]
    assert [breach["code"] for breach in ship["breaches"]] == ["over_budget"]


def test_a_name_is_no_formula_and_no_control_code(write, run):
    write(f"rules nights_dawn\nship '=1+1' {{ {HULL}; notes '\x1b[2J' }}")
    assert run("show", "test.ship", "--format", "csv").out.split("\n")[1].startswith("'=1+1,")
    assert "\x1b" not in run("show", "test.ship").out


def test_an_unsound_ship_or_a_wrong_name_shows_nothing(write, run):
    unsound = run("show", write("rules nights_dawn\nship 'A' { armr 1 }"))
    assert (unsound.code, unsound.out) == (1, "")
    unknown = run("show", DAWN, "--ship", "Kestral")
    assert unknown.code == 2 and 'did you mean "Kestrel"' in unknown.err


def test_a_ships_own_waiver_is_given_with_its_reason(run, write):
    file = write(
        f'rules nights_dawn\nship "A" {{ {HULL}; maneuvering 8\nallow unusual_rating "Racer" }}'
    )
    assert "\n  Reason: Racer (test.ship:3:1)\n" in run("show", file).out
    (ship,) = run("show", file, "--format", "json").json["ships"]
    assert [(w["code"], w["reason"]) for w in ship["waivers"]] == [("unusual_rating", "Racer")]


def test_a_campaigns_waiver_is_given_with_its_reason(run, write):
    write(
        'rules nights_dawn\ncampaign "C" {\nbudget 1\nallow over_budget "A gift" }', "campaign.ship"
    )
    file = write(f'rules nights_dawn\nship "A" {{ {HULL} }}')
    text = run("show", file).out
    assert re.search(
        r"Waived over_budget: costs 4 points.*\n  Reason: A gift \(campaign.ship:4:1", text
    )
    (ship,) = run("show", file, "--format", "json").json["ships"]
    (waiver,) = ship["waivers"]
    assert ship["breaches"] == [] and "costs 4 points" in waiver.pop("message")
    place = {"file": "campaign.ship", "line": 4, "column": 1}
    assert waiver == {"code": "over_budget", "reason": "A gift", **place}


def test_json_has_every_key_of_every_part(write, run):
    write("""
        rules nights_dawn
        wasps "Darts" { count 20; payload nuke }
        ship "A" { damage_capacity 50; engines 1; toughness 2; wasps "Fore" from "darts" }
    """)
    (ship,) = run("show", ".", "--format", "json").json["ships"]
    wasps, crew = ship["parts"]
    expected = {"kind": "wasps", "name": "Fore", "from": "Darts", "count": 20, "score": 10}
    expected |= {"payload": "nuke", "drive": "fusion", "duty": "attack"}
    assert wasps.items() >= expected.items() and wasps["points"] == ship["ledger"][-1]["points"]
    assert (crew["kind"], crew["station"], crew["dexterity"]) == ("crew", "crew", 2)
