"""`shipctl show`"""

from enum import StrEnum
from typing import Annotated

import typer

from shipctl.api import checking
from shipctl.cli import console
from shipctl.cli.options import Campaign, Paths, Secrets, ShipNames, chosen_ships


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def show(
    paths: Paths,
    ship: ShipNames = None,
    format: Annotated[Format, typer.Option(help="How to print them.")] = Format.TEXT,
    campaign: Campaign = None,
    secrets: Secrets = False,
) -> None:
    """Print stat blocks, cost ledgers and power budgets."""
    from shipctl.output.terminal import ships

    chosen = chosen_ships(checking.load(*paths, campaign=campaign), ship)
    if format is Format.TEXT:
        console.emit(ships.as_text(chosen, console.paint(), secrets))
    else:
        write = ships.as_json if format is Format.JSON else ships.as_csv
        console.emit(write(chosen, secrets))
