"""Slips that come naturally get their own remedy, and what shipctl prints can be typed back."""

import pytest

import shipctl

SHIP = 'rules nights_dawn\nship "A" { damage_capacity 50; engines 1; maser 1 }\n'


@pytest.mark.parametrize(
    ("order", "said"),
    [
        ("jump if self.integrity < 25", "did you mean `25%`?"),
        ("if self.integrity < 25% { jump }", "a condition follows its order"),
        ("jump when self.integrity < 25%", "a condition follows its order"),
        ("turn 1-3 { hold }", "two dots"),
        ("turn left 60", "`turn` is no order"),
        ("fire if self.damage-capacity > 3", "write `self.damage_capacity`"),
        ("fire at weakest at nearest", "`at` is given twice"),
        ("fire aiming engines aiming armor", "`aiming` is given twice"),
    ],
)
def test_a_slip_in_tactics_gets_one_finding_that_names_it(write, order, said):
    [finding] = shipctl.validate(write(f'{SHIP}tactics "T" {{\n  {order}\n}}')).findings
    assert said in f"{finding.message} {finding.help}"


@pytest.mark.parametrize("test", ['win("S") < 65', "45 <= draws", 'final("A").integrity > 2'])
def test_an_expectation_cannot_lose_its_percent_sign(write, test):
    text = f'{SHIP}engagement "E" {{ side "S" {{ ship "A" }}; expect {test} }}'
    assert [f.code.name for f in shipctl.validate(write(text)).findings] == ["wrong_type"]


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (
            'rules abyss\nship "A" { weapon "W" { bac 60% } }\ntactics "T" { steer left 90° }\n',
            'rules abyss\nship "A" { weapon "W" { bac 60 } }\ntactics "T" { steer left 90 }\n',
        ),
        (
            'rules infinite_macabre\nship "A" { starship ●●●○○; Generator 3 }\n',
            'rules infinite_macabre\nship "A" { starship •••; engine 3 }\n',
        ),
    ],
)
def test_printed_notation_is_read_as_the_clean_form(write, run, typed, clean):
    def judged():
        fleet = shipctl.validate(path)
        return [finding.message for finding in fleet.findings], fleet.ships[0].budget

    path = write(typed)
    as_typed = judged()
    run("fmt", path)
    assert (path.read_text(encoding="utf-8"), judged()) == (clean, as_typed)


def test_the_api_takes_a_fleet_or_one_ship_for_a_list_of_ships(write):
    fleet = shipctl.load(write(SHIP + 'ship "B" from "A"'))
    for ships, names in ((fleet, 2), (fleet.ship("B"), 1)):
        [page] = shipctl.render(ships, "ships.md")
        assert page.read_text(encoding="utf-8").count("Private Adamist ship") == names


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_block_after_a_check_is_the_same_mistake_on_either_line(write, gap):
    text = f'{SHIP}engagement "E" {{ side "S" {{ ship "A" }}; expect draws < 1{gap}{{ }} }}'
    [finding] = shipctl.validate(write(text)).findings
    assert finding.message == "`expect` takes no block"
