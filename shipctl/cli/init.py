"""`shipctl init`"""

from pathlib import Path
from typing import Annotated

import typer

from shipctl import rulesets
from shipctl.cli import console
from shipctl.cli.options import complete_system, rule_system
from shipctl.loading.files import repository_of
from shipctl.shell import command_line


def init(
    rules: Annotated[
        str,
        typer.Option(
            metavar="SYSTEM", help=f"{', '.join(rulesets.NAMES)}.", autocompletion=complete_system
        ),
    ],
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="By default this folder.", show_default=False)
    ] = Path(),
    source: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="Where CI installs shipctl from; by default where this copy was."
        ),
    ] = None,
) -> None:
    """Start a campaign: ships, a fight and a CI workflow."""
    from shipctl.api import starting

    source = source or starting.installed_from()
    written = starting.start_campaign(folder, rule_system(rules), source)
    there = command_line(folder)
    lines = [
        *(f"Wrote {path}" for path in written),
        "",
        "Next:",
        f"  shipctl validate {there}",
        f"  shipctl render {there} -o cards.pdf",
        f"  shipctl fight {there}",
    ]
    console.emit(console.paint()("\n".join(lines) + "\n"))
    if source is None:
        console.notice(
            "the workflow has no URL to install shipctl from: "
            f"set SHIPCTL_SOURCE in {folder / starting.WORKFLOW}"
        )
    root = repository_of(folder.resolve())
    if root and root != folder.resolve():
        console.notice(
            f"GitHub reads workflows only at the repository's root: move .github to {root}, and "
            f"set its working-directory to {folder.resolve().relative_to(root).as_posix()}"
        )
