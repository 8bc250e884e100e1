"""What a command has changed in `.ship` files, as a diff to read."""

import re
from collections.abc import Iterable, Iterator
from difflib import unified_diff

from shipctl.experiments.file_changes import FileChange
from shipctl.language.secrets import masked
from shipctl.output.terminal.patch import painted_line
from shipctl.output.text import Paint


def diff_lines(changes: Iterable[FileChange], context: int = 2) -> Iterator[str]:
    for change in changes:
        before, after = _lines(change.before), _lines(change.after)
        yield from unified_diff(before, after, change.name, change.name, n=context, lineterm="")


def as_text(changes: Iterable[FileChange], paint: Paint, context: int = 2) -> str:
    lines = diff_lines(changes, context)
    return "".join(painted_line(line, paint) + "\n" for line in lines)


def _lines(text: str) -> list[str]:
    return re.split(r"\r\n|\r|\n", masked(text.removeprefix("\ufeff")).rstrip("\r\n"))
