"""An engagement taken apart, so that any key in it can be changed and the whole put back."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from shipctl.findings import Finding, Severity
from shipctl.language.schema import Block, Entries, Entry, Key, keys_of
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold
from shipctl.loading.assessment import AnyVessel, Law, assess
from shipctl.loading.engagements import Force, Scenario, arrange
from shipctl.loading.loader import FileCatalog, Loader
from shipctl.model.engagement import Engagement
from shipctl.model.tactics import Tactics
from shipctl.rulesets.ruleset import Ruleset

# The name for a game's stock tactics, where no file has taken it.
STOCK = "stock"


@dataclass(frozen=True, eq=False)
class Berth:
    """One `ship` line's vessel as written, and the keys and law that it is to be built by."""

    written: AnyVessel
    entries: Entries
    law: Law
    refitted: bool = False

    @cached_property
    def launched(self) -> tuple[AnyVessel, list[Finding]]:
        if not self.refitted:
            return self.written, list(self.written.breaches)
        # What its author claims that it costs is a claim about another ship.
        given = {slot: entry for slot, entry in self.entries.given.items() if slot[0] != "cost"}
        design, entries = self.written.design, self.entries._replace(given=given)
        vessel, findings, _ = assess(design.name, design.place, entries, self.law)
        return vessel, [finding for finding in findings if finding.severity is Severity.ERROR]


class Assembly(NamedTuple):
    # None if an error leaves nothing sound to fight.
    engagement: Engagement | None
    errors: list[Finding]


@dataclass(frozen=True, eq=False)
class Workshop:
    """A scenario, and the `Catalog` that resolves its names."""

    scenario: Scenario
    loader: Loader
    ruleset: Ruleset[Any, Any]
    house: Block
    # By the name on each `ship` line, which holds its place and so tells one line from another.
    berths: Mapping[Reference, Berth]

    @classmethod
    def of(cls, scenario: Scenario, catalog: FileCatalog) -> "Workshop":
        loader, berths = catalog.loader, {}
        for line in (line for force in scenario.forces for line in force.contingents):
            draft = loader.library.ship(line.ship)
            assert draft is not None
            law = catalog.law_for(draft.place.source.path)
            berths[line.ship] = Berth(catalog.launch(draft), loader.lineage.entries(draft), law)
        # An `expect` is about the engagement as written.
        scenario = scenario._replace(scene=replace(scenario.scene, expectations=()))
        return cls(scenario, loader, catalog.ruleset, catalog.house, berths)

    def vessel(self, name: Reference) -> AnyVessel:
        return self.berths[name].launched[0]

    def tactics(self, written: Reference | Statement | None) -> Tactics | None:
        if isinstance(written, Reference) and written.folded == STOCK:
            written = written if STOCK in self.tactics_seen_from(written) else None
        return self.loader.tactics(written, self.ruleset)

    def tactics_seen_from(self, name: Reference) -> Mapping[str, str]:
        """The names that it could be, by their folded forms."""
        library = self.loader.library
        seen = library.names(library.document(name.place.source.path)).tactics
        return {folded: tactics.name for folded, tactics in seen.items()}

    def assemble(self, *forces: Force) -> Assembly:
        """The engagement, or one of just these forces."""
        scenario = self.scenario._replace(forces=forces) if forces else self.scenario
        lines = (line for force in scenario.forces for line in force.contingents)
        errors = [error for line in lines for error in self.berths[line.ship].launched[1]]
        if any(error.blocks_play for error in errors):
            return Assembly(None, errors)
        findings: list[Finding] = []
        engagement = arrange(scenario, self, findings)
        return Assembly(engagement, errors + [f for f in findings if f.severity is Severity.ERROR])


class Knob(NamedTuple):
    """One key that can be changed."""

    # The ways to name what it belongs to, such as "Kestrel.Lances".
    owners: tuple[str, ...]
    key: Key
    # Where its value as written is to be found.
    block: Block
    turn: Callable[[Workshop, Entry], Workshop]
    side: int | None = None
    # Whether it is something that a side pays points for.
    bought: bool = False


