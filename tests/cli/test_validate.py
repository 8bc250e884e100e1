"""`shipctl validate`: exit codes and formats."""

import re
import subprocess
import sys
from urllib.parse import quote
from xml.etree import ElementTree

import pytest
from language_support import RULES, campaign, costing, ship

FORMATS = ["full", "concise", "json", "github", "sarif", "junit"]
NAME = "100%0A ##[error] <b>&]]> {0} [a](b) \x1b[2J\uffff 🚀"
# Windows allows no colon in a file's name.
FILE = "#a,b %.ship" if sys.platform == "win32" else "::a,b %.ship"


@pytest.fixture
def fleet(write, monkeypatch):
    """An error in an awkwardly named file, a warning, a note, and a file with none."""
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    write(costing(5, NAME, "budget 2"), FILE)
    write(RULES + 'ship "W" { damage_capacity 50 }', "sub/warned.ship")
    write(RULES + ship("sensors 6"), "sub/noted.ship")
    write(RULES + ship(), "sub/well.ship")


@pytest.mark.parametrize("format", FORMATS)
def test_exit_codes(run, fleet, format):
    def code(*arguments):
        return run("validate", "--format", format, *arguments).code

    assert (code(), code("sub"), code("sub", "--strict")) == (1, 0, 1)
    assert code("sub/noted.ship", "--strict") == 0
    assert code("sub/well.ship", "--budget", 1) == 1


@pytest.mark.parametrize(
    "arguments",
    [
        ["gone.ship"],
        [".git"],
        ["--budget", "-1"],
        ["--format", "xml"],
        ["--campaign", "gone.ship"],
        ["--campaign", "sub"],
        ["--campaign", "sub/well.ship"],
    ],
)
def test_a_job_that_cannot_be_done(run, fleet, arguments):
    result = run("validate", *arguments)
    assert (result.code, result.out) == (2, "") and result.err


@pytest.mark.parametrize("format", FORMATS)
def test_no_name_reaches_a_terminal_or_a_runner_as_a_command(run, fleet, format):
    out = run("validate", "--format", format).out
    assert "\x1b" not in out and "##[" not in out
    assert len(re.findall(r"^\s*::", out, re.M)) == (3 if format == "github" else 0)


def test_full(write, run):
    write(RULES + 'ship "日本" {\tsensor 4; damage_capacity 50; engines 1 }')
    assert run("validate").out.splitlines() == [
        "error[unknown_key]: unknown key `sensor`",
        " --> test.ship:2:13",
        "  |",
        '2 | ship "日本" {    sensor 4; damage_capacity 50; engines 1 }',
        "  |                  ^^^^^^",
        "  = help: did you mean `sensors`?",
        "",
        "Checked 1 ship in 1 file: 1 error.",
    ]


def test_concise(run, fleet):
    *lines, summary = run("validate", "--format", "concise").out.splitlines()
    assert len(lines) == 3 and lines[2].startswith("sub/warned.ship:2:1: warning[underpowered] ")
    assert summary == "Checked 4 ships in 4 files: 1 error, 1 warning, 1 note."


def test_json(run, fleet):
    report = run("validate", "--format", "json").json
    assert (report["schema"], report["files"], report["errors"]) == (1, 4, 1)
    first = {"name": NAME, "rules": "nights_dawn", "file": FILE, "points": 5, "budget": 2}
    assert report["ships"][0] == first
    warning = {"code": "underpowered", "severity": "warning", "line": 2, "column": 1}
    assert warning.items() <= report["findings"][2].items()
    assert {"message", "help", "file"} <= set(report["findings"][2])


def annotations(out):
    """As GitHub's runner reads them."""
    for line in out.splitlines()[:-1]:
        command, listed, message = re.fullmatch(r"::(\w+) (.*?)::(.*)", line).groups()

        def unescape(text):
            return re.sub("%(0A|0D|3A|2C|25)", lambda code: chr(int(code[1], 16)), text)

        properties = (pair.split("=", 1) for pair in listed.split(","))
        yield command, {key: unescape(value) for key, value in properties}, unescape(message)


