"""`shipctl fmt`"""

from typing import Annotated

import typer

from shipctl.api import tidying
from shipctl.cli import console
from shipctl.cli.options import OptionalPaths
from shipctl.findings import plural

_COLORS = {"+": ("green",), "-": ("red",), "@": ("cyan",)}


def fmt(
    paths: OptionalPaths = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if a file would change.")
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help="As --check, and show the changes.")] = False,
) -> None:
    """Put files into the canonical layout, keeping comments."""
    files, rewrites, findings = tidying.tidy(*paths or ())
    console.report(findings)
    dry = check or diff
    for rewrite in rewrites:
        if diff:
            console.emit(_diff(rewrite))
        elif check:
            console.emit(console.paint()(f"Would reformat {rewrite.source.name}\n"))
        else:
            rewrite.save()
    unparsed = len({finding.place.source for finding in findings})
    summary = (
        f"{'Would reformat' if dry else 'Reformatted'} {len(rewrites):,} of {plural(files, 'file')}"
    ) + f"; {unparsed:,} could not be read as written" * bool(unparsed)
    if diff:
        console.notice(summary)
    else:
        console.emit(f"{summary}.\n")
    if findings or (dry and rewrites):
        raise typer.Exit(console.FOUND_SOMETHING)


def _diff(rewrite: tidying.Rewrite) -> str:
    from difflib import unified_diff

    name, paint = rewrite.source.name, console.paint()
    before, after = (
        text.removesuffix("\n").split("\n") for text in (rewrite.source.text, rewrite.text)
    )
    lines = list(unified_diff(before, after, name, name, lineterm=""))
    if not lines:
        console.notice(f"{name}: only its line ends or its byte-order mark would change")
    return "".join(paint(line, *_COLORS.get(line[0], ())) + "\n" for line in lines)