def knobs_of(workshop: Workshop) -> Iterator[Knob]:
    scene, forces = workshop.scenario
    yield from (Knob(("",), key, scene, _set_scene) for key in _single_keys(scene))
    for key in _single_keys(workshop.house):
        yield Knob(("house", ""), key, workshop.house, _set_house)
    placed = {(line.alias or line.ship).folded for force in forces for line in force.contingents}
    for side, force in enumerate(forces):
        for key in _single_keys(force.side):
            yield Knob((force.side.name,), key, force.side, partial(_set_side, side), side)
        for number, line in enumerate(force.contingents):
            names = [(line.alias or line.ship).name]
            # A design's name reaches those placed under other names only if none goes by it.
            names += [] if line.ship.folded in placed else [line.ship.name]
            owners = (*names, *(f"{force.side.name}.{name}" for name in names))
            yield from _ship_knobs(workshop, side, number, owners)


def _ship_knobs(
    workshop: Workshop, side: int, number: int, owners: tuple[str, ...]
) -> Iterator[Knob]:
    ship, _, placement = workshop.scenario.forces[side].contingents[number]
    design = workshop.berths[ship].written.design
    place = partial(_set_placement, side, number)
    for key in _single_keys(placement):
        inherited = design.wrote(key.word) and not placement.wrote(key.word)
        yield Knob(
            owners, key, design if inherited else placement, place, side, key.word == "count"
        )
    for key in _single_keys(design):
        if key.word != "cost" and key.word not in keys_of(type(placement)):
            yield Knob(owners, key, design, partial(_set_design, ship, ""), side, True)
    for outer in keys_of(type(design)).values():
        held = getattr(design, outer.field)
        for part in held if outer.most > 1 else [held]:
            if isinstance(part, Block):
                inner = tuple(f"{owner}.{part.name or outer.word}" for owner in owners)
                turn = partial(_set_part, ship, Entry(outer, part, part.place))
                yield from (Knob(inner, key, part, turn, side, True) for key in _single_keys(part))


def _single_keys(block: Block) -> list[Key]:
    return [key for key in keys_of(type(block)).values() if key.most == 1]


def _with(block: Any, entry: Entry) -> Any:
    places = {**block.places, entry.key.word: entry.place}
    return replace(block, places=places, **{entry.key.field: entry.value})


def _swapped(items: tuple[Any, ...], number: int, **changes: Any) -> tuple[Any, ...]:
    return (*items[:number], items[number]._replace(**changes), *items[number + 1 :])


def _set_scene(workshop: Workshop, entry: Entry) -> Workshop:
    scene, forces = workshop.scenario
    return replace(workshop, scenario=Scenario(_with(scene, entry), forces))


def _set_house(workshop: Workshop, entry: Entry) -> Workshop:
    house = _with(workshop.house, entry)
    berths = {
        ship: replace(berth, law=berth.law._replace(house=house), refitted=True)
        for ship, berth in workshop.berths.items()
    }
    return replace(workshop, house=house, berths=berths)


def _set_side(side: int, workshop: Workshop, entry: Entry) -> Workshop:
    scene, forces = workshop.scenario
    forces = _swapped(forces, side, side=_with(forces[side].side, entry))
    return replace(workshop, scenario=Scenario(scene, forces))


def _set_placement(side: int, number: int, workshop: Workshop, entry: Entry) -> Workshop:
    scene, forces = workshop.scenario
    lines = forces[side].contingents
    lines = _swapped(lines, number, placement=_with(lines[number].placement, entry))
    return replace(workshop, scenario=Scenario(scene, _swapped(forces, side, contingents=lines)))


def _set_design(ship: Reference, name: str, workshop: Workshop, entry: Entry) -> Workshop:
    berth = workshop.berths[ship]
    entries = berth.entries._replace(given=berth.entries.given | {(entry.key.word, name): entry})
    berth = replace(berth, entries=entries, refitted=True)
    return replace(workshop, berths={**workshop.berths, ship: berth})


def _set_part(ship: Reference, completed: Entry, workshop: Workshop, entry: Entry) -> Workshop:
    """`completed` stands in for a part that the game gave the ship, and so is not in its file."""
    name = fold(completed.value.name) if completed.key.most > 1 else ""
    part = workshop.berths[ship].entries.given.get((completed.key.word, name), completed)
    return _set_design(ship, name, workshop, part._replace(value=_with(part.value, entry)))
