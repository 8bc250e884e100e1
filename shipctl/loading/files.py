"""Finding .ship files, and giving each one path."""

import os
import stat
import sys
from collections.abc import Iterator
from pathlib import Path

from shipctl.loading.spelling import as_on_disk

# Folders that hold other people's files, among them shipctl's own examples once it is installed.
_FOREIGN = {"node_modules", "site-packages", "__pycache__"}
# What is left beside a file by macOS on shared drives, and by editors as a lock or a backup.
_SIDE_FILE_PREFIXES = ("._", ".#", ".~", "~$")


def real_path(path: Path) -> Path:
    """With links followed. Unlike `Path.resolve`, this does not raise for a loop of them."""
    real = Path(os.path.realpath(path))
    # On Windows, `realpath` has corrected the letter case already.
    return as_on_disk(real) if sys.platform == "darwin" else real


def absolute(path: Path) -> Path:
    """One spelling for each file. A link keeps its own place, which decides who governs it."""
    is_plain_file = os.path.isfile(path) and not os.path.islink(path)
    if is_plain_file or os.path.isdir(path) or path.name == "..":
        return real_path(path)
    return real_path(path.parent) / path.name


def is_repository(folder: Path) -> bool:
    return os.path.exists(folder / ".git")


def repository_of(folder: Path) -> Path | None:
    return next(filter(is_repository, (folder, *folder.parents)), None)


def is_ship_file(name: str) -> bool:
    return name.lower().endswith(".ship")


def _is_wanted_file(name: str) -> bool:
    return is_ship_file(name) and not name.startswith(_SIDE_FILE_PREFIXES)


def _is_wanted_folder(name: str) -> bool:
    return not name.startswith(".") and name not in _FOREIGN


def is_listed(path: Path, folder: Path) -> bool:
    """Whether a search of `folder` would come to this file or folder, going by names alone."""
    if folder not in path.parents:
        return False
    *between, name = path.relative_to(folder).parts
    wanted = _is_wanted_folder if os.path.isdir(path) else _is_wanted_file
    return wanted(name) and all(map(_is_wanted_folder, between))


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
                if _is_wanted_file(entry.name):
                    yield folder / entry.name
            elif not _is_wanted_folder(entry.name):
                continue
            elif not _is_link(entry):
                inner.append(folder / entry.name)
            elif links is not None:
                links.append(folder / entry.name)
        waiting += reversed(inner)


def _is_link(folder: os.DirEntry[str]) -> bool:
    """Windows has a second kind, the junction."""
    if sys.platform == "win32":
        tag = folder.stat(follow_symlinks=False).st_reparse_tag
        return tag in (stat.IO_REPARSE_TAG_SYMLINK, stat.IO_REPARSE_TAG_MOUNT_POINT)
    return folder.is_symlink()
