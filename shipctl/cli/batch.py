"""`shipctl batch`"""

from enum import StrEnum
from typing import Annotated

import typer

from shipctl.api import checking, fighting
from shipctl.cli import console
from shipctl.cli.options import Campaign, Paths
from shipctl.cli.progress import progress_bar
from shipctl.findings import Refusal


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


def batch(
    paths: Paths,
    trials: Annotated[
        int, typer.Option("-n", "--trials", metavar="N", help="Fights of each engagement.")
    ] = fighting.DEFAULT_TRIALS,
    seed: Annotated[int, typer.Option(metavar="N", help="The dice.")] = 0,
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", help="Cores; by default all.")
    ] = None,
    engagement: Annotated[str | None, typer.Option(metavar="NAME", help="Only this one.")] = None,
    format: Annotated[Format, typer.Option(help="How to print the results.")] = Format.TEXT,
    compiled: Annotated[
        bool | None,
        typer.Option("--compile/--no-compile", help="By default, whichever is quicker."),
    ] = None,
    campaign: Campaign = None,
) -> None:
    """Play many fights of each engagement, for the odds."""
    from shipctl.output import results as output

    fleet = checking.load(*paths, campaign=campaign)
    engagements = fleet.engagements_named(engagement) if engagement else fleet.engagements
    if not engagements:
        raise Refusal("no engagement was found")
    console.warn_of_breaches(placed.vessel for chosen in engagements for placed in chosen.ships)
    with progress_bar(trials * len(engagements)) as advance:
        results = [
            fighting.batch(
                chosen,
                trials,
                seed=seed,
                jobs=jobs,
                compiled=compiled,
                on_progress=advance,
                on_notice=console.notice,
            )
            for chosen in engagements
        ]
    if format is Format.TEXT:
        console.emit(output.as_text(results, console.paint()))
    else:
        console.emit(output.as_json(results))
    for verdict in (verdict for result in results for verdict in result.expectations):
        if verdict.close:
            console.notice(f"`{verdict.text}` is within sampling error; raise -n to settle it")
    if not all(result.passed for result in results):
        raise typer.Exit(console.FOUND_SOMETHING)
