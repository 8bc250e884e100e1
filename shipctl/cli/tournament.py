"""`shipctl tournament`"""

from functools import partial

from shipctl.api import checking, fighting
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
    format: playing.Printed = playing.Format.TEXT,
    html: playing.Html = None,
    compiled: playing.Compiled = None,
    campaign: Campaign = None,
) -> None:
    """Play every ship against every other, and weigh each against its price."""
    ships = chosen_ships(checking.load(*paths, campaign=campaign), names)
    play = partial(fighting.tournament, ships, trials, vary=vary or (), campaign=campaign)
    playing.play_and_report(
        partial(play, seed=seed, jobs=jobs, compiled=compiled), precision, format, html
    )
