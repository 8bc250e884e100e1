"""Writes docs/reference/ again from the declarations: python tests/reference_pages.py"""

from enum import EnumType
from typing import get_type_hints

from support import ROOT
from typer.main import get_command
from typer.testing import CliRunner

from shipctl import rulesets
from shipctl.cli import application

FOLDER = ROOT / "docs" / "reference"


def commands_page():
    """Laid out here, since the layout of `--help` changes with Typer's releases."""
    lines = ["# Every command's options", "", "Generated from the commands' own declarations."]
    for name, command in get_command(application()).commands.items():
        lines += ["", f"## {name}", "", " ".join(command.help.split()), ""]
        lines += ["| takes | meaning | default |", "| --- | --- | --- |"]
        hints = get_type_hints(command.callback)
        for parameter in command.params:
            names = [*parameter.opts, *parameter.secondary_opts]
            spelt = ", ".join(name for name in names if name.startswith("-"))
            hint, default = hints[parameter.name], parameter.default
            choices = "\\|".join(hint) if isinstance(hint, EnumType) else ""
            form = f"{spelt} {parameter.metavar or choices}".strip()
            shown = "" if default is None or default is False else default
            lines.append(f"| `{form}` | {parameter.help} | {shown} |")
    return "\n".join(lines) + "\n"


def pages():
    commands = {"codes": ["explain"]} | {name: ["rules", name] for name in rulesets.NAMES}
    return {"commands.md": commands_page()} | {
        f"{name}.md": CliRunner().invoke(application(), [*command, "--format", "md"]).stdout
        for name, command in commands.items()
    }


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, text in pages().items():
        (FOLDER / name).write_bytes(text.encode())
