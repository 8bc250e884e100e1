"""`shipctl explain`"""

from typing import Annotated

import typer

from shipctl.cli import console
from shipctl.cli.rules import Format, FormatOption, print_sections
from shipctl.findings import Code, Refusal
from shipctl.language.words import squash
from shipctl.suggestions import suggest


def _codes() -> list[Code]:
    from shipctl.output.reference import codes_by_game

    return list(dict.fromkeys(code for codes in codes_by_game().values() for code in codes))


def _complete(incomplete: str) -> list[str]:
    return sorted({code.name for code in _codes() if code.name.startswith(incomplete)})


def explain(
    code: Annotated[
        str | None,
        typer.Argument(metavar="CODE", help="By default, list them.", autocompletion=_complete),
    ] = None,
    format: FormatOption = Format.TEXT,
) -> None:
    """Give a finding's rule and remedy."""
    from shipctl.output import reference
    from shipctl.output.terminal.reference import explanation

    if code is None:
        print_sections("Finding codes", reference.code_sections(), "explain", format)
        return
    # Two games may each have their own rule under one code.
    found = [known for known in _codes() if squash(known.name) == squash(code)]
    if not found:
        raise Refusal(f"unknown finding code `{code}`: {suggest(code, _complete(''))}")
    if format is Format.TEXT:
        console.emit("\n".join(explanation(known, console.paint()) for known in found))
    else:
        name = found[0].name
        print_sections(name, [reference.code_section("Rule", found)], f"explain {name}", format)
