"""Finding the part that a `from` names, among a file's campaigns and the files that it uses."""

from collections import ChainMap
from collections.abc import Mapping, Sequence
from pathlib import Path

from shipctl import codes
from shipctl.language.schema import EVERYTHING, Block, Entries, Key, Slot
from shipctl.language.words import Reference
from shipctl.loading.campaigns import Campaigns
from shipctl.loading.document import Document
from shipctl.loading.fitting import overridden
from shipctl.loading.lazy_mapping import LazyMapping
from shipctl.loading.listings import parent_fault
from shipctl.model.campaign import NestedCampaigns
from shipctl.model.catalogue import CataloguePart, DeclaredPart


class Catalogue:
    """Each method takes the campaigns of the ship that is asking, outermost first."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._imports = campaigns.imports
        self._resolved: dict[tuple[DeclaredPart, NestedCampaigns], CataloguePart] = {}

    def parents(
        self, entries: Entries, nested: NestedCampaigns
    ) -> dict[Slot, CataloguePart | None]:
        """For each of a ship's parts that has a `from`. None means a mistake has been reported."""
        return {
            slot: self._find(key, part.parent, nested, [])
            for slot, (key, part, _) in entries.given.items()
            if isinstance(part, Block) and part.parent
        }

    def check(self, document: Document, nested: NestedCampaigns) -> None:
        """A file's own parts, whether or not any ship fits them."""
        for declared in document.declared_parts:
            self._resolve(declared, nested, [])
            if listed := self._listed(document.path, nested).get(declared.slot):
                message = (
                    f'{declared.key.word} "{declared.name}" is also declared at {listed.part.place}'
                )
                help = "rename this one: every file sees its campaign's parts"
                self._imports.findings.append(codes.DUPLICATE.at(declared.place, message, help))

    def seen_from(self, file: Path, nested: NestedCampaigns) -> dict[Slot, CataloguePart]:
        document = self._imports.document(file)
        seen = {slot: part for campaign in nested for slot, part in campaign.parts.items()}
        for of_one_kind in self._imports.names(document).parts.values():
            for declared in of_one_kind.values():
                seen.setdefault(declared.slot, self._resolve(declared, nested, []))
        return seen

    def _listed(self, file: Path, nested: NestedCampaigns) -> Mapping[Slot, CataloguePart]:
        """A name means what it meant where it was written, unless the ship's referee lists it."""
        ruleset = self._imports.document(file).ruleset
        own = (c for c in self._campaigns.governing(file) if ruleset and c.rules == ruleset.name)
        return ChainMap(*(campaign.parts for campaign in (*nested[:1], *own, *nested[1:])))

    def _find(
        self, key: Key, reference: Reference, nested: NestedCampaigns, heirs: Sequence[DeclaredPart]
    ) -> CataloguePart | None:
        file = reference.place.source.path
        listed = self._listed(file, nested)
        if found := listed.get((key.word, reference.folded)):
            reference.resolved_to(found.name)
            return found
        declared = self._imports.part(
            key.word,
            reference,
            others=(part.name for part in listed.values() if part.key.word == key.word),
            may_be_lost=any(folder.covers(file) for folder in self._campaigns.in_doubt),
        )
        if declared is None:
            return None
        if fault := parent_fault(declared, heirs):
            self._imports.findings.append(fault)
            return None
        return self._resolve(declared, nested, heirs)

    def _resolve(
        self, declared: DeclaredPart, nested: NestedCampaigns, heirs: Sequence[DeclaredPart]
    ) -> CataloguePart:
        if (declared, nested) not in self._resolved:
            key, part, listing = declared.key, declared.part, None
            if part.parent and (parent := self._find(key, part.parent, nested, [*heirs, declared])):
                ruleset = self._imports.document(declared.place.source.path).ruleset
                assert ruleset is not None
                part, listing = overridden(key, parent.part, part, ruleset), parent.listing
            elif part.parent:
                part = part.with_doubts({EVERYTHING})
            self._resolved[declared, nested] = CataloguePart(key, part, listing)
        return self._resolved[declared, nested]


class VisibleParts(LazyMapping[Slot, CataloguePart]):
    """Those that one file can name."""

    def __init__(self, catalogue: Catalogue, file: Path, nested: NestedCampaigns) -> None:
        self._catalogue, self._file, self._nested = catalogue, file, nested

    def work_out(self) -> dict[Slot, CataloguePart]:
        return self._catalogue.seen_from(self._file, self._nested)
