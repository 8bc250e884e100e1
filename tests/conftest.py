"""Fixtures that stand a test where a user stands: files in a folder, and the command line."""

import gc
import json
from concurrent.futures import ThreadPoolExecutor
from textwrap import dedent
from typing import NamedTuple

import pytest
from browser_support import chromium, open_page, pytest_collection_modifyitems  # noqa: F401
from hypothesis import settings
from typer.testing import CliRunner

from shipctl.cli import application
from shipctl.combat import dice
from shipctl.rulesets import NAMES
from shipctl.trials.native.machine_code import cached_rules, compile_rules

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    """Compiles each game before the workers start, or several of them would compile the same."""
    missing = [game for game in NAMES if not cached_rules(game)]
    with ThreadPoolExecutor() as threads:
        # A failure is left for the tests that need the code to report.
        threads.map(compile_rules, missing)


def pytest_collection_finish():
    """Looking for garbage among the thousands of collected tests would take a tenth of the time."""
    gc.freeze()
    gc.set_threshold(50_000, 20, 20)


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes files into a fresh repository, which is also the current folder."""
    (tmp_path / ".git").mkdir()
    monkeypatch.chdir(tmp_path)

    def write(text, name="test.ship"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode())
        return path

    return write


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run():
    """Runs a command. A traceback fails the test."""

    def run(*arguments):
        result = CliRunner().invoke(
            application(), list(map(str, arguments)), catch_exceptions=False
        )
        return Run(result.exit_code, result.stdout, result.stderr)

    return run


@pytest.fixture
def rig(monkeypatch):
    """`rig(7, 3, then=10)` makes the dice of an uncompiled fight fall so. Ties stay random.

    Without `then`, rolling more dice than were given fails the test. Returns the faces left.
    """

    def rig(*faces, then=None):
        left = list(faces)

        def face(cup, sides):
            assert left or then is not None, "more dice were rolled than were rigged"
            fallen = left.pop(0) if left else min(then, sides)
            assert 1 <= fallen <= sides
            return fallen

        monkeypatch.setattr(dice, "face", face)
        return left

    return rig
