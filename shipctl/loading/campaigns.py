"""Finding the campaigns that govern a file, and reading them."""

import filecmp
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from shipctl import codes
from shipctl.findings import Code, Finding, Place, Refusal, Severity, reporting
from shipctl.language.expressions import check, look_up
from shipctl.language.schema import EVERYTHING, Block, build, keys_of, part_keys, read_entries
from shipctl.language.syntax import Statement
from shipctl.language.values import Budget
from shipctl.language.words import Reference
from shipctl.loading.document import Declared, Document
from shipctl.loading.files import absolute, is_repository, repository_of
from shipctl.loading.imports import Imports
from shipctl.loading.listings import list_parts
from shipctl.loading.requirements import requirement_scope
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import (
    AppliesTo,
    Campaign,
    CodeRule,
    Limit,
    NestedCampaigns,
    Requirement,
    campaign_block,
)
from shipctl.rulesets.ruleset import Ruleset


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
    def __init__(self, imports: Imports, given: Sequence[Path], pinned: Path | None) -> None:
        """`given` is what the run was asked to check."""
        self.imports = imports
        self.workspace = imports.workspace
        self.findings = imports.findings
        self.given = set(given)
        self.pinned = pinned
        # The folder that the pinned campaign governs.
        self.pinned_folder: Path | None = None
        # Each campaign file that was read; None where a mistake left no campaign to apply.
        self.read: dict[Path, Campaign | None] = {}
        # The folders whose prices or budgets were lost to a mistake.
        self.in_doubt: list[AppliesTo] = []
        self._by_folder: dict[Path, NestedCampaigns] = {}
        self._outermost: NestedCampaigns = ()
        if pinned is not None:
            governed_folder = self.pinned_folder = _folder_governed_by(
                pinned, given, self.workspace
            )
            # An unchanged campaign stands in for its copy, so that findings point into the project.
            copies = (
                path
                for path in self.workspace.campaign_files(governed_folder)
                if _same(path, pinned)
            )
            self.pinned = next(copies, pinned)
            document = imports.document(self.pinned)
            if document.campaign is None and not document.damaged:
                raise Refusal(f"{document.source.name} declares no campaign")
            self._outermost = self._extend((), self.pinned, governed_folder)

    def governing(self, file: Path) -> NestedCampaigns:
        """The campaigns in the file's folder and above it, outermost first."""
        if (known := self._by_folder.get(file.parent)) is not None:
            return known
        unvisited, nested = [], self._outermost
        for folder in file.parents:
            if folder in self._by_folder:
                nested = self._by_folder[folder]
                break
            unvisited.append(folder)
            if self._is_top(folder):
                break
        for folder in reversed(unvisited):
            paths = [path for path in self.workspace.campaign_files(folder) if path != self.pinned]
            for path in paths:
                nested = self._extend(nested, path, folder)
            for path in paths[1:]:
                start = Place(self.imports.document(path).source, 0, 0)
                message = f"this folder already has a {paths[0].name}"
                self.findings.append(codes.DUPLICATE.at(start, message, "remove one of the two"))
            self._by_folder[folder] = nested
        return nested

    def _is_top(self, folder: Path) -> bool:
        if self._outermost and folder == self._outermost[0].folder:
            return True
        # A repository inside the folder that is being checked is no way out of its campaign.
        return is_repository(folder) and self.given.isdisjoint(folder.parents)

    def _extend(self, outer: NestedCampaigns, path: Path, folder: Path) -> NestedCampaigns:
        document = self.imports.document(path)
        campaign = self.read[path] = self._read(document, outer, folder)
        if not outer and (campaign is None or campaign.in_doubt):
            self.in_doubt.append(AppliesTo(folder))
        return outer if campaign is None else (*outer, campaign)

    def _read(self, document: Document, outer: NestedCampaigns, folder: Path) -> Campaign | None:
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
        campaign = _read_campaign(declared, ruleset, outer, folder, self.workspace, self.findings)
        if outer:
            self.findings.extend(_raised_budgets(campaign, outer))
        return campaign


def upward(folder: Path) -> list[Path]:
    """The folder and those above it, as far as its repository's root."""
    folders = [folder, *folder.parents]
    return folders[: folders.index(repository_of(folder) or folders[-1]) + 1]


def _folder_governed_by(pinned: Path, given: Sequence[Path], workspace: Workspace) -> Path:
    """The folder that the paths in a campaign named by `--campaign` count from.

    That is its own, if it lies in the project. A copy kept elsewhere, as CI keeps the base
    branch's, stands for the project's campaign. When the current folder is the one being checked,
    no file that a player adds or removes can change the answer.
    """
    by_drive: dict[Path, list[Path]] = {}
    for path in given:
        by_drive.setdefault(Path(path.anchor), []).append(path if path.is_dir() else path.parent)
    common = {drive: Path(os.path.commonpath(folders)) for drive, folders in by_drive.items()}
    if any(_in_one_project(pinned.parent, checked) for checked in common.values()):
        return pinned.parent
    here = absolute(Path.cwd())
    checked = common.get(Path(here.anchor)) or next(iter(common.values()))
    above = upward(checked)
    if here in above:
        above = above[: above.index(here) + 1]
    governed = filter(workspace.campaign_files, reversed(above))
    return next(governed, here if here in above else checked)


