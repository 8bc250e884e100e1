"""No command writes its output over an input."""

import os
from pathlib import Path

import pytest
from PIL import Image
from support import symlink

import shipctl
from shipctl.output.overwriting import inputs_of, refuse_to_replace

FLEET = """
rules abyss
ship "A" { thrust 4; maneuver 4; structure 9; hull 26 }
ship "B" from "A" { }
ship "Idle" from "A" { image "idle.png" }
engagement "Duel" { side "Red" { ship "A" }; side "Blue" { ship "B" } }
"""
LINKS = {
    "soft.html": "test.ship",
    "unread.html": "other/unread.ship",
    "picture.html": "idle.png",
    "loop.html": "loop.html",
}
COMMANDS = [
    ("fight", "test.ship", "--html"),
    ("batch", "test.ship", "-n", 2, "--no-compile", "--html"),
    ("tournament", "test.ship", "--ship", "A", "--ship", "B", "-n", 2, "--no-compile", "--html"),
    ("render", "test.ship", "--ship", "A", "-o"),
]


@pytest.fixture
def inputs(write):
    write(FLEET)
    write("rules abyss\n", "other/unread.ship")
    Image.new("RGB", (8, 8)).save("idle.png")
    os.link("test.ship", "hard.html")
    return lambda: {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
@pytest.mark.parametrize("out", ["idle.png", "NEW.SHIP", "hard.html", *LINKS])
def test_an_input_is_never_replaced(inputs, run, command, out):
    if out in LINKS:
        symlink(out, LINKS[out])
    before = inputs()
    result = run(*command, out)
    assert (result.code, result.out) == (2, "")
    assert out in result.err and inputs() == before


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[0])
def test_an_earlier_output_is_replaced(inputs, run, command):
    Path("page.html").write_text("old", encoding="utf-8")
    assert run(*command, "page.html").code == 0
    assert Path("page.html").stat().st_size > 1000


def test_one_ship_brings_the_inputs_of_its_whole_fleet(inputs):
    fleet = shipctl.load("test.ship")
    with pytest.raises(shipctl.Refusal, match="would replace the input"):
        refuse_to_replace(Path("idle.png"), inputs_of([fleet.ship("A")]))
