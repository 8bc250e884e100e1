"""Files as people type and save them mean what the clean file means, and `fmt` makes them it."""

import re
import shutil
from pathlib import Path

import pytest
from language_support import RULES, meaning, only, ship
from support import ROOT

from shipctl import rulesets

CLEAN = """\
rules nights_dawn

ship "Kestrel" {
  budget $20,000,000
  armor 100
  damage_capacity 1000
  engines 5; maneuvering 4; sensors 4; toughness 6
  space_defense 15
  stealth no
  wasps "Lances" { count 20; payload kinetic }
  allow illegal_equipment "Licensed"
  maser 5
  state { wasps "Lances" 7 }
}

ship "Heir" from "Kestrel" { drop space_defense; drop maser }

tactics "Brawl" {
  turn 2..4 { launch 8 "Lances" at "Heir" }
  fire at weakest if self.armor * 2 >= -1 + 1000 / 10 and not (target.integrity < 25%)
}

engagement "Duel" {
  side "Red" { ship "Kestrel" { tactics "Brawl" } }
  side "Blue" { ship "Heir" }
  expect win("Red") > 1% or final("Heir").armor == 0
}
"""
TYPED = [
    ("armor 100", "ARMOR 100"),
    ("armor 100", "armor: 100"),
    ("armor 100", "armor=100"),
    ("armor 100", "Armour\t=\u00a0100;"),
    ("damage_capacity 1000", "damage-capacity 1,000"),
    ("damage_capacity 1000", "Damage Capacity: 1_000"),
    ("$20,000,000", "$20_000_000"),
    ("maneuvering", "manoeuvring"),
    ("space_defense", "Space Defence"),
    ("stealth no", "stealth: False"),
    ("illegal_equipment", "Illegal Equipment"),
    ("kinetic", "Kinetic"),
    ("rules nights_dawn", "Rules: Nights Dawn"),
    ('"Lances"', "“Lances”"),
    ('"Kestrel"', "'Kestrel'"),
    ('"Heir"', "‘Heir’"),
    ('from "Kestrel"', 'FROM "kestrel"'),
    ('{ ship "Kestrel"', '{ Ship "KESTREL"'),
    ('{ tactics "Brawl"', '{ tactics: "brawl"'),
    ('"Lances" at "Heir"', '"lances" AT "heir"'),
    ('"Lances" 7', '"LANCES" = 7'),
    ('win("Red")', 'WIN ( "red" )'),
    (").armor ==", ") . Armour ="),
    ("if self.armor * 2 >= -1 + 1000 /", "IF Self.Armour×2≥−1+1,000/"),
    ("and not (", "AND Not("),
    ("2..4", "2 .. 4"),
    (" {", "\n{"),
    ("  ", "\t"),
    (" ", "\u00a0"),
    ("\n", "\r\n"),
    ("\n", "\r"),
    ("\n", "  \n"),
    ("\n\n", "\n\n\n\n"),
    ("rules", "\ufeff\n\nrules"),
]


@pytest.mark.parametrize(("clean", "typed"), TYPED)
def test_a_typed_form_means_the_clean_one_and_is_formatted_to_it(write, run, clean, typed):
    assert clean in CLEAN
    expected = meaning(write(CLEAN, "clean.ship"))
    assert expected[1] and not expected[2]
    path = write(CLEAN.replace(clean, typed).encode(), "typed/A.SHIP")
    assert meaning("typed") == expected
    assert run("fmt", "typed").code == 0
    assert path.read_text(encoding="utf-8") == CLEAN


@pytest.mark.parametrize(
    ("body", "code", "cause"),
    [
        ("armor 1,5", "bad_value", "ambiguous"),
        ("armor 1.000", "bad_value", "ambiguous"),
        ("armor 1 000", "bad_value", "no spaces"),
        ("armor 2.5", "bad_value", "whole number"),
        ("armor -20", "bad_value", "at least 0"),
        ("cost -1", "bad_value", "at least 0"),
        ("armor 20; Armour 40", "duplicate", "twice"),
        ("armor 20 sensors 2", "bad_value", "`;` missing"),
        ("armor 20, sensors 2, maser 1", "syntax", "`;`"),
        ("armor\u200b 20", "syntax", "ZERO WIDTH SPACE"),
        ("sensor 4; cost 6", "unknown_key", "did you mean `sensors`?"),
        ("tactics { hold if turn // 2 > 1\n}", "syntax", "division"),
        ("tactics { hold if (turn // 2) > 1\n}", "syntax", "division"),
        ("tactics { hold if self.damage-capacity > 1 }", "unknown_name", "self.damage"),
    ],
)
def test_what_is_ambiguous_names_its_cause(write, body, code, cause):
    finding = only(write(RULES + ship(body)))
    assert finding.code.name == code
    assert cause in finding.message + finding.help


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_says_how_to_save_it(write, encoding):
    finding = only(write((RULES + ship('notes "café"')).encode(encoding)))
    assert finding.code.name == "encoding"
    assert "UTF-8" in finding.message and "Save As" in finding.help


def test_strings_have_no_escapes_and_close_with_their_own_quote(write):
    notes = {r'"C:\new # {x}; //"': r"C:\new # {x}; //", "'Ash's \"Pride\"'": 'Ash\'s "Pride"'}
    notes['"""\n  one\n    "two"\n  """'] = 'one\n  "two"'
    for typed, text in notes.items():
        assert meaning(write(RULES + ship(f"notes {typed}")))[0][0][1] == text


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_every_games_words_may_be_shouted_and_assigned(write, run, rules):
    def retype(match):
        indent, first, word = match.groups()
        return f"{indent}{first.upper()}: " if first else word.upper() if word else match[0]

    shutil.copytree(ROOT / "ships" / rules, "clean")
    run("fmt", "clean")
    paths = sorted(Path("clean").glob("*.ship"))
    for path in paths:
        pattern = r'"""[\s\S]*?"""|"[^"\n]*"|#.*|^( *)(\w+) (?!if )|(\w+)'
        write(
            re.sub(pattern, retype, path.read_text(encoding="utf-8"), flags=re.M).encode(),
            f"typed/{path.name}",
        )
    assert meaning("typed") == meaning("clean")
    run("fmt", "typed")
    assert [Path("typed", p.name).read_text(encoding="utf-8") for p in paths] == [
        p.read_text(encoding="utf-8") for p in paths
    ]
