"""One mistake gives one finding, in the right place, and hides no other."""

import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest
from fuzz import PIECE, damaged
from language_support import RULES, found, only, ship
from lark import Lark, UnexpectedInput
from support import ROOT

import shipctl
from shipctl.findings import Mistake, Source
from shipctl.language.parser import parse, tokens_of

FILE = """\
rules nights_dawn
ship "A" {
  cost 6
  notes "Old and slow"
  damage_capacity 50
  engines 2
  toughness 1
  wasps "Darts" {
    count 10
    score 15
  }
}
ship "B" from "A" { sensors 1 }
tactics "T" {
  launch 2 "Darts" at weakest if target.armor > 0
}
engagement "E" {
  side "Red" { ship "A" { tactics "T" } }
  side "Blue" { ship "B" }
  expect win("Red") > 10%
}
"""


@pytest.mark.parametrize(
    ("right", "wrong", "code", "line"),
    [
        ("rules nights_dawn\n", "", "missing_key", 1),
        ("nights_dawn", "nights_down", "bad_value", 1),
        ('ship "A" {\n', 'ship "A {\n', "syntax", 2),
        ('ship "A" {\n', "ship A {\n", "bad_value", 2),
        ('ship "A" {\n', 'shp "A" {\n', "unknown_key", 2),
        ('ship "A" {\n', 'ship "A"\n', "syntax", 12),
        ('and slow"', "and slow", "syntax", 4),
        ('and slow"', "; and slow", "syntax", 4),
        ('and slow"', 'and\n very slow"', "syntax", 4),
        ('"Old and slow"', '"Old and slow”', "syntax", 4),
        ('"Old and slow"', '"""Old and slow"', "syntax", 4),
        ("capacity 50", "capacity", "bad_value", 5),
        ("capacity 50", "capacity fifty", "bad_value", 5),
        ("capacity 50", "capacity 50!", "syntax", 5),
        ("capacity 50", "capacity 0", "missing_key bad_value", 5),
        ("damage_capacity", "damage_capcity", "unknown_key", 5),
        ("damage_capacity 50", "50 damage_capacity", "syntax", 5),
        ("engines 2", "engines (2)", "syntax", 6),
        ("engines 2", "engines2", "unknown_key", 6),
        ("engines 2", "engines 2 if turn > 1", "bad_value", 6),
        ('"Darts" {', '"Darts {', "syntax", 8),
        ('"Darts" {', "{", "bad_value", 8),
        ("score 15\n  }", "score 15", "syntax", 8),
        ("  }\n}", "  }", "syntax", 2),
        ('"Darts" {', '"Darts" {{', "syntax", 8),
        ("count 10", "count ten", "bad_value", 9),
        ("    count 10\n", "", "missing_key", 8),
        ("count 10", "cont 10", "unknown_key", 9),
        ('from "A"', 'from "Z"', "unknown_name", 13),
        ("sensors 1 }", "sensors 1 } }", "syntax", 13),
        ("sensors 1 }", "sensors 1 } {}", "syntax", 13),
        ("sensors 1 }", "sensors 1 } 5", "syntax", 13),
        ('tactics "T" {', 'tactics "T" ? {', "syntax", 14),
        ("launch 2", "lanch 2", "unknown_key", 15),
        ("weakest", "weekest", "bad_value", 15),
        ("armor > 0", "armor >", "syntax", 15),
        ("armor > 0", "armor > (0", "syntax", 15),
        ("armor > 0", "armor > 0 && turn > 1", "syntax", 15),
        ('side "Red"', 'side "Red', "syntax", 18),
        ('ship "B" }', 'ship "B }', "syntax", 19),
        ('ship "B" }', "ship B }", "bad_value", 19),
        ('side "Red"', 'sid "Red"', "unknown_key", 18),
        ("10%\n}\n", "10%\n}\nuse @", "syntax", 22),
        ("10%\n}\n", "10%\n}\nrequire 1 +", "syntax", 22),
    ],
)
def test_one_mistake_gives_one_finding(write, right, wrong, code, line):
    assert not found(write(FILE)) and FILE.count(right) == 1
    finding = only(write(FILE.replace(right, wrong)))
    assert finding.code.name in code.split()
    assert finding.place.line == line


