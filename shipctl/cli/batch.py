"""`shipctl batch`"""

from functools import partial
from typing import Annotated

import typer

from shipctl.api import checking, comparing
from shipctl.cli import console, playing
from shipctl.cli.options import Campaign, Paths


def batch(
    paths: Paths,
    trials: playing.Trials = None,
    precision: playing.Precision = None,
    seed: playing.Seed = 0,
    jobs: playing.Jobs = None,
    vary: playing.Vary = None,
    engagement: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one.")] = None,
    orders: Annotated[
        bool, typer.Option("--orders", help="Also print how often each line of tactics was used.")
    ] = False,
    format: playing.Printed = playing.Format.TEXT,
    html: playing.Html = None,
    compiled: playing.Compiled = None,
    campaign: Campaign = None,
) -> None:
    """Play many fights of each engagement, for the odds."""
    fleet = checking.load(*paths, campaign=campaign)
    engagements = fleet.engagements_named(engagement) if engagement else fleet.engagements
    console.warn_of_breaches(placed.vessel for chosen in engagements for placed in chosen.ships)
    play = partial(comparing.batches, fleet, trials, engagement=engagement, vary=vary or ())
    results = playing.play_and_report(
        partial(play, seed=seed, jobs=jobs, compiled=compiled),
        precision,
        format,
        html,
        fleet,
        orders,
    )
    for result in results:
        for warning in result.warnings:
            console.warn(warning)
        for verdict in result.expectations:
            if verdict.close:
                console.notice(f"`{verdict.text}` is within sampling error; raise -n to settle it")
    if not all(result.passed for result in results):
        raise typer.Exit(console.FOUND_SOMETHING)
