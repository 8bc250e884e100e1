"""Caches: in memory for one run, and in the user's cache folder across runs."""

import functools
import os
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from platformdirs import user_cache_path

from shipctl.files import write_whole

Function = TypeVar("Function", bound=Callable[..., Any])


def cache(function: Function) -> Function:
    """`functools.cache`, whose own stubs lose the signature and reject classes as arguments."""
    return cast(Function, functools.cache(function))


class CacheFile:
    """A file in the user's cache, named for all that it is made from, so that it is never stale."""

    def __init__(self, name: str, *sources: bytes) -> None:
        self._name = f"{name}-{sha256(b''.join(sources)).hexdigest()[:24]}"

    @property
    def _path(self) -> Path:
        """Raises RuntimeError for a user who has no home, as in some containers."""
        folder = os.environ.get("SHIPCTL_CACHE_DIR") or user_cache_path("shipctl", appauthor=False)
        return Path(folder, self._name)

    def _checksum(self, content: bytes) -> bytes:
        """It covers the name, so that one file cannot pass for another."""
        return sha256(self._name.encode() + content).hexdigest().encode()

    def read(self) -> bytes | None:
        """None if nothing is there, or it is damaged."""
        with suppress(OSError, RuntimeError):
            checksum, _, content = self._path.read_bytes().partition(b"\n")
            if checksum == self._checksum(content):
                return content
        return None

    def write(self, content: bytes) -> None:
        """With nowhere to keep it, each run makes it afresh."""
        with suppress(OSError, RuntimeError):
            write_whole(self._path, self._checksum(content) + b"\n" + content)
