"""`shipctl tournament`"""

from functools import partial
from typing import Annotated

import typer

from shipctl.api import checking, comparing
from shipctl.cli import playing
from shipctl.cli.options import Campaign, Paths, ShipNames, chosen_ships


def tournament(
    paths: Paths,
    trials: playing.Trials = None,
    precision: playing.Precision = None,
    seed: playing.Seed = 0,
    jobs: playing.Jobs = None,
    vary: playing.Vary = None,
    names: ShipNames = None,
    engagement: Annotated[
        str | None, typer.Option(metavar="NAME", help="Borrow its range, turn limit and so on.")
    ] = None,
    format: playing.Printed = playing.Format.TEXT,
    html: playing.Html = None,
    compiled: playing.Compiled = None,
    campaign: Campaign = None,
) -> None:
    """Play every ship against every other, and weigh each against its price."""
    fleet = checking.load(*paths, campaign=campaign)
    ships = chosen_ships(fleet, names)
    borrowed = fleet.engagement(engagement) if engagement else None
    play = partial(comparing.tournament, ships, trials, engagement=borrowed, vary=vary or ())
    playing.play_and_report(
        partial(play, seed=seed, jobs=jobs, compiled=compiled), precision, format, html, fleet
    )
