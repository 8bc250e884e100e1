"""The prompt on a terminal: completion, history, and what the entry would do as it is typed."""

import re
from collections.abc import Iterator
from textwrap import fill
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.output import create_output
from prompt_toolkit.shortcuts import CompleteStyle

from shipctl.api.table import Table
from shipctl.combat.dice import Die
from shipctl.findings import Refusal
from shipctl.language.words import fold
from shipctl.output.terminal.table import in_a_line
from shipctl.output.text import inert
from shipctl.table.entries import MOVE, TRY

# The whole words, and then the word or the name in quotes that is being typed.
_LAST_WORD = re.compile(r'((?:[^"]*"[^"]*")*(?:[^"]*\s)?)("[^"]*|[^\s"]*)')


class EntryCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        if typed := _LAST_WORD.fullmatch(document.text_before_cursor):
            before, last = typed.groups()
            for word in dict.fromkeys(self._table.reader.completions(before)):
                if fold(word.lstrip('"')).startswith(fold(last.lstrip('"'))):
                    yield Completion(word, -len(last), inert(word))


def preview(table: Table, line: str) -> str:
    """What entering the line would do."""
    sitting = table.sitting
    if not line.strip():
        if isinstance(sitting.waiting_for, Die):
            return "Type what the dice show, or Enter to have them rolled"
        return (
            "Enter leaves" if table.over else "A number or an order; undo, odds, hint, status, help"
        )
    try:
        kind, text = table.reader.read(line)
        if kind in (MOVE, TRY) and text.split()[0] in (o.word for o in sitting.fight.game.orders):
            return in_a_line(sitting.offers.of(text))
    except Refusal as refusal:
        return str(refusal)
    return text or kind


class Prompt:
    def __init__(self, table: Table, stream: TextIO) -> None:
        self._session: PromptSession[str] = PromptSession(
            completer=EntryCompleter(table),
            complete_while_typing=False,
            reserve_space_for_menu=0,
            complete_style=CompleteStyle.READLINE_LIKE,
            bottom_toolbar=lambda: self._toolbar(table),
            output=create_output(stream),
        )

    def _toolbar(self, table: Table) -> str:
        text = inert(preview(table, self._session.default_buffer.text))
        return fill(text, max(20, self._session.output.get_size().columns), max_lines=3)

    def ask(self, prompt: str) -> str | None:
        """None at the end of input. Ctrl-C clears a line, and on an empty one interrupts."""
        while True:
            try:
                return self._session.prompt([("bold", prompt)])
            except EOFError:
                return None
            except KeyboardInterrupt:
                if not self._session.default_buffer.text:
                    raise
