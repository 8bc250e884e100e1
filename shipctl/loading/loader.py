"""Paths to a fleet: reading each file, judging each ship and arranging each engagement."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shipctl import codes
from shipctl.findings import Finding, Refusal
from shipctl.language.schema import Block
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference
from shipctl.loading.campaigns import Campaigns, Chain, mismatch
from shipctl.loading.document import Document, Draft
from shipctl.loading.engagements import arrange, read_scenario
from shipctl.loading.files import absolute, ship_files
from shipctl.loading.fleet import Fleet
from shipctl.loading.inheritance import Lineage
from shipctl.loading.library import Library
from shipctl.loading.planning import plan_lines
from shipctl.loading.shipyard import AnyVessel, Law, assess
from shipctl.loading.tactics import read_tactics, stock_tactics
from shipctl.model.campaign import Ruling
from shipctl.model.tactics import Tactics
from shipctl.rulesets.ruleset import Ruleset


def load_fleet(paths: Iterable[Path], campaign: Path | None, budget: int | None) -> Fleet:
    named: dict[Path, None] = {}
    given = list(paths)
    for path in [*given, *filter(None, [campaign])]:
        if not os.path.exists(path):
            raise Refusal(f"there is no file or folder {path}")
    for path in given:
        named |= dict.fromkeys(ship_files(absolute(path)))
    if not named:
        raise Refusal(f"no .ship file was found in {', '.join(map(str, given))}")
    return Loader(absolute(campaign) if campaign else None, budget).load(named)


class Loader:
    def __init__(self, pinned: Path | None, budget: int | None) -> None:
        self.findings: list[Finding] = []
        self.library = Library(self.findings)
        self.lineage = Lineage(self.library)
        self.campaigns = Campaigns(self.library, pinned)
        self.budget = budget
        self.waived: set[Ruling] = set()
        self._vessels: dict[tuple[Draft, Law], AnyVessel] = {}
        self._inline: dict[Statement, Tactics] = {}
        self._checked: set[tuple[Document, Law]] = set()
        self._reported: set[tuple[object, ...]] = set()

    def load(self, named: Mapping[Path, None]) -> Fleet:
        ships: dict[Draft, AnyVessel] = {}
        scenarios = {}
        for path in named:
            document = self.library.document(path)
            catalog = self._catalog(document)
            if catalog is None:
                continue
            for used in self.library.names(document).documents.values():
                law = catalog.law_for(used.path)
                if (used, law) not in self._checked:
                    self._checked.add((used, law))
                    # Parents first, so that a mistake which their heirs share is put on them.
                    for draft in sorted(used.ships.values(), key=self.lineage.generation):
                        ships.setdefault(draft, self.vessel(draft, law))
            ships |= {draft: catalog.launch(draft) for draft in document.ships.values()}
            for declared in document.engagements.values():
                scenario = read_scenario(*declared, catalog.ruleset, self.findings)
                if engagement := arrange(scenario, catalog, self.findings):
                    scenarios[engagement] = (scenario, catalog)
        self._check_campaigns(named)
        order = {path: index for index, path in enumerate({**named, **self.library.documents})}
        listed = sorted(
            ships, key=lambda draft: (order[draft.place.source.path], draft.place.start)
        )
        findings = {(f.code, f.place, f.message): f for f in self.findings}.values()
        return Fleet(
            tuple(order),
            tuple(ships[draft] for draft in listed if draft.place.source.path in named),
            tuple(ships[draft] for draft in listed if draft.place.source.path not in named),
            tuple(scenarios),
            tuple(sorted(findings, key=lambda f: (f.place.source.path, f.place.start))),
            scenarios,
        )

    def _catalog(self, document: Document) -> "FileCatalog | None":
        chain = self.campaigns.governing(document.path)
        ruleset = document.ruleset
        if ruleset is None:
            return None
        if chain and chain[0].rules != ruleset.name:
            self.findings.append(mismatch(document, chain[0]))
            return None
        # A file outside any campaign plays by the house numbers of the ships that it uses.
        used = () if chain else self.library.names(document).documents
        chains = [chain, *map(self.campaigns.governing, used)]
        houses = {c[0].house: c[0] for c in chains if c and c[0].rules == ruleset.name}
        houses.pop(ruleset.standard_house, None)
        if len(houses) > 1:
            names = " and ".join(f'"{campaign.name}"' for campaign in houses.values())
            message = f"this file uses ships from {names}, which have house numbers of their own"
            help = "put it under one campaign"
            self.findings.append(codes.CAMPAIGN_CONFLICT.at(document.uses[0].place, message, help))
        return FileCatalog(self, ruleset, next(iter(houses), ruleset.standard_house), chain)

    def vessel(self, draft: Draft, law: Law) -> AnyVessel:
        if (draft, law) not in self._vessels:
            entries = self.lineage.entries(draft)
            vessel, findings, waived = assess(draft.name, draft.place, entries, law)
            self._vessels[draft, law] = vessel
            self.waived.update(waived)
            if vessel.design.tactics is not None:
                tactics = self.tactics(vessel.design.tactics, law.ruleset)
                if tactics is not None and not vessel.design.doubts:
                    plan_lines(vessel, tactics, law.ruleset, self.findings)
            self._report(draft, findings)
        return self._vessels[draft, law]

    def _report(self, draft: Draft, findings: list[Finding]) -> None:
        """An inherited mistake is reported once. One that only the heir has is put on the heir."""
        start, end = draft.place.start, draft.statement.end
        for finding in findings:
            place, mark = finding.place, (finding.code, finding.severity, finding.place)
            if place.source is draft.place.source and start <= place.start < end:
                self._reported.add(mark)
                self.findings.append(finding)
            elif mark not in self._reported or finding.code.playable:
                help = f"{finding.help} (inherited from {place})"
                self.findings.append(finding._replace(place=draft.place, help=help))

    def tactics(
        self, written: Reference | Statement | None, ruleset: Ruleset[Any, Any]
    ) -> Tactics | None:
        if written is None:
            return stock_tactics(ruleset)
        if isinstance(written, Reference):
            found = self.library.tactics(written)
            return found.tactics if found else None
        if written not in self._inline:
            self._inline[written] = read_tactics("", written.block or [], ruleset, self.findings)
        return self._inline[written]

    def _check_campaigns(self, named: Mapping[Path, None]) -> None:
        for document in self.library.documents.values():
            if (
                document.campaign
                and document.path in named
                and document.path not in self.campaigns.read
            ):
                message = "a campaign governs nothing unless its file is called campaign.ship"
                help = "rename the file, or name it with --campaign"
                self.findings.append(
                    codes.CAMPAIGN_CONFLICT.at(document.campaign.place, message, help)
                )
        if any(finding.blocks_play for finding in self.findings):
            return
        for campaign in filter(None, self.campaigns.read.values()):
            for waiver in campaign.waivers:
                # A waiver may be for a ship that this run was not asked to look at.
                path = waiver.reach.path or campaign.folder
                covered = ship_files(path) if os.path.exists(path) else ()
                if waiver not in self.waived and all(
                    file in named or file in self.campaigns.read for file in covered
                ):
                    self.findings.append(
                        codes.UNUSED_WAIVER.at(waiver.place, "this waives nothing")
                    )


@dataclass(frozen=True, eq=False)
class FileCatalog:
    """Ships and tactics as one file sees them: under its campaigns and its house numbers."""

    loader: Loader
    ruleset: Ruleset[Any, Any]
    house: Block
    chain: Chain

    def law_for(self, file: Path) -> Law:
        """A used file is governed by its user's campaigns, and by any of its own inside those."""
        own = self.loader.campaigns.governing(file)
        inside = own[: len(self.chain)] == self.chain and all(
            campaign.rules == self.ruleset.name for campaign in own
        )
        return Law(self.ruleset, self.house, own if inside else self.chain, self.loader.budget)

    def launch(self, draft: Draft) -> AnyVessel:
        return self.loader.vessel(draft, self.law_for(draft.place.source.path))

    def vessel(self, name: Reference) -> AnyVessel | None:
        draft = self.loader.library.ship(name)
        return self.launch(draft) if draft else None

    def tactics(self, written: Reference | Statement | None) -> Tactics | None:
        return self.loader.tactics(written, self.ruleset)
