"""Reading and checking files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import load_fleet

if TYPE_CHECKING:
    pass

AnyPath = str | os.PathLike[str]


def validate(*paths: AnyPath, campaign: AnyPath | None = None, budget: int | None = None) -> Fleet:
    """Check files and folders. Their mistakes are in the result's `findings`, and never raised."""
    pinned = None if campaign is None else Path(campaign)
    return load_fleet([Path(path) for path in paths or ["."]], pinned, budget)


def load(*paths: AnyPath, campaign: AnyPath | None = None) -> Fleet:
    """As `validate`, but raises `Unplayable` for errors beyond budgets and campaign limits."""
    return validate(*paths, campaign=campaign).playable()
