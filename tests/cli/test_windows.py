"""What differs on Windows: wildcards, files that are open, and names that it keeps for itself."""

import os
import stat
import sys
import time
from pathlib import Path
from threading import Timer

import pytest
from language_support import RULES, ship
from support import SKIRMISH

import shipctl
from shipctl.cli.windows import expanded
from shipctl.files import write_whole
from shipctl.trials import arenas, compiling

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows refuses this")


def test_wildcards_are_expanded_and_names_are_not(write):
    for name in ("b.ship", "a.ship", "old [1]/c.ship", "Whom", "Kite A"):
        write("", name)
    assert list(expanded(["*.ship", "?.ship"])) == ["a.ship", "b.ship"] * 2
    assert list(map(Path, expanded(["old [1]/*", "~/a"]))) == [
        Path("old [1]/c.ship"),
        Path.home() / "a",
    ]
    names = ["Who?", "Kite [A]", "~Ghost", "$PATH", "%PATH%", "100%%", 'win("A") * 2']
    assert list(expanded(names)) == names


def test_a_saved_game_is_never_named_for_a_device(write):
    sides = 'side "Red" { ship "A" }; side "Blue" { ship "A" }'
    write(RULES + ship(name="A") + f'engagement "Con" {{ {sides} }}')
    assert shipctl.play(shipctl.load(), save=True).saved_to == Path("con-2.game.json")


def test_a_long_batch_is_compiled_though_the_clock_is_coarse(monkeypatch):
    began = time.thread_time()
    monkeypatch.setattr(arenas, "thread_time", lambda: (time.thread_time() - began) // 0.2 * 0.2)
    engagement = shipctl.load(SKIRMISH).engagement()
    assert compiling._seconds_uncompiled([engagement], 10**6) > compiling.WORTH_COMPILING_SECONDS


@on_windows
def test_a_file_that_is_open_in_a_viewer_is_named_with_the_cause(write, run):
    write(RULES + ship())
    with write("old", "cards.md").open("rb"):
        done = run("render", ".", "-o", "cards.md")
    assert done.code == 2 and "cards.md: it is open in another program" in done.err
    assert sorted(os.listdir()) == [".git", "cards.md", "test.ship"]
    assert Path("cards.md").read_bytes() == b"old"


@on_windows
def test_a_file_that_is_open_for_a_moment_is_waited_for(write):
    page = write("old", "table.html")
    Timer(0.03, page.open("rb").close).start()
    write_whole(page, b"new")
    assert page.read_bytes() == b"new"


@on_windows
def test_a_read_only_file_is_named_with_the_cause(write, run):
    write("rules    abyss\n").chmod(stat.S_IREAD)
    done = run("fmt")
    assert done.code == 2 and "test.ship: it is marked read-only" in done.err
    assert sorted(os.listdir()) == [".git", "test.ship"]


@on_windows
@pytest.mark.parametrize("out", ["con.md", "NUL.md", "Round 1: duel.md", "why?/cards.md"])
def test_a_name_that_windows_forbids_is_refused(write, run, out):
    write(RULES + ship())
    done = run("render", ".", "-o", out)
    assert done.code == 2 and f"{Path(out)}: Windows " in done.err
    assert sorted(os.listdir()) == [".git", "test.ship"]
