"""What is kept between runs is never stale, and never stops a command."""

import os
import subprocess
import sys

from support import SKIRMISH

from shipctl.caching import CacheFile


def test_the_cache_keeps_only_what_is_whole_and_current(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIPCTL_CACHE_DIR", str(tmp_path))
    CacheFile("rules", b"source").write(b"machine\ncode")
    assert CacheFile("rules", b"source").read() == b"machine\ncode"
    assert CacheFile("rules", b"changed source").read() is None
    [file] = tmp_path.iterdir()
    file.write_bytes(file.read_bytes()[:-1])
    assert CacheFile("rules", b"source").read() is None


def test_one_file_cannot_pass_for_another(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIPCTL_CACHE_DIR", str(tmp_path))
    for game in ("one", "other"):
        CacheFile(game).write(game.encode())
    one, other = sorted(tmp_path.iterdir())
    other.write_bytes(one.read_bytes())
    assert (CacheFile("one").read(), CacheFile("other").read()) == (b"one", None)


def test_a_batch_compiles_and_says_so_with_nowhere_to_keep_the_result(tmp_path, run):
    (tmp_path / "file").touch()
    # This game's rules compile the quickest.
    arguments = ["batch", str(SKIRMISH.with_stem("broadside")), "-n", "200", "--format", "json"]
    done = subprocess.run(
        [sys.executable, "-m", "shipctl", *arguments, "--compile"],
        env=os.environ | {"SHIPCTL_CACHE_DIR": str(tmp_path / "file" / "cache")},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert "Compiling" in done.stderr
    assert done.stdout == run(*arguments, "--no-compile").out
