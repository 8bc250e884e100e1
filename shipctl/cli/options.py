"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from shipctl.cli.console import warn_of_breaches
from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.model.vessel import Vessel

Paths = Annotated[list[Path], typer.Argument(metavar="PATH...", help=".ship files, or folders.")]
Campaign = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The outermost campaign, if not the one found.")
]
ShipNames = Annotated[
    list[str] | None, typer.Option("--ship", metavar="NAME", help="Only this ship. Repeatable.")
]


def chosen_ships(fleet: Fleet, names: list[str] | None) -> list[Vessel[Any, Any]]:
    """Those named; or else the files' own; or, if they have none, those that they use."""
    named = [ship for name in names or () for ship in fleet.ships_named(name)]
    ships = named or list(fleet.ships or fleet.used_ships)
    if not ships:
        raise Refusal("no ship was found")
    warn_of_breaches(ships)
    return ships
