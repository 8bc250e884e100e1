"""What the server knows between one request and the next."""

from collections.abc import Mapping
from pathlib import Path
from threading import Event

from shipctl.editor.buffers import Buffer, Buffers
from shipctl.editor.projects import Check, Project
from shipctl.loading.parses import Parses
from shipctl.loading.workspace import Workspace


class Session:
    def __init__(self, buffers: Buffers) -> None:
        self.buffers = buffers
        self.parses = Parses()
        # Set, and then replaced, whenever any text changes.
        self.outdated = Event()
        self._projects: dict[Path, Project] = {}
        self._checks: dict[Project, Check] = {}

    def put(self, path: Path, buffer: Buffer) -> None:
        is_new = path not in self.buffers.open
        self.buffers.open[path] = buffer
        if is_new:
            self.files_changed()
        else:
            self._text_changed()

    def close(self, path: Path) -> None:
        self.buffers.open.pop(path, None)
        self.files_changed()

    def files_changed(self) -> None:
        """A campaign may have come or gone, and so moved files from one project to another."""
        self._projects.clear()
        self._text_changed()

    def _text_changed(self) -> None:
        self._checks.clear()
        self.outdated.set()
        self.outdated = Event()

    def project(self, path: Path) -> Project:
        if path not in self._projects:
            workspace = Workspace(self.buffers.texts)
            self._projects[path] = Project.around(path, self.buffers.folders, workspace)
        return self._projects[path]

    def open_projects(self) -> dict[Project, list[Path]]:
        """Each with its open files."""
        projects: dict[Project, list[Path]] = {}
        for path in self.buffers.open:
            projects.setdefault(self.project(path), []).append(path)
        return projects

    def check(self, path: Path) -> Check:
        """Of this file, with the open files of its project if it is open itself."""
        project = self.project(path)
        if path not in self.buffers.open:
            return Check(project, [path], self.buffers.texts, self.parses)
        if project not in self._checks:
            files = self.open_projects()[project]
            self._checks[project] = Check(project, files, self.buffers.texts, self.parses)
        return self._checks[project]

    def check_as(self, path: Path, text: str) -> Check:
        """Of one file, as it would be with this text."""
        return Check(self.project(path), [path], {**self.buffers.texts, path: text}, self.parses)

    def whole_check(self, path: Path, edited: Mapping[Path, str] | None = None) -> Check:
        """Of this file's whole project, as it would be with the `edited` texts."""
        project = self.project(path)
        files = self.open_projects().get(project, [path])
        texts = {**self.buffers.texts, **(edited or {})}
        return Check(project, files, texts, self.parses, whole=True)
