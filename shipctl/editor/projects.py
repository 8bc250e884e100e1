"""Which files are checked together, and what one check of them found."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from threading import Event
from typing import NamedTuple

from shipctl.editor.lines import Line, lines_of
from shipctl.findings import Finding, Source
from shipctl.loading.assessment import AnyVessel, Standards
from shipctl.loading.boundaries import boundary_around
from shipctl.loading.document import DeclaredShip, Document
from shipctl.loading.files import is_listed, is_repository
from shipctl.loading.loader import Loader
from shipctl.loading.parses import Parses
from shipctl.loading.workspace import Workspace


class Project(NamedTuple):
    """The folder in which `shipctl validate` would be run."""

    folder: Path
    # A file that belongs to nothing may lie in a home folder, which is too large to search.
    with_subfolders: bool = True

    @classmethod
    def around(cls, file: Path, editor_folders: Iterable[Path], workspace: Workspace) -> "Project":
        """Its repository, or else the wider of its campaign's folder and the editor's."""
        boundary = boundary_around(file.parent, workspace, None)
        if boundary and is_repository(boundary.folder):
            return cls(boundary.folder)
        folders = [folder for folder in editor_folders if folder in file.parents]
        folders += [boundary.folder] if boundary else []
        return cls(min(folders)) if folders else cls(file.parent, with_subfolders=False)

    def paths(self) -> list[Path]:
        if self.with_subfolders:
            return [self.folder]
        beside = sorted(self.folder.glob("*"))
        return [path for path in beside if path.is_file() and is_listed(path, self.folder)]


class Abandoned(Exception):
    """The text has changed since this check began."""


class _StoppingWorkspace(Workspace):
    """With `_StoppingLoader`, it lets a long check give way to a keystroke at any file or ship."""

    outdated = Event()

    def source(self, path: Path) -> Source:
        if self.outdated.is_set():
            raise Abandoned
        return super().source(path)


class _StoppingLoader(Loader):
    outdated = Event()

    def vessel(self, declared_ship: DeclaredShip, standards: Standards) -> AnyVessel:
        if self.outdated.is_set():
            raise Abandoned
        return super().vessel(declared_ship, standards)


class Check:
    """One load of a project. Unless it is `whole`, only `files` are judged."""

    def __init__(
        self,
        project: Project,
        files: Sequence[Path],
        texts: Mapping[Path, str],
        parses: Parses,
        whole: bool = False,
        outdated: Event | None = None,
    ) -> None:
        paths = [*project.paths(), *files] if whole or project.with_subfolders else files
        workspace = _StoppingWorkspace(texts)
        self.loader = _StoppingLoader(
            None, None, paths, workspace, parses, None if whole else files
        )
        if outdated:
            workspace.outdated = self.loader.outdated = outdated
        self.fleet = self.loader.load()
        self._lines: dict[Path, list[Line]] = {}

    def document(self, path: Path) -> Document:
        return self.loader.imports.documents[path]

    def lines(self, path: Path) -> list[Line]:
        if path not in self._lines:
            document = self.document(path)
            self._lines[path] = list(lines_of(document.statements, document.ruleset))
        return self._lines[path]

    def vessels(self, path: Path) -> list[AnyVessel]:
        return [ship for ship in self.fleet.ships if ship.design.place.source.path == path]

    @cached_property
    def findings(self) -> dict[Path, list[Finding]]:
        by_file: dict[Path, list[Finding]] = {}
        for finding in self.fleet.findings:
            by_file.setdefault(finding.place.source.path, []).append(finding)
        return by_file
