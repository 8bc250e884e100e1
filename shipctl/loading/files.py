"""Finding .ship files and reading them as text."""

import os
from collections.abc import Iterator
from pathlib import Path

from shipctl import codes, limits
from shipctl.findings import Place, Source

# Folders that hold other people's files, among them shipctl's own examples once it is installed.
_FOREIGN = {"node_modules", "site-packages", "__pycache__"}


def absolute(path: Path) -> Path:
    """One spelling for each file. A link keeps its own place, which decides who governs it."""
    return path.resolve() if path.is_dir() else path.parent.resolve() / path.name


def ship_files(path: Path) -> Iterator[Path]:
    """The file itself, or every .ship file under a folder, in a fixed order."""
    if not path.is_dir():
        yield path
        return
    for folder, folders, names in os.walk(path):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f not in _FOREIGN)
        for name in sorted(names):
            # macOS leaves a binary `._name` beside each file on shared drives.
            if name.lower().endswith(".ship") and not name.startswith("._"):
                yield Path(folder, name)


def read_source(path: Path) -> Source:
    """Raises a Mistake if the file is too large, is not UTF-8 or will not open."""
    start = Place(Source(path, ""), 0, 0)
    try:
        if not path.is_file():
            raise codes.UNREADABLE.mistake(start, "this is not a file that can be read")
        if path.stat().st_size > limits.FILE_BYTES:
            raise codes.TOO_LARGE.mistake(
                start, f"the limit is {limits.FILE_BYTES >> 20} MB a file", "split it, with `use`"
            )
        text = path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise codes.UNREADABLE.mistake(start, f"cannot be read: {error.strerror}") from None
    except UnicodeDecodeError as error:
        before = error.object[: error.start].decode().replace("\r\n", "\n").replace("\r", "\n")
        place = Place(Source(path, before), len(before), len(before) + 1)
        raise codes.ENCODING.mistake(place, "this file is not UTF-8") from None
    if "\0" in text:
        raise codes.ENCODING.mistake(start, "this file is not UTF-8 text")
    return Source(path, text)
