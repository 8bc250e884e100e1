"""Writing a file so that it is never seen half-written."""

import os
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """Replace the file in one step, keeping its permissions. Missing folders are made."""
    path = path.resolve()
    if path.exists() and not path.is_file():
        # A pipe or a device, which must not be replaced.
        path.write_bytes(content)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".shipctl-{os.urandom(8).hex()}.tmp")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
