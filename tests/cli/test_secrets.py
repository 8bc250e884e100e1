"""A ship's `secret` is in no output of any command, unless `--secrets` asks for it."""

import shutil
from pathlib import Path

import pdfplumber
import pytest

from shipctl import rulesets

SECRET = "Zanzibar"
DESIGNS = {
    "nights_dawn": "damage_capacity 300; engines 5; sensors 4; toughness 6; maser 2",
    "abyss": 'thrust 4; structure 9; hull 9; weapon "Gun" { bac 60; damage 2d6; range 40 }',
    "infinite_macabre": 'starship 9; chassis 2; engine 3; module "Gun" { damage 2; range long }',
}
FEW = ("--trials", 4)
# Each command's ways of printing, after its paths. Those of the first group take `--secrets`.
ON_REQUEST = {
    "show": [("--format", format) for format in ("text", "json", "csv")],
    "fight": [
        *(("--format", format) for format in ("text", "json", "md")),
        ("--brief",),
        ("--for", "Villains"),
        ("--html", "out/page.html"),
    ],
    "render": [
        *(
            ("-o", f"out/ship.{ending}", "--layout", layout)
            for ending in ("pdf", "html", "md")
            for layout in ("card", "sheet")
        ),
        ("-o", "out/own.md", "--template", "all.md.j2"),
    ],
}
NEVER = {
    "validate": [
        ("--format", format) for format in ("full", "concise", "json", "github", "sarif", "junit")
    ],
    "batch": [
        *((*FEW, "--format", format) for format in ("text", "json", "csv")),
        (*FEW, "--html", "out/page.html"),
    ],
    "tournament": [
        *((*FEW, "--format", format) for format in ("text", "json", "csv")),
        (*FEW, "--html", "out/page.html"),
    ],
    "diff": [("--base", "./before", *FEW, "--format", format) for format in ("text", "json", "md")],
    "fmt": [("--diff",)],
    "play": [("--seed", 1, "--save", "out/game.json", "--html", "out/page.html")],
    "repair": [("--ship", "Villain")],
}


@pytest.fixture
def printed(write, run, rules):
    """All that a command prints or writes, for a fleet whose villain has a secret."""
    for folder, secret in (("before", f"{SECRET} was"), ("now", f"{SECRET} is")):
        text = f"""
            rules {rules}
            ship "Hero" {{ {DESIGNS[rules]} }}
            ship "Villain" {{   secret "{secret} aboard"; {DESIGNS[rules]} }}
            engagement "Duel" {{ turns 3
              side "Heroes" {{ ship "Hero" }}; side "Villains" {{ ship "Villain" }} }}
            """
        write(text, f"{folder}/fleet.ship")
    write("{{ ships }} {{ ships | map('list') | list }}", "all.md.j2")

    def printed(command, *options):
        shutil.rmtree("out", ignore_errors=True)
        Path("out").mkdir()
        done = run(command, "now", *options)
        assert done.code < 2, done.err
        return done.out + done.err + "".join(map(text_of, Path("out").iterdir()))

    return printed


def text_of(path):
    if path.suffix != ".pdf":
        return path.read_text(encoding="utf-8")
    with pdfplumber.open(path) as document:
        return "".join(page.extract_text() for page in document.pages) + str(document.metadata)


@pytest.mark.parametrize("rules", rulesets.NAMES)
def test_a_secret_is_printed_only_on_request(printed):
    for command, ways in (ON_REQUEST | NEVER).items():
        for options in ways:
            assert SECRET not in printed(command, *options), (command, options)
            if command in ON_REQUEST:
                assert SECRET in printed(command, *options, "--secrets"), (command, options)
    assert SECRET not in printed("fight", "--for", "Heroes", "--secrets")
    assert SECRET not in printed("fight", "--seed", 1, "--save-state", "Villains")
