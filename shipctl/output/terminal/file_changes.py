"""What a command has changed in `.ship` files, as a diff to read."""

import re
from collections.abc import Iterable, Iterator
from difflib import unified_diff

from shipctl.experiments.file_changes import FileChange
from shipctl.language.secrets import masked
from shipctl.language.words import BYTE_ORDER_MARK
from shipctl.output.terminal.patch import painted_line
from shipctl.output.text import Paint


def diff_lines(
    changes: Iterable[FileChange], context: int = 2, secrets: bool = False
) -> Iterator[str]:
    for change in changes:
        before, after = _lines(change.before, secrets), _lines(change.after, secrets)
        yield from unified_diff(before, after, change.name, change.name, n=context, lineterm="")


def as_text(changes: Iterable[FileChange], paint: Paint, context: int = 2) -> str:
    lines = diff_lines(changes, context)
    return "".join(painted_line(line, paint) + "\n" for line in lines)


def _lines(text: str, secrets: bool) -> list[str]:
    text = text.removeprefix(BYTE_ORDER_MARK).rstrip("\r\n")
    return re.split(r"\r\n|\r|\n", text if secrets else masked(text))
