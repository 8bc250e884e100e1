"""From a name to its definition, and to every place that must be spelt as it is."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from shipctl.editor.lines import line_at, touches
from shipctl.editor.projects import Check
from shipctl.editor.session import Session
from shipctl.findings import Place
from shipctl.language.schema import Block
from shipctl.language.syntax import place_of
from shipctl.language.words import WrittenName
from shipctl.loading.symbols import Definition


def name_at(check: Check, path: Path, offset: int) -> Place | None:
    """The quoted text at an offset, with its quotes."""
    line = line_at(check.lines(path), offset)
    strings = (token for token in line.tokens if token.type == "STRING") if line else ()
    places = (place_of(check.document(path).source, token) for token in strings)
    return next((place for place in places if touches(place, offset)), None)


def definitions(session: Session, name: Place) -> list[Definition]:
    path = name.source.path
    if meant := session.check(path).fleet.symbols.at(path, name.start):
        return meant
    # A part in shared tactics has a meaning only through the ships that follow them.
    return session.whole_check(path).fleet.symbols.at(path, name.start)


def namesakes(check: Check, name: Place) -> list[Place]:
    """The name itself, what it refers to, all that refer to those, and so on."""
    neighbors: defaultdict[Place, list[Place]] = defaultdict(list)
    for one, other in _linked_names(check):
        neighbors[one].append(other)
        neighbors[other].append(one)
    found, waiting = {name}, [name]
    while waiting:
        new = set(neighbors[waiting.pop()]) - found
        found |= new
        waiting += new
    return sorted(found, key=lambda place: (place.source.path, place.start))


def _linked_names(check: Check) -> Iterator[tuple[Place, Place]]:
    """The pairs of names whose files would change their meaning if only one were changed."""
    for reference, meant in check.loader.notes.definitions.items():
        yield from ((reference, place) for place in meant if place.text)
    imports, inheritance = check.loader.imports, check.loader.inheritance
    for path, document in list(imports.documents.items()):
        # An heir's part replaces the inherited one of the same name.
        for ship in document.ships.values():
            parent = imports.ship(ship.parent) if ship.parent else None
            inherited = inheritance.entries(parent).given if parent else {}
            for slot in inherited.keys() & ship.entries.given.keys():
                own, replaced = ship.entries.given[slot].value, inherited[slot].value
                if isinstance(own, Block) and isinstance(own.name, WrittenName):
                    yield own.name.place, replaced.name.place
        # Ships that are placed under one name are numbered, and the name means them all.
        for line in check.lines(path) if document.engagements else ():
            first: dict[str, Place] = {}
            for name in (placed.names[-1] for placed in line.placed_ships):
                yield name.place, first.setdefault(name.folded, name.place)
