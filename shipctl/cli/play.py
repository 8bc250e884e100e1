"""`shipctl play`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shipctl.api import between_games, checking
from shipctl.cli import console, saving
from shipctl.cli.options import Campaign, EngagementName, FreshSeed, OptionalPaths, Secrets, ToldTo
from shipctl.cli.playing import is_stdout
from shipctl.findings import Refusal


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Dice(StrEnum):
    AUTO = "auto"
    ASK = "ask"


def play(
    paths: OptionalPaths = None,
    engagement: EngagementName = None,
    side: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A side that people command; by default all. Repeatable."
        ),
    ] = None,
    dice: Annotated[
        Dice | None, typer.Option(help="With ask, people roll those sides' dice.")
    ] = None,
    seed: FreshSeed = None,
    save: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A new file for the game; by default it names one."),
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Keep a page up to date, for the table.")
    ] = None,
    format: Annotated[
        Format, typer.Option(help="With json, print the fight on leaving.")
    ] = Format.TEXT,
    told_to: ToldTo = None,
    secrets: Secrets = False,
    save_state: saving.SaveState = None,
    campaign: Campaign = None,
) -> None:
    """Run a fight at the table: people give the orders, and may roll the dice."""
    from shipctl.api import table as tables
    from shipctl.cli.dialogue import hold_dialogue

    if is_stdout(html) or is_stdout(save):
        raise Refusal("the page and the saved game are written again and again: name a file")
    if resume:
        names_files = (paths or campaign) and save_state is None
        if names_files or engagement or side or dice or seed is not None:
            raise Refusal(
                "a saved game has its own files, engagement, sides, dice and seed: "
                "leave those out with --resume"
            )
        if secrets:
            raise Refusal("a saved game holds no secrets: `show --secrets` prints them")
        table = tables.resume(resume, save=save, html=html, told_to=told_to, on_notice=console.warn)
        if save_state is not None:
            table.check_saving(checking.load(*paths or (), campaign=campaign), save_state)
    else:
        fleet = checking.load(*paths or (), campaign=campaign)
        if save_state is not None:
            between_games.check_saving(fleet, fleet.engagement(engagement), save_state)
        table = tables.play(
            fleet,
            engagement,
            sides=side or (),
            dice=dice or Dice.AUTO,
            seed=seed,
            save=save or True,
            html=html,
            told_to=told_to,
            secrets=secrets,
            campaign=campaign,
            on_notice=console.warn,
        )
        chosen, audience = table.sitting.engagement, table.view.audience
        console.warn_of_breaches(
            ship.vessel
            for ship in chosen.ships
            if audience.side in (None, chosen.sides[ship.side].name)
        )
    hold_dialogue(table, as_json=format == Format.JSON)
    if save_state is not None and not table.over:
        console.notice("the state is saved only once the fight is over: resume with --save-state")
    elif save_state is not None:
        # The files are read again, since a game takes long enough for them to be edited.
        saved = table.save_state(checking.load(*paths or (), campaign=campaign), save_state)
        told_to = table.view.audience.side
        saving.report(saved, save_state, on_stdout=format == Format.TEXT, told_to=told_to)
