"""Results to stdout, notices to stderr, and failures to exit codes."""

import errno
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any, TextIO

import typer

from shipctl.findings import Finding, Refusal, Unplayable
from shipctl.model.vessel import Vessel
from shipctl.output.terminal import findings
from shipctl.output.text import Paint

if sys.platform == "win32":
    from shipctl.cli import windows

FOUND_SOMETHING = 1
COULD_NOT = 2
# What a shell reports of a program that was ended by Ctrl-C, or by writing to a closed pipe.
INTERRUPTED = 130
PIPE_CLOSED = 141


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    if sys.platform == "win32":
        # There, `isatty` is also true of NUL.
        return windows.console_mode(stream.fileno()) is not None
    return True


def takes_escape_codes(stream: TextIO) -> bool:
    """For color and for moving the cursor. A Windows console is switched to take them."""
    if not is_terminal(stream) or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        return windows.enable_escape_codes(stream.fileno())
    return True


def paint_for(stream: TextIO) -> Paint:
    if os.environ.get("NO_COLOR"):
        return Paint(color=False)
    return Paint(color=takes_escape_codes(stream) or bool(os.environ.get("FORCE_COLOR")))


def paint() -> Paint:
    return paint_for(sys.stdout)


@contextmanager
def emitting() -> Iterator[Callable[[str], object]]:
    """Yields the function that writes results, for those that come in many pieces."""
    try:
        yield sys.stdout.write
        sys.stdout.flush()
    except OSError as error:
        # Closing drops what is still buffered, so that the failure is reported only once.
        with suppress(OSError):
            sys.stdout.close()
        # Windows reports a closed pipe as an invalid argument.
        pipe_closed = sys.platform == "win32" and error.errno == errno.EINVAL
        raise OSError(
            errno.EPIPE if pipe_closed else error.errno, error.strerror, "stdout"
        ) from None


def emit(text: str) -> None:
    with emitting() as write:
        write(text)


def to_stderr(text: str) -> None:
    """The results are still wanted when there is nowhere to put a notice."""
    with suppress(OSError):
        sys.stderr.write(text)
        sys.stderr.flush()


def notice(text: str, label: str = "note", color: str = "cyan") -> None:
    style = paint_for(sys.stderr)
    to_stderr(style(label, "bold", color) + style(f": {text}") + "\n")


def warn(text: str) -> None:
    notice(text, "warning", "yellow")


def report(found: Iterable[Finding]) -> None:
    """Findings that stand in the way of a command's job."""
    to_stderr(findings.full(found, paint_for(sys.stderr)))


def warn_of_breaches(ships: Iterable[Vessel[Any, Any]]) -> None:
    """A warning names its ship and quotes its ratings, so give only ships that the reader knows."""
    for ship in dict.fromkeys(ships):
        for breach in ship.breaches:
            warn(f"{breach.place}: {breach.message} [{breach.code.name}]")


def report_failure(error: Refusal | OSError) -> int:
    """Say why the job could not be done, and return the exit code."""
    if isinstance(error, BrokenPipeError) and error.filename:
        # A reader such as `head` has all that it wants, and needs no message.
        return PIPE_CLOSED
    if isinstance(error, OSError) and error.filename:
        notice(f"{error.filename}: {error.strerror}", "error", "red")
    else:
        notice(str(error), "error", "red")
    return COULD_NOT


def reporting_failures(command: Any) -> Callable[..., None]:
    @wraps(command)
    def run(**options: Any) -> None:
        try:
            command(**options)
        except Unplayable as error:
            report(error.findings)
            raise typer.Exit(FOUND_SOMETHING) from None
        except (Refusal, OSError) as error:
            raise typer.Exit(report_failure(error)) from None

    return run
