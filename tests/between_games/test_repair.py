"""The bill, and `repair`."""

import pytest

import shipctl

CAMPAIGN = 'rules nights_dawn\ncampaign "C" { wasps "Lances" { count 20; score 15; cost 7 } }\n'
SHIPS = """\
rules nights_dawn
ship "Lady" {
  armor 100; damage_capacity 300; engines 5; toughness 9; life_support 1
  wasps from "Lances"
  wasps "Darts" { count 10 }
  secret "She is stolen."
  state {
    armor 90  # a graze
    engines lost 2
    wasps "Lances" spent 5
    wasps "Darts" spent 1
    faded 1
  }
}
ship "Refit" from "Lady" { armor 200 }
"""


@pytest.fixture
def ships(write):
    write(CAMPAIGN, "campaign.ship")
    return write(SHIPS)


def owed(name):
    return [line.item for line in shipctl.repair(ship=name, write=False).bill.lines]


def test_the_bill_is_a_share_of_what_was_paid(ships, run):
    [ship] = run("show", ships, "--ship", "Lady", "--format", "json").json["ships"]
    assert [(line["item"], line["points"], line["dollars"]) for line in ship["bill"]["lines"]] == [
        ("armor lost 10", 0.5, 100_000),
        ("engines lost 2", 2, 400_000),
        ('wasps "Lances" spent 5', 1.75, 350_000),
        ('wasps "Darts" spent 1', 0.1, 20_000),
        ("faded 1", 0, 0),
    ]
    assert (ship["bill"]["points"], ship["bill"]["dollars"]) == (4.35, 870_000)
    assert "total 4.35 $870,000" in " ".join(run("show", ships).out.split())


def test_a_whole_repair_removes_the_block_and_keeps_its_comment(ships, run):
    done = run("repair", "--ship", "Lady")
    assert done.code == 0 and "$870,000" in done.out and "stolen" not in done.out
    start, end = SHIPS.index("state {"), SHIPS.index('\n}\nship "Refit"')
    assert ships.read_text(encoding="utf-8") == SHIPS[:start] + "# a graze" + SHIPS[end:]
    assert "Nothing to repair" in run("repair", "--ship", "Lady").out


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        (["Armour"], 0.5),
        (["engines", "darts"], 2.1),
        (["wasps"], 1.85),
        (["wasps.Lances"], 1.75),
        (['wasps "Lances"'], 1.75),
    ],
)
def test_keys_choose_what_is_repaired(ships, run, keys, points):
    done = run("repair", ships, "--ship", "Lady", *keys, "--format", "json").json
    assert done["bill"]["points"] == points
    assert done["remaining"]["points"] == pytest.approx(4.35 - points)
    assert owed("Lady") == [line["item"] for line in done["remaining"]["lines"]]
    assert ("faded 1" in owed("Lady")) == ("engines" not in keys)


def test_an_inherited_state_is_cleared_on_the_heir_alone(ships):
    before = owed("Lady")
    shipctl.repair(ship="Refit", keys=["engines", "wasps"])
    assert (owed("Refit"), owed("Lady")) == (["armor lost 10"], before)
    shipctl.repair(ship="Refit")
    assert (owed("Refit"), owed("Lady")) == ([], before)


def test_a_refit_that_would_start_destroyed_can_be_repaired(ships, run):
    ships.write_text(SHIPS.replace("faded 1", "damage_capacity lost 300"), encoding="utf-8")
    assert run("validate", ships).code == run("repair", "--ship", "Lady", "armor").code == 1
    assert run("repair", "--ship", "Lady").code == run("validate", ships).code == 0


def test_a_crew_that_is_out_keeps_its_ship_disabled(ships, run):
    ships.write_text(SHIPS.replace("faded 1", "disabled; crew_damage 30"), encoding="utf-8")
    done = run("repair", "--ship", "Lady", "disabled")
    assert done.code == 2 and "puts its crew out" in done.err


@pytest.mark.parametrize(
    ("arguments", "code"), [(["armr"], 2), (["lost.ship"], 2), (["--dry-run"], 0), (["sensors"], 0)]
)
def test_nothing_is_written(ships, run, arguments, code):
    assert run("repair", "--ship", "Lady", *arguments).code == code
    assert ships.read_text(encoding="utf-8") == SHIPS


GUN = 'weapon "Gun" { bac 50; damage 1d6; range 5; ammunition 8; cost 6 }'


@pytest.mark.parametrize(
    ("game", "house", "keys", "points"),
    [
        ("abyss", "hull_price 0.5", "structure 5; hull 40; state { hull lost 9 }", [4.5]),
        ("abyss", "", f"structure 5; hull 9; {GUN}; state {{ ammunition spent 2 }}", [1.5]),
        (
            "abyss",
            "ammunition_price 0.25",
            f"structure 5; hull 9; {GUN}; state {{ ammunition spent 2 }}",
            [0.5],
        ),
        (
            "infinite_macabre",
            "attribute_price 3",
            "chassis 3; state { superficial 2; patched 1; structural 1; critical 2; power 1 }",
            [0, 1.5, 1.5, 3, 0],
        ),
    ],
)
def test_games_without_money(write, run, game, house, keys, points):
    write(f'rules {game}\ncampaign "C" {{ house {{ {house} }} }}', "campaign.ship")
    path = write(f'rules {game}\nship "S" {{ {keys} }}')
    bill = run("repair", "--ship", "S", "--format", "json").json["bill"]
    assert ([line["points"] for line in bill["lines"]], bill["dollars"]) == (points, None)
    assert not shipctl.load(path).ship("S").state


def test_a_course_is_no_damage(write):
    path = write('rules abyss\nship "S" { structure 5; hull 9; state { hull 3; momentum 4 } }')
    shipctl.repair(ship="S")
    assert "state { momentum 4 }" in path.read_text(encoding="utf-8")
