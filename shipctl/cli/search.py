"""`shipctl improve` and `shipctl tune`"""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

import typer

from shipctl.api import checking, reporting, searching
from shipctl.cli import console, playing
from shipctl.cli.options import Campaign, OptionalPaths, Secrets
from shipctl.cli.progress import progress_bar
from shipctl.files import write_whole
from shipctl.findings import Refusal
from shipctl.loading.files import is_ship_file
from shipctl.loading.fleet import Fleet

if TYPE_CHECKING:
    from shipctl.search.results import SearchResult


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


class Only(StrEnum):
    DESIGN = "design"
    TACTICS = "tactics"


Vary = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KEY=VALUES", help="Try only these, as in Kestrel.armor=60..160:20. Repeatable."
    ),
]
Effort = Annotated[
    float, typer.Option(metavar="N", help="Scales the work; 1 takes about ten seconds.")
]
Out = Annotated[
    Path | None, typer.Option("-o", "--out", metavar="FILE", help="Write it to a new .ship file.")
]
Write = Annotated[bool, typer.Option("--write", help="Change the files in place.")]
Printed = Annotated[Format, typer.Option(help="How to print the results.")]


class _Outputs(NamedTuple):
    format: Format
    html: Path | None
    out: Path | None
    write: bool
    secrets: bool


def improve(
    ship: Annotated[str, typer.Option(metavar="NAME", help="The ship to improve.")],
    paths: OptionalPaths = None,
    engagement: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Judge it here; by default wherever it is. Repeatable."),
    ] = None,
    vary: Vary = None,
    keep: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY", help="Leave a key or a part as it is. Repeatable."),
    ] = None,
    only: Annotated[Only | None, typer.Option(help="Change nothing else.")] = None,
    maximize: Annotated[
        str | None,
        typer.Option(
            metavar="EXPRESSION", help="A figure in the names of `expect`; else its wins."
        ),
    ] = None,
    effort: Effort = 1,
    out: Out = None,
    write: Write = False,
    seed: playing.Seed = 0,
    jobs: playing.Jobs = None,
    format: Printed = Format.TEXT,
    html: playing.Html = None,
    secrets: Secrets = False,
    compiled: playing.Compiled = None,
    campaign: Campaign = None,
) -> None:
    """Find the legal design and tactics that do best."""
    fleet = checking.load(*paths or (), campaign=campaign)
    search = partial(searching.improve, fleet, ship, engagement=engagement or (), vary=vary or ())
    search = partial(search, keep=keep or (), only=only, maximize=maximize)
    search = partial(search, effort=effort, seed=seed, jobs=jobs, compiled=compiled)
    _search_and_report(search, fleet, _Outputs(format, html, out, write, secrets))


def tune(
    paths: OptionalPaths = None,
    engagement: Annotated[
        str | None, typer.Option(metavar="NAME", help="The one to balance, if there are several.")
    ] = None,
    side: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose ships to change; by default the last.")
    ] = None,
    vary: Vary = None,
    until: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="What must hold, beside each `expect`.")
    ] = None,
    effort: Effort = 1,
    out: Out = None,
    write: Write = False,
    seed: playing.Seed = 0,
    jobs: playing.Jobs = None,
    format: Printed = Format.TEXT,
    html: playing.Html = None,
    secrets: Secrets = False,
    compiled: playing.Compiled = None,
    campaign: Campaign = None,
) -> None:
    """Find the smallest change that makes an engagement's expectations hold."""
    fleet = checking.load(*paths or (), campaign=campaign)
    search = partial(searching.tune, fleet, engagement, side=side, vary=vary or (), until=until)
    search = partial(search, effort=effort, seed=seed, jobs=jobs, compiled=compiled)
    _search_and_report(search, fleet, _Outputs(format, html, out, write, secrets))


def _search_and_report(
    search: Callable[..., "SearchResult"], fleet: Fleet, outputs: _Outputs
) -> None:
    """`search` is a function of the API that lacks only its callbacks."""
    page = outputs.html and reporting.page_path(outputs.html, fleet)
    if outputs.out:
        _check_out(outputs.out, outputs.write, fleet)
    try:
        with progress_bar() as (plan, advance):
            result = search(on_plan=plan, on_progress=advance, on_notice=console.notice)
    except KeyboardInterrupt as interruption:
        for result in getattr(interruption, "results", []):
            _report(result, outputs, page)
        console.warn("interrupted: the search is unfinished, and no .ship file was written")
        raise typer.Exit(console.INTERRUPTED) from None
    _report(result, outputs, page)
    if result.outcome != "changed":
        if outputs.out or outputs.write:
            console.notice("no change is proposed, so nothing was written")
    elif outputs.out:
        result.save(outputs.out)
        console.notice(f"wrote {outputs.out}")
    elif outputs.write:
        result.write()
        console.notice(f"changed {', '.join(edit.name for edit in result.edits)}")
    if result.outcome == "unmet":
        raise typer.Exit(console.FOUND_SOMETHING)


def _report(result: "SearchResult", outputs: _Outputs, page: Path | None) -> None:
    report = partial(searching.report_search, result, secrets=outputs.secrets)
    if not playing.is_stdout(page):
        console.emit(report(outputs.format, color=console.paint().color))
    if page:
        write_whole(page, report("html").encode())


def _check_out(out: Path, write: bool, fleet: Fleet) -> None:
    if write:
        raise Refusal("give -o or --write, not both")
    if out.is_dir() or not is_ship_file(out.name):
        raise Refusal(f"-o {out}: name the .ship file to write")
    if out.exists() and any(map(out.samefile, fleet.files)):
        raise Refusal(f"{out} was read as an input: use --write to change it in place")
