"""Machine code is that of the rules that are loaded, or else the fights are played uncompiled."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest
from support import ROOT, SKIRMISH

import shipctl
from shipctl.caching import CacheFile
from shipctl.portable import RULES
from shipctl.rulesets import NAMES, ruleset
from shipctl.trials import compiling, series
from shipctl.trials.native import machine_code
from shipctl.trials.native.fingerprint import fingerprint

GAME = "nights_dawn"
BATCH = ("batch", SKIRMISH, "-n", 50, "--format", "json")
# A batch that would be compiled by choice, though it is short.
SHORT_BATCH = f"""
import shipctl, shipctl.trials.compiling
shipctl.trials.compiling.WORTH_COMPILING_SECONDS = 0
engagement = shipctl.load({str(SKIRMISH)!r}).engagement()
def batch(compiled=None):
    return shipctl.batch(engagement, 50, compiled=compiled, on_notice=print).totals
"""
# Edits of trials/series.py, as arguments of `str.replace`.
RULE_EDIT = ("series.lengths[fight.turn] += 1", "series.lengths[fight.turn] += 2")
FIELD_EDIT = ("    draws: int = 0\n", "    spare: int = 0\n    draws: int = 0\n")
SCUTTLE = """
from shipctl.combat.fight import Fate
from shipctl.combat.outcomes import meet_fate
from shipctl.model.tactics import POSSIBLE, Obstacle, Plan
from shipctl.portable import rule
from shipctl.rulesets.infinite_macabre.combat.order import MacabreOrder, Task

TOO_SOON = Obstacle("the charges were not set")

@rule
def cannot_scuttle(fight, ship, line):
    return TOO_SOON if fight.turn < 3 else POSSIBLE

@rule
def scuttle(fight, ship, line, target, member):
    meet_fate(fight, ship, Fate.DESTROYED)

SCUTTLE = MacabreOrder(
    "scuttle",
    "Destroys the ship",
    plan=lambda vessel, instruction: [Plan(Task(), None)],
    blocked_by=cannot_scuttle,
    perform=scuttle,
)
"""


class Checkout:
    """A second copy of the package, with a cache of its own."""

    def __init__(self, folder):
        self.folder, self.cache = folder, folder / "cache"
        shutil.copytree(ROOT / "shipctl", folder / "shipctl")
        (folder / "libraries").mkdir()
        self.settings = {"SHIPCTL_CACHE_DIR": str(self.cache), "PYTHONPATH": "libraries"}

    def edit(self, name, old, new):
        path = self.folder / "shipctl" / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def stand_in(self, library, text):
        (self.folder / "libraries" / f"{library}.py").write_text(dedent(text), encoding="utf-8")

    def start(self, *arguments):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        command, settings = [sys.executable, *map(str, arguments)], os.environ | self.settings
        return subprocess.Popen(command, cwd=self.folder, env=settings, encoding="utf-8", **pipes)

    def output(self, *arguments, code=0):
        with self.start(*arguments) as process:
            out, err = process.communicate()
        assert process.returncode == code, err
        return err if code else out

    @property
    def kept(self):
        return list(self.cache.glob(f"{GAME}*"))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path)


@pytest.fixture
def code():
    """Good machine code."""
    shipctl.batch(shipctl.load(SKIRMISH).engagement(), 1, compiled=True)
    return CacheFile(GAME, machine_code.cache_key(GAME).encode()).read()


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("SHIPCTL_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(machine_code, "_loaded", {})
    monkeypatch.setattr(compiling, "_failures", {})


def test_a_second_checkout_compiles_its_own_rules_with_a_new_order_in_one_new_file(checkout, write):
    """Both in one test, and in the game that is quickest to compile."""
    write(SCUTTLE, "shipctl/rulesets/infinite_macabre/combat/orders/scuttle.py")
    path = write("""
        rules infinite_macabre
        ship "A" { tactics { scuttle } }
        ship "B" { tactics { hold } }
        engagement "E" {
          side "A" { ship "A" }; side "B" { ship "B" }
          expect win("B") == 100% and mean_turns == 3
        }
    """)
    compiled, plain = (
        checkout.output("-m", "shipctl", "batch", path, "-n", 50, "--format", "json", how)
        for how in ("--compile", "--no-compile")
    )
    assert compiled == plain
    assert "the charges were not set" in compiled
    assert len(list(checkout.cache.glob("infinite_macabre*"))) == 1
    warm = f"""import shipctl, sys
shipctl.batch(shipctl.load({str(path)!r}).engagement(), 50, compiled=True, on_notice=print)
print("numba" in sys.modules)"""
    assert checkout.output("-c", warm) == "False\n"


def test_a_batch_compiles_and_says_so_with_nowhere_to_keep_the_result(
    code, empty_cache, tmp_path, monkeypatch, run
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("SHIPCTL_CACHE_DIR", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(machine_code, "_run_compiler", lambda game, key: code)
    done = run(*BATCH, "--compile")
    assert "Compiling" in done.err
    assert (done.code, done.out) == (0, run(*BATCH, "--no-compile").out)


@pytest.mark.parametrize("edit", [RULE_EDIT, FIELD_EDIT])
def test_a_file_edited_after_it_was_loaded_is_not_compiled(checkout, edit):
    script = SHORT_BATCH + "print(flush=True); input(); assert batch() == batch(False)"
    with checkout.start("-c", script) as process:
        process.stdout.readline()
        checkout.edit("trials/series.py", *edit)
        out, err = process.communicate("\n")
    assert process.returncode == 0, err
    assert "not those that this program loaded" in out
    assert not checkout.kept


def test_files_edited_between_two_imports_are_not_compiled(checkout):
    script = f"""import shipctl.combat.dice; print(flush=True); input(){SHORT_BATCH}
