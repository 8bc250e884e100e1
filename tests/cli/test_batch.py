"""`batch`, `tournament` and `fight`, as a user runs them."""

import csv
import io
import os
import re
import shlex
import signal
import subprocess
import sys

import pytest
from batch_support import duel
from support import SKIRMISH

import shipctl

GRID = ("--vary", "Aegis.armor=80,140")


def rows(output, kind):
    return [row for row in csv.DictReader(io.StringIO(output)) if row["record"] == kind]


@pytest.mark.parametrize("command", ["batch", "tournament"])
@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_the_same_bytes_on_any_cores_compiled_or_not(run, command, format):
    common = (command, SKIRMISH, "--precision", "10%", "--format", format, *GRID)
    plain = run(*common, "--no-compile")
    assert plain.code == 0
    for jobs in (1, 3):
        assert run(*common, "--compile", "--jobs", jobs).out == plain.out


@pytest.mark.parametrize(
    ("condition", "code", "mark", "close"),
    [
        ('win("Navy") > 10% and draws < 50%', 0, "pass", False),
        ('win("Navy") < 10% "Too strong"', 1, "FAIL", False),
        ('win("Navy") > {rate} - 0.1%', 0, "pass", True),
        ('win("Navy") > {rate} + 0.1%', 1, "FAIL", True),
    ],
)
def test_expect(write, run, condition, code, mark, close):
    rate = shipctl.batch(shipctl.load(write(duel())).engagement(), 1000).sides[0].win_rate
    path = write(duel(f"expect {condition.format(rate=rate)}"))
    done = run("batch", path, "-n", 1000, "--compile")
    assert (done.code, done.out.splitlines()[-1].split()[0]) == (code, mark)
    assert ("within sampling error" in done.err) == close


def test_the_command_that_it_prints_replays_the_typical_fight(write, run):
    write('rules nights_dawn\ncampaign "C" { house { kinetic_damage 900 } }', "rules/hard.ship")
    arguments = (
        "batch",
        write(duel(), "my fleet.ship"),
        "-n",
        300,
        "--campaign",
        "rules/hard.ship",
    )
    (result,) = run(*arguments, "--format", "json").json["results"]
    command = run(*arguments).out.partition("A typical one: shipctl ")[2].partition("\n")[0]
    assert "--campaign rules/hard.ship" in command
    fight = run(*shlex.split(command), "--format", "json").json
    assert (fight["trial"], fight["turns"]) == (result["typical_trial"], result["turns"]["median"])


def test_fight_replays_a_variants_best(run):
    (result,) = run("batch", SKIRMISH, "-n", 50, *GRID, "--format", "json").json["results"]
    best = result["variants"][0]["result"]["sides"][0]["best_trial"]
    replay = ("fight", SKIRMISH, "--seed", 0, "--trial", best, "--vary", "Aegis.armor=80")
    assert "armor 80" in run(*replay).out
    assert run(*replay, "--format", "json").json["winner"] == "Navy"


def leaves(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return {leaf for each in inner for leaf in leaves(each)}
    return set() if value in (None, "") else {str(value).lower()}


@pytest.mark.parametrize("command", ["batch", "tournament"])
def test_csv_holds_all_that_json_does(write, run, command):
    path = write(duel("expect mean_turns > 1", "tactics { jump; fire; launch 40 }"))
    arguments = (command, path, "-n", 77, "--seed", 9, *GRID, "--format")
    document, table = run(*arguments, "json").json, run(*arguments, "csv").out
    for row in document["results"][0].get("variants", ()):
        del row["result"]
    document["results"][0].pop("rules")
    cells = {cell.lower() for row in csv.reader(io.StringIO(table)) for cell in row}
    assert leaves(document["results"]) - cells == set()
    stamps = {(row["version"], row["seed"]) for row in csv.DictReader(io.StringIO(table))}
    assert stamps == {(shipctl.__version__, "9")} == {(document["version"], "9")}


def test_names_stay_text_in_a_spreadsheet_and_a_terminal(write, run):
    path = write(duel().replace('"Navy"', '"=1+1"').replace('"Aegis"', '"@A\x1b[2J"'))
    table = run("batch", path, "-n", 5, "--format", "csv").out
    assert rows(table, "side")[0]["name"] == "'=1+1"
    assert rows(table, "ship")[0]["name"].startswith("'@A")
    for command in ("batch", "tournament"):
        assert "\x1b" not in run(command, path, "-n", 5).out


def test_a_line_that_never_fires_is_a_warning_and_no_failure(write, run):
    done = run("batch", write(duel(navy="tactics { fire if turn > 99; launch 4 }")), "-n", 20)
    assert done.code == 0
    assert "warning: test.ship:" in done.err
    assert "`fire if turn > 99` never fired" in done.err


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["-n", "0"], "from 1"),
        (["--jobs", "0"], "from 1"),
        (["--precision", "0.1"], "as a percentage"),
        (["--precision", "fine"], "as a percentage"),
        (["--precision", "0%"], "at least 0.0001%"),
        (["--vary", "Aegis.armr=1"], "did you mean `armor`"),
        (["--html", "test.ship"], "is a .ship file"),
        (["--html", "."], "name the page"),
    ],
)
@pytest.mark.parametrize("command", ["batch", "tournament"])
def test_bad_options(write, run, command, options, said):
    done = run(command, write(duel()), *options)
    assert (done.code, done.out) == (2, "")
    assert said in done.err


def test_a_ceiling_that_spoils_the_precision_is_said(run):
    assert "before it reached" in run("batch", SKIRMISH, "-n", 50, "--precision", "1%").err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("command", ["batch", "tournament"])
def test_a_terminal_has_a_progress_bar_and_ctrl_c_prints_what_there_is(command):
    shipctl.batch(shipctl.load(SKIRMISH).engagement(), 1, compiled=True)
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "shipctl", command, SKIRMISH, "-n", str(10**12)],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "NO_COLOR": "1"},
        # A shell starts background jobs deaf to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        try:
            shown = b""
            while not re.search(rb"[0-9],[0-9]{3} fights", shown):
                shown += os.read(screen, 4096)
            process.send_signal(signal.SIGINT)
            output = process.communicate(timeout=60)[0].decode()
        finally:
            process.kill()
            os.close(screen)
    assert process.returncode == 130
    assert "PARTIAL" in output.splitlines()[0]
    assert "95% interval" in output
