"""What is wrong with a file, and where."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from shipctl.suggestions import Suggestion


class Source:
    """One file's text, with every line end already turned into a newline."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.text = text

    @property
    def name(self) -> str:
        """The path as a user would type it from the current folder."""
        return _as_typed(self.path, os.getcwd())

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]

    def locate(self, offset: int) -> tuple[int, int]:
        """The line and column of an offset, both counted from 1."""
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1


@lru_cache(maxsize=256)
def _as_typed(path: Path, here: str) -> str:
    # On Windows, the current folder may be named by way of a link or a mapped drive.
    real = os.path.realpath(here)
    shown = (path.relative_to(real) if path.is_relative_to(real) else path).as_posix()
    return os.fsencode(shown).decode(errors="replace").replace("\n", "\ufffd")


class Place(NamedTuple):
    """A stretch of a file, as offsets in characters."""

    source: Source
    start: int
    end: int

    @property
    def file(self) -> str:
        return self.source.name

    @property
    def line(self) -> int:
        return self.source.locate(self.start)[0]

    @property
    def column(self) -> int:
        return self.source.locate(self.start)[1]

    @property
    def end_line_and_column(self) -> tuple[int, int]:
        """Just past its last character."""
        return self.source.locate(self.end)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


NOWHERE = Place(Source(Path("shipctl"), ""), 0, 0)


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Code(NamedTuple):
    """A kind of finding, with the text that `explain` prints."""

    name: str
    severity: Severity
    rule: str
    remedy: str
    # A ship with only such findings still fights and prints.
    playable: bool = False

    def at(
        self, place: Place, message: str, help: str = "", rests_on: tuple[str, ...] = ()
    ) -> "Finding":
        if not isinstance(help, Suggestion):
            help = (help or self.remedy).replace("\n", " ")
        return Finding(self, self.severity, place, message.replace("\n", " "), help, rests_on)

    def mistake(self, place: Place, message: str, help: str = "") -> "Mistake":
        return Mistake(self.at(place, message, help))


class Finding(NamedTuple):
    code: Code
    severity: Severity
    place: Place
    message: str
    help: str
    # The keys that it was worked out from; none means all. If one of them could not be read, the
    # finding may only follow from that mistake, and is dropped.
    rests_on: tuple[str, ...] = ()

    @property
    def blocks_play(self) -> bool:
        """A warning that a campaign made an error is a campaign limit, and does not block."""
        return self.code.severity is Severity.ERROR and not self.code.playable

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}[{self.code.name}] {self.message}"


class Mistake(Exception):
    """Abandons the statement being read. Whoever catches it reports the finding and goes on."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding

    def __str__(self) -> str:
        return self.finding.message


@contextmanager
def reporting(findings: list[Finding]) -> Iterator[None]:
    """Report a Mistake raised inside, and go on after it."""
    try:
        yield
    except Mistake as mistake:
        findings.append(mistake.finding)


class Refusal(Exception):
    """The job cannot be done as asked: a bad option, a missing path, no file to work on."""


class Unplayable(Exception):
    """The files have errors that leave nothing sound to show, print or fight."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__("\n".join(map(str, self.findings)))

    def __reduce__(self) -> tuple[object, ...]:
        """An exception is otherwise unpickled from its message alone."""
        return type(self), (self.findings,)
