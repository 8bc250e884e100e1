"""What has changed since a revision, or since a copy in another folder."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from shipctl.api.checking import AnyPath
from shipctl.api.playing import Interrupted, Playing, options_for

if TYPE_CHECKING:
    from shipctl.differences.comparison import DiffResult


def diff(
    *paths: AnyPath,
    base: AnyPath | None = None,
    trials: int | None = None,
    seed: int = 0,
    secrets: bool = False,
    **playing: Unpack[Playing],
) -> "DiffResult":
    """The campaigns, ships and odds that differ from `base`, which by default is Git's HEAD.

    Errors in the files of either version are in the result, and never raised.
    """
    from shipctl.differences.comparison import compare
    from shipctl.differences.versions import load_versions

    options = options_for(trials, seed, playing)
    named = None if base is None else os.fspath(base)
    before, after = load_versions([Path(path) for path in paths or ["."]], named)
    result = compare(before, after, named or "HEAD", secrets, seed, options)
    if result.partial:
        raise Interrupted([result])
    return result
