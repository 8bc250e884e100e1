"""Where each name is defined, and which definition each reference means."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from shipctl.findings import Place
from shipctl.language.notes import Notes
from shipctl.language.schema import Block
from shipctl.language.words import WrittenName, fold
from shipctl.loading.document import Document
from shipctl.loading.engagements import Scenario
from shipctl.loading.files import absolute
from shipctl.model.campaign import Campaign
from shipctl.model.crew import CrewMember

What = Literal["file", "ship", "tactics", "engagement", "part", "crew", "side", "placed ship"]


class Definition(NamedTuple):
    what: What
    name: str
    # The name with its quotes, or the start of a file.
    place: Place


class Symbols:
    """Worked out when first asked, so that `validate` does not pay for it."""

    def __init__(
        self,
        documents: Iterable[Document],
        campaigns: Iterable[Campaign],
        scenarios: Iterable[Scenario],
        notes: Notes,
    ) -> None:
        self._documents = list(documents)
        self._campaigns = list(campaigns)
        self._scenarios = list(scenarios)
        self._notes = notes

    @cached_property
    def definitions(self) -> dict[Place, Definition]:
        found = [
            Definition("file", document.path.name, Place(document.source, 0, 0))
            for document in self._documents
        ]
        for what, name in self._names():
            if isinstance(name, WrittenName):
                found.append(Definition(what, str(name), name.place))
        return {definition.place: definition for definition in found}

    @cached_property
    def references(self) -> dict[Place, list[Definition]]:
        """A `use` of a folder has several, and so has a part in tactics that ships share."""
        return {
            reference: [self.definitions[place] for place in places if place in self.definitions]
            for reference, places in self._notes.definitions.items()
        }

    def at(self, path: Path | str, offset: int) -> list[Definition]:
        """What the name at an offset in a file refers to, or else what it defines."""
        file = absolute(Path(path))

        def holds(place: Place) -> bool:
            return place.start <= offset < place.end and place.source.path == file

        if reference := next(filter(holds, self.references), None):
            return self.references[reference]
        return [self.definitions[place] for place in filter(holds, self.definitions)]

    def references_to(self, definition: Definition) -> list[Place]:
        return [place for place, meant in self.references.items() if definition in meant]

    def _names(self) -> Iterator[tuple[What, str]]:
        for document in self._documents:
            yield from (("tactics", named.name) for named in document.tactics.values())
            yield from (("engagement", named.name) for named in document.engagements.values())
            yield from (_part_name(declared.part) for declared in document.declared_parts)
            for declared_ship in document.ships.values():
                yield "ship", declared_ship.name
                for entry in declared_ship.entries.given.values():
                    if isinstance(part := entry.value, Block) and not part.takes_parents_name:
                        yield _part_name(part)
        for campaign in self._campaigns:
            yield from (_part_name(listed.part) for listed in campaign.parts.values())
        for scenario in self._scenarios:
            yield from (("side", written_side.side.name) for written_side in scenario.written_sides)
            yield from (("placed ship", name) for name in _placed_names(scenario))


def _part_name(part: Block) -> tuple[What, str]:
    return "crew" if isinstance(part, CrewMember) else "part", part.name


def _placed_names(scenario: Scenario) -> list[str]:
    return [(line.alias or line.ship).name for _, line in scenario.lines]


def define_numbered_ships(scenario: Scenario, notes: Notes) -> None:
    """Give each reference such as "Jackal 2" the line that places "Jackal" as its definition."""
    placed = {fold(name): name for name in reversed(_placed_names(scenario))}
    for reference, numbered in notes.derived_names:
        base, _, _number = numbered.rpartition(" ")
        if isinstance(name := placed.get(fold(base)), WrittenName):
            notes.definitions[reference][name.place] = None
    notes.derived_names.clear()
