"""Loading the same paths twice: as they are, and as a revision or another folder has them."""

import os
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from shipctl.differences.revisions import RevisionWorkspace, find_tree, ship_files_at
from shipctl.findings import Finding, Place, Refusal
from shipctl.language.words import fold
from shipctl.loading.document import Document
from shipctl.loading.files import absolute, is_ship_file, repository_of
from shipctl.loading.fleet import Fleet
from shipctl.loading.loader import Loader
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import FILE_NAME, Campaign


@dataclass(frozen=True, eq=False)
class Version:
    fleet: Fleet
    campaigns: list[Campaign]
    errors: list[Finding]
    # Those inside each ship's declaration, by its place.
    errors_by_ship: dict[Place, list[Finding]]
    damaged_paths: set[Path]
    # The folded names of the engagements that are declared, but that errors keep out of the fleet.
    faulty_engagements: set[str]
    # The folder that stands for the other version's.
    folder: Path

    @cached_property
    def damaged(self) -> set[str]:
        """The files in which a declaration was lost to a mistake, as `relative` names them."""
        return set(map(self.relative, self.damaged_paths))

    def relative(self, path: Path) -> str:
        """The same in both versions, for one file."""
        same_drive = path.drive == self.folder.drive
        return Path(os.path.relpath(path, self.folder) if same_drive else path).as_posix()


def load_versions(typed: Sequence[Path], base: str | None) -> tuple[Version, Version]:
    """Before and after. `base` is a revision or a folder; None is the last commit, if any."""
    paths = [absolute(path) for path in typed]
    if len({path.drive for path in paths}) > 1:
        raise Refusal("the paths to compare must be on one drive")
    folder = Path(os.path.commonpath([path if path.is_dir() else path.parent for path in paths]))
    root = repository_of(folder)
    if base is not None and os.path.isdir(base):
        if root and Path(base).name == base and find_tree(root, base):
            raise Refusal(f"{base} is both a folder and a revision: write ./{base} or {base}~0")
        before, after = _from_folder(paths, folder, absolute(Path(base)))
    elif root is None:
        if base is not None:
            raise Refusal(f"there is no folder {base}, and no Git repository to look for it in")
        raise Refusal("this is not in a Git repository: compare with a folder, by --base FOLDER")
    else:
        tree = find_tree(root, base or "HEAD")
        if tree is None and base not in (None, "HEAD"):
            raise Refusal(f"there is no revision or folder {base}; a shallow clone may lack it")
        past = RevisionWorkspace(root, ship_files_at(root, tree) if tree else {})
        before, after = _load(paths, folder, past), _load(paths, folder, Workspace())
    had = {before.relative(file) for file in before.fleet.files}
    for as_typed, path in zip(typed, paths, strict=True):
        name = after.relative(path)
        if not path.exists() and not any(Path(file).is_relative_to(name) for file in had):
            raise Refusal(f"there is no file or folder {as_typed}")
    if not before.fleet.files and not after.fleet.files:
        raise Refusal(f"no .ship file was found in {', '.join(map(str, typed))}")
    return before, after


def _from_folder(paths: list[Path], folder: Path, base: Path) -> tuple[Version, Version]:
    """The base stands for the paths' own folder, or for one above it if it has the same layout."""
    choices = (base / folder.relative_to(above) for above in reversed(folder.parents))
    counterpart = next((choice for choice in choices if choice.is_dir() and choice != folder), base)
    disk, pinned, now = Workspace(), None, paths
    if counterpart != folder and counterpart.is_relative_to(folder):
        # A copy that is kept inside the folder is not part of it, nor governed by it.
        pinned = next(iter(disk.campaign_files(counterpart)), None)
        files = (file for path in paths for file in disk.ship_files(path))
        now = [file for file in files if not file.is_relative_to(base)]
    earlier = [counterpart / path.relative_to(folder) for path in paths]
    return _load(earlier, counterpart, disk, pinned), _load(now, folder, Workspace())


def _load(
    paths: Sequence[Path], folder: Path, workspace: Workspace, pinned: Path | None = None
) -> Version:
    present = [path for path in paths if workspace.exists(path) and workspace.ship_files(path)]
    loader = Loader(pinned, None, present, workspace)
    # A file that is in only one version is under its campaigns in both.
    for path in paths:
        loader.campaigns.governing(path if is_ship_file(path.name) else path / FILE_NAME)
    fleet = loader.load()
    errors = fleet.failures()
    if isinstance(workspace, RevisionWorkspace):
        # Images are looked for on the disk, which may no longer have those of that revision.
        images = {s.design.image.place for s in fleet.all_ships if s.design.image}
        errors = [error for error in errors if error.place not in images]
    documents = loader.imports.documents
    declared = {name for path in loader.named for name in documents[path].engagements}
    return Version(
        fleet,
        list(filter(None, loader.campaigns.read.values())),
        errors,
        _errors_by_ship(errors, documents),
        {path for path, document in documents.items() if document.damaged},
        declared - {fold(engagement.name) for engagement in fleet.engagements},
        folder,
    )


def _errors_by_ship(
    errors: list[Finding], documents: Mapping[Path, Document]
) -> dict[Place, list[Finding]]:
    by_file = {path: list(document.ships.values()) for path, document in documents.items()}
    found: dict[Place, list[Finding]] = {}
    for error in errors:
        ships, start = by_file.get(error.place.source.path, []), error.place.start
        begun = bisect_right(ships, start, key=lambda ship: ship.place.start)
        if begun and start < ships[begun - 1].statement.end:
            found.setdefault(ships[begun - 1].place, []).append(error)
    return found
