"""`play`'s questions and answers, on a terminal or through a pipe."""

import io
import sys
from collections.abc import Callable

import typer

from shipctl.api.table import Table
from shipctl.cli import console
from shipctl.findings import Refusal
from shipctl.output.data.table import game_document
from shipctl.output.terminal.table import Screens
from shipctl.output.text import inert
from shipctl.shell import command_line
from shipctl.table.entries import LONGEST_ENTRY, MOVE


def hold_dialogue(table: Table, as_json: bool) -> None:
    stream = sys.stderr if as_json else sys.stdout
    paint = console.paint_for(stream)
    say = console.to_stderr if as_json else console.emit
    at_a_terminal = console.is_terminal(sys.stdin)
    editing = at_a_terminal and console.takes_escape_codes(stream)
    table.screens = Screens(table.view, paint, marks_enter=at_a_terminal)
    # A script gets the same figures whether or not the rules had been compiled.
    table.waits_for_compile = not at_a_terminal
    ask: Callable[[str], str | None]
    if editing:
        from shipctl.cli.prompt import Prompt

        ask = Prompt(table, stream).ask
    else:
        ask = _line_reader(say, echo=not at_a_terminal)

    console.notice(f"The game is saved to {table.saved_to} after every entry. `help` lists them.")
    interrupted = False
    try:
        say(table.screens.opening() + table.screens.question())
        table.prepare()
        while not table.has_quit and (line := ask(table.screens.prompt())) is not None:
            if at_a_terminal and not line.strip():
                line = "quit" if table.over else table.sitting.usual_move()
            moves = len(table.sitting.journal)
            try:
                if table.over and not at_a_terminal and _is_a_move(table, line):
                    # A script need not know how many entries its fight will take.
                    break
                say(table.enter(line))
            except Refusal as refusal:
                say(paint(str(refusal), "red") + "\n")
            if len(table.sitting.journal) != moves:
                say(table.screens.question())
    except KeyboardInterrupt:
        interrupted = True
    try:
        table.save()
    finally:
        if as_json:
            console.emit(game_document(table.result, table.odds))
    if not table.over:
        console.notice(
            "To go on: " + command_line("shipctl", "play", "--resume", str(table.saved_to))
        )
    if interrupted:
        raise typer.Exit(console.INTERRUPTED)


def _is_a_move(table: Table, line: str) -> bool:
    try:
        return table.reader.read(line).kind == MOVE
    except Refusal:
        return True


def _line_reader(say: Callable[[str], None], echo: bool) -> Callable[[str], str | None]:
    """It gives None at the end of input. With `echo`, the output reads as a transcript."""
    stdin = sys.stdin or io.StringIO()
    if isinstance(stdin, io.TextIOWrapper) and echo:
        stdin.reconfigure(encoding="utf-8-sig", errors="replace")

    def ask(prompt: str) -> str | None:
        say(prompt)
        line = stdin.readline()
        if echo or not line:
            say(inert(line.strip()[:LONGEST_ENTRY]) + "\n")
        return line or None

    return ask
