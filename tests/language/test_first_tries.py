"""A newcomer's first try gets one finding, with the line to write."""

import pytest
from language_support import only

from shipctl import rulesets
from shipctl.language.schema import keys_of, spellings_of
from shipctl.language.words import squash

SOUND = {
    "nights_dawn": "damage_capacity 50; engines 1",
    "abyss": "structure 5; hull 10",
    "infinite_macabre": "chassis 2",
}


@pytest.mark.parametrize(
    ("typed", "system"),
    [
        ('rules "Night\'s Dawn"', "nights_dawn"),
        ("rules Night's Dawn", "nights_dawn"),
        ("Rules: The Night’s Dawn RPG", "nights_dawn"),
        ('rules "nights_dawn"', "nights_dawn"),
        ("rules The Abyss", "abyss"),
        ("system abyss", "abyss"),
        ("rules 'Infinite Macabre'", "infinite_macabre"),
        ("rules macabre", "infinite_macabre"),
    ],
)
def test_a_title_in_any_spelling(write, typed, system):
    finding = only(write(f'{typed}\nship "A" {{ {SOUND[system]} }}'))
    assert finding.help.endswith(f"write it as: rules {system}")


@pytest.mark.parametrize(
    ("system", "body", "help"),
    [
        ("nights_dawn", "engines 1; hull 400", "damage_capacity 400"),
        ("nights_dawn", "engines 1; Hit Points 400", "damage_capacity 400"),
        ("nights_dawn", "+masers 2", "did you mean `maser`?"),
        ("nights_dawn", "+jump_drive", "write it as: nodes"),
        ("nights_dawn", "+crew 6", 'crew "Name" { … }'),
        ("nights_dawn", "+crew 6", "complement 6"),
        ("nights_dawn", "+wasps 24", 'wasps "Name" { count 24 }'),
        ("nights_dawn", "+missiles 20", 'wasps "Name" { count 20 }'),
        ("nights_dawn", "+gunnery 3", 'crew "Name" { gunnery 3 }'),
        ("nights_dawn", "+space defens no", "did you mean `space_defense`?"),
        ("nights_dawn", "+crew Joshua Calvert { pilot 4 }", 'crew "Joshua Calvert" { … }'),
        ("nights_dawn", "+class Light trader", 'class "Light trader"'),
        ("nights_dawn", "+zzz 3", "`shipctl rules` lists"),
        ("abyss", "structure 5; hp 10", "hull 10"),
        ("abyss", "+engines 6", "thrust 6"),
        ("abyss", "+guns 2", 'weapon "Name" { bac N; damage 2d6+1; range N }'),
        ("abyss", '+weapon "G" { accuracy 60; damage 1d6; range 5 }', "bac 60"),
        ("infinite_macabre", "size 3", "chassis 3"),
        ("infinite_macabre", "armor 2", 'module "Name" { armor 2 }'),
        ("infinite_macabre", "crew 2", 'crew "Name" { … }'),
        ("infinite_macabre", 'crew "Rook" { piloting 3 }', "drive 3"),
    ],
)
def test_a_key(write, run, system, body, help):
    body = body.replace("+", f"{SOUND[system]}; ")
    finding = only(write(f'rules {system}\nship "A" {{ {body} }}\n'))
    assert help in finding.help and len(finding.help) < 120
    assert run("fmt", "--check").code == 0


def test_a_ships_name_without_quotes(write):
    finding = only(write('rules abyss\nship Lady Macbeth from "A" { hull 3 }'))
    assert finding.help == 'write it as: ship "Lady Macbeth" from "A" { … }'


@pytest.mark.parametrize("system", rulesets.NAMES)
def test_each_synonym_stands_for_one_key_and_hides_none(system):
    design = rulesets.ruleset(system).design
    for block in [design, *filter(None, (key.kind.inner for key in keys_of(design).values()))]:
        synonyms = getattr(block, "SYNONYMS", {})
        others = [squash(other) for words in synonyms.values() for other in words.split()]
        assert set(synonyms) <= set(keys_of(block)) and len(others) == len(set(others))
        # `crew 6` is the one first try that starts with a key.
        assert set(others) & set(spellings_of(block)) <= {"crew"}
