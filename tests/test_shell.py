"""A printed command gives its program the same words, in each shell that this machine has."""

import json
import shutil
import subprocess
import sys

import pytest

from shipctl import shell

PLAIN = ["ships/duel.ship", "C:\\My Games\\a.ship", "Night's End", "A & B (2)", "a,b;c", "@Żuraw"]
PLAIN += ["50% ^off!", "<|>", "#1 {x}", "--seed", "’tis", "-a.b"]
AWKWARD = ["$HOME `n", "%PATH% 5%", 'the "Rook" & co', "“Rook” ‘s", "My Games\\", 'a\\"b\\%']
ECHO = "import json, sys; print(json.dumps(sys.argv[1:]))"
each_list = pytest.mark.parametrize("words", [PLAIN, PLAIN + AWKWARD], ids=["plain", "awkward"])


@pytest.fixture(autouse=True)
def echo(write):
    write(ECHO, "echo.py")


def words_from(command, **options):
    return json.loads(subprocess.run(command, capture_output=True, check=True, **options).stdout)


@each_list
def test_in_the_systems_own_shell(words, monkeypatch):
    monkeypatch.setattr(shell, "_started_from_cmd", lambda: True)
    assert words_from(shell.command_line(sys.executable, "echo.py", *words), shell=True) == words


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell 7")
@each_list
def test_in_powershell(words, monkeypatch, write):
    monkeypatch.setattr(shell, "_started_from_cmd", lambda: False)
    script = write("& " + shell.for_windows([sys.executable, "echo.py", *words]), "run.ps1")
    assert words_from(["pwsh", "-NoProfile", "-File", script]) == words


def test_usual_names_need_no_guess_at_the_shell():
    words = ["shipctl", "fight", "My Games\\a.ship", "--engagement", "Night's End"]
    assert (
        shell.for_windows(words) == 'shipctl fight "My Games\\a.ship" --engagement "Night\'s End"'
    )
