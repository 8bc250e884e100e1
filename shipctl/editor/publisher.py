"""When each file's findings are sent to the editor."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from lsprotocol import types

from shipctl.editor.diagnostics import diagnostic
from shipctl.editor.lines import share_a_line
from shipctl.editor.projects import Abandoned, Check
from shipctl.editor.session import Session
from shipctl.findings import Finding, Place, Refusal

# In seconds. The first lets keystrokes that have queued up be read, so that they share one check.
_QUEUE_DELAY = 0.002
_PAUSE_IN_TYPING = 0.3

_Diagnostics = list[types.Diagnostic]


class Publisher:
    """The open files are judged after each keystroke, and their whole projects after a pause.

    Only the second can find what rests on closed files, such as a waiver that no ship needs.
    """

    def __init__(
        self,
        session: Session,
        send: Callable[[types.PublishDiagnosticsParams], None],
        on_pause: Callable[[], None],
    ) -> None:
        self._session, self._send, self._on_pause = session, send, on_pause
        # What the editor is showing, by file.
        self._shown: dict[Path, list[Finding]] = {}
        self._sent: dict[Path, tuple[str, _Diagnostics]] = {}
        self._from_open_files: dict[Path, _Diagnostics] = {}
        self._typed: set[Path] = set()
        self._task: asyncio.Task[None] | None = None

    def schedule(self, typed: Path | None = None) -> None:
        self._typed |= {typed} if typed else set()
        self.stop()
        self._task = asyncio.create_task(self._publish())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    def findings_near(self, place: Place) -> list[Finding]:
        """Those on its lines, nearest first."""
        path = place.source.path
        known = [*self._session.check(path).findings.get(path, []), *self._shown.get(path, [])]
        near = {(f.place, f.message): f for f in known if share_a_line(f.place, place)}.values()
        return sorted(near, key=lambda f: max(f.place.start - place.end, place.start - f.place.end))

    def withdraw(self, path: Path) -> None:
        self._from_open_files.pop(path, None)
        self._shown.pop(path, None)
        if path in self._sent:
            uri, _ = self._sent.pop(path)
            self._send(types.PublishDiagnosticsParams(uri, []))

    async def _publish(self) -> None:
        await asyncio.sleep(_QUEUE_DELAY)
        self._publish_open_files()
        await asyncio.sleep(_PAUSE_IN_TYPING)
        self._on_pause()
        await self._publish_projects()

    def _publish_open_files(self) -> None:
        session = self._session
        typed, self._typed = self._typed, set()
        projects = set(map(session.project, typed))
        for project, files in session.open_projects().items():
            if typed and project not in projects:
                continue
            for path in sorted(files, key=lambda file: file not in typed):
                findings = session.check(path).findings.get(path, [])
                diagnostics = self._diagnostics(findings)
                # If these are as they were, what the whole project added to them is left standing.
                if path in typed or diagnostics != self._from_open_files.get(path):
                    self._from_open_files[path] = diagnostics
                    self._show(path, findings, diagnostics)

    async def _publish_projects(self) -> None:
        """For the open files, and for those that they use or are governed by."""
        session = self._session
        shown: dict[Path, list[Finding]] = {}
        for project, files in session.open_projects().items():
            arguments = (project, files, session.buffers.texts, session.parses)
            # A Refusal means that a file or folder has just gone from the disk.
            with suppress(Abandoned, Refusal):
                whole = await asyncio.to_thread(
                    Check, *arguments, whole=True, outdated=session.outdated
                )
                for path in session.check(files[0]).fleet.files:
                    if path in files or path not in session.buffers.open:
                        shown[path] = whole.findings.get(path, [])
        for path in self._sent.keys() - shown.keys() - session.buffers.open.keys():
            self.withdraw(path)
        for path, findings in shown.items():
            diagnostics = self._diagnostics(findings)
            _, sent = self._sent.get(path, ("", []))
            if diagnostics != sent:
                self._show(path, findings, diagnostics)

    def _diagnostics(self, findings: list[Finding]) -> _Diagnostics:
        return [diagnostic(finding, self._session.buffers) for finding in findings]

    def _show(self, path: Path, findings: list[Finding], diagnostics: _Diagnostics) -> None:
        buffers = self._session.buffers
        uri, buffer = buffers.uri(path), buffers.open.get(path)
        self._shown[path], self._sent[path] = findings, (uri, diagnostics)
        version = buffer.version if buffer else None
        self._send(types.PublishDiagnosticsParams(uri, diagnostics, version))
