"""The files as one load sees them: an editor's unsaved buffers, laid over the disk."""

import os
from collections.abc import Mapping
from pathlib import Path

from shipctl.findings import Source
from shipctl.loading.files import absolute, decode, is_listed, read_bytes, ship_files
from shipctl.model.campaign import FILE_NAME


class Workspace:
    def __init__(self, buffers: Mapping[Path, str] | None = None) -> None:
        """A buffer's file, and its folder, need not be on the disk."""
        self._buffers = {absolute(path): text for path, text in (buffers or {}).items()}
        self._folders = {folder for path in self._buffers for folder in path.parents}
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

    def campaign_files(self, folder: Path) -> list[Path]:
        """In any letter case, with the plain spelling first."""
        if folder not in self._campaign_files:
            self._campaign_files[folder] = self._find_campaign_files(folder)
        return self._campaign_files[folder]

    def _find_campaign_files(self, folder: Path) -> list[Path]:
        try:
            names = os.listdir(folder)
        except OSError:
            names = []
        names += (path.name for path in self._buffers if path.parent == folder)
        paths = {folder / name for name in names if name.lower() == FILE_NAME}
        return sorted((path for path in paths if not os.path.isdir(path)), reverse=True)

    def source(self, path: Path) -> Source:
        """Raises a Mistake if the file is too large, is not UTF-8 or will not open."""
        if path in self._buffers:
            return decode(path, self._buffers[path].encode(errors="surrogatepass"))
        return decode(path, read_bytes(path))
