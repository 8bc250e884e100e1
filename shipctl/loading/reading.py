"""Reading a .ship file as text."""

import os
import stat
from pathlib import Path

from shipctl import codes, limits
from shipctl.findings import Code, Mistake, Place, Source


def file_mistake(code: Code, path: Path, message: str, help: str = "") -> Mistake:
    """A mistake in a file as a whole, which quotes none of its lines."""
    return code.mistake(Place(Source(path, ""), 0, 0), message, help)


def read_bytes(path: Path) -> bytes:
    """Raises a Mistake if the file is too large or will not open."""
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise file_mistake(codes.UNREADABLE, path, "this is not a file that can be read")
        _check_size(path, status.st_size)
        with open(path, "rb", buffering=0) as file:
            return file.readall()
    except OSError as error:
        raise file_mistake(codes.UNREADABLE, path, f"cannot be read: {error.strerror}") from None


def _check_size(path: Path, size: int) -> None:
    if size > limits.FILE_BYTES:
        message = f"the limit is {limits.FILE_BYTES >> 20} MB a file"
        raise file_mistake(codes.TOO_LARGE, path, message, "split it, with `use`")


def decode(path: Path, content: bytes) -> Source:
    """Raises a Mistake if the content is too large, or is not UTF-8 text."""
    _check_size(path, len(content))
    try:
        text = _with_newlines(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        before = _with_newlines(error.object[: error.start].decode())
        place = Place(Source(path, before), len(before), len(before) + 1)
        raise codes.ENCODING.mistake(place, "this file is not UTF-8") from None
    if (nul := text.find("\0")) >= 0:
        place = Place(Source(path, text), nul, nul + 1)
        raise codes.ENCODING.mistake(place, "this file has a NUL byte, so it is not UTF-8 text")
    return Source(path, text)


def _with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
