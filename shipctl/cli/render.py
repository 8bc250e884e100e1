"""`shipctl render`"""

from pathlib import Path
from typing import Annotated

import typer

from shipctl.api import checking, printing
from shipctl.cli import console
from shipctl.cli.options import Campaign, Paths, ShipNames, chosen_ships


def render(
    paths: Paths,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="OUT", help="The PDF to write.")],
    ship: ShipNames = None,
    campaign: Campaign = None,
) -> None:
    """Print stat cards."""
    for path in printing.render(chosen_ships(checking.load(*paths, campaign=campaign), ship), out):
        console.notice(str(path), "wrote", "green")
