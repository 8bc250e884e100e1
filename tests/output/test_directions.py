"""Right-to-left text and direction controls, on cards and in `show`."""

from pathlib import Path

import pdfplumber
import pytest

import shipctl

CONTROLS = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
HULL = "damage_capacity 100; engines 5; sensors 1; toughness 6"
ALEF, BET = "\u05d0", "\u05d1"


def lines_from_the_left(path):
    with pdfplumber.open(path) as pdf:
        return pdf.pages[0].extract_text_lines()


@pytest.mark.parametrize("layout", ["card", "sheet"])
def test_controls_in_any_text_change_nothing(write, run, layout):
    def outputs(mark):
        write(f"""rules nights_dawn
            ship "A{mark}b" {{
              {HULL}; class "C{mark}d"; notes "E{mark}f"; secret "G{mark}h"
              wasps "I{mark}j" {{ count 2 }}; crew "K{mark}l" {{ pilot 1 }}
              maneuvering 8; allow unusual_rating "M{mark}n"
            }}""")
        ships = shipctl.load("test.ship").ships
        outs = ("out.svg", "out.html", "out.md")
        paths = [
            path for out in outs for path in shipctl.render(ships, out, layout=layout, secrets=True)
        ]
        return [path.read_bytes() for path in paths]

    assert outputs(CONTROLS) == outputs("")
    outputs("\u202e")
    assert "\u202e" not in run("show", "test.ship", "--secrets").out


def test_a_note_runs_leftward_and_a_name_leaves_the_figure_after_it_alone(write, run):
    write(f"""rules nights_dawn
        ship "A" {{ {HULL}; wasps "{ALEF} 7" {{ count 30 }}; notes "{BET} Avon!" }}""")
    (path,) = shipctl.render(shipctl.load("test.ship").ships, "out.pdf")
    lines = lines_from_the_left(path)
    assert any(line["text"].replace(" ", "").startswith(f"7{ALEF}×30") for line in lines)
    (note,) = (line for line in lines if "Avon" in line["text"])
    (table,) = (line for line in lines if "NOTES" in line["text"])
    assert note["text"].replace(" ", "") == f"!Avon{BET}" and note["x1"] > table["x1"]
    assert f"{ALEF} 7\u200e ×30" in run("show", "test.ship").out


@pytest.mark.parametrize("command", [("fight",), ("batch", "-n", 4), ("tournament", "-n", 2)])
def test_no_control_reaches_a_report(write, run, command):
    ship = f'{{ {HULL}; maser 2; class "C{CONTROLS}" }}'
    write(f"""rules nights_dawn
        ship "A{CONTROLS}" {ship}
        ship "{ALEF}" {ship}
        engagement "E{CONTROLS}" {{
          turns 2; side "S{CONTROLS}" {{ ship "A{CONTROLS}" }}; side "T" {{ ship "{ALEF}" }}
        }}""")
    result = run(*command, "test.ship", "--html", "out.html")
    page = Path("out.html").read_text(encoding="utf-8")
    assert not set(CONTROLS) & set(page + result.out + result.err)
    assert f"{ALEF}\u200e" in page
