"""The commands: the only code that prints or exits."""

import atexit
import gc
import os
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import Annotated

import typer

from shipctl.cli.console import emit, reporting_failures
from shipctl.cli.process import checked_streams, cleaning_up_when_terminated
from shipctl.version import VERSION

# Each command's function, in the order of the help, and the module that holds it.
COMMANDS = {
    "validate": "validate",
    "show": "show",
    "render": "render",
    "fight": "fight",
    "play": "play",
    "batch": "batch",
    "tournament": "tournament",
    "diff": "diff",
    "improve": "search",
    "tune": "search",
    "repair": "repair",
    "fmt": "fmt",
    "rules": "rules",
    "explain": "explain",
    "init": "init",
    "lsp": "lsp",
}


def _print_version(asked: bool) -> None:
    if asked:
        emit(f"shipctl {VERSION}\n")
        raise typer.Exit


def _shipctl(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Starships as code: check costs, print stat cards and play fights."""


def application(commands: Iterable[str] = COMMANDS) -> typer.Typer:
    app = typer.Typer(
        name="shipctl",
        no_args_is_help=True,
        # Rich's help would take longer to import than a whole `validate` takes to run.
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_shipctl)
    for name in commands:
        command = getattr(import_module(f"shipctl.cli.{COMMANDS[name]}"), name)
        app.command()(reporting_failures(command))
    return app


def main() -> None:
    # Nearly all that a command makes is kept to its end, so searching it for garbage as often as
    # Python would, and once more on the way out, takes a third of a large run and frees nothing.
    gc.set_threshold(200_000, 20, 20)
    atexit.register(gc.freeze)
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        from shipctl.cli.windows import expanded

        arguments = list(expanded(arguments))
        # Or else `diff` would run a git.exe that a player had put in the current folder.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    # Loading the commands that are not asked for would take a tenth of a short run.
    app = application([name for name in arguments[:1] if name in COMMANDS] or COMMANDS)
    with cleaning_up_when_terminated(), checked_streams():
        app(arguments, prog_name="shipctl")
