"""`shipctl fight`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shipctl.api import between_games, checking, comparing, fighting, reporting
from shipctl.cli import console, playing, saving
from shipctl.cli.options import Campaign, EngagementName, FreshSeed, Secrets, ToldTo


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    MD = "md"


def fight(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A .ship file, or a folder.")],
    engagement: EngagementName = None,
    seed: FreshSeed = None,
    trial: Annotated[int, typer.Option(metavar="K", help="Replay fight K of a batch.")] = 0,
    format: Annotated[Format, typer.Option(help="How to print the log.")] = Format.TEXT,
    html: playing.Html = None,
    told_to: ToldTo = None,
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
    view = None if told_to is None else fighting.side_view(chosen, told_to)
    console.warn_of_breaches(s.vessel for s in chosen.ships if view is None or view.owns(s.name))
    seed = fighting.checked_seed(seed, trial)
    if page:
        reporting.save_fight_page(
            chosen, seed, trial, page, side=told_to, secrets=secrets, brief=brief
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
                side=told_to,
                secrets=secrets,
                brief=brief,
            )
    if save_state is not None:
        ended = between_games.replay(chosen, seed, trial)
        plain = format is Format.TEXT and not playing.is_stdout(page)
        saving.save_and_report(fleet, chosen, ended, save_state, on_stdout=plain, told_to=told_to)
