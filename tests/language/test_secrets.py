"""A ship's secret is printed only when it is asked for."""

import pytest
from language_support import HULL, RULES, only, ship

FORMATS = ["full", "concise", "json", "github", "sarif", "junit"]


def spread(line):
    return f'{RULES}ship "A" {{\n  {HULL}\n  {line}\n  armor 20\n}}\n'


@pytest.mark.parametrize(
    "line",
    [
        'secret "Zorg"; armr 5',
        "sensors x; SECRET: “Zorg”",
        "secret = 'Zorg's own'; armr 5",
        'secret """a\n Zorg"""; armr 5',
        'secret "Zorg',
        'secret "a\n  Zorg is\n  Zorg"',
        'secret """a\n Zorg',
        'secret "a "Zorg" b"',
        'secret "a" "Zorg"',
        "secret Zorg",
        "secret He is Zorg, really",
        "secret { Zorg }",
        'secret\n  "Zorg"',
        'secert "Zorg"',
        'secrets "Zorg"',
        'secret "Zorg"; secret "Zorg"',
        'secret "Zorg" { }',
        'class Big secret "Zorg"',
        'sensors 1 secret "Zorg"',
        'notes "open; secret "Zorg"',
        'notes """open\n  secret """Zorg"""',
        'crew "C" { secret "Zorg" }',
        'armr 5  # secret "Zorg"',
        'secret "Zorg \udce9"',
    ],
)
def test_no_finding_quotes_it(write, run, line):
    write(spread(line).replace("\n", "\r\n").encode(errors="surrogateescape"))
    checks = [run("validate", "--format", format) for format in FORMATS]
    assert {check.code for check in checks} == {1}
    for result in (*checks, run("fmt", "--diff"), run("show", ".")):
        assert "zorg" not in (result.out + result.err).lower()


def test_a_faulty_one_is_one_finding_with_its_place(write):
    write(spread('secret "He said "no", twice"'))
    assert (only().message, only().place.line) == ("a secret is one text in quotes", 4)


def test_the_word_elsewhere_hides_nothing(write, run):
    line = "notes \"Top; secret\"; class 'Pete's secret'; snsors 5  # a secret weapon"
    write(spread(line))
    assert line in run("validate").out and "snsors" in only().message


def test_fmt_masks_it_unless_asked(write, run):
    path = write(spread('secret "Zorg"\n  SENSORS 1'))
    masked = run("fmt", "--diff")
    assert 'secret "****"' in masked.out and "--secrets" in masked.err
    assert 'secret "Zorg"' in run("fmt", "--diff", "--secrets").out
    assert run("fmt").code == 0 and 'secret "Zorg"' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_show_prints_an_inherited_one_only_when_asked(write, run, format):
    write(RULES + ship('secret "Zorg"') + 'ship "B" from "A"')
    show = ("show", ".", "--ship", "B", "--format", format)
    assert "Zorg" not in run(*show).out and "Zorg" in run(*show, "--secrets").out
