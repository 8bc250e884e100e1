"""`shipctl rules`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from shipctl import rulesets
from shipctl.cli import console
from shipctl.cli.options import complete_system, rule_system

if TYPE_CHECKING:
    from shipctl.output.reference import Section


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MD = "md"


FormatOption = Annotated[Format, typer.Option(help="How to print it.")]


def rules(
    system: Annotated[
        str | None,
        typer.Argument(
            metavar="SYSTEM", help="By default, list them.", autocompletion=complete_system
        ),
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """List a rule system's keys, orders, prices and stock tactics."""
    from shipctl.output import reference

    if system is None:
        games = map(rulesets.ruleset, rulesets.NAMES)
        entries = [reference.Entry(game.name, f"rules {game.name}", game.title) for game in games]
        section = reference.Section("systems", "`shipctl rules SYSTEM` describes one", "", entries)
        print_sections("Rule systems", [section], "rules", format)
    else:
        game = rule_system(system)
        command = f"rules {game.name}"
        print_sections(game.title, reference.sections(game), command, format, rules=game.name)


def print_sections(
    title: str, sections: list["Section"], command: str, format: Format, **heading: str
) -> None:
    from shipctl.output.data.reference import as_json, as_markdown
    from shipctl.output.terminal.reference import as_text

    if format is Format.TEXT:
        console.emit(as_text(title, sections, console.paint()))
    elif format is Format.JSON:
        console.emit(as_json(sections, **heading))
    else:
        console.emit(as_markdown(title, sections, command))
