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


def is_ship_file(name: str) -> bool:
    return name.lower().endswith(".ship")


def ship_files(path: Path, links: list[Path] | None = None) -> Iterator[Path]:
    """The file itself, or every .ship file under a folder, in a fixed order.

    Links to folders are not followed, but are added to `links`. A folder that will not open is
    given as if it were a file, so that reading it reports it.
    """
    if not os.path.isdir(path):
        yield path
        return
    waiting = [path]
    while waiting:
        folder = waiting.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            yield folder
            continue
        inner = []
        for entry in entries:
            if not (os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()):
                # macOS leaves a binary `._name` beside each file on shared drives.
                if is_ship_file(entry.name) and not entry.name.startswith("._"):
                    yield folder / entry.name
            elif entry.name.startswith(".") or entry.name in _FOREIGN:
                continue
            elif not entry.is_symlink():
                inner.append(folder / entry.name)
            elif links is not None:
                links.append(folder / entry.name)
        waiting += reversed(inner)


def read_source(path: Path) -> Source:
    """Raises a Mistake if the file is too large, is not UTF-8 or will not open."""
    start = Place(Source(path, ""), 0, 0)
    try:
        if not path.is_file():
            raise codes.UNREADABLE.mistake(start, "this is not a file that can be read")
        # Findings quote their lines, so a link must not put just any file into a CI log.
        if path.is_symlink() and not is_ship_file(path.resolve().name):
            raise codes.UNREADABLE.mistake(start, "this is a link, and not to a .ship file")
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
    if (nul := text.find("\0")) >= 0:
        place = Place(Source(path, text), nul, nul + 1)
        raise codes.ENCODING.mistake(place, "this file has a NUL byte, so it is not UTF-8 text")
    return Source(path, text)
