"""`deny` and `allow`: what they make of a finding, and which waivers waive nothing."""

import os
from collections.abc import Container, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from shipctl import codes
from shipctl.findings import Finding, Severity, reporting
from shipctl.loading.campaign_reading import find_code
from shipctl.loading.campaigns import Campaigns
from shipctl.loading.files import ship_files
from shipctl.model.campaign import CodeRule, NestedCampaigns
from shipctl.model.design import Design
from shipctl.model.vessel import WaivedFinding
from shipctl.rulesets.ruleset import Ruleset

# The warnings that are not about one ship, and are ruled on by the file that they are in.
ABOUT_FILES = (codes.UNREACHABLE, codes.UNUSED_WAIVER, codes.UNMATCHED_PATH)


class Judgement(NamedTuple):
    standing: list[Finding]
    waived: list[WaivedFinding]
    # The campaigns' waivers that had something to waive.
    used: list[CodeRule]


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


def rule_on_ship(
    raised: Iterable[tuple[Finding, int]],
    design: Design,
    ruleset: Ruleset[Any, Any],
    campaigns: NestedCampaigns,
) -> Judgement:
    """As `rule_on` for each finding and its depth, and then with the ship's own `allow` lines."""
    standing: list[Finding] = []
    waived: list[WaivedFinding] = []
    used: list[CodeRule] = []
    own = {}
    for waiver in design.waivers:
        with reporting(standing):
            own[find_code(waiver.code, ruleset)] = waiver
    unused = dict(own)

    for finding, depth in raised:
        # Outermost first, and so the first is one that had the right to waive it.
        allowing: list[CodeRule] = []
        ruled = rule_on(finding, design.place.source.path, campaigns, allowing, depth)
        if ruled is None:
            reason, place = allowing[0].reason, allowing[0].place
        elif ruled.code in own and ruled.severity is not Severity.ERROR:
            reason, place = own[ruled.code].reason, own[ruled.code].place
        else:
            standing.append(ruled)
            continue
        used += allowing
        unused.pop(finding.code, None)
        waived.append(WaivedFinding(finding.code, finding.message, reason, place))

    for code, waiver in unused.items() if not design.doubts else ():
        refused = any(finding.code is code for finding in standing)
        why = "only a campaign can waive an error" if refused else ""
        if code in ABOUT_FILES:
            why = f"only a campaign can waive `{code.name}`"
        standing.append(codes.UNUSED_WAIVER.at(waiver.place, "this waives nothing", why))
    return Judgement(standing, waived, used)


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
