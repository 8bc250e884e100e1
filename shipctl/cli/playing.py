"""What the commands that play fights share: their options, and playing until done or Ctrl-C."""

import re
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from shipctl.api import reporting
from shipctl.api.playing import DEFAULT_TRIALS
from shipctl.cli import console
from shipctl.cli.progress import progress_bar
from shipctl.files import STDOUT, is_open_as
from shipctl.findings import Refusal
from shipctl.language.words import ungrouped
from shipctl.loading.fleet import Fleet


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def _count(text: str) -> int:
    digits = ungrouped(text)
    if not digits or not digits.isdecimal():
        raise typer.BadParameter("write a whole number, such as 1000 or 1,000")
    return int(digits)


Trials = Annotated[
    int | None,
    typer.Option(
        "-n",
        "--trials",
        metavar="N",
        parser=_count,
        help=f"Fights of each; by default {DEFAULT_TRIALS:,}. With --precision, the most.",
    ),
]
Precision = Annotated[
    str | None, typer.Option(metavar="P%", help="Play until every rate is within ± this.")
]
Seed = Annotated[int, typer.Option(metavar="N", help="The dice.")]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", metavar="N", help="Cores; by default all.")
]
Vary = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY=VALUES", help="Try values, as in Kestrel.armor=60..160:20. Repeat for a grid."
    ),
]
Printed = Annotated[Format, typer.Option(help="How to print the results.")]
Html = Annotated[Path | None, typer.Option(metavar="OUT", help="Also write one offline page.")]
Compiled = Annotated[
    bool | None, typer.Option("--compile/--no-compile", help="By default, whichever is quicker.")
]


def read_precision(text: str | None) -> float | None:
    if text is None:
        return None
    found = re.fullmatch(r"\s*±?([0-9]*\.?[0-9]+)\s*%\s*", text)
    # A bare 0.1 is as likely to mean 0.1% as a tenth.
    if not found:
        raise Refusal(f"--precision {text}: write it as a percentage, such as 0.1%")
    return float(found[1]) / 100


def is_stdout(page: Path | None) -> bool:
    """If so, the page is all that is printed: text around it would be read as HTML."""
    return page is not None and is_open_as(page, STDOUT)


def play_and_report(
    play: Callable[..., list[Any]],
    precision: str | None,
    format: Format,
    html: Path | None,
    fleet: Fleet | None = None,
    orders: bool = False,
) -> list[Any]:
    """`play` is a function of the API that lacks only `precision` and its callbacks."""
    wanted, page = read_precision(precision), html and reporting.page_path(html, fleet)
    interrupted = False
    try:
        with progress_bar() as (plan, advance):
            results = play(
                precision=wanted, on_plan=plan, on_progress=advance, on_notice=console.notice
            )
    except KeyboardInterrupt as interruption:
        results, interrupted = getattr(interruption, "results", []), True
    if results:
        if not is_stdout(page):
            color = console.paint().color
            console.emit(reporting.report(results, format, color=color, orders=orders))
        if page:
            reporting.save_page(results, page)
    if interrupted:
        console.warn("interrupted: " + ("these results are partial" if results else "no results"))
        raise typer.Exit(console.INTERRUPTED)
    if wanted and max(result.margin for result in results) > wanted:
        console.notice(f"-n ended the run before it reached a precision of {precision}")
    return results
