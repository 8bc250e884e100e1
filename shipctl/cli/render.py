"""`shipctl render`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from shipctl.api import checking, printing
from shipctl.cli import console
from shipctl.cli.options import Campaign, Paths, Secrets, ShipNames, chosen_ships
from shipctl.findings import Refusal
from shipctl.output.print.paper import Backs, CardSize, Layout, Paper, Theme


def _choice(help: str) -> Any:
    return typer.Option(help=help, case_sensitive=False)


def _two_lengths(text: str) -> tuple[float, float]:
    try:
        right, down = (float(part.strip().removesuffix("mm")) for part in text.split(","))
    except ValueError:
        raise Refusal("--back-shift is millimetres to the right and down, as in 1.5,-1") from None
    return right, down


def _report(written: list[Path]) -> None:
    for path in written:
        console.notice(str(path), "wrote", "green")


def _export(folder: Path) -> None:
    from shipctl.output.print.render import export_templates

    _report(export_templates(folder))


def _export_if_asked(folder: Path | None) -> None:
    if folder is not None:
        console.reporting_failures(_export)(folder=folder)
        raise typer.Exit


def render(
    paths: Paths,
    out: Annotated[
        Path,
        typer.Option("--out", "-o", metavar="OUT", help="A .pdf, .png, .svg, .html or .md file."),
    ],
    ship: ShipNames = None,
    layout: Annotated[Layout, _choice("Cards, or a full-page record sheet each.")] = Layout.CARD,
    paper: Annotated[Paper, _choice("The paper to print on.")] = Paper.A4,
    size: Annotated[CardSize, _choice("The size of a card.")] = CardSize.POKER,
    backs: Annotated[
        Backs, _choice("Card backs: by the edge that your printer flips on, or to fold over.")
    ] = Backs.NONE,
    back_shift: Annotated[
        str,
        typer.Option(metavar="RIGHT,DOWN", help="Millimetres to move duplex backs by, as 1.5,-1."),
    ] = "0,0",
    theme: Annotated[Theme, _choice("Color, or black outlines only.")] = Theme.COLOR,
    copies: Annotated[int, typer.Option(metavar="N", help="How many of each ship.")] = 1,
    dpi: Annotated[int, typer.Option(metavar="N", help="A PNG's dots to the inch.")] = 300,
    template: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="Your own Jinja template, or a folder of them."),
    ] = None,
    export_templates: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            callback=_export_if_asked,
            is_eager=True,
            help="Copy the built-in templates there, to start your own from, and stop.",
        ),
    ] = None,
    secrets: Secrets = False,
    campaign: Campaign = None,
) -> None:
    """Print stat cards and record sheets."""
    from shipctl.output.overwriting import refuse_to_replace, remember_inputs

    fleet = checking.load(*paths, campaign=campaign)
    refuse_to_replace(out, remember_inputs(fleet))
    written = printing.render(
        chosen_ships(fleet, ship),
        out,
        layout=layout,
        paper=paper,
        size=size,
        backs=backs,
        back_shift=_two_lengths(back_shift),
        theme=theme,
        copies=copies,
        dpi=dpi,
        template=template,
        secrets=secrets,
        warn=console.warn,
    )
    _report(written)