def test_all_of_a_files_mistakes_come_in_one_run(write):
    text = FILE.replace("cost 6", "cost @").replace("score 15", "scor 15")
    text = text.replace("sensors 1", "sensors (").replace("> 0", ">").replace('win("Red")', "wn(x)")
    assert [finding.place.line for finding in found(write(text))] == [3, 10, 13, 15, 20]


def test_a_broken_file_does_not_hide_the_findings_of_others(write):
    write(b"\xff\xfe", "a.ship")
    write(RULES + 'ship "A" {', "b.ship")
    write("# nothing yet", "c.ship")
    write(RULES + ship("budget 1"), "d.ship")
    assert [f.code.name for f in found()] == ["encoding", "syntax", "missing_key", "over_budget"]


def test_a_file_of_something_else_is_given_up_on(write):
    findings = found(write("<p>\n" * 5000))
    assert len(findings) < 60 and "too many" in findings[-1].message


def test_recovery_reports_an_error_exactly_when_plain_lark_does():
    lark = Lark((ROOT / "grammar" / "ship.lark").read_text(encoding="utf-8"), parser="lalr")
    pieces, dice, accepted = PIECE.findall(FILE), random.Random(0), 0
    for _ in range(300):
        source, findings = Source(Path("a.ship"), damaged(pieces, pieces, dice)), []
        parse(source, findings)
        try:
            lark.parse(source.text)
        except UnexpectedInput:
            assert findings
            continue
        # These two fit the grammar, and are refused beyond it.
        assert all("division" in f.message or "belongs to nothing" in f.message for f in findings)
        theirs = lark.parse_interactive(source.text).iter_parse()
        assert [(t.type, t.start) for t in tokens_of(source)] == [
            (t.type, t.start_pos) for t in theirs
        ]
        accepted += 1
    assert accepted > 50


CLOSERS = [offset for offset, character in enumerate(FILE) if character == "}"]


@pytest.mark.parametrize("indented", [True, False])
@pytest.mark.parametrize("closer", CLOSERS)
def test_any_missing_brace_is_one_finding(write, closer, indented):
    text = FILE[:closer] + FILE[closer + 1 :]
    finding = only(write(text if indented else text.replace("  ", "")))
    assert finding.message == "this `{` is never closed"


@pytest.mark.parametrize("indent", ["  ", "\t", ""])
def test_a_file_is_read_past_an_unclosed_brace(write, indent):
    unclosed = f'ship "Open" {{\n{indent}armor 20\n'
    fleet = shipctl.validate(write(RULES + ship() + unclosed + ship("budget 1", "B")))
    assert [f.code.name for f in fleet.findings] == ["syntax", "over_budget"]
    assert fleet.findings[0].help == "add `}` before line 5"
    assert [s.name for s in fleet.ships] == ["A", "Open", "B"]
    assert fleet.ship("Open").design.armor == 20


def test_every_prefix_of_a_file_gives_two_findings_at_most(write):
    """One for the block that is open, and one for the string that is being typed."""
    for end in range(len(FILE)):
        findings = shipctl.validate("a.ship", buffers={"a.ship": FILE[:end]}).findings
        assert len(findings) <= 2, FILE[:end]


def test_the_parser_is_kept_in_the_users_cache_and_nowhere_else(write, tmp_path):
    path, cache, temporary = write(FILE), tmp_path / "cache", tmp_path / "temporary"
    temporary.mkdir()
    environment = os.environ | {"SHIPCTL_CACHE_DIR": str(cache), "TMPDIR": str(temporary)}
    for _ in ("built", "loaded"):
        command = [sys.executable, "-m", "shipctl", "validate", path]
        subprocess.run(command, env=environment, check=True, capture_output=True)
    assert len(list(cache.glob("grammar-*"))) == 1 and not list(temporary.iterdir())


def test_findings_and_their_exceptions_pickle(write):
    with pytest.raises(shipctl.Unplayable) as raised:
        shipctl.load(write(FILE.replace("count 10", "count ten")))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert str(copy) == str(raised.value)
    [finding] = copy.findings
    assert finding.blocks_play and finding.place.text == "ten"
    assert str(pickle.loads(pickle.dumps(Mistake(finding)))) == finding.message
