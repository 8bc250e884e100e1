"""What campaigns make of a finding, and whether they are themselves doing any work."""

import os
from collections.abc import Container, Iterable, Iterator
from functools import cache
from pathlib import Path

from shipctl import codes
from shipctl.findings import Finding, Place, Severity, Source
from shipctl.loading.campaigns import Campaigns
from shipctl.loading.files import ship_files
from shipctl.model.campaign import FILE_NAME, CodeRule, NestedCampaigns

# The warnings that are not about one ship, and are ruled on by the file that they are in.
ABOUT_FILES = (codes.UNREACHABLE, codes.UNUSED_WAIVER, codes.UNMATCHED_PATH)


def rule_on(
    finding: Finding, file: Path, campaigns: NestedCampaigns, waived: list[CodeRule], depth: int = 0
) -> Finding | None:
    """The finding after `deny`; or None after an `allow`, which is then added to `waived`.

    A campaign can waive only what it, or one inside it, forbids. `depth` is the position of the
    one whose limit was broken, and 0 for a rule of the game.
    """

    if not campaigns:
        return finding

    def matching(rulings: Iterable[CodeRule]) -> list[CodeRule]:
        return [r for r in rulings if r.code == finding.code and r.applies_to.covers(file)]

    denied = [at for at, campaign in enumerate(campaigns) if matching(campaign.denials)]
    if finding.code is codes.UNDERPRICED:
        denied = [0]
    if denied and finding.severity is not Severity.ERROR:
        help = "the campaign forbids this; change it, or ask the referee for a waiver"
        finding, depth = finding._replace(severity=Severity.ERROR, help=help), denied[0]
    waivers = [matching(campaign.waivers) for campaign in campaigns]
    if not any(waivers[: depth + 1]):
        return finding
    waived += (waiver for found in waivers for waiver in found)
    return None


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


def unused_waivers(
    campaigns: Campaigns, named: Container[Path], waived: Container[CodeRule]
) -> Iterator[Finding]:
    # A waiver may be for a ship that this run was not asked to look at.
    @cache
    def all_checked(path: Path) -> bool:
        files = ship_files(path) if os.path.exists(path) else ()
        return all(file in named or file in campaigns.read for file in files)

    for campaign in list(filter(None, campaigns.read.values())):
        inner = campaigns.governing(campaign.place.source.path)[:1] not in ((), (campaign,))
        why = "remove it; a campaign inside another can waive only its own limits" if inner else ""
        for waiver in campaign.waivers:
            if waiver not in waived and all_checked(waiver.applies_to.path or campaign.folder):
                yield codes.UNUSED_WAIVER.at(waiver.place, "this waives nothing", why)
