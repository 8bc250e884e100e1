"""Reading and checking files."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from shipctl.findings import Refusal
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import load_fleet
from shipctl.loading.parses import Parses
from shipctl.model.vessel import Vessel

AnyPath = str | os.PathLike[str]
Ships = Fleet | Vessel[Any, Any] | Iterable[Vessel[Any, Any]]


def ships_in(ships: Ships) -> list[Vessel[Any, Any]]:
    if isinstance(ships, Fleet):
        return list(ships.ships or ships.used_ships)
    return [ships] if isinstance(ships, Vessel) else list(ships)


def validate(
    *paths: AnyPath,
    campaign: AnyPath | None = None,
    budget: int | None = None,
    buffers: Mapping[Any, str] | None = None,
    parses: Parses | None = None,
) -> Fleet:
    """Check files and folders. Their mistakes are in the result's `findings`, and never raised.

    `buffers` gives, by path, text to read in place of what is on the disk. `parses` keeps each
    file's parse for the next call.
    """
    if budget is not None and budget < 0:
        raise Refusal("a budget is not negative")
    pinned = None if campaign is None else Path(campaign)
    unsaved = {Path(path): text for path, text in (buffers or {}).items()}
    return load_fleet(map(Path, paths or ["."]), pinned, budget, unsaved, parses)


def load(*paths: AnyPath, campaign: AnyPath | None = None) -> Fleet:
    """As `validate`, but raises `Unplayable` for errors beyond budgets and campaign limits."""
    from shipctl.output.overwriting import remember_inputs

    fleet = validate(*paths, campaign=campaign).playable()
    remember_inputs(fleet)
    return fleet
