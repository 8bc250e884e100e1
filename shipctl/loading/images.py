"""Whether a ship's image may be printed. `validate` and `render` share this one check."""

import os
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from shipctl import codes
from shipctl.findings import Finding, Mistake, Source
from shipctl.language.words import Reference
from shipctl.loading.boundaries import Boundary, boundary_around
from shipctl.loading.files import real_path
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import NestedCampaigns
from shipctl.model.vessel import Vessel


class _Surroundings(NamedTuple):
    workspace: Workspace
    # The folder that the file's images must stay inside.
    boundary: Boundary


# Each file's, as it was loaded. `render` is given only ships, and could not find a campaign again
# that `--campaign` had named.
_as_loaded: WeakKeyDictionary[Source, _Surroundings] = WeakKeyDictionary()


def check_image(
    vessel: Vessel[Any, Any], campaigns: NestedCampaigns, workspace: Workspace | None = None
) -> Iterator[Finding]:
    named: Reference | None = vessel.design.image
    if named is None:
        return
    source = named.place.source
    _as_loaded[source] = _surroundings(source, workspace or Workspace(), campaigns)
    try:
        path = find_image(named)
    except Mistake as mistake:
        yield mistake.finding
        return
    status = path.stat()
    if fault := _fault_in(path, (status.st_ino, status.st_size, status.st_mtime_ns)):
        yield image_finding(named, *fault)


def image_path(named: Reference) -> Path:
    """Where it leads, with nothing checked."""
    source = named.place.source
    return _surroundings_of(source).workspace.follow(source.path.parent, named.name).path


def find_image(named: Reference) -> Path:
    """The file itself, with links followed. A Mistake if it is missing or out of bounds."""
    missing = codes.UNREADABLE.mistake(named.place, f'there is no image "{named.name}"')
    if "\0" in named.name:
        raise missing
    source = named.place.source
    workspace, boundary = _surroundings_of(source)
    followed = workspace.follow(source.path.parent, named.name)
    # The drive is compared first, because following links on a network drive would connect to it.
    same_drive = followed.path.drive.lower() == source.path.drive.lower()
    # A file outside gets the same answer whether or not it exists, so that nothing is given away.
    if not same_drive or not (path := real_path(followed.path)).is_relative_to(boundary.folder):
        help = "copy it to beside the .ship file"
        raise Mistake(image_finding(named, f"is outside this file's {boundary.what}", help))
    if not os.path.isfile(path):
        raise missing
    if followed.in_wrong_case:
        raise Mistake(image_finding(named, followed.case_problem, followed.case_help))
    return path


def image_finding(named: Reference, problem: str, help: str) -> Finding:
    return codes.UNREADABLE.at(named.place, f'the image "{named.name}" {problem}', help)


def _surroundings_of(source: Source) -> _Surroundings:
    return _as_loaded.get(source) or _surroundings(source, Workspace(), ())


def _surroundings(
    source: Source, workspace: Workspace, campaigns: NestedCampaigns
) -> _Surroundings:
    own = real_path(source.path.parent)
    # Where the campaign's file lies, since a copy kept elsewhere governs the current folder.
    governed = real_path(campaigns[0].file.parent) if campaigns else None
    boundary = boundary_around(own, workspace, governed) or Boundary(own, "folder")
    return _Surroundings(workspace, boundary)


@lru_cache(maxsize=4096)
def _fault_in(path: Path, version: tuple[int, ...]) -> tuple[str, str] | None:
    """The problem and its remedy. `version` is in the cache's key, so a changed file is reread."""
    from shipctl.loading.pixels import BadPicture, read_pixels

    try:
        read_pixels(path)
    except BadPicture as bad:
        return bad.problem, bad.help
    return None
