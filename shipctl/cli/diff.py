"""`shipctl diff`"""

from enum import StrEnum
from typing import Annotated

import typer

from shipctl.api import diffing
from shipctl.api.playing import Interrupted
from shipctl.cli import console, playing
from shipctl.cli.options import OptionalPaths, Secrets
from shipctl.cli.progress import progress_bar


class Format(StrEnum):
    TEXT = "text"
    MD = "md"
    JSON = "json"


def diff(
    paths: OptionalPaths = None,
    base: Annotated[
        str | None,
        typer.Option(metavar="REVISION|FOLDER", help="What to compare with; by default HEAD."),
    ] = None,
    format: Annotated[Format, typer.Option(help="How to print the changes.")] = Format.TEXT,
    secrets: Secrets = False,
    trials: playing.Trials = None,
    precision: playing.Precision = None,
    seed: playing.Seed = 0,
    jobs: playing.Jobs = None,
    compiled: playing.Compiled = None,
) -> None:
    """Say what has changed in ships, points, legality and odds."""
    from shipctl.output import diff_report

    try:
        with progress_bar() as (plan, advance):
            result = diffing.diff(
                *paths or (),
                base=base,
                trials=trials,
                seed=seed,
                secrets=secrets,
                precision=playing.read_precision(precision),
                jobs=jobs,
                compiled=compiled,
                on_plan=plan,
                on_progress=advance,
                on_notice=console.notice,
            )
    except Interrupted as interruption:
        (result,) = interruption.results
    if format is Format.TEXT:
        console.emit(diff_report.as_text(result, console.paint()))
    else:
        write = diff_report.as_markdown if format is Format.MD else diff_report.as_json
        console.emit(write(result))
    if result.partial:
        console.warn("interrupted: these odds are partial")
        raise typer.Exit(console.INTERRUPTED)
