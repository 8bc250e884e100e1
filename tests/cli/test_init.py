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
from support import git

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
    assert result.code == 2 and str(Path(taken)) in result.err
    assert [p for p in Path("new").rglob("*") if p.is_file()] == [Path("new", taken)]
    assert path.read_text(encoding="utf-8") == "mine"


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


def test_the_workflow_installs_from_the_source(write, run):
    run("init", "--rules", "nights_dawn", "--source", SOURCE)
    workflow = starting.WORKFLOW.read_text(encoding="utf-8")
    assert f'SHIPCTL_SOURCE: "{SOURCE}"' in workflow
    assert re.findall(r"pip install (.{12})", workflow) == ['"shipctl @ $']


@pytest.fixture
def step(run, tmp_path_factory):
    """Runs one of the workflow's steps in a folder, with more variables."""
    if sys.platform != "linux":
        pytest.skip("the workflow runs on Linux")
    elsewhere = tmp_path_factory.mktemp("init")
    run("init", elsewhere, "--rules", "nights_dawn", "--source", SOURCE)
    steps = (elsewhere / starting.WORKFLOW).read_text(encoding="utf-8").split("      - name: ")

    def step(name, folder, **variables):
        (script,) = (
            dedent(each.partition("run: |\n")[-1]) for each in steps if each.startswith(name)
        )
        script = f'shipctl() {{ "{sys.executable}" -m shipctl "$@"; }}\n{script}'
        runner = {
            "GITHUB_WORKSPACE": os.getcwd(),
            "RUNNER_TEMP": str(tmp_path_factory.mktemp("runner")),
        }
        return subprocess.run(
            ["bash", "-ec", script],
            cwd=folder,
            env=os.environ | runner | variables,
            capture_output=True,
            encoding="utf-8",
        )

    return step


@pytest.fixture
def pull_request(write, step):
    """Commits a base branch and a change to it, and runs the workflow's step on the change.

    Each is a mapping of names to texts, in which None removes a file.
    """

    def commit(files, folder):
        for name, text in files.items():
            if text is None:
                Path(folder, name).unlink()
            else:
                write(text, Path(folder, name))
        git("add", "-A")
        git("commit", "--allow-empty", "--no-gpg-sign", "-m", "Change")

    def pull_request(base, change, folder=".", into="main"):
        git("init")
        commit(base, folder)
        git("update-ref", "refs/remotes/origin/main", "HEAD")
        commit(change, folder)
        return step("Validate", folder, GITHUB_BASE_REF=into)

    return pull_request


TIGHT, LOOSE = campaign("budget 50"), campaign("budget 99")
DEAR, CHEAP = {"players/mine.ship": costing(51)}, {"players/mine.ship": costing(50)}


@pytest.mark.parametrize(
    ("base", "change"),
    [
        ({"campaign.ship": TIGHT}, {"campaign.ship": LOOSE}),
        ({"campaign.ship": TIGHT}, {"campaign.ship": None}),
        ({"campaign.ship": TIGHT}, {"campaign.ship": "broken {"}),
        ({"Campaign.ship": TIGHT}, {"Campaign.ship": LOOSE}),
        # A broken ship does not make the base's campaign a broken one.
        ({"campaign.ship": TIGHT, "players/mine.ship": "broken {"}, {"campaign.ship": LOOSE}),
        # Nor does removing what it needs.
        (
            {
                "campaign.ship": campaign('budget 50; budget 90 for "npc/"; deny unmatched_path'),
                "npc/boss.ship": costing(60, "Boss"),
            },
            {"campaign.ship": LOOSE, "npc/boss.ship": None},
        ),
    ],
)
def test_a_pull_request_cannot_loosen_a_sound_campaign(pull_request, base, change):
    step = pull_request(base, change | DEAR)
    assert step.returncode == 1 and "::warning::" not in step.stdout
    assert "::error title=shipctl (over_budget),file=players/mine.ship," in step.stdout


@pytest.mark.parametrize("folder", [".", "long dark"])
@pytest.mark.parametrize(("ship", "code"), [(CHEAP, 0), (DEAR, 1)])
@pytest.mark.parametrize("base", [{}, {"campaign.ship": campaign("budgit 50")}])
def test_a_first_or_a_repaired_campaign_judges_its_own_pull_request(
    pull_request, base, ship, code, folder
):
    step = pull_request(base, {"campaign.ship": TIGHT} | ship, folder)
    assert (step.returncode, step.stderr) == (code, "")
    assert step.stdout.startswith("::warning::The base branch") and "budgit" not in step.stdout


def test_removing_a_broken_campaign_is_no_repair(pull_request):
    assert pull_request({"campaign.ship": "broken {"}, {"campaign.ship": None} | DEAR).returncode


@pytest.mark.parametrize("into", ["main", ""])
def test_a_campaign_can_be_tightened(pull_request, into):
    step = pull_request({"campaign.ship": LOOSE}, {"campaign.ship": TIGHT} | CHEAP, "dark", into)
    assert (step.returncode, "::" in step.stdout) == (0, False)


def test_a_campaign_that_uses_other_files_can_be_changed(pull_request):
    def using(text):
        return text.replace("campaign ", 'use "npc"\ncampaign ')

    base = {"campaign.ship": using(LOOSE), "npc/boss.ship": costing(40, "Boss")}
    step = pull_request(base, {"campaign.ship": using(TIGHT)} | CHEAP)
    assert (step.returncode, "::" in step.stdout) == (0, False), step.stdout


@pytest.fixture
def summary(write, step, tmp_path_factory):
    """The job's summary for a clone, where `main` moved on after `refit` began."""
    git("init", "-b", "main")

    def commit(name, points):
        write(costing(points, name), f"{name}.ship")
        git("add", "-A")
        git("commit", "-m", "Change")

    commit("A", 10)
    git("checkout", "-b", "refit")
    commit("A", 13)
    git("checkout", "main")
    commit("B", 20)
    git("checkout", "-b", "merged")
    git("merge", "refit", "-m", "Merge")

    def summary(branch, *depth, **variables):
        clone = tmp_path_factory.mktemp("clone")
        git("clone", *depth, "--branch", branch, Path.cwd().as_uri(), clone)
        page = tmp_path_factory.mktemp("summary") / "page.md"
        variables = {"GITHUB_BASE_REF": "", "GITHUB_STEP_SUMMARY": str(page)} | variables
        for name in ("Summarize the changes", "Validate"):
            done = step(name, clone, **variables)
            assert (done.returncode, done.stderr) == (0, "")
        return page.read_text(encoding="utf-8")

    return summary


@pytest.mark.parametrize("checkout", [["merged"], ["merged", "--depth=1"], ["refit"]])
def test_the_summary_has_only_the_pull_requests_changes(summary, checkout):
    page = summary(*checkout, GITHUB_BASE_REF="main")
    assert "10 → 13 points" in page and 'Ship "B"' not in page


@pytest.mark.parametrize("depth", [[], ["--depth=1"]])
def test_the_summary_of_a_push_has_its_changes(summary, depth):
    page = summary("main", *depth, BEFORE_PUSH=git("rev-parse", "main~1"))
    assert 'Ship "B"' in page and 'Ship "A"' not in page
    assert summary("main", *depth, BEFORE_PUSH="0" * 40).count("added") == 2
