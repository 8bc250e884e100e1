"""Ships as Infinite Macabre's authors write them."""

import pytest
from language_support import found, meaning, only

import shipctl


def macabre(body):
    return f'rules infinite_macabre\nship "A" {{ {body} }}\n'


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ('Spacecraft OOO "Ash"; Chassis: oo', 'starship ••• "Ash"; chassis ••'),
        ('System O; crew "R" { wits OOO }', 'systems •; crew "R" { wits ••• }'),
        ('module "G" { damage +2L }', 'module "G" { damage 2 structural }'),
        ('module "G" { damage 1b }', 'module "G" { damage 1 superficial }'),
        ('module "G" { damage +1 Aggravated }', 'module "G" { damage 1 critical }'),
        ("Hull Integrity: 2; Cyber-Defence 1", "hull_integrity 2; cyber_defense 1"),
    ],
)
def test_a_typed_form(write, run, typed, clean):
    expected = meaning(write(macabre(clean)))
    path = write(macabre(typed))
    assert meaning(path) == expected and not found(path)
    run("fmt")
    assert path.read_text(encoding="utf-8") == macabre(clean)


def test_letters_are_dots_only_where_nothing_else_can_be_meant(write):
    assert "ambiguous" in only(write(macabre("chassis OOOoo"))).message
    assert only(write('rules abyss\nship "A" { structure 1; hull 1; armor O }')).place.text == "O"


RATINGS = "chassis 3; engine 4; propulsion 2; systems 2"
# Worked out from the text's formulas, with a pilot whose Wits and Dexterity are 2.
STATS = {
    "hull_integrity": 6,
    "power": 8,
    "thrust": 2,
    "maneuverability": -1,
    "silhouette": 1,
    "defense": 3,
    "cyber_defense": 2,
    "hard_points": 6,
    "capacitance": 8,
    "protocols": 4,
    "crew_positions": 8,
}


@pytest.mark.parametrize(("word", "value"), STATS.items())
def test_a_stated_stat_is_checked_as_cost_is(write, word, value):
    heir = 'ship "B" from "A" { chassis 1; engine 1; propulsion 3; systems 1 }'
    assert not found(write(macabre(f"{RATINGS}; {word} {value}") + heir))
    path = write(macabre(f"{RATINGS}; {word} {value + 1}"))
    assert only(path).code.name == "stat_mismatch" and f"`{word} {value}`" in only(path).help
    assert shipctl.load(path).ship("A").stat(word) == value


@pytest.mark.parametrize(
    ("body", "payable"),
    [
        ('module "G" { damage 1; power 2 }', True),
        ('module "G" { damage 1; power 3 }', False),
        ('module "G" { damage 1; power 3 }; module "Cell" { backup_power 1 }', True),
        ('module "Cell" { backup_power 5; power 3 }', False),
        ('module "G" { damage 1; mana 1 }', False),
        ('starship 3; manadrive 1; module "G" { damage 1; mana 3 }', True),
        ('starship 3; manadrive 1; module "Wards" { shields 1; mana 4 }', False),
    ],
)
def test_a_module_that_can_never_be_paid_for(write, body, payable):
    assert [f.code.name for f in found(write(macabre(body)))] == ([] if payable else ["unpayable"])
