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
from shipctl.findings import Refusal, plural
from shipctl.language.secrets import masked
from shipctl.output.text import inert

_COLORS = {"+": ("green",), "-": ("red",), "@": ("cyan",)}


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
    patch = whole = _patch(rewrite)
    if not secrets:
        patch = _patch(rewrite._replace(before=masked(rewrite.before), text=masked(rewrite.text)))
    if patch != whole:
        name = rewrite.source.name
        console.notice(
            f"{name} has a secret that is masked; for a patch that applies, add --secrets"
        )
    if _writing_to_a_file():
        console.emit(patch)
        return
    paint = console.paint()
    lines = re.findall(r"(.*?)(\r?\n)", patch)
    console.emit("".join(paint(line, *_COLORS.get(line[0], ())) + end for line, end in lines))
    if any(inert(line) != line for line, _ in lines):
        console.notice(
            f"{rewrite.source.name} has characters that are masked here; "
            "for a patch that applies, send the output to a file"
        )


def _writing_to_a_file() -> bool:
    """If not, a terminal or a CI runner may be reading, and would act on control characters."""
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except OSError:
        return False


def _patch(rewrite: tidying.Rewrite) -> str:
    from difflib import unified_diff

    # With `./` it suits `git apply`, `patch -p0` and `patch -p1`. A tab ends a name with spaces.
    name = os.path.join(".", rewrite.source.name).replace(os.sep, "/")
    if " " in name:
        name += "\t"
    before, after = (re.findall(r".*\n|.+", text) for text in (rewrite.before, rewrite.text))
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
        for line in unified_diff(before, after, name, name)
    )
