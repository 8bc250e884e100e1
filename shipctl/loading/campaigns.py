"""Finding the campaigns that govern a file, and reading them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from shipctl import codes
from shipctl.findings import Code, Finding, Place, Refusal, reporting
from shipctl.language.expressions import check, look_up
from shipctl.language.schema import Block, build, keys_of, read_entries
from shipctl.language.syntax import Statement
from shipctl.language.values import Budget
from shipctl.language.words import Reference
from shipctl.loading.document import Declared, Document
from shipctl.loading.library import Library
from shipctl.loading.requirements import requirement_scope
from shipctl.model.campaign import (
    FILE_NAME,
    Campaign,
    CampaignBlock,
    Limit,
    Reach,
    Requirement,
    Ruling,
)
from shipctl.rulesets.ruleset import Ruleset

# Outermost first.
Chain = tuple[Campaign, ...]


def in_points(budget: Budget, place: Place, ruleset: Ruleset[Any, Any], house: Block) -> int:
    if not budget.dollars:
        return int(budget.amount)
    if ruleset.dollars_per_point is None:
        message = f"{ruleset.title} has no price in dollars"
        raise codes.BAD_VALUE.mistake(place, message, "give the budget in points")
    return int(budget.amount // ruleset.dollars_per_point(house))


def find_code(word: Reference, ruleset: Ruleset[Any, Any]) -> Code:
    known = {code.name: code for code in ruleset.codes}
    return known[look_up(known, word, "finding code")]


class Campaigns:
    def __init__(self, library: Library, pinned: Path | None) -> None:
        self.library = library
        self.findings = library.findings
        self.pinned = pinned
        # Each campaign file that was read; None where a mistake left no campaign to apply.
        self.read: dict[Path, Campaign | None] = {}
        self._chains: dict[Path, Chain] = {}
        self._outermost: Chain = ()
        if pinned is not None:
            document = library.document(pinned)
            if document.campaign is None and not document.damaged:
                raise Refusal(f"{document.source.name} declares no campaign")
            # A copy kept outside the project, as CI keeps the base branch's, stands for the
            # campaign of the current folder.
            here = Path.cwd()
            related = pinned.is_relative_to(here) or here.is_relative_to(pinned.parent)
            self._outermost = self._extend((), pinned, pinned.parent if related else here)

    def governing(self, file: Path) -> Chain:
        return self._chain(file.parent)

    def _chain(self, folder: Path) -> Chain:
        if folder not in self._chains:
            pinned_here = self.pinned is not None and folder == self.pinned.parent
            top = pinned_here or folder.parent == folder or (folder / ".git").exists()
            chain = self._outermost if top else self._chain(folder.parent)
            for path in _campaign_files(folder):
                if path != self.pinned:
                    chain = self._extend(chain, path, folder)
            self._chains[folder] = chain
        return self._chains[folder]

    def _extend(self, outer: Chain, path: Path, folder: Path) -> Chain:
        document = self.library.document(path)
        campaign = self.read[path] = self._read(document, outer, folder)
        return outer if campaign is None else (*outer, campaign)

    def _read(self, document: Document, outer: Chain, folder: Path) -> Campaign | None:
        ruleset, declared = document.ruleset, document.campaign
        if ruleset is None or declared is None:
            if not document.damaged:
                place = document.rules_place or Place(document.source, 0, 0)
                help = 'add campaign "Name" { … }, or rename the file'
                self.findings.append(codes.MISSING_KEY.at(place, "no campaign is declared", help))
            return None
        if outer and outer[0].rules != ruleset.name:
            self.findings.append(mismatch(document, outer[0]))
            return None
        campaign = _read_campaign(declared, ruleset, outer, folder, self.findings)
        if outer:
            self.findings.extend(_loosenings(campaign, outer))
        return campaign


def mismatch(document: Document, campaign: Campaign) -> Finding:
    message = f'the campaign "{campaign.name}" ({campaign.place.file}) is for {campaign.rules}'
    return codes.RULES_MISMATCH.at(document.rules_place or Place(document.source, 0, 0), message)


def _campaign_files(folder: Path) -> list[Path]:
    pattern = "".join(f"[{letter}{letter.upper()}]" for letter in FILE_NAME)
    return sorted(path for path in folder.glob(pattern) if not path.is_dir())


def _read_campaign(
    declared: Declared,
    ruleset: Ruleset[Any, Any],
    outer: Chain,
    folder: Path,
    findings: list[Finding],
) -> Campaign:
    entries = read_entries(CampaignBlock, declared.statement.block or (), findings)
    written = build(CampaignBlock, entries, declared.name, declared.place, findings)
    house = _read_house(written.house, ruleset, outer, findings)
    limits: dict[Reach, Limit] = {}
    requirements, denials, waivers = [], [], []

    for allowance in written.allowances:
        with reporting(findings):
            reach = Reach.of(folder, allowance.path)
            if reach in limits:
                raise codes.DUPLICATE.mistake(allowance.place, "this budget is given twice")
            points = in_points(allowance.budget, allowance.place, ruleset, house)
            limits[reach] = Limit(points, reach, allowance.place)
    for expression, message, path, place in written.requirements:
        with reporting(findings):
            if expression is not None:
                formula = check(place.source, expression, requirement_scope(ruleset))
                requirements.append(Requirement(formula, message, Reach.of(folder, path)))
    for code, path in written.denials:
        with reporting(findings):
            denials.append(Ruling(find_code(code, ruleset), Reach.of(folder, path), code.place))
    for code, _, path, place in written.waivers:
        with reporting(findings):
            waivers.append(Ruling(find_code(code, ruleset), Reach.of(folder, path), place))
    return Campaign(
        declared.name,
        ruleset.name,
        declared.place,
        folder,
        house,
        tuple(limits.values()),
        tuple(requirements),
        tuple(denials),
        tuple(waivers),
    )


def _read_house(
    statement: Statement | None, ruleset: Ruleset[Any, Any], outer: Chain, findings: list[Finding]
) -> Block:
    if statement is None:
        return outer[0].house if outer else ruleset.standard_house
    entries = read_entries(ruleset.house, statement.block or (), findings)
    house: Block = build(ruleset.house, entries, "", statement.place, findings)
    if not outer:
        return house
    for word, key in keys_of(ruleset.house).items():
        if house.wrote(word) and getattr(house, key.field) != getattr(outer[0].house, key.field):
            message = f'only the outermost campaign, "{outer[0].name}", can set house numbers'
            findings.append(house.finding(codes.CAMPAIGN_CONFLICT, word, message))
    return outer[0].house


def _loosenings(inner: Campaign, outer: Chain) -> Iterable[Finding]:
    for limit in inner.limits:
        for campaign in outer:
            ceiling = campaign.limit_for(limit.reach.path or inner.folder)
            if ceiling and limit.points > ceiling.points:
                message = (
                    f"a campaign inside another can only tighten it, and {ceiling.place} "
                    f"sets a budget of {ceiling.points:,}"
                )
                yield codes.CAMPAIGN_CONFLICT.at(limit.place, message)
                break
