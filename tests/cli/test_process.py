"""The program as a process: output that is cut short, closed streams, and signals."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

if sys.platform != "win32":
    import resource

SHIPS = ROOT / "ships" / "abyss"
FIGHT = ["fight", SHIPS, "--engagement", "Slalom", "--seed", 1]
BATCH = ["batch", SHIPS, "--engagement", "Slalom", "-n", 2, "--no-compile"]
needs_dev_full = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
needs_size_limit = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows cannot limit the size of a process's files"
)
needs_preexec = pytest.mark.skipif(
    sys.platform == "win32", reason="Windows runs no code between a fork and the program"
)


def shipctl(*arguments, before="", prepare=None, unbuffered="", **streams):
    """Runs the program after the Python in `before`. A traceback fails the test."""
    # A shell starts background jobs with Ctrl-C ignored.
    hear_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    program = f"{hear_ctrl_c}\n{before}\nfrom shipctl.__main__ import main\nmain()"
    done = subprocess.run(
        [sys.executable, "-B", "-c", program, *map(str, arguments)],
        env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
        preexec_fn=prepare,
        encoding="utf-8",
        timeout=60,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )
    assert "Traceback" not in (done.stderr or "") and "Exception" not in (done.stderr or "")
    return done


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))


@needs_size_limit
@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize(
    "command",
    [["show", SHIPS, "--format", "json"], ["validate", SHIPS], FIGHT, ["--help"], ["--version"]],
    ids=lambda command: command[0],
)
def test_stdout_cut_short_is_exit_2(tmp_path, command, unbuffered):
    with open(tmp_path / "out", "w", encoding="utf-8") as out:
        done = shipctl(*command, stdout=out, prepare=small_disk, unbuffered=unbuffered)
    assert (done.returncode, done.stderr) == (2, "error: stdout: File too large\n")


@needs_size_limit
def test_a_file_cut_short_is_exit_2_and_leaves_the_old_one(write):
    write("old", "cards.md")
    done = shipctl("render", SHIPS, "-o", "cards.md", prepare=small_disk)
    assert done.returncode == 2 and "cards.md: File too large" in done.stderr
    assert (sorted(os.listdir()), Path("cards.md").read_text(encoding="utf-8")) == (
        [".git", "cards.md"],
        "old",
    )


@needs_size_limit
def test_a_campaign_cut_short_can_be_started_again(write, run):
    def room_for_ships_only():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    assert shipctl("init", "--rules", "abyss", prepare=room_for_ships_only).returncode == 2
    assert run("init", "--rules", "abyss").code == 0


@needs_preexec
@pytest.mark.parametrize("command", [["show", SHIPS], ["--help"]], ids=lambda command: command[0])
def test_a_closed_stdout_fails(command):
    closed = shipctl(*command, prepare=lambda: os.close(1))
    assert closed.returncode == 2 and "stdout" in closed.stderr


@pytest.mark.parametrize(
    "command", [["show", SHIPS], FIGHT, ["--help"]], ids=lambda command: command[0]
)
def test_a_closed_pipe_is_quiet(command):
    reading, writing = os.pipe()
    os.close(reading)
    unread = shipctl(*command, stdout=writing)
    os.close(writing)
    assert (unread.returncode, unread.stderr) == (141, "")


@needs_dev_full
@needs_preexec
@pytest.mark.parametrize(
    "lose", [lambda: os.close(2), lambda: os.dup2(os.open("/dev/full", os.O_WRONLY), 2)]
)
def test_a_lost_stderr_changes_no_exit_code(write, lose):
    assert shipctl("render", SHIPS, "-o", "cards.md", prepare=lose).returncode == 0
    for mistaken in (["show", "missing.ship"], ["--no-such-option"]):
        done = shipctl(*mistaken, prepare=lose)
        assert (done.returncode, done.stdout) == (2, "")


def test_a_page_can_go_to_stdout(write, tmp_path):
    page = shipctl(*FIGHT, "--html", Path("/dev/stdout")).stdout
    assert page.lower().startswith("<!doctype html>") and page.rstrip().endswith("</html>")
    (tmp_path / "out").write_text("earlier\n", encoding="utf-8")
    with open(tmp_path / "out", "a", encoding="utf-8") as out:
        assert shipctl(*BATCH, "--html", Path("/dev/stdout"), stdout=out).returncode == 0
    text = (tmp_path / "out").read_text(encoding="utf-8")
    assert text.lower().startswith("earlier\n<!doctype html>") and text.rstrip().endswith("</html>")


def test_results_are_utf_8_with_bare_newlines_in_any_locale(write, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    write('rules abyss\nship "Żuraw" { thrust 4; maneuver 4; structure 9; hull 26 }')
    with open("out", "wb") as out:
        shipctl("show", ".", "--format", "csv", stdout=out)
    assert "Żuraw".encode() in Path("out").read_bytes() and b"\r" not in Path("out").read_bytes()


def test_the_null_device_is_no_terminal():
    check = "import sys, shipctl.cli; assert not shipctl.cli.console.is_terminal(sys.stdin)"
    assert shipctl("--version", before=check, stdin=subprocess.DEVNULL).returncode == 0


def test_ctrl_c_during_start_up_is_quiet():
    interrupt = """
import signal, sys
def watch(event, arguments):
    if event == "import" and arguments[0] == "typer":
        signal.raise_signal(signal.SIGINT)
sys.addaudithook(watch)
"""
    done = shipctl("--version", before=interrupt)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "")


def test_sigterm_leaves_no_temporary_file(write):
    terminate = """
import signal, sys
def watch(event, arguments):
    if event == "os.rename" and str(arguments[1]).endswith("cards.md"):
        signal.raise_signal(signal.SIGTERM)
sys.addaudithook(watch)
"""
    done = shipctl("render", SHIPS, "-o", "cards.md", before=terminate)
    # Windows' C library ends a program with this code, whatever the signal.
    killed = 3 if sys.platform == "win32" else -signal.SIGTERM
    assert (done.returncode, os.listdir()) == (killed, [".git"])


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid() != 0, reason="only root can give a file away"
)
def test_a_replaced_file_keeps_its_owner_group_and_mode(write, run):
    path = write("rules    abyss\n")
    os.chown(path, 1234, 5678)
    path.chmod(0o640)
    assert run("fmt").code == 0 and path.read_text(encoding="utf-8") == "rules abyss\n"
    kept = path.stat()
    assert (kept.st_uid, kept.st_gid, kept.st_mode & 0o777) == (1234, 5678, 0o640)
