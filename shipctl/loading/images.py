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
from shipctl.model.campaign import FILE_NAME, Chain
from shipctl.model.vessel import Vessel

# The folder of the campaign that each file was loaded under. `render` is given only ships, and
# could not find a campaign again that `--campaign` had named.
_campaign_folders: WeakKeyDictionary[Source, Path | None] = WeakKeyDictionary()


def check_image(vessel: Vessel[Any, Any], campaigns: Chain) -> Iterator[Finding]:
    if vessel.image is None:
        return
    named: Reference = vessel.design.image
    # Where the campaign's file lies, since a copy kept elsewhere governs the current folder.
    outermost = campaigns[0].place.source.path.parent if campaigns else None
    _campaign_folders[named.place.source] = outermost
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
    boundary, called = _boundary(named.place.source)
    # The drive is compared first, because following links on a network drive would connect to it.
    same_drive = written.drive.lower() == named.place.source.path.drive.lower()
    # A file outside gets the same answer whether or not it exists, so that nothing is given away.
    if not same_drive or not (path := _real(written)).is_relative_to(boundary):
        help = "copy it to beside the .ship file"
        raise Mistake(image_finding(named, f"is outside {called}", help))
    if not os.path.isfile(path):
        raise missing
    return path


def image_finding(named: Reference, problem: str, help: str) -> Finding:
    return codes.UNREADABLE.at(named.place, f'the image "{named.name}" {problem}', help)


def _boundary(source: Source) -> tuple[Path, str]:
    """The folder that a file's images must stay inside, and what a message calls it."""
    own = _real(source.path.parent)
    folders = (own, *own.parents)
    for folder in folders:
        if os.path.exists(os.path.join(folder, ".git")):
            return folder, "this file's repository"
    loaded_under = _campaign_folders.get(source)
    if loaded_under is not None and (campaign := _real(loaded_under)) in folders:
        return campaign, "the campaign's folder"
    for folder in reversed(folders):
        if os.path.isfile(os.path.join(folder, FILE_NAME)):
            return folder, "the campaign's folder"
    return own, "this file's folder"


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
