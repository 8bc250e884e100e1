"""Which campaigns govern a file, and the folder that each governs."""

import filecmp
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from shipctl import codes
from shipctl.findings import Finding, Place, Refusal, Source
from shipctl.loading.campaign_reading import read_campaign
from shipctl.loading.document import Document
from shipctl.loading.files import absolute, is_repository, repository_of, ship_files
from shipctl.loading.imports import Imports
from shipctl.loading.workspace import Workspace
from shipctl.model.campaign import (
    FILE_NAME,
    AppliesTo,
    Campaign,
    NestedCampaigns,
)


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
        campaign = read_campaign(declared, ruleset, outer, folder, self.workspace, self.findings)
        if outer:
            self.findings.extend(_raised_budgets(campaign, outer))
        return campaign


def _upward(folder: Path) -> list[Path]:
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
    above = _upward(checked)
    if here in above:
        above = above[: above.index(here) + 1]
    governed = filter(workspace.campaign_files, reversed(above))
    return next(governed, here if here in above else checked)


def _in_one_project(folder: Path, checked: Path) -> bool:
    """Whether it is above the folder that is checked, or inside it and not hidden."""
    if checked in _upward(folder):
        return not any(name.startswith(".") for name in folder.relative_to(checked).parts)
    return folder in _upward(checked)


def _same(one: Path, other: Path) -> bool:
    return os.path.isfile(one) and filecmp.cmp(one, other, shallow=False)


def mismatch(document: Document, campaign: Campaign) -> Finding:
    message = f'the campaign "{campaign.name}" ({campaign.place.file}) is for {campaign.rules}'
    return codes.RULES_MISMATCH.at(document.rules_place or Place(document.source, 0, 0), message)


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


def misplaced(campaigns: Campaigns, named: Iterable[Path], links: list[Path]) -> Iterator[Finding]:
    """Campaigns that would govern nothing, and ships that no campaign would get to see."""
    for path in named:
        declared = campaigns.imports.documents[path].campaign
        if declared and path not in campaigns.read and path.name.lower() != FILE_NAME:
            message = f"a campaign governs nothing unless its file is called {FILE_NAME}"
            help = "rename the file, or name it with --campaign"
            yield codes.CAMPAIGN_CONFLICT.at(declared.place, message, help)
    for link in links:
        if campaigns.governing(link) and any(ship_files(link)):
            message = "this links to a folder, whose ships would escape the campaign"
            help = "remove the link, and `use` that folder or move its files here"
            yield codes.CAMPAIGN_CONFLICT.at(Place(Source(link, ""), 0, 0), message, help)
