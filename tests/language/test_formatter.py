"""`shipctl fmt`"""

import os
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest
from language_support import RULES, ship

UNTIDY = RULES + 'ship "A"{damage_capacity:50;engines 1;}'
TIDY = RULES + 'ship "A" { damage_capacity 50; engines 1 }\n'


def test_layout_and_comments(write, run):
    path = write('''
        # top
        rules nights_dawn // system
        ship "A" # header
        # between
        { # brace

              armor 20 # one
         damage_capacity 50    # two


        ;; notes """a
             b  """ # text
            # last

        } # after
        ship "B" from "A" { nodes {  }
        tactics { hold if turn > 1; // 2 turns
        }}
        #end''')
    assert run("fmt", path).out == "Reformatted 1 of 1 file.\n"
    assert path.read_text(encoding="utf-8") == dedent('''\
        # top
        rules nights_dawn  // system
        ship "A" {         # header
          # between
          # brace

          armor 20            # one
          damage_capacity 50  # two

          notes """a
             b  """  # text
          # last
        }  # after

        ship "B" from "A" {
          nodes {}
          tactics {
            hold if turn > 1  # 2 turns
          }
        }

        #end
        ''')
    assert run("fmt", "--check", path).code == 0


@pytest.mark.parametrize("option", ["--check", "--diff"])
def test_a_dry_run_writes_nothing(write, run, option):
    path = write(UNTIDY)
    result = run("fmt", option)
    assert (
        result.code == 1
        and "test.ship" in result.out
        and path.read_text(encoding="utf-8") == UNTIDY
    )
    assert (f"+{TIDY.splitlines()[1]}" in result.out) == (option == "--diff")


@pytest.mark.parametrize("text", [b'rules nights_dawn\nship "A"{armor:5', b"armor  (", b"\xff  x"])
def test_a_file_that_does_not_parse_is_left_alone(write, run, text):
    broken, other = write(text, "a.ship"), write(UNTIDY, "b.ship")
    result = run("fmt")
    assert result.code == 1 and "a.ship" in result.err
    assert broken.read_bytes() == text and other.read_text(encoding="utf-8") == TIDY


@pytest.mark.parametrize(
    "body", ["armor = = 5", "armor 1,5", 'allow no such code "x"', "drop what ever", "sensr 1"]
)
def test_what_is_not_understood_is_kept(write, run, body):
    path = write(RULES + ship(body))
    assert run("fmt", "--check", path).code == 0


def test_only_the_named_files_change_and_they_keep_their_mode(write, run):
    used, user = write(UNTIDY, "a.ship"), write(RULES + "use  'a.ship'", "b.ship")
    user.chmod(0o640)
    mode = user.stat().st_mode
    run("fmt", user)
    assert (
        used.read_text(encoding="utf-8") == UNTIDY
        and user.read_text(encoding="utf-8") == RULES + 'use "a.ship"\n'
    )
    assert user.stat().st_mode == mode


def test_a_failed_write_leaves_the_file_whole(write, run, monkeypatch):
    def full_disk(path, target):
        raise OSError("no space left")

    path = write(UNTIDY)
    monkeypatch.setattr(type(path), "replace", full_disk)
    assert run("fmt").code == 2
    assert path.read_text(encoding="utf-8") == UNTIDY and sorted(os.listdir()) == [
        ".git",
        "test.ship",
    ]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_file_keeps_its_line_ends(write, run, line_end):
    path = write(UNTIDY.replace("\n", line_end).encode())
    run("fmt")
    assert path.read_bytes() == TIDY.replace("\n", line_end).encode()
    assert run("fmt", "--check").code == 0


@pytest.mark.parametrize("tool", ["git apply", "patch --binary -p0", "patch --binary -p1"])
def test_a_diff_applies(write, run, tool):
    if not shutil.which(tool.split()[0]):
        pytest.skip(f"needs {tool}")
    texts = {
        "no last newline.ship": UNTIDY,
        "only_the_newline.ship": TIDY.rstrip(),
        "fleet/crlf.ship": UNTIDY.replace("\n", "\r\n") + "\r\n",
        "fleet/mixed é.ship": TIDY + "# one\r\n",
        "marked.ship": "\ufeff" + TIDY,
        "odd.ship": "# \x0c \u2028 ##[\n" + UNTIDY,
    }
    paths = [write(text.encode(), name) for name, text in texts.items()]
    with open("tidy.patch", "wb") as patch:
        subprocess.run([sys.executable, "-m", "shipctl", "fmt", "--diff"], stdout=patch)
    with open("tidy.patch", "rb") as patch:
        subprocess.run(tool.split(), stdin=patch, check=True)
    patched = [path.read_bytes() for path in paths]
    assert run("fmt").out.startswith("Reformatted 0 of")
    assert patched == [path.read_bytes() for path in paths]


def test_a_piped_diff_keeps_line_ends_and_masks_other_control_characters(write):
    write(("# \x1b[2J\n" + UNTIDY).replace("\n", "\r\n").encode())
    done = subprocess.run([sys.executable, "-m", "shipctl", "fmt", "--diff"], capture_output=True)
    assert b"nights_dawn\r\n" in done.stdout and b"\x1b" not in done.stdout
    assert b"masked" in done.stderr
