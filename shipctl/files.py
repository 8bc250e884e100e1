"""Writing a file so that it is never seen half-written."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

STDOUT, STDERR = 1, 2


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, keeping its owner and permissions. Missing folders are made."""
    try:
        _write(path, content)
    except OSError as error:
        # The error may name the temporary file, or no file at all.
        raise OSError(error.errno, error.strerror, str(path)) from None


def is_open_as(path: Path, descriptor: int) -> bool:
    """Whether the path leads to an open stream, as /dev/stdout leads to STDOUT."""
    with suppress(OSError):
        found = path.stat()
        # Windows gives every pipe and device the number 0.
        return found.st_ino != 0 and os.path.samestat(found, os.fstat(descriptor))
    return False


def _write(path: Path, content: bytes) -> None:
    for descriptor in (STDOUT, STDERR):
        # If the stream goes to a file, replacing that file would lose the rest of the stream.
        if is_open_as(path, descriptor):
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(content)
            return
    try:
        old = path.stat()
    except FileNotFoundError:
        old = None
    if old is None or stat.S_ISREG(old.st_mode):
        _replace(path.resolve(), content, old)
    else:
        # A pipe or a device, which must not be replaced.
        path.write_bytes(content)


def _replace(path: Path, content: bytes, old: os.stat_result | None) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".shipctl-{os.urandom(8).hex()}.tmp")
    try:
        with temporary.open("xb") as stream:
            if old is not None:
                _copy_ownership(old, temporary)
                temporary.chmod(stat.S_IMODE(old.st_mode))
            stream.write(content)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_ownership(old: os.stat_result, path: Path) -> None:
    """As far as is allowed: any member of a group may set it, but only root may set the owner."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
        with suppress(OSError):
            os.chown(path, old.st_uid, -1)
