"""The file that a game is saved to, which is never one that holds anything else."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from shipctl.files import is_windows_device, write_whole
from shipctl.findings import Refusal
from shipctl.shell import command_line

SUFFIX = ".game.json"


class SaveFile:
    def __init__(self, path: Path, content: bytes) -> None:
        """`content` is what the file holds now."""
        self.path, self._content = path, content

    @classmethod
    def named(cls, path: Path, content: bytes) -> "SaveFile":
        if path.is_dir():
            raise Refusal(f"{path} is a folder: name the file to save to, such as tonight{SUFFIX}")
        if not _claim(path) and path.is_file() and path.stat().st_size:
            resume = command_line("--resume", path)
            raise Refusal(f"{path} exists: name another file, or go on with {resume}")
        write_whole(path, content)
        return cls(path, content)

    @classmethod
    def unused(cls, folder: Path, title: str, content: bytes) -> "SaveFile":
        """Named for the title, with a number if need be."""
        path = next(filter(_claim, _paths(folder, title)))
        write_whole(path, content)
        return cls(path, content)

    def write(self, content: bytes) -> None:
        """If something else has written to the file meanwhile, the game moves to a new one."""
        if self.path.is_file() and self.path.read_bytes() != self._content:
            self.path = self.beside(content).path
        elif content != self._content or not self.path.exists():
            write_whole(self.path, content)
        self._content = content

    def beside(self, content: bytes) -> "SaveFile":
        return self.unused(self.path.parent, self.path.name.removesuffix(SUFFIX), content)


def _paths(folder: Path, title: str) -> Iterator[Path]:
    stem = "-".join(re.findall(r"\w+", title.lower()))[:60] or "fight"
    if not is_windows_device(f"{stem}{SUFFIX}"):
        yield folder / f"{stem}{SUFFIX}"
    yield from (folder / f"{stem}-{number}{SUFFIX}" for number in count(2))


def _claim(path: Path) -> bool:
    """Whether it was this call that made the file, so that two games cannot take one name."""
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.close(os.open(path, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666))
    except FileExistsError:
        return False
    return True