assert batch() == batch(False)"""
    with checkout.start("-c", script) as process:
        process.stdout.readline()
        checkout.edit("combat/dice.py", "\n    return ", "\n    _edited = 0\n    return ")
        checkout.edit("trials/series.py", *FIELD_EDIT)
        out, err = process.communicate("\n")
    assert process.returncode == 0, err
    assert "not those that this program loaded" in out
    assert not checkout.kept


def test_a_file_edited_after_a_compiled_batch_changes_nothing(checkout, code):
    script = f"""{SHORT_BATCH}
from shipctl.trials.native import machine_code
machine_code._run_compiler = lambda game, key, code=bytes.fromhex(input()): code
first = batch(True); print("played", flush=True); input()
assert batch(True) == first == batch(False)"""
    with checkout.start("-c", script) as process:
        print(code.hex(), file=process.stdin, flush=True)
        assert "played\n" in iter(process.stdout.readline, "")
        checkout.edit("trials/series.py", *FIELD_EDIT)
        _, err = process.communicate("\n")
    assert process.returncode == 0, err


def test_stale_bytecode_is_not_taken_for_its_source(checkout):
    source = checkout.folder / "shipctl/trials/series.py"
    checkout.output("-m", "py_compile", "shipctl/trials/series.py")
    before = source.stat()
    checkout.edit("trials/series.py", *RULE_EDIT)
    os.utime(source, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "not those" in checkout.output("-m", "shipctl", *BATCH, "--compile", code=2)


@pytest.mark.parametrize("game", NAMES)
def test_the_fingerprint_follows_each_of_a_games_rules(game, monkeypatch):
    whole = fingerprint(game)
    own = [rule for rule in RULES if rule.__module__.startswith(ruleset(game).package)]
    for rule in (*own[::10], series.play_trials):
        with monkeypatch.context() as patch:
            constants = (*rule.__code__.co_consts, 1)
            patch.setattr(rule, "__code__", rule.__code__.replace(co_consts=constants))
            assert fingerprint(game) != whole
    assert fingerprint(game) == whole
    monkeypatch.setattr(series, "LOTS", 32)
    assert fingerprint(game) != whole


@pytest.mark.parametrize(
    ("library", "text", "reason"),
    [
        ("numba", "raise ModuleNotFoundError(\"No module named 'numba'\")", "named 'numba'"),
        ("numba", "", "numba.extending"),
        ("numba", "import os; os._exit(9)", "exit code 9"),
        ("numba", "import os; os.kill(os.getpid(), 9)", "ended"),
        ("llvmlite", "raise OSError('no libllvmlite')", "no libllvmlite"),
    ],
)
def test_without_a_working_compiler_fights_are_played_uncompiled(checkout, library, text, reason):
    checkout.stand_in(library, text)
    script = SHORT_BATCH + "assert batch() == batch(False)"
    notices = checkout.output("-c", script)
    assert reason in notices
    assert "played uncompiled" in notices
    assert not checkout.kept


def test_a_failure_to_compile_is_an_error_only_when_compiling_is_asked_for(checkout):
    checkout.stand_in("numba", "raise ImportError('no Numba')")
    error = checkout.output("-m", "shipctl", *BATCH, "--compile", code=2)
    assert "could not be compiled: ImportError: no Numba" in error
    assert "Traceback" not in error


@pytest.mark.parametrize(
    ("body", "reason"),
    [("ret i32 0", "differently from the rules"), ("call void @llvm.trap() ret i32 0", "compile")],
)
def test_new_code_that_is_wrong_or_crashes_is_not_kept(checkout, body, reason):
    program = f"declare void @llvm.trap() define i32 @entry() {{ {body} }}"
    (checkout.folder / "shipctl/trials/native/translation.py").write_text(
        f"RARE = 'rare'\ndef translate(game): return {program!r}, 'entry'", encoding="utf-8"
    )
    notices = checkout.output("-c", SHORT_BATCH + "assert batch() == batch(False)")
    assert reason in notices.partition("could not be")[-1]
    assert not checkout.kept


def test_a_cached_file_that_will_not_load_stops_nothing(empty_cache, run):
    CacheFile(GAME, machine_code.cache_key(GAME).encode()).write(b"not machine code")
    done = run(*BATCH)
    assert (done.code, done.out) == (0, run(*BATCH, "--no-compile").out)
    assert "could not be loaded" in done.err


@pytest.mark.skipif(sys.platform != "linux", reason="looks in /proc")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_the_compiler_ends_with_its_parent(checkout, name):
    checkout.stand_in(
        "numba",
        """
        import os, time
        os.symlink(f"/proc/{os.getpid()}/cmdline", "compiler")
        time.sleep(100)
        """,
    )
    hear_ctrl_c = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    compiler = checkout.folder / "compiler"
    with checkout.start("-c", hear_ctrl_c + SHORT_BATCH + "batch(True)") as process:
        assert soon(lambda: running(compiler))
        process.send_signal(getattr(signal, name))
        process.communicate()
    assert soon(lambda: not running(compiler))
    assert not checkout.kept
    assert not list(checkout.cache.glob(".*"))


def running(command_line: Path):
    with suppress(OSError):
        return bool(command_line.read_bytes())
    return False


def soon(condition):
    deadline = time.monotonic() + 30
    while not (holds := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return holds