def test_github(run, fleet, tmp_path, monkeypatch):
    error, note, warning = annotations(run("validate", "--format", "github").out)
    assert (error[0], note[0], warning[0]) == ("error", "notice", "warning")
    assert error[1]["file"].replace("\u200b", "") == FILE and "100%0A" in error[2]
    place = {"file": "sub/warned.ship", "line": "2", "endLine": "2", "col": "1", "endColumn": "9"}
    assert warning[1] == place | {"title": "shipctl (underpowered)"}

    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.chdir("sub")
    assert list(annotations(run("validate", "--format", "github").out))[1][1] == warning[1]


def test_sarif(run, fleet):
    log = run("validate", "--format", "sarif").json
    (sarif,) = log["runs"]
    assert (log["version"], sarif["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    assert [result["level"] for result in sarif["results"]] == ["error", "note", "warning"]
    for result in sarif["results"]:
        assert sarif["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"]
    error = sarif["results"][0]
    assert r"{{0}} \[a\](b)" in error["message"]["text"]
    location = error["locations"][0]["physicalLocation"]
    assert location["artifactLocation"]["uri"] == quote(FILE)
    column = costing(5, NAME, "budget 2").splitlines()[1].index("budget") + 1
    assert (location["region"]["startColumn"], location["region"]["endColumn"]) == (
        column,
        column + len("budget 2"),
    )


def test_braces_in_a_sarif_rule_are_not_placeholders(write, run):
    write(RULES + 'engagement "E" { side "Red" { } }')
    (sarif,) = run("validate", "--format", "sarif").json["runs"]
    rules = {rule["id"]: rule for rule in sarif["tool"]["driver"]["rules"]}
    assert 'side "Name" {{ ship "Name" }}' in rules["empty_side"]["help"]["text"]


@pytest.mark.parametrize(("options", "failed"), [([], 1), (["--strict"], 2)])
def test_junit_fails_what_the_exit_code_does(run, fleet, options, failed):
    (suite,) = ElementTree.fromstring(run("validate", "--format", "junit", *options).out.encode())
    failures = suite.findall("testcase/failure")
    assert int(suite.get("tests")) == len(suite.findall("testcase")) == 4
    assert int(suite.get("failures")) == len(failures) == failed
    assert "<b>&]]>" in failures[0].get("message") and "help: 3 points over" in failures[0].text


def test_validate_loads_nothing_heavy(write):
    script = (
        "import sys, atexit; atexit.register(lambda: print(*sys.modules)); "
        "import shipctl.__main__; shipctl.__main__.main()"
    )
    command = [sys.executable, "-c", script, "validate", write(RULES + ship())]
    loaded = subprocess.run(
        command, capture_output=True, encoding="utf-8", check=True
    ).stdout.split()
    assert "shipctl.loading.loader" in loaded
    assert not {"numba", "numpy", "typst", "jinja2", "rich", "shipctl.combat.fight"} & set(loaded)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("val", "validate"),
        ("validate --format s", "sarif"),
        ("init --rules ni", "nights_dawn"),
        ("explain over_b", "over_budget"),
    ],
)
def test_shell_completion(monkeypatch, capsys, typed, offered):
    from shipctl.cli import application

    monkeypatch.setenv("_SHIPCTL_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"shipctl {typed}")
    monkeypatch.setenv("COMP_CWORD", str(len(typed.split())))
    with pytest.raises(SystemExit):
        application()([], prog_name="shipctl")
    assert capsys.readouterr().out.split() == [offered]


def test_waivers_are_counted_and_listed_with_their_reasons(write, run):
    lines = 'budget 1; allow over_budget "Finale"; allow unreachable "Spare orders"'
    write(campaign(lines), "campaign.ship")
    write(
        RULES
        + ship('engines 2 antimatter; allow illegal_equipment "Smuggled"').replace(
            "engines 1; ", ""
        )
    )
    write(RULES + 'tactics "T" { hold; fire }', "orders.ship")
    assert run("validate").out.endswith(": 3 findings waived.\n")
    waivers = run("validate", "--format", "json").json["waivers"]
    assert sorted((w["code"], w["ship"], w["reason"], w["file"]) for w in waivers) == [
        ("illegal_equipment", "A", "Smuggled", "test.ship"),
        ("over_budget", "A", "Finale", "campaign.ship"),
        ("unreachable", None, "Spare orders", "campaign.ship"),
    ]
