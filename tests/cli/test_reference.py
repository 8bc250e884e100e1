"""`shipctl rules` and `shipctl explain`."""

import pytest
from language_support import campaign
from markdown_it import MarkdownIt
from reference_pages import FOLDER, pages
from support import codes

from shipctl import rulesets


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_the_house_numbers_that_are_listed_can_be_set_and_are_the_defaults(write, run, rules):
    listed = run("rules", rules, "--format", "json").json["house"]
    numbers = "\n".join(f"{entry['name']} {entry['default']}" for entry in listed)
    path = write(campaign(f"house {{ {numbers} }}", rules), "inner/campaign.ship")
    # An inner campaign may repeat the outer one's numbers, but not change them.
    write(campaign(rules=rules), "campaign.ship")
    assert listed and codes(path) == []


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_every_format_lists_the_same(run, rules):
    tables = run("rules", rules, "--format", "json").json
    forms = [entry["form"] for table in tables.values() if type(table) is list for entry in table]
    text = run("rules", rules).out
    assert all(f"\n  {form}" in text for form in forms)
    tokens = MarkdownIt().enable("table").parse(run("rules", rules, "--format", "md").out)
    cells = [tokens[at + 2] for at, token in enumerate(tokens[:-2]) if token.type == "tr_open"]
    assert [cell.content[1:-1] for cell in cells if cell.content != "written as"] == forms


def test_the_systems_are_listed_and_may_be_typed_by_title(run):
    assert all(name in run("rules").out for name in rulesets.NAMES)
    assert run("rules", "Night's Dawn").out == run("rules", "nights_dawn").out


def test_every_code_is_explained(run):
    for code in {code for name in rulesets.NAMES for code in rulesets.ruleset(name).codes}:
        words = " ".join(run("explain", code.name.upper()).out.split())
        assert code.rule in words and code.remedy in words


@pytest.mark.parametrize(
    ("command", "typed", "meant"), [("rules", "abys", "abyss"), ("explain", "sintax", "syntax")]
)
def test_a_slip_gets_a_suggestion(run, command, typed, meant):
    result = run(command, typed)
    assert result.code == 2 and f"did you mean `{meant}`?" in result.err


def test_the_manuals_reference_pages_are_current():
    saved = {path.name: path.read_text(encoding="utf-8") for path in FOLDER.iterdir()}
    assert saved == pages(), "run: python tests/reference_pages.py"
