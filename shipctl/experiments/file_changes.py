"""A change to a file's text, and writing several so that all are made or none."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from shipctl.files import write_whole
from shipctl.findings import Refusal, Source


class FileChange(NamedTuple):
    path: Path
    # The path as a user would type it.
    name: str
    # Both with the file's own line ends and any byte-order mark.
    before: str
    after: str


def change_to(source: Source, text: str) -> FileChange:
    return FileChange(source.path, source.name, source.path.read_bytes().decode(), text)


def write_all(changes: Sequence[FileChange]) -> None:
    """Each file is replaced in one step. If any is not, those before it are put back."""
    for change in changes:
        if change.path.read_bytes() != change.before.encode():
            raise Refusal(f"{change.name} has changed since it was loaded")
    try:
        for change in changes:
            write_whole(change.path, change.after.encode())
    except BaseException:
        for change in changes:
            if change.path.read_bytes() == change.after.encode():
                write_whole(change.path, change.before.encode())
        raise
