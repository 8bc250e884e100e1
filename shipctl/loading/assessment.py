"""A design to a vessel: its costs, its checks, and what its campaigns make of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from shipctl import codes
from shipctl.findings import Finding, Place, Severity, reporting
from shipctl.language.schema import EVERYTHING, Block, Entries, build
from shipctl.language.words import plural
from shipctl.loading.campaign_reading import in_points
from shipctl.loading.catalogue import Catalogue, VisibleParts
from shipctl.loading.fitting import fit_parts, reprice, uncatalogued, without_price_remarks
from shipctl.loading.images import check_image
from shipctl.loading.imports import Imports
from shipctl.loading.inheritance import STATE_SLOT, InheritedState
from shipctl.loading.named_tactics import VisibleTactics
from shipctl.loading.requirements import answer, spell
from shipctl.loading.waivers import rule_on_ship
from shipctl.loading.wear import with_state
from shipctl.model.campaign import Campaign, CodeRule, NestedCampaigns
from shipctl.model.design import Design
from shipctl.model.vessel import Origin, Vessel
from shipctl.rulesets.ruleset import Ruleset

AnyVessel = Vessel[Any, Any]
# For a finding about the total cost, which stands even if some key could not be read: the lost
# key could only have added to the total.
_NO_KEY = ("",)


class Standards(NamedTuple):
    """All that a ship is judged by, beside its own design."""

    ruleset: Ruleset[Any, Any]
    house: Block
    campaigns: NestedCampaigns
    # From `--budget`.
    budget: int | None
    # The files read so far, among which a ship finds the tactics that it names.
    imports: Imports
    catalogue: Catalogue


class Assessment(NamedTuple):
    vessel: AnyVessel
    findings: list[Finding]
    # The campaigns' waivers that had something to waive.
    waived: list[CodeRule]


class _Budget(NamedTuple):
    points: int
    whose: str
    # The position of the innermost campaign that may waive it.
    depth: int = 0
    # As it was given, if that was in dollars.
    dollars: Fraction | None = None


def assess(name: str, place: Place, entries: Entries, standards: Standards) -> Assessment:
    file, campaigns = place.source.path, standards.campaigns
    origin = Origin(
        entries,
        campaigns,
        standards.budget,
        VisibleTactics(standards.imports, file),
        VisibleParts(standards.catalogue, file, campaigns),
        standards.catalogue.parents(entries, campaigns),
    )
    state = entries.given.get(STATE_SLOT)
    if state and isinstance(state.value, InheritedState):
        owner = assess(name, place, state.value.owner, standards).vessel
        if wear := owner.origin.wear:
            origin = origin._replace(wear=wear._replace(statement=state.value))
    assessment = assess_origin(name, place, origin, standards.ruleset, standards.house)
    assessment.findings.extend(
        check_image(assessment.vessel, campaigns, standards.imports.workspace)
    )
    return assessment


def assess_origin(
    name: str, place: Place, origin: Origin, ruleset: Ruleset[Any, Any], house: Block
) -> Assessment:
    """All but the check of its image, which reads the disk."""
    campaigns, file = origin.campaigns, place.source.path
    findings: list[Finding] = []
    entries, fitted = fit_parts(origin.entries, origin.parents, ruleset)
    design = ruleset.complete(build(ruleset.design, entries, name, place, findings))
    ledger, underpriced = reprice(tuple(ruleset.ledger(design, house)), fitted, campaigns)
    stats = ruleset.work_out_stats(design, house, ledger)
    budgets = sorted(
        _budgets(design, origin, ruleset, house, findings),
        key=lambda limit: (limit.points, limit.whose, limit.depth),
    )
    budget = budgets[0].points if budgets else None
    vessel = Vessel(ruleset.name, design, house, ledger, stats, {}, origin, budget)
    if design.state:
        vessel = with_state(vessel, design.state, ruleset.states, findings)
    if vessel.state and not design.doubts:
        with reporting(findings):
            findings.extend(ruleset.check_state(vessel, vessel.state))

    found = list(ruleset.check(vessel))
    if fitted:
        found = without_price_remarks(found, fitted, campaigns)
        known = {finding.place for finding in found if finding.code is codes.UNDERPRICED}
        found += (finding for finding in underpriced if finding.place not in known)
    found += (*uncatalogued(entries, fitted, campaigns, file), *_check_claim(vessel))
    # Each finding, with the position of the innermost campaign that may waive it.
    raised = [(finding, 0) for finding in found]
    raised += _check_budget(vessel, budgets, ruleset)
    for depth, campaign in enumerate(campaigns):
        raised += ((finding, depth) for finding in _check_requirements(vessel, campaign, file))
    if design.doubts:
        raised = [(f, depth) for f, depth in raised if not _may_follow_from_a_mistake(f, design)]
    standing, waived, used = rule_on_ship(raised, design, ruleset, campaigns)
    breaches = [finding for finding in standing if finding.severity is Severity.ERROR]
    if breaches or waived:
        vessel = replace(vessel, breaches=tuple(breaches), waivers=tuple(waived))
    return Assessment(vessel, findings + standing, used)


def _may_follow_from_a_mistake(finding: Finding, design: Design) -> bool:
    """Whether the finding may only follow from a mistake that has been reported already."""
    if EVERYTHING in design.doubts or not finding.rests_on:
        return True
    return not design.doubts.isdisjoint(finding.rests_on)


def _budgets(
    design: Design,
    origin: Origin,
    ruleset: Ruleset[Any, Any],
    house: Block,
    findings: list[Finding],
) -> Iterator[_Budget]:
    if design.budget is not None:
        with reporting(findings):
            points = in_points(design.budget, design.where("budget"), ruleset, house)
            dollars = design.budget.amount if design.budget.dollars else None
            yield _Budget(points, "its", dollars=dollars)
    if ruleset.granted_budget and (granted := ruleset.granted_budget(design, house)) is not None:
        yield _Budget(granted, "its")
    for depth, campaign in enumerate(origin.campaigns):
        if limit := campaign.limit_for(design.place.source.path):
            yield _Budget(limit.points, "the campaign's", depth, limit.dollars)
    if origin.given_budget is not None:
        yield _Budget(origin.given_budget, "the given")


def _check_claim(vessel: AnyVessel) -> Iterator[Finding]:
    claim = vessel.design.cost
    if claim is not None and claim != vessel.points:
        message = f'"{vessel.name}" claims {plural(claim, "point")} but costs {vessel.points:,}'
        help = f"write `cost {vessel.points}`; `shipctl show` prints the ledger"
        yield codes.COST_MISMATCH.at(vessel.design.where("cost"), message, help)


def _check_budget(
    vessel: AnyVessel, budgets: list[_Budget], ruleset: Ruleset[Any, Any]
) -> list[tuple[Finding, int]]:
    points = vessel.points
    broken = [limit for limit in budgets if points > limit.points]
    if not broken:
        return []
    limit = broken[0]
    largest = max(vessel.ledger, key=lambda cost: cost.points)
    cost, allowed = plural(points, "point"), f"{limit.points:,}"
    excess = plural(points - limit.points, "point")
    if limit.dollars is not None and ruleset.dollars_per_point:
        price = points * ruleset.dollars_per_point(vessel.house)
        cost = f"{_in_dollars(price)} ({cost})"
        allowed = f"{_in_dollars(limit.dollars)} ({plural(limit.points, 'point')})"
        excess = f"{_in_dollars(price - limit.dollars)} ({excess})"
    finding = codes.OVER_BUDGET.at(
        vessel.design.where("budget") if limit.whose == "its" else vessel.design.place,
        f'"{vessel.name}" costs {cost}, over {limit.whose} budget of {allowed}',
        f"{excess} over; {largest.item} is the largest line ({largest.points:,})",
        _NO_KEY,
    )
    return [(finding, min(limit.depth for limit in broken))]


def _in_dollars(amount: Fraction | int) -> str:
    dollars, cents = divmod(round(amount * 100), 100)
    return f"${dollars:,}.{cents:02}" if cents else f"${dollars:,}"


def _check_requirements(vessel: AnyVessel, campaign: Campaign, file: Path) -> Iterator[Finding]:
    for formula, message, applies_to in campaign.requirements:
        if applies_to.covers(file) and not formula.holds(lambda reading: answer(vessel, reading)):
            facts = (f"{text} is {spell(answer(vessel, r))}" for _, r, text in formula.inputs)
            words = (re.sub(r".*\.", "", text) for _, _, text in formula.inputs)
            written = [word for word in words if vessel.design.wrote(word)]
            yield codes.REQUIREMENT_FAILED.at(
                vessel.design.where(written[0]) if len(written) == 1 else vessel.design.place,
                f'"{vessel.name}" breaks `{formula.text}`' + (f": {message}" if message else ""),
                "; ".join([*facts, f"required at {formula.place}"]),
            )
