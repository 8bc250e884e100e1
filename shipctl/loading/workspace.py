"""The files as one load sees them: an editor's unsaved buffers, laid over the disk."""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path, PureWindowsPath

from shipctl.findings import Source
from shipctl.loading.files import absolute, is_listed, ship_files
from shipctl.loading.reading import decode, read_bytes
from shipctl.loading.spelling import FolderNames, Followed, names_in
from shipctl.model.campaign import FILE_NAME


def names_by_folder(files: Iterable[Path]) -> dict[Path, set[str]]:
    """The entries of the folders above these files, if they held nothing else."""
    names: dict[Path, set[str]] = defaultdict(set)
    for file in files:
        for path in (file, *file.parents[:-1]):
            names[path.parent].add(path.name)
    return dict(names)


class Workspace:
    def __init__(self, buffers: Mapping[Path, str] | None = None) -> None:
        """A buffer's file, and its folder, need not be on the disk."""
        self._buffers = {absolute(path): text for path, text in (buffers or {}).items()}
        self._folders = names_by_folder(self._buffers)
        self._names: dict[Path, FolderNames] = {}
        self._campaign_files: dict[Path, list[Path]] = {}

    def exists(self, path: Path) -> bool:
        return os.path.exists(path) or absolute(path) in self._buffers or self.is_folder(path)

    def is_folder(self, path: Path) -> bool:
        return os.path.isdir(path) or absolute(path) in self._folders

    def ship_files(self, path: Path, links: list[Path] | None = None) -> list[Path]:
        """As `files.ship_files`, followed by the buffers that have never been saved."""
        if path not in self._folders:
            return list(ship_files(path, links))
        saved = ship_files(path, links) if os.path.isdir(path) else ()
        buffered = sorted(file for file in self._buffers if is_listed(file, path))
        return list(dict.fromkeys((*saved, *buffered)))

    def follow(self, folder: Path, written: str) -> Followed:
        """A path that a file in `folder` gives, with either kind of slash."""
        text = written.replace("\\", "/")
        if PureWindowsPath(text).anchor:
            # It suits one machine only, and listing a network drive would connect to it.
            return Followed(folder / text, text, text)
        path, spelled = folder, []
        for name in text.split("/"):
            spelled.append(name if name in ("", ".", "..") else self._names_in(path).find(name))
            path /= spelled[-1]
        return Followed(path, text, "/".join(spelled))

    def campaign_files(self, folder: Path) -> list[Path]:
        """In any letter case, with the plain spelling first."""
        if folder not in self._campaign_files:
            names = (name for name in self._names_in(folder).names if name.lower() == FILE_NAME)
            paths = (folder / name for name in sorted(names, reverse=True))
            self._campaign_files[folder] = [path for path in paths if not self.is_folder(path)]
        return self._campaign_files[folder]

    def _names_in(self, folder: Path) -> FolderNames:
        if folder not in self._names:
            real = absolute(folder) if ".." in folder.parts else folder
            if real not in self._names:
                self._names[real] = FolderNames(self._list_folder(real))
            self._names[folder] = self._names[real]
        return self._names[folder]

    def _list_folder(self, folder: Path) -> Iterable[str]:
        return (*names_in(folder), *self._folders.get(folder, ()))

    def source(self, path: Path) -> Source:
        """Raises a Mistake if the file is too large, is not UTF-8 or will not open."""
        if path in self._buffers:
            return decode(path, self._buffers[path].encode(errors="surrogatepass"))
        return decode(path, read_bytes(path))