def _in_one_project(folder: Path, checked: Path) -> bool:
    """Whether it is above the folder that is checked, or inside it and not hidden."""
    if checked in upward(folder):
        return not any(name.startswith(".") for name in folder.relative_to(checked).parts)
    return folder in upward(checked)


def _same(one: Path, other: Path) -> bool:
    return os.path.isfile(one) and filecmp.cmp(one, other, shallow=False)


def mismatch(document: Document, campaign: Campaign) -> Finding:
    message = f'the campaign "{campaign.name}" ({campaign.place.file}) is for {campaign.rules}'
    return codes.RULES_MISMATCH.at(document.rules_place or Place(document.source, 0, 0), message)


def _read_campaign(
    declared: Declared,
    ruleset: Ruleset[Any, Any],
    outer: NestedCampaigns,
    folder: Path,
    workspace: Workspace,
    findings: list[Finding],
) -> Campaign:
    keys, part_words = campaign_block(ruleset.design), part_keys(ruleset.design)
    entries = read_entries(keys, declared.statement.block or (), findings)
    written = build(keys, entries, declared.name, declared.place, findings)
    house = _read_house(written.house, ruleset, outer, findings)
    limits: dict[tuple[str, ...], Limit] = {}
    requirements, denials, waivers = [], [], []

    def applies_to_path(path: Reference | None, may_be_missing: bool = False) -> AppliesTo:
        if path is None:
            return AppliesTo(None)
        followed = workspace.follow(folder, path.name)
        target = Path(os.path.normpath(followed.path))
        if followed.in_wrong_case and workspace.exists(target):
            message = f'"{path.name}" {followed.case_problem}, so this line holds nobody'
            findings.append(codes.UNMATCHED_PATH.at(path.place, message, followed.case_help))
            return AppliesTo(Path(os.path.normpath(folder / followed.written)))
        if not may_be_missing and not workspace.exists(target):
            message = f'there is no file or folder "{path.name}", so this line holds nobody'
            findings.append(codes.UNMATCHED_PATH.at(path.place, message))
        return AppliesTo(target)

    for budget in written.budgets:
        with reporting(findings):
            applies_to = applies_to_path(budget.path)
            parts = applies_to.path.parts if applies_to.path else ()
            if parts in limits:
                raise codes.DUPLICATE.mistake(budget.place, "this budget is given twice")
            points = in_points(budget.budget, budget.place, ruleset, house)
            limits[parts] = Limit(points, applies_to, budget.place)
    for expression, message, path, place in written.requirements:
        with reporting(findings):
            if expression is not None:
                formula = check(place.source, expression, requirement_scope(ruleset))
                requirements.append(Requirement(formula, message, applies_to_path(path)))
    for code, path in written.denials:
        with reporting(findings):
            denials.append(CodeRule(find_code(code, ruleset), applies_to_path(path), code.place))
    for code, reason, path, place in written.waivers:
        with reporting(findings):
            # A waiver for a path that is not there is reported as unused.
            applies_to = applies_to_path(path, may_be_missing=True)
            waivers.append(CodeRule(_waivable(code, ruleset), applies_to, place, reason))
    parts_written = (part for word in part_words for part in getattr(written, word))
    return Campaign(
        declared.name,
        ruleset.name,
        declared.place,
        folder,
        house,
        limits,
        tuple(requirements),
        tuple(denials),
        tuple(waivers),
        list_parts(parts_written, declared.place.source.path, outer, ruleset, findings),
        in_doubt=bool(
            house.doubts or written.doubts & {"budget", "house", EVERYTHING, *part_words}
        ),
    )


def _waivable(word: Reference, ruleset: Ruleset[Any, Any]) -> Code:
    code = find_code(word, ruleset)
    malformed = code in codes.SHARED and code.severity is Severity.ERROR and not code.playable
    if malformed and code is not codes.OVER_LIMIT:
        message = f"`{code.name}` cannot be waived: it leaves nothing sound to print or fight"
        raise codes.BAD_VALUE.mistake(word.place, message, "remove the waiver, and mend the file")
    return code


def _read_house(
    statement: Statement | None,
    ruleset: Ruleset[Any, Any],
    outer: NestedCampaigns,
    findings: list[Finding],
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


def _raised_budgets(inner: Campaign, outer: NestedCampaigns) -> Iterable[Finding]:
    for limit in inner.limits.values():
        for campaign in outer:
            ceiling = campaign.limit_for(limit.applies_to.path or inner.folder)
            if ceiling and limit.points > ceiling.points:
                message = (
                    f"a campaign inside another can only tighten it, and {ceiling.place} "
                    f"sets a budget of {ceiling.points:,}"
                )
                yield codes.CAMPAIGN_CONFLICT.at(limit.place, message)
                break
