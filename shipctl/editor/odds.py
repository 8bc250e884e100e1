"""An engagement's odds, played by another process so that the editor never waits for them."""

import asyncio
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Event
from typing import NamedTuple

from lsprotocol import types

from shipctl.editor.session import Session
from shipctl.findings import Place

COMMAND = "shipctl.odds"


class _Subject(NamedTuple):
    path: Path
    engagement: str


class Odds:
    def __init__(
        self,
        session: Session,
        tell: Callable[[str, types.MessageType], None],
        redraw: Callable[[], None],
    ) -> None:
        self._session, self._tell, self._redraw = session, tell, redraw
        self._playing: dict[_Subject, asyncio.Task[None]] = {}
        # Each answer stands until any text changes, which sets the event that is kept with it.
        self._known: dict[_Subject, tuple[str, Event]] = {}

    def commands(self, path: Path) -> Iterator[tuple[Place, types.Command]]:
        """For each engagement of a file, with the place of its first line."""
        uri = self._session.buffers.uri(path)
        for declared in self._session.check(path).document(path).engagements.values():
            subject = _Subject(path, str(declared.name))
            title = f'Odds of "{declared.name}"'
            if subject in self._playing:
                title += ": playing…"
            elif subject in self._known:
                answer, outdated = self._known[subject]
                title = title if outdated.is_set() else f"{title}: {answer}"
            yield declared.place, types.Command(title, COMMAND, arguments=[uri, subject.engagement])

    def start(self, path: Path, engagement: str, trials: int | None) -> None:
        """Any that are still being played are given up, so that the cores are not shared."""
        self.stop()
        subject = _Subject(path, engagement)
        self._playing[subject] = asyncio.create_task(self._play(subject, trials))
        self._redraw()

    def stop(self) -> None:
        for task in self._playing.values():
            task.cancel()
        self._playing.clear()

    async def _play(self, subject: _Subject, trials: int | None) -> None:
        session = self._session
        outdated, project = session.outdated, session.project(subject.path)
        question = {
            "file": str(subject.path),
            "folder": str(project.folder),
            "with_subfolders": project.with_subfolders,
            "texts": {str(path): text for path, text in session.buffers.texts.items()},
            "engagement": subject.engagement,
            "trials": trials,
        }
        # Without -P, Python would import from the current folder, where players put their files.
        program = (sys.executable, "-P", "-m", "shipctl.editor.odds_process")
        pipe = asyncio.subprocess.PIPE
        process = await asyncio.create_subprocess_exec(*program, stdin=pipe, stdout=pipe)
        try:
            printed, _ = await process.communicate(json.dumps(question).encode())
        finally:
            if process.returncode is None:
                process.kill()
                await process.wait()
        del self._playing[subject]
        answer = printed.decode().strip() or "the fights were cut short"
        if process.returncode == 0:
            self._known[subject] = (answer, outdated)
            self._tell(f"{subject.engagement}: {answer}", types.MessageType.Info)
        else:
            self._tell(f'No odds for "{subject.engagement}": {answer}', types.MessageType.Error)
        self._redraw()
