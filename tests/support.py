"""What tests of several modules share."""

import os
import shutil
import subprocess
from contextlib import suppress
from math import sqrt
from pathlib import Path

import pytest

import shipctl
from shipctl.output.fight_report import kind_of

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests" / "examples"
SKIRMISH = ROOT / "tests" / "benchmarks" / "skirmish.ship"


def program(name):
    """Its path, or else the rest of the test is skipped."""
    return shutil.which(name) or pytest.skip(f"needs {name} on PATH")


def git(*arguments):
    settings = ["user.name=a", "user.email=a@example.org", "commit.gpgsign=false"]
    options = [word for setting in settings for word in ("-c", setting)]
    return subprocess.check_output([program("git"), *options, *arguments], encoding="utf-8").strip()


def symlink(path, target):
    """Makes `path` a link, or skips the rest of the test."""
    path = Path(path)
    with suppress(OSError):
        path.symlink_to(Path(target), target_is_directory=(path.parent / target).is_dir())
    if not os.path.islink(path):
        pytest.skip("this user cannot make symbolic links, as is usual on Windows")


def codes(*paths, notes=False, **options):
    """The codes of the findings, in order of place."""
    findings = shipctl.validate(*paths, **options).findings
    return [f.code.name for f in findings if notes or f.severity != "note"]


def events(result, kind):
    """A fight's events of one kind, as JSON names it."""
    return [event for _, event in result.events if kind_of(type(event)) == kind]


def aftermath(result, name):
    return next(ship for ship in result.ships if ship.name == name)


def near(count, trials, chance, sigmas=4.5):
    """Whether a count is within sampling error of an exact chance."""
    chance = float(chance)
    return abs(count - trials * chance) <= sigmas * sqrt(trials * chance * (1 - chance))
