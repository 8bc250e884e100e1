"""`shipctl rules`"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from shipctl import rulesets
from shipctl.cli import console
from shipctl.cli.options import complete_system, rule_system

if TYPE_CHECKING:
    from shipctl.output.terminal.reference import Table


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
    """List a rule system's keys, orders, prices and house numbers."""
    from shipctl.output.terminal import reference

    if system is None:
        games = map(rulesets.ruleset, rulesets.NAMES)
        entries = [reference.Entry(game.name, f"rules {game.name}", game.title) for game in games]
        table = reference.Table("systems", "`shipctl rules SYSTEM` describes one", "", entries)
        print_tables("Rule systems", [table], "rules", format)
    else:
        game = rule_system(system)
        command = f"rules {game.name}"
        print_tables(game.title, reference.tables(game), command, format, rules=game.name)


def print_tables(
    title: str, tables: list["Table"], command: str, format: Format, **heading: str
) -> None:
    from shipctl.output.terminal import reference

    if format is Format.TEXT:
        console.emit(reference.as_text(title, tables, console.paint()))
    elif format is Format.JSON:
        console.emit(reference.as_json(tables, **heading))
    else:
        console.emit(reference.as_markdown(title, tables, command))
