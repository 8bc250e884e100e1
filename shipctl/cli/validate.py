"""`shipctl validate`"""

from enum import StrEnum
from typing import Annotated

import typer

from shipctl.api import checking
from shipctl.cli import console
from shipctl.cli.options import Campaign, OptionalPaths
from shipctl.output.terminal import findings


class Format(StrEnum):
    FULL = "full"
    CONCISE = "concise"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"
    JUNIT = "junit"


def validate(
    paths: OptionalPaths = None,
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
    if format in (Format.FULL, Format.CONCISE):
        listed = findings.full if format is Format.FULL else findings.concise
        console.emit(listed(fleet.findings, paint) + findings.summary(fleet, paint))
    elif format is Format.JSON:
        from shipctl.output.data.findings import as_json

        console.emit(as_json(fleet))
    else:
        from shipctl.output.data import ci

        if format is Format.JUNIT:
            console.emit(ci.as_junit(fleet, strict))
        else:
            console.emit(ci.as_github(fleet) if format is Format.GITHUB else ci.as_sarif(fleet))
    if fleet.failures(strict):
        raise typer.Exit(console.FOUND_SOMETHING)
