"""Paths to a fleet: reading each file, judging each ship and arranging each engagement."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from shipctl import codes
from shipctl.findings import Finding, Refusal
from shipctl.language.notes import Notes, taking_notes
from shipctl.language.schema import Block
from shipctl.language.secrets import without_secrets
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference
from shipctl.loading.assessment import AnyVessel, Standards, assess
from shipctl.loading.boundaries import Boundaries
from shipctl.loading.campaigns import Campaigns, mismatch, misplaced
from shipctl.loading.catalogue import Catalogue
from shipctl.loading.document import DeclaredShip, Document
from shipctl.loading.engagements import arrange, read_scenario
from shipctl.loading.files import absolute
from shipctl.loading.fleet import Fleet
from shipctl.loading.imports import Files, Imports
from shipctl.loading.inheritance import Inheritance
from shipctl.loading.parses import Parses
from shipctl.loading.planning import plan_lines
from shipctl.loading.reachability import past_the_limit
from shipctl.loading.symbols import Symbols, define_numbered_ships
from shipctl.loading.tactics import read_tactics, stock_tactics
from shipctl.loading.waivers import ABOUT_FILES, rule_on, unused_waivers
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import Campaign, CodeRule, NestedCampaigns
from shipctl.model.tactics import Tactics
from shipctl.model.vessel import WaivedFinding
from shipctl.rulesets.ruleset import Ruleset

# The findings that a campaign's lost price or budget could be the whole cause of.
_PRICED = (codes.OVER_BUDGET, codes.COST_MISMATCH)


def load_fleet(
    paths: Iterable[Path],
    campaign: Path | None,
    budget: int | None,
    buffers: Mapping[Path, str] | None = None,
    parses: Parses | None = None,
) -> Fleet:
    return Loader(campaign, budget, paths, Workspace(buffers), parses).load()


class Loader:
    def __init__(
        self,
        pinned: Path | None,
        budget: int | None,
        paths: Iterable[Path] = (),
        workspace: Workspace | None = None,
        parses: Parses | None = None,
        focus: Iterable[Path] | None = None,
    ) -> None:
        """With a `focus`, only those of the files are judged, and only their findings are whole."""
        self._focused = focus is not None
        typed, workspace = list(paths), workspace or Workspace()
        on_command_line = [*typed, pinned] if pinned else typed
        for path in on_command_line:
            if not workspace.exists(path):
                raise Refusal(f"there is no file or folder {path}")
        if pinned and workspace.is_folder(pinned):
            raise Refusal(f"the campaign {pinned} is not a file")
        given = list(dict.fromkeys(map(absolute, typed)))
        self._links: list[Path] = []
        listed = (file for path in given for file in workspace.ship_files(path, self._links))
        self.named = dict.fromkeys(listed if focus is None else focus)
        if typed and not self.named:
            raise Refusal(f"no .ship file was found in {', '.join(map(str, typed))}")
        self.findings: list[Finding] = []
        self.notes = Notes()
        boundaries = self.boundaries = Boundaries(workspace, on_command_line)
        self.imports = Imports(self.findings, workspace, boundaries, parses)
        self.inheritance = Inheritance(self.imports)
        with taking_notes(self.notes):
            self.campaigns = Campaigns(
                self.imports, given or [absolute(Path.cwd())], absolute(pinned) if pinned else None
            )
        boundaries.pinned_folder = self.campaigns.pinned_folder
        self.catalogue = Catalogue(self.campaigns)
        self.budget = budget
        self.waived: list[CodeRule] = []
        self._waived_in_files: dict[WaivedFinding, None] = {}
        self._vessels: dict[tuple[DeclaredShip, Standards], AnyVessel] = {}
        self._inline: dict[Statement, Tactics] = {}
        self._resolvers: dict[tuple[NestedCampaigns, Block], FileResolver] = {}
        self._reported: set[tuple[object, ...]] = set()
        # The used files under each outermost campaign that has house numbers of its own.
        self._governed: dict[Campaign, Files] = {}
        # The used files whose campaigns have been looked up for that.
        self._looked_up: Files = 0

    def load(self) -> Fleet:
        with taking_notes(self.notes):
            return self._load()

    def _load(self) -> Fleet:
        named, imports = self.named, self.imports
        ships: dict[DeclaredShip, AnyVessel] = {}
        scenarios = {}
        written = []
        judged: dict[FileResolver, Files] = {}
        for path in named:
            document = imports.document(path)
            resolver = self._resolver(document)
            if resolver is None:
                continue
            seen, done = imports.view(document).files, judged.get(resolver, 0)
            judged[resolver] = done | seen
            for used in [*imports.among(0 if self._focused else seen & ~done), document]:
                if used.parts:
                    self.catalogue.check(used, resolver.standards_for(used.path).campaigns)
                for declared_ship in self._in_order_of_judging(used):
                    vessel = resolver.assessed(declared_ship)
                    if used is document or declared_ship not in ships:
                        ships[declared_ship] = vessel
            for declared in document.engagements.values():
                scenario = read_scenario(*declared, resolver.ruleset, self.findings)
                if engagement := arrange(scenario, resolver, self.findings):
                    scenarios[engagement] = (scenario, resolver)
                define_numbered_ships(scenario, self.notes)
                written.append(scenario)
        self.findings.extend(past_the_limit(scenarios))
        findings = self._final_findings()
        order = {path: index for index, path in enumerate({**named, **imports.documents})}
        listed = sorted(
            ships,
            key=lambda declared_ship: (
                order[declared_ship.place.source.path],
                declared_ship.place.start,
            ),
        )
        own = [ships[ship] for ship in listed if ship.place.source.path in named]
        used_ships = [ships[ship] for ship in listed if ship.place.source.path not in named]
        return Fleet(
            tuple(order),
            tuple(own),
            tuple(used_ships),
            tuple(scenarios),
            tuple(sorted(findings, key=lambda f: (f.place.source.path.parts, f.place.start))),
            tuple(self._waived_in_files),
            scenarios,
            Symbols(
                imports.documents.values(),
                filter(None, self.campaigns.read.values()),
                written,
                self.notes,
            ),
        )

    def _in_order_of_judging(self, document: Document) -> list[DeclaredShip]:
        """Parents first, so that a mistake which their heirs share is put on them."""
        own = document.ships.values()
        ships = self.inheritance.with_ancestors(own) if self._focused else own
        return sorted(ships, key=self.inheritance.generation)

    def _resolver(self, document: Document) -> "FileResolver | None":
        nested = self.campaigns.governing(document.path)
        ruleset = document.ruleset
        if ruleset is None:
            return None
        if nested and nested[0].rules != ruleset.name:
            self.findings.append(mismatch(document, nested[0]))
            return None
        house = nested[0].house if nested else self._house_of_used_ships(document, ruleset)
        if (nested, house) not in self._resolvers:
            self._resolvers[nested, house] = FileResolver(self, ruleset, house, nested)
        return self._resolvers[nested, house]

    def _house_of_used_ships(self, document: Document, ruleset: Ruleset[Any, Any]) -> Block:
        """A file outside any campaign plays by the house numbers of the ships that it uses."""
        seen = self.imports.view(document).files
        for used in self.imports.among(seen & ~self._looked_up):
            for campaign in self.campaigns.governing(used.path)[:1]:
                if campaign.rules == ruleset.name and campaign.house is not ruleset.standard_house:
                    files = self._governed.get(campaign, 0)
                    self._governed[campaign] = files | self.imports.only(used)
        self._looked_up |= seen
        with_own_house = [campaign for campaign, files in self._governed.items() if files & seen]
        if len(with_own_house) > 1:
            names = " and ".join(f'"{campaign.name}"' for campaign in with_own_house)
            message = f"this file uses ships from {names}, which have house numbers of their own"
            help = "put it under one campaign"
            self.findings.append(codes.CAMPAIGN_CONFLICT.at(document.uses[0].place, message, help))
        house: Block = with_own_house[0].house if with_own_house else ruleset.standard_house
        return house

    def vessel(self, declared_ship: DeclaredShip, standards: Standards) -> AnyVessel:
        if (declared_ship, standards) not in self._vessels:
            entries = self.inheritance.entries(declared_ship)
            vessel, findings, waived = assess(
                declared_ship.name, declared_ship.place, entries, standards
            )
            self._vessels[declared_ship, standards] = vessel
            self.waived += waived
            if vessel.design.tactics is not None:
                tactics = self.tactics(vessel.design.tactics, standards.ruleset)
                if tactics is not None and not vessel.design.doubts:
                    plan_lines(vessel, tactics, standards.ruleset, self.findings)
            self._report(declared_ship, findings)
        return self._vessels[declared_ship, standards]

    def _report(self, declared_ship: DeclaredShip, findings: list[Finding]) -> None:
        """An inherited mistake is reported once. One that only the heir has is put on the heir."""
        start, end = declared_ship.place.start, declared_ship.statement.end
        for finding in findings:
            place, mark = finding.place, (finding.code, finding.severity, finding.place)
            if place.source is declared_ship.place.source and start <= place.start < end:
                self._reported.add(mark)
                self.findings.append(finding)
            elif mark not in self._reported or finding.code.playable:
                help = f"{finding.help} (inherited from {place})"
                self.findings.append(finding._replace(place=declared_ship.place, help=help))

    def tactics(
        self, written: Reference | Statement | None, ruleset: Ruleset[Any, Any]
    ) -> Tactics | None:
        if written is None:
            return stock_tactics(ruleset)
        if isinstance(written, Reference):
            found = self.imports.tactics(written)
            return found.tactics if found else None
        if written not in self._inline:
            self._inline[written] = read_tactics("", written.block or [], ruleset, self.findings)
        return self._inline[written]

    def _final_findings(self) -> Iterable[Finding]:
        """Each finding once, with the campaigns' say on those that are not about one ship."""
        self.findings.extend(misplaced(self.campaigns, self.named, self._links))
        certain = (f for f in self.findings if not self._rests_on_a_guess(f))
        findings = self._ruled(without_secrets(certain))
        if not any(finding.blocks_play for finding in findings):
            findings += self._ruled(unused_waivers(self.campaigns, self.named, set(self.waived)))
        return {(f.code.name, f.place, f.message): f for f in findings}.values()

    def _rests_on_a_guess(self, finding: Finding) -> bool:
        """Whether it may only follow from where a missing `}` was taken to be."""
        document = self.imports.documents.get(finding.place.source.path)
        if document is None or finding.code is codes.SYNTAX:
            return False
        return any(span.start <= finding.place.start < span.end for span in document.unclosed)

    def _ruled(self, findings: Iterable[Finding]) -> list[Finding]:
        standing = []
        for finding in findings:
            file = finding.place.source.path
            if finding.code in _PRICED and any(r.covers(file) for r in self.campaigns.in_doubt):
                continue
            if finding.code not in ABOUT_FILES:
                standing.append(finding)
                continue
            allowing: list[CodeRule] = []
            if ruled := rule_on(finding, file, self.campaigns.governing(file), allowing):
                standing.append(ruled)
                continue
            self.waived += allowing
            reason, place = allowing[0].reason, allowing[0].place
            message = f"{finding.place}: {finding.message}"
            self._waived_in_files[WaivedFinding(finding.code, message, reason, place)] = None
        return standing


@dataclass(frozen=True, eq=False)
class FileResolver:
    """Ships and tactics as one file sees them: under its campaigns and its house numbers."""

    loader: Loader
    ruleset: Ruleset[Any, Any]
    house: Block
    nested: NestedCampaigns

    def standards_for(self, file: Path) -> Standards:
        """A used file is governed by its user's campaigns, and by any of its own inside those."""
        own = self.loader.campaigns.governing(file)
        inside = own[: len(self.nested)] == self.nested and all(
            campaign.rules == self.ruleset.name for campaign in own
        )
        nested = own if inside else self.nested
        loader = self.loader
        return Standards(
            self.ruleset, self.house, nested, loader.budget, loader.imports, loader.catalogue
        )

    def assessed(self, declared_ship: DeclaredShip) -> AnyVessel:
        return self.loader.vessel(
            declared_ship, self.standards_for(declared_ship.place.source.path)
        )

    def vessel(self, name: Reference) -> AnyVessel | None:
        declared_ship = self.loader.imports.ship(name)
        return self.assessed(declared_ship) if declared_ship else None

    def tactics(self, written: Reference | Statement | None) -> Tactics | None:
        return self.loader.tactics(written, self.ruleset)
