"""`use`, `from`, `drop` and `state`."""

import pytest
from language_support import RULES, found, only, ship
from support import codes

import shipctl

PARENT = RULES + ship(
    'cost 9; stealth; toughness 2; wasps "X" { count 10; score 15 }; budget 20', "P"
)


def heir(write, body):
    write(PARENT, "fleet/p.ship")
    return write(RULES + f'use "fleet"\nship "H" from "p" {{ {body} }}')


@pytest.mark.parametrize(
    ("body", "points"),
    [
        ("", 9),
        ("toughness 4", 11),
        ("drop stealth", 6),
        ('drop "x"', 7),
        ('wasps "x" { count 10 }', 8),
        ('wasps "Y" { count 10 }', 10),
    ],
)
def test_an_heir_replaces_namesakes_and_keeps_the_rest_but_the_claimed_cost(write, body, points):
    fleet = shipctl.validate(heir(write, body))
    assert not fleet.findings
    assert (fleet.ship("H").points, fleet.ship("H").budget) == (points, 20)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ('drop "Z"', "unknown_name"),
        ("drop armor", "unknown_name"),
        ("state { engines 2 }", "bad_value"),
        ("state { damage_capacity 0 }", "bad_value"),
        ('state { wasps "Z" 1 }', "unknown_name"),
        ("state { engnes 1 }", "unknown_key"),
        ("state { engines 1; engines 0 }", "duplicate"),
        ('tactics "None"', "unknown_name"),
        ('image "none.png"', "unreadable"),
        ("electronic_warfare 12", "over_budget"),
    ],
)
def test_an_heirs_own_mistakes(write, body, code):
    finding = only(heir(write, body))
    assert (finding.code.name, finding.place.file) == (code, "test.ship")


def test_state_costs_nothing(write):
    assert codes(heir(write, 'cost 9; state { engines 0; wasps "X" 7 }')) == []


def test_a_waiver_is_not_inherited(write):
    path = write(
        RULES + 'ship "P" { damage_capacity 50; allow underpowered "x" }; ship "H" from "P"'
    )
    assert only(path).place.text == 'ship "H" from "P"'


def test_a_parents_mistake_is_reported_once(write):
    assert only(write(RULES + 'ship "H" from "P"\n' + ship("toughness 16", "P"))).place.line == 3


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"a": 'use "a.ship"'}, "cycle"),
        ({"a": 'use "b.ship"', "b": 'use "c.ship"', "c": 'use "a.ship"'}, "cycle"),
        ({"a": 'use "."', "b": 'use "."'}, "cycle"),
        ({"a": 'ship "A" from "A"'}, "cycle"),
        ({"a": 'ship "A" from "B"; ship "B" from "A"; ship "C" from "A"'}, "cycle"),
        ({"a": 'use "gone"; ship "A" from "B"'}, "unreadable"),
        ({"a": 'use "b.ship"; ship "A" from "B"', "b": 'ship "B" {'}, "syntax"),
        ({"a": ship() + ship(name="a")}, "duplicate"),
        ({"a": 'use "b.ship"\n' + ship(), "b": ship()}, "duplicate"),
        ({"a": 'use "f"', "b": 'use "f"', "f/a": ship(), "f/b": ship()}, "duplicate"),
        ({"a": 'ship "B" from "A"', "b": ship()}, "unknown_name"),
        ({"a": 'use "b.ship"', "b": ship(), "c": 'ship "C" from "A"'}, "unknown_name"),
    ],
)
def test_one_finding_across_files(write, files, code):
    for name, text in files.items():
        write(RULES + text, f"{name}.ship")
    assert codes() == [code]


def test_files_that_do_not_see_each_other_may_share_a_name(write):
    for folder in "ab":
        write(RULES + ship(f"notes '{folder}'"), f"{folder}/base.ship")
        write(RULES + 'use "."; use "base.ship"; ship "H" from "A"', f"{folder}/heir.ship")
    fleet = shipctl.validate()
    assert not fleet.findings
    assert [heir.design.notes for heir in fleet.ships_named("H")] == ["a", "b"]


def test_a_name_comes_through_every_level_of_use(write):
    write(RULES + ship(name="Kestrel"), "c.ship")
    write(RULES + 'use "c.ship"', "b.ship")
    (finding,) = found(write(RULES + 'use "b.ship"; ship "X" from "Kestral"'))
    assert finding.help == 'did you mean "Kestrel"?'
