"""Writing a file so that it is never seen half-written."""

import errno
import os
import re
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

STDOUT, STDERR = 1, 2
# Windows has no such files, and takes the names all the same.
_STREAM_NAMES = {STDOUT: "/dev/stdout", STDERR: "/dev/stderr"}
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *\.", re.IGNORECASE)
_FORBIDDEN_ON_WINDOWS = re.compile(r'[<>:"|?*]')
# A browser, a virus scanner or a syncing program may have a file open for a moment.
_SECONDS_BETWEEN_TRIES = (0.02, 0.05, 0.1, 0.3)


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, keeping its owner and permissions. Missing folders are made."""
    try:
        check_name(path)
        _write(path, content)
    except OSError as error:
        # The error may name the temporary file, or no file at all.
        raise OSError(error.errno, error.strerror, str(path)) from None


def is_windows_device(name: str) -> bool:
    """Whether Windows takes this file name for a device, as it does con.pdf, despite its ending."""
    return bool(_WINDOWS_DEVICE.match(name))


def check_name(path: Path) -> None:
    """Raises OSError for a name with which Windows would write to something other than a file."""
    if sys.platform == "win32":
        for name in path.relative_to(path.anchor).parts:
            if is_windows_device(name):
                raise OSError(errno.EINVAL, "Windows keeps this name for a device", str(path))
            if found := _FORBIDDEN_ON_WINDOWS.search(name):
                raise OSError(errno.EINVAL, f"Windows allows no {found[0]} in a name", str(path))


def is_open_as(path: Path, descriptor: int) -> bool:
    """Whether the path leads to an open stream, as /dev/stdout leads to STDOUT."""
    if path.as_posix() == _STREAM_NAMES[descriptor]:
        return True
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
                _copy_access(old, temporary)
            stream.write(content)
        _move_over(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _copy_access(old: os.stat_result, path: Path) -> None:
    """As far as is allowed: any member of a group may set it, but only root may set the owner."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, old.st_gid)
        with suppress(OSError):
            os.chown(path, old.st_uid, -1)
        path.chmod(stat.S_IMODE(old.st_mode))


def _move_over(temporary: Path, path: Path) -> None:
    if sys.platform != "win32":
        temporary.replace(path)
        return
    # Windows replaces no file that is open or read-only, and says "Access is denied" of both.
    if path.exists() and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is marked read-only")
    for seconds in _SECONDS_BETWEEN_TRIES:
        with suppress(PermissionError):
            temporary.replace(path)
            return
        time.sleep(seconds)
    raise OSError(errno.EACCES, "it is open in another program, or protected: close it, and retry")
