"""Results to stdout, notices to stderr, and failures to exit codes."""

import os
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, TextIO

import typer

from shipctl.findings import Finding, Refusal, Unplayable
from shipctl.model.vessel import Vessel
from shipctl.output.terminal import findings
from shipctl.output.text import Paint

FOUND_SOMETHING = 1
COULD_NOT = 2


def paint_for(stream: TextIO) -> Paint:
    wanted = stream.isatty() and os.environ.get("TERM") != "dumb"
    return Paint(not os.environ.get("NO_COLOR") and (wanted or bool(os.environ.get("FORCE_COLOR"))))


def paint() -> Paint:
    return paint_for(sys.stdout)


def emit(text: str) -> None:
    sys.stdout.write(text)
    sys.stdout.flush()


def notice(text: str, label: str = "note", color: str = "cyan") -> None:
    style = paint_for(sys.stderr)
    print(style(label, "bold", color) + style(f": {text}"), file=sys.stderr)


def warn(text: str) -> None:
    notice(text, "warning", "yellow")


def report(found: Iterable[Finding]) -> None:
    """Findings that stand in the way of a command's job."""
    sys.stderr.write(findings.full(found, paint_for(sys.stderr)))


def warn_of_breaches(ships: Iterable[Vessel[Any, Any]]) -> None:
    for ship in dict.fromkeys(ships):
        for breach in ship.breaches:
            warn(f"{breach.place}: {breach.message} [{breach.code.name}]")


def reporting_failures(command: Any) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except Unplayable as error:
            report(error.findings)
            raise typer.Exit(FOUND_SOMETHING) from None
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as error:
            notice(str(error), "error", "red")
            raise typer.Exit(COULD_NOT) from None

    return run
