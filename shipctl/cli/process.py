"""Setting up the process for a command, and ending it with the right exit code."""

import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from shipctl.cli import console

# Those of them that this system has. Windows sends SIGBREAK when its console is closed.
TERMINATING_SIGNALS = [s for s in signal.Signals if s.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


class _Terminated(BaseException):
    """A signal to stop, as an exception, so that temporary files are removed on the way out."""


@contextmanager
def cleaning_up_when_terminated() -> Iterator[None]:
    def terminate(number: int, frame: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)
        raise _Terminated(number)

    for number in TERMINATING_SIGNALS:
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, terminate)
    try:
        yield
    except _Terminated as termination:
        signal.raise_signal(*termination.args)


@contextmanager
def checked_streams() -> Iterator[None]:
    """UTF-8 whatever the locale, and a failure if any of stdout could not be written."""
    stdout = sys.stdout = _open_stdout()
    stderr = sys.stderr = sys.stderr or io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8")
    if isinstance(stderr, io.TextIOWrapper):
        stderr.reconfigure(encoding="utf-8", errors="replace")
    try:
        try:
            yield
        finally:
            # Typer writes help by itself, and hides a closed pipe by wrapping the streams.
            sys.stdout, sys.stderr = stdout, stderr
            if not stdout.closed:
                console.emit("")
    except OSError as error:
        sys.exit(console.report_failure(error))
    finally:
        try:
            stderr.flush()
        except OSError:
            # Or else Python would try again as it exits, and change the exit code to 120.
            with suppress(OSError):
                stderr.close()


def _open_stdout() -> io.TextIOWrapper:
    """Buffered even under PYTHONUNBUFFERED, because only a buffer notices a short write."""
    # If stdout was closed from the start, a read-only file takes its place, so that writes fail.
    descriptor = sys.stdout.fileno() if sys.stdout else os.open(os.devnull, os.O_RDONLY)
    # Line ends are not translated, so that results are the same bytes on every system.
    return open(descriptor, "w", encoding="utf-8", errors="replace", newline="\n", closefd=False)
