"""Whether a ship's image may be printed. `validate` and `render` share this one check."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from shipctl import codes
from shipctl.findings import Finding, Mistake, Source
from shipctl.language.words import Reference
from shipctl.loading.boundaries import Boundary, boundary_around
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import NestedCampaigns
from shipctl.model.vessel import Vessel

# Each file's, as it was loaded. `render` is given only ships, and could not find a campaign again
# that `--campaign` had named.
_boundaries: WeakKeyDictionary[Source, Boundary] = WeakKeyDictionary()


def check_image(
    vessel: Vessel[Any, Any], campaigns: NestedCampaigns, workspace: Workspace | None = None
) -> Iterator[Finding]:
    if vessel.image is None:
        return
    named: Reference = vessel.design.image
    source = named.place.source
    _boundaries[source] = _boundary(source, workspace or Workspace(), campaigns)
    try:
        path = find_image(named, vessel.image)
    except Mistake as mistake:
        yield mistake.finding
        return
    status = path.stat()
    if fault := _fault_in(path, (status.st_ino, status.st_size, status.st_mtime_ns)):
        yield image_finding(named, *fault)


def find_image(named: Reference, written: Path) -> Path:
    """The file itself, with links followed. A Mistake if it is missing or out of bounds."""
    missing = codes.UNREADABLE.mistake(named.place, f'there is no image "{named.name}"')
    if "\0" in named.name:
        raise missing
    source = named.place.source
    boundary = _boundaries.get(source) or _boundary(source, Workspace())
    # The drive is compared first, because following links on a network drive would connect to it.
    same_drive = written.drive.lower() == source.path.drive.lower()
    # A file outside gets the same answer whether or not it exists, so that nothing is given away.
    if not same_drive or not (path := _real(written)).is_relative_to(boundary.folder):
        help = "copy it to beside the .ship file"
        raise Mistake(image_finding(named, f"is outside this file's {boundary.what}", help))
    if not os.path.isfile(path):
        raise missing
    return path


def image_finding(named: Reference, problem: str, help: str) -> Finding:
    return codes.UNREADABLE.at(named.place, f'the image "{named.name}" {problem}', help)


def _boundary(source: Source, workspace: Workspace, campaigns: NestedCampaigns = ()) -> Boundary:
    """The folder that a file's images must stay inside."""
    own = _real(source.path.parent)
    # Where the campaign's file lies, since a copy kept elsewhere governs the current folder.
    governed = _real(campaigns[0].file.parent) if campaigns else None
    return boundary_around(own, workspace, governed) or Boundary(own, "folder")


def _real(path: Path) -> Path:
    """Unlike `Path.resolve`, this does not raise for a loop of links."""
    return Path(os.path.realpath(path))


@lru_cache(maxsize=4096)
def _fault_in(path: Path, version: tuple[int, ...]) -> tuple[str, str] | None:
    """The problem and its remedy. `version` is in the cache's key, so a changed file is reread."""
    from shipctl.loading.pixels import BadPicture, read_pixels

    try:
        read_pixels(path)
    except BadPicture as bad:
        return bad.problem, bad.help
    return None
