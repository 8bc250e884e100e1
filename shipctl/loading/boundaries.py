"""How far a file may reach. A player's file must not bring the referee's into a card or a log."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from shipctl.loading.files import is_listed, real_path, repository_of
from shipctl.loading.workspace import Workspace


class Boundary(NamedTuple):
    folder: Path
    # For messages.
    what: str


def boundary_around(folder: Path, workspace: Workspace, governed: Path | None) -> Boundary | None:
    """Its repository, or else its outermost campaign's folder.

    `governed` counts as a campaign's folder even with no campaign.ship in it, for `--campaign`.
    """
    if root := repository_of(folder):
        return Boundary(root, "repository")
    for above in reversed((folder, *folder.parents)):
        if above == governed or workspace.campaign_files(above):
            return Boundary(above, "campaign's folder")
    return None


class Boundaries:
    def __init__(self, workspace: Workspace, given: Iterable[Path]) -> None:
        """`given` is what the command line names, which any file may reach."""
        self._workspace = workspace
        self._given = [real_path(path) for path in given]
        self._boundaries: dict[Path, Boundary | None] = {}
        # The folder that a campaign named by `--campaign` governs.
        self.pinned_folder: Path | None = None

    def crossed(self, file: Path, target: Path) -> Boundary | None:
        """The boundary that `file` would cross to reach `target`, with links followed."""
        if file.parent not in self._boundaries:
            self._boundaries[file.parent] = boundary_around(
                file.parent, self._workspace, self.pinned_folder
            )
        boundary = self._boundaries[file.parent]
        if boundary is None:
            return None
        # Drives are compared first, because following links on a network drive connects to it.
        if target.drive.lower() not in {"", *(p.drive.lower() for p in (file, *self._given))}:
            return boundary
        real = real_path(target)
        if real.is_relative_to(boundary.folder):
            return None
        named = any(real == path or is_listed(real, path) for path in self._given)
        return None if named else boundary
