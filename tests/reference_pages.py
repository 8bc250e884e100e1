"""Writes docs/reference/ again from the declarations: python tests/reference_pages.py"""

from support import ROOT
from typer.testing import CliRunner

from shipctl import rulesets
from shipctl.cli import app

FOLDER = ROOT / "docs" / "reference"


def pages():
    commands = {"codes": ["explain"]} | {name: ["rules", name] for name in rulesets.NAMES}
    return {
        f"{name}.md": CliRunner().invoke(app, [*command, "--format", "md"]).stdout
        for name, command in commands.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_bytes(text.encode())
