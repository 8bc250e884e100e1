"""`shipctl fight`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shipctl.api import checking, fighting
from shipctl.cli import console
from shipctl.cli.options import Campaign
from shipctl.files import write_whole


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
    html: Annotated[
        Path | None, typer.Option(metavar="OUT", help="Also write it as one offline page.")
    ] = None,
    campaign: Campaign = None,
) -> None:
    """Play one fight, roll by roll."""
    from shipctl.output import log

    chosen = checking.load(file, campaign=campaign).engagement(engagement)
    console.warn_of_breaches(placed.vessel for placed in chosen.ships)
    result = fighting.fight(chosen, seed=seed, trial=trial)
    if html:
        from shipctl.output.pages import fight_page

        write_whole(html, fight_page(result).encode())
    if format is Format.TEXT:
        console.emit(log.as_text(result, console.paint()))
    else:
        console.emit(log.as_json(result) if format is Format.JSON else log.as_markdown(result))
