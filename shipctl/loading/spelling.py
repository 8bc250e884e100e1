"""Matching a name to a folder's entries in the same way on every system.

Windows and macOS open a file by any letter case, and Linux does not. An accented letter is one
character or two in Unicode, and macOS and Git change a file's name from one form to the other.
"""

import os
from collections.abc import Iterable
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from shipctl.suggestions import Suggestion, did_you_mean


def _composed(name: str) -> str:
    return normalize("NFC", name)


class FolderNames:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = frozenset(names)

    def find(self, name: str) -> str:
        """The entry that differs least from it in Unicode form and letter case, or else itself."""
        if name in self.names:
            return name
        composed = _composed(name)
        alike = self._by_folded.get(composed.lower(), [name])
        return next((entry for entry in alike if _composed(entry) == composed), alike[0])

    @cached_property
    def _by_folded(self) -> dict[str, list[str]]:
        by_folded: dict[str, list[str]] = {}
        for name in sorted(self.names):
            by_folded.setdefault(_composed(name).lower(), []).append(name)
        return by_folded


class Followed(NamedTuple):
    """Where a path that is written in a file leads, whether or not anything is there."""

    path: Path
    # Its text as it is written, and as the folders spell it. Both have `/` between names.
    written: str
    spelled: str

    @property
    def in_wrong_case(self) -> bool:
        return _composed(self.written) != _composed(self.spelled)

    @property
    def case_problem(self) -> str:
        return f'differs in letter case from "{self.spelled}"'

    @property
    def case_help(self) -> Suggestion:
        return did_you_mean(self.spelled, '"', "Letter case counts, as it will in CI")


def as_on_disk(path: Path) -> Path:
    """An absolute path with each name that opens something spelled as its folder lists it."""
    if path == path.parent:
        return path
    folder = as_on_disk(path.parent)
    if not os.path.lexists(path):
        return folder / path.name
    return folder / _names_on_disk(folder, folder.stat().st_mtime_ns).find(path.name)


@lru_cache(maxsize=1024)
def _names_on_disk(folder: Path, changed_at: int) -> FolderNames:
    """`changed_at` is in the cache's key, so that a changed folder is listed again."""
    return FolderNames(names_in(folder))


def names_in(folder: Path) -> list[str]:
    """Empty if it is missing or will not open."""
    try:
        return os.listdir(folder)
    except (OSError, ValueError):
        return []
