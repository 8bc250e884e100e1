"""`shipctl fight`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shipctl.api import between_games, checking, comparing, fighting, reporting
from shipctl.cli import console, playing, saving
from shipctl.cli.options import Campaign, Secrets


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MD = "md"


def fight(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .ship file, or a folder.")],
    engagement: Annotated[
        str | None, typer.Option(metavar="NAME", help="Which one, if there are several.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The dice; by default fresh ones.")
    ] = None,
    trial: Annotated[int, typer.Option(metavar="K", help="Replay fight K of a batch.")] = 0,
    format: Annotated[Format, typer.Option(help="How to print the log.")] = Format.TEXT,
    html: playing.Html = None,
    side: Annotated[
        str | None, typer.Option("--for", metavar="SIDE", help="Only what this side could know.")
    ] = None,
    brief: Annotated[
        bool, typer.Option("--brief", help="A line or two a turn, to read aloud.")
    ] = False,
    secrets: Secrets = False,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE", help="Change a key, as in one row of a batch's grid."),
    ] = None,
    save_state: saving.SaveState = None,
    campaign: Campaign = None,
) -> None:
    """Play one fight, roll by roll."""
    fleet = checking.load(file, campaign=campaign)
    page = html and reporting.page_path(html, fleet)
    chosen = (
        comparing.variant(fleet, *vary, engagement=engagement)
        if vary
        else fleet.engagement(engagement)
    )
    if save_state is not None:
        between_games.check_saving(fleet, chosen, save_state)
    # A breach names its ship, and quotes its ratings.
    view = None if side is None else fighting.side_view(chosen, side)
    console.warn_of_breaches(s.vessel for s in chosen.ships if view is None or view.owns(s.name))
    seed = fighting.checked_seed(seed, trial)
    if page:
        reporting.save_fight_page(
            chosen, seed, trial, page, side=side, secrets=secrets, brief=brief
        )
    if not playing.is_stdout(page):
        with console.emitting() as write:
            reporting.stream_log(
                chosen,
                seed,
                trial,
                write,
                format,
                color=console.paint().color,
                side=side,
                secrets=secrets,
                brief=brief,
            )
    if save_state is not None:
        ended = between_games.replay(chosen, seed, trial)
        plain = format is Format.TEXT and not playing.is_stdout(page)
        saving.save_and_report(fleet, chosen, ended, save_state, on_stdout=plain, seen_by=side)
