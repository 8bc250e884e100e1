"""The editor's open files, and its way of naming a file and a place in one."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from lsprotocol import types
from pygls import uris
from pygls.workspace import PositionCodec

from shipctl.findings import Place, Source
from shipctl.language.words import BYTE_ORDER_MARK
from shipctl.loading.files import absolute


class Buffer(NamedTuple):
    uri: str
    # As the editor has it, with its own line ends and any byte-order mark.
    text: str
    version: int


def path_of(uri: str) -> Path:
    """Text that has never been saved gets a folder to itself, which is under no campaign."""
    written = uris.to_fs_path(uri)
    return absolute(Path(written or f"/unsaved/{quote(uri, safe='')[:200]}/untitled.ship"))


class Buffers:
    def __init__(self, codec: PositionCodec, folder_uris: Iterable[str] = ()) -> None:
        self.open: dict[Path, Buffer] = {}
        self._codec = codec
        self.set_folders(folder_uris)

    def set_folders(self, folder_uris: Iterable[str]) -> None:
        written = map(Path, filter(None, map(uris.to_fs_path, folder_uris)))
        # The editor's folders, each as the editor spells it, which may be by way of a link.
        self.folders = {absolute(folder): folder for folder in written}

    @property
    def texts(self) -> dict[Path, str]:
        return {path: buffer.text for path, buffer in self.open.items()}

    def uri(self, path: Path) -> str:
        """Spelt the editor's way, or else it would open the same file a second time."""
        if path in self.open:
            return self.open[path].uri
        for folder, written in self.folders.items():
            if path.is_relative_to(folder):
                return (written / path.relative_to(folder)).as_uri()
        return path.as_uri()

    def position(self, source: Source, offset: int) -> types.Position:
        line, column = source.locate(offset)
        before = self._mark(source, line - 1) + source.lines[line - 1][: column - 1]
        units = len(before) if before.isascii() else self._codec.client_num_units(before)
        return types.Position(line - 1, units)

    def range(self, place: Place) -> types.Range:
        source, start, end = place
        return types.Range(self.position(source, start), self.position(source, end))

    def location(self, place: Place) -> types.Location:
        return types.Location(self.uri(place.source.path), self.range(place))

    def offset(self, source: Source, position: types.Position) -> int:
        """A position past the end of its line, or of the text, means that end."""
        if position.line >= len(source.lines):
            return len(source.text)
        offset = sum(len(line) + 1 for line in source.lines[: position.line])
        units = self._codec.client_num_units(self._mark(source, position.line))
        for character in source.lines[position.line]:
            units += self._codec.client_num_units(character)
            if units > position.character:
                break
            offset += 1
        return offset

    def _mark(self, source: Source, line: int) -> str:
        """The loader drops a byte-order mark, but an editor that sends one counts it."""
        buffer = self.open.get(source.path) if line == 0 else None
        return BYTE_ORDER_MARK if buffer and buffer.text.startswith(BYTE_ORDER_MARK) else ""
