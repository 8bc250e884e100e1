"""`shipctl fmt`"""

import os
import re
import stat
import sys
from typing import Annotated

import typer

from shipctl.api import tidying
from shipctl.cli import console
from shipctl.cli.options import OptionalPaths, Secrets
from shipctl.findings import Refusal
from shipctl.language.secrets import masked
from shipctl.language.words import plural
from shipctl.output.text import inert


def fmt(
    paths: OptionalPaths = None,
    check: Annotated[
        bool, typer.Option("--check", help="Write nothing; exit 1 if a file would change.")
    ] = False,
    diff: Annotated[bool, typer.Option("--diff", help="As --check, and show the changes.")] = False,
    secrets: Secrets = False,
) -> None:
    """Put files into the canonical layout, keeping comments."""
    if secrets and not diff:
        raise Refusal("--secrets goes with --diff")
    files, rewrites, findings = tidying.tidy(*paths or ())
    console.report(findings)
    dry = check or diff
    for rewrite in rewrites:
        if diff:
            _show_diff(rewrite, secrets)
        elif check:
            console.emit(console.paint()(f"Would reformat {rewrite.source.name}\n"))
        else:
            rewrite.save()
    unparsed = len({finding.place.source for finding in findings})
    verb = "Would reformat" if dry else "Reformatted"
    summary = f"{verb} {len(rewrites):,} of {plural(files, 'file')}"
    if unparsed:
        summary += f"; {unparsed:,} could not be read as written"
    if diff:
        console.notice(summary)
    else:
        console.emit(f"{summary}.\n")
    if findings or (dry and rewrites):
        raise typer.Exit(console.FOUND_SOMETHING)


def _show_diff(rewrite: tidying.Rewrite, secrets: bool) -> None:
    from shipctl.output.terminal.patch import as_patch, painted_line

    name = rewrite.source.name
    patch = whole = as_patch(name, rewrite.before, rewrite.text)
    if not secrets:
        patch = as_patch(name, masked(rewrite.before), masked(rewrite.text))
    if patch != whole:
        console.notice(
            f"{name} has a secret that is masked; for a patch that applies, add --secrets"
        )
    if _writing_to_a_file():
        console.emit(patch)
        return
    paint = console.paint()
    lines = re.findall(r"(.*?)(\r?\n)", patch)
    console.emit("".join(painted_line(line, paint) + end for line, end in lines))
    if any(inert(line) != line for line, _ in lines):
        console.notice(
            f"{name} has characters that are masked here; "
            "for a patch that applies, send the output to a file"
        )


def _writing_to_a_file() -> bool:
    """If not, a terminal or a CI runner may be reading, and would act on control characters."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False
