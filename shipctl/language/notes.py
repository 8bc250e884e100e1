"""What readers learn about a text while one load runs.

It is kept here, and not on the text or its statements, so that a parse never changes and can serve
many loads. Outside `taking_notes`, as when a variant is read, nothing is kept.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from shipctl.findings import Place, Source


class Spelling(NamedTuple):
    """How `fmt` should write the text from some offset up to `end`."""

    end: int
    clean: str


class Notes:
    def __init__(self) -> None:
        # By the offset at which each starts.
        self.spellings: defaultdict[Source, dict[int, Spelling]] = defaultdict(dict)
        self.unknown_words: Counter[Source] = Counter()
        # Where each reference's name is defined. Tactics that several ships follow have several.
        self.definitions: defaultdict[Place, dict[Place, None]] = defaultdict(dict)
        # References to names that no file spells out, such as "Jackal 2".
        self.derived_names: list[tuple[Place, str]] = []

    def add(self, other: "Notes") -> None:
        for source, spellings in other.spellings.items():
            self.spellings[source].update(spellings)
        if other.unknown_words:
            self.unknown_words.update(other.unknown_words)
        for reference, places in other.definitions.items():
            self.definitions[reference].update(places)
        self.derived_names += other.derived_names


_current: ContextVar[Notes | None] = ContextVar("notes", default=None)


@contextmanager
def taking_notes(notes: Notes) -> Iterator[None]:
    outer = _current.set(notes)
    try:
        yield
    finally:
        _current.reset(outer)


def current_notes() -> Notes:
    return _current.get() or Notes()


def respell(place: Place, clean: str) -> None:
    """Tell `fmt` how this should be written. The first reader to say so decides."""
    current_notes().spellings[place.source].setdefault(place.start, Spelling(place.end, clean))
