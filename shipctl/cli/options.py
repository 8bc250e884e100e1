"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from shipctl import rulesets
from shipctl.api.checking import ships_in
from shipctl.cli.console import warn_of_breaches
from shipctl.findings import Refusal
from shipctl.language.words import squash
from shipctl.loading.fleet import Fleet
from shipctl.model.vessel import Vessel
from shipctl.rulesets.ruleset import Ruleset
from shipctl.suggestions import suggest

Paths = Annotated[list[Path], typer.Argument(metavar="PATH", help=".ship files, or folders.")]
OptionalPaths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help=".ship files, or folders; by default this one."),
]
EngagementName = Annotated[
    str | None, typer.Option(metavar="NAME", help="Which one, if there are several.")
]
FreshSeed = Annotated[
    int | None, typer.Option(metavar="N", help="The dice; by default fresh ones.")
]
ToldTo = Annotated[
    str | None, typer.Option("--for", metavar="SIDE", help="Only what this side could know.")
]
Campaign = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The outermost campaign, if not the one found.")
]
ShipNames = Annotated[
    list[str] | None, typer.Option("--ship", metavar="NAME", help="Only this ship. Repeatable.")
]
Secrets = Annotated[bool, typer.Option("--secrets", help="Print each ship's `secret` too.")]


def rule_system(typed: str) -> Ruleset[Any, Any]:
    for name in rulesets.NAMES:
        if squash(name) == squash("".join(filter(str.isalpha, typed))):
            return rulesets.ruleset(name)
    raise Refusal(f"unknown rule system `{typed}`: {suggest(typed, rulesets.NAMES)}")


def complete_system(incomplete: str) -> list[str]:
    return [name for name in rulesets.NAMES if name.startswith(incomplete)]


def chosen_ships(fleet: Fleet, names: list[str] | None) -> list[Vessel[Any, Any]]:
    """Those named; or else the files' own; or, if they have none, those that they use."""
    named = [ship for name in names or () for ship in fleet.ships_named(name)]
    ships = named or ships_in(fleet)
    if not ships:
        raise Refusal("no ship was found")
    warn_of_breaches(ships)
    return ships
