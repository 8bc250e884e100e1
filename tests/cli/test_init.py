"""`shipctl init`, and the workflow that it writes."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from language_support import campaign, costing

from shipctl import rulesets
from shipctl.api import starting

SOURCE = "git+https://example.org/shipctl.git@v1"


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_a_new_folder_validates_prints_and_fights(write, run, rules):
    assert run("init", "new", "--rules", rules).code == 0
    assert run("validate", "new", "--strict").out.endswith("all is well.\n")
    assert run("fmt", "new", "--check").code == 0
    assert run("render", "new", "-o", "cards.md").code == 0
    assert run("fight", "new", "--seed", 1).code == 0


@pytest.mark.parametrize("taken", ["campaign.ship", ".github/workflows/ships.yml", "players"])
def test_nothing_is_overwritten(write, run, taken):
    path = write("mine", f"new/{taken}")
    result = run("init", "new", "--rules", "nights_dawn")
    assert result.code == 2 and taken in result.err
    assert [p for p in Path("new").rglob("*") if p.is_file()] == [Path("new", taken)]
    assert path.read_text() == "mine"


@pytest.mark.parametrize(
    "source", ["shipctl", "https://token@example.org/a.whl", "https://example.org/${{x}}"]
)
def test_a_source_is_a_url_without_secrets(write, run, source):
    assert run("init", "new", "--rules", "nights_dawn", "--source", source).code == 2
    assert not os.path.exists("new")


@pytest.mark.parametrize(
    ("url", "source"),
    [("https://example.org/s", "git+https://example.org/s@abc"), ("file:///s", None)],
)
def test_the_source_is_by_default_where_this_copy_came_from(write, monkeypatch, url, source):
    origin = {"url": url, "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    record = write(json.dumps(origin), "shipctl-1.dist-info/direct_url.json")
    monkeypatch.setattr(sys, "path", [str(record.parent.parent)])
    assert starting.installed_from() == source


def test_the_workflow_judges_a_pull_request_by_the_base_branch(write, run, tmp_path_factory):
    run("init", "--rules", "nights_dawn", "--source", SOURCE)
    workflow = starting.WORKFLOW.read_text()
    assert f'SHIPCTL_SOURCE: "{SOURCE}"' in workflow
    assert re.findall(r"pip install (.{12})", workflow) == ['"shipctl @ $']
    script = f'shipctl() {{ "{sys.executable}" -m shipctl "$@"; }}\n' + dedent(
        workflow.split("run: |\n")[1]
    )
    git = "git -c user.name=a -c user.email=a@example.org -c commit.gpgsign=false"
    base = (
        f"git init -q; git add .; {git} commit -qm a; git update-ref refs/remotes/origin/main HEAD"
    )
    subprocess.run(["sh", "-ec", base], check=True)
    write(campaign("budget 99"), "campaign.ship")
    write(costing(51), "players/mine.ship")
    runner = {"GITHUB_BASE_REF": "main", "RUNNER_TEMP": str(tmp_path_factory.mktemp("runner"))}
    step = subprocess.run(
        ["sh", "-ec", script], env=os.environ | runner, capture_output=True, text=True
    )
    assert step.returncode == 1
    assert "::error title=shipctl (over_budget),file=players/mine.ship," in step.stdout
