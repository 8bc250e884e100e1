"""The names that can be written in quotes at one place."""

import os
from collections.abc import Iterator

from shipctl.editor.lines import Line
from shipctl.editor.projects import Check
from shipctl.editor.typing_place import TypingPlace
from shipctl.language.schema import Block, Entry, Key
from shipctl.language.words import fold
from shipctl.loading.files import is_listed
from shipctl.model.crew import CrewMember
from shipctl.model.tactics import Aim

_MOST_NUMBERED = 20


class NamesInSight:
    def __init__(self, check: Check, place: TypingPlace) -> None:
        self._loader = check.loader
        self._path = place.replaced.source.path
        self._declared = check.loader.imports.names(check.document(self._path))
        self._here = place.stand_in
        self._lines = place.lines

    def ships(self) -> list[str]:
        return [ship.name for ship in self._declared.ships.values()]

    def tactics(self) -> list[str]:
        return [tactics.name for tactics in self._declared.tactics.values()]

    def shared_parts(self, key: Key) -> list[str]:
        chain = self._loader.campaigns.governing(self._path)
        listed = [
            part.name for c in chain for part in c.parts.values() if part.key.word == key.word
        ]
        if self._here.declaration.word == "campaign":
            return listed
        return [*listed, *(part.name for part in self._declared.parts.get(key.word, {}).values())]

    def sides(self) -> list[str]:
        sides = (line for line in self._here.declaration.children if line.word == "side")
        return [line.names[0].name for line in sides if line.names]

    def placed_ships(self, aim: Aim | None = None) -> Iterator[str]:
        """Of this engagement; or, for tactics that are declared apart, of all in the file."""
        own_side = self._here.within("side")
        around = self._here.within("engagement")
        engagements = [line for line in self._lines if line.word == "engagement"]
        for engagement in [around] if around else engagements:
            counts: dict[str, int] = {}
            for line in engagement.placed_ships:
                name = line.names[-1].name
                first = counts.get(fold(name), 0) + 1
                last = counts[fold(name)] = first + _count(line) - 1
                if aim and own_side and (line.parent is own_side) != (aim == Aim.ALLY):
                    continue
                yield name
                if last > 1:
                    yield from (f"{name} {n}" for n in range(first, min(last, _MOST_NUMBERED) + 1))

    def crew(self) -> list[str]:
        parts = (entry.value for entry in self._parts())
        return [part.name for part in parts if isinstance(part, CrewMember)]

    def parts(self, *called: str) -> list[str]:
        """Of the kind whose key or class is so called; if there is none, of any kind but crew."""
        parts = self._parts()
        kinds = set(map(fold, called))
        named = [e for e in parts if kinds & {e.key.word, fold(type(e.value).__name__)}]
        others = [entry for entry in parts if not isinstance(entry.value, CrewMember)]
        return [entry.value.name for entry in named or others]

    def inherited(self) -> list[Entry]:
        parents = self._here.declaration.names[1:]
        return [entry for parent in parents for entry in self._entries(parent.name)]

    def _parts(self) -> list[Entry]:
        """Of this ship; or, for tactics that are declared apart, of any in sight."""
        ship = self._here.within("ship")
        names = [ship.names[0].name] if ship and ship.names else self.ships()
        entries = (entry for name in names for entry in self._entries(name))
        return [entry for entry in entries if isinstance(entry.value, Block) and entry.value.name]

    def _entries(self, ship: str) -> list[Entry]:
        declared = self._declared.ships.get(fold(ship))
        return list(self._loader.inheritance.entries(declared).given.values()) if declared else []

    def paths(self, typed: str, suffixes: tuple[str, ...]) -> Iterator[str]:
        """The folders and files that go on from the folder which has been typed."""
        start = typed[: typed.rfind("/") + 1]
        folder = self._path.parent / start
        # As for `use`, a file's text must not lead to a look outside its repository or campaign.
        if "\0" in start or self._loader.boundaries.crossed(self._path, folder):
            return
        try:
            names = sorted(os.listdir(folder))
        except OSError:
            return
        for name in names:
            path = folder / name
            if os.path.isdir(path):
                if is_listed(path, folder):
                    yield f"{start}{name}/"
            elif name.lower().endswith(suffixes) and name[0] != "." and path != self._path:
                yield start + name


def _count(placed: Line) -> int:
    counts = (line.statement.tokens[-1] for line in placed.children if line.word == "count")
    return next((int(count) for count in counts if count.isdecimal() and len(count) < 9), 1)
