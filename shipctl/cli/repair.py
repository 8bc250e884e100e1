"""`shipctl repair`"""

import os
from enum import StrEnum
from itertools import takewhile
from typing import Annotated

import typer

from shipctl import rulesets
from shipctl.api import between_games, checking
from shipctl.cli import console
from shipctl.cli.options import Campaign
from shipctl.findings import Refusal
from shipctl.loading.files import is_ship_file


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def repair(
    ship: Annotated[str, typer.Option(metavar="NAME", help="The ship to repair.")],
    arguments: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]... [KEY]...",
            help=".ship files or folders, by default this one; then the states or parts to "
            "restore, by default all.",
        ),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Write nothing.")] = False,
    format: Annotated[Format, typer.Option(help="How to print the bill.")] = Format.TEXT,
    campaign: Campaign = None,
) -> None:
    """Print the bill to restore a ship, and clear its state."""
    from shipctl.output.terminal import repairs

    typed = arguments or []
    paths = list(takewhile(_is_path, typed))
    fleet = checking.validate(*paths, campaign=campaign)
    for rules in {vessel.rules for vessel in fleet.ships}:
        for word in {state.word for state in rulesets.ruleset(rules).states} & set(paths):
            raise Refusal(
                f"`{word}` is a folder and a state: write ./{word} for the folder, "
                f"or `{word}:` for the state"
            )
    done = between_games.repair_in(fleet, ship, typed[len(paths) :], not dry_run)
    if format is Format.JSON:
        console.emit(repairs.as_json(done, not dry_run))
    else:
        console.emit(repairs.as_text(done, not dry_run, console.paint()))
    for note in done.notes:
        console.notice(note)


def _is_path(argument: str) -> bool:
    return os.path.exists(argument) or is_ship_file(argument) or argument.endswith(("/", os.sep))
