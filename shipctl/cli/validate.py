"""`shipctl validate`"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from shipctl.api import checking
from shipctl.cli import console
from shipctl.cli.options import Campaign
from shipctl.findings import Severity
from shipctl.output import findings


class Format(StrEnum):
    FULL = "full"
    CONCISE = "concise"
    JSON = "json"


def validate(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="[PATH]...", help=".ship files, or folders; by default this one."),
    ] = None,
    format: Annotated[Format, typer.Option(help="How to report findings.")] = Format.FULL,
    budget: Annotated[
        int | None, typer.Option(min=0, metavar="POINTS", help="A budget for every ship.")
    ] = None,
    campaign: Campaign = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
) -> None:
    """Check syntax, rules, costs and limits."""
    fleet = checking.validate(*paths or (), campaign=campaign, budget=budget)
    paint = console.paint()
    if format is Format.JSON:
        console.emit(findings.as_json(fleet))
    else:
        listed = findings.full if format is Format.FULL else findings.concise
        console.emit(listed(fleet.findings, paint) + findings.summary(fleet, paint))
    if fleet.count(Severity.ERROR) or (strict and fleet.count(Severity.WARNING)):
        raise typer.Exit(console.FOUND_SOMETHING)
