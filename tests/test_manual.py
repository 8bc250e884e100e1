"""The manual's examples, run page by page in a scratch copy of the repository's ships.

A `ship` block is saved under the name in its first comment, and must validate unless it is marked
`mistaken`. In a `console` block, each `$` line must exit 0 unless it says otherwise, and the lines
shown under it must begin lines of its output, in order.
"""

import re
import shlex
import shutil

import pytest
from markdown_it import MarkdownIt
from support import ROOT

import shipctl

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def squeezed(line):
    return " ".join(line.split())


def check_console(block, run):
    for command, shown in re.findall(r"^\$ shipctl (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
        done = run(*shlex.split(command, comments=True))
        assert done.code == int("# exits 1" in command), (command, done)
        printed = iter(map(squeezed, done.out.splitlines()))
        for line in filter(None, map(squeezed, shown.replace("…\n", "").splitlines())):
            assert any(actual.startswith(line) for actual in printed), (command, line, done.out)


@each_page
def test_examples_run(page, write, run, tmp_path):
    shutil.copytree(ROOT / "ships", tmp_path / "ships")
    for block in (token for token in tokens(page) if token.type == "fence"):
        if block.info.startswith("ship"):
            named = re.match(r"# (\S+\.ship)\n", block.content)
            fleet = shipctl.validate(write(block.content, named[1] if named else "example.ship"))
            errors = [str(finding) for finding in fleet.findings if finding.severity == "error"]
            assert bool(errors) == ("mistaken" in block.info), errors
        elif block.info == "console":
            check_console(block.content, run)
        elif block.info == "python":
            exec(block.content, {})


def anchors(page):
    parsed = tokens(page)
    titles = (parsed[at + 1].content for at, t in enumerate(parsed) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@each_page
def test_links_lead_somewhere(page):
    for child in (child for token in tokens(page) for child in token.children or ()):
        link = child.attrs.get("href") or child.attrs.get("src")
        if link and "://" not in link:
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            assert target.exists(), link
            assert not anchor or anchor in anchors(target), link


def test_the_api_has_what_its_page_says():
    text = (ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+)[(`]", text, re.MULTILINE)) == set(shipctl.__all__) - {
        "__version__"
    }
    fleet = shipctl.load(ROOT / "ships" / "nights_dawn")
    siege = fleet.engagement("Siege")
    objects = {
        "fleet": fleet,
        "fight": shipctl.fight(siege),
        "batch": shipctl.batch(siege, 2),
        "tournament": shipctl.tournament(fleet.ships[:2], 2)[0],
    }
    for name, value in objects.items():
        [row] = re.findall(rf"^\| {name} \| (.*)", text, re.MULTILINE)
        fields = set(re.findall(r"`(\w+)`", row)) - {"expect"}
        assert {field for field in fields if not hasattr(value, field)} == set()


def test_ci_runs_the_readmes_test_command():
    *_, command = (token.content for token in tokens(PAGES[0]) if token.info == "sh")
    assert command in (ROOT / ".ci" / "run").read_text(encoding="utf-8")
