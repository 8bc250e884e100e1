"""A design to a vessel: its costs, its checks, and what its campaigns make of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from shipctl import codes
from shipctl.findings import Finding, Place, Severity, plural, reporting
from shipctl.language.schema import EVERYTHING, Block, Entries, build
from shipctl.loading.campaigns import find_code, in_points
from shipctl.loading.images import check_image
from shipctl.loading.requirements import answer, spell
from shipctl.loading.waivers import ABOUT_FILES, rule_on
from shipctl.model.campaign import Campaign, Chain, Ruling
from shipctl.model.design import Design
from shipctl.model.state import read_state
from shipctl.model.vessel import Vessel
from shipctl.rulesets.ruleset import Ruleset

AnyVessel = Vessel[Any, Any]
# What a sum rests on: a line that could not be read can only add to it.
_NO_KEY = ("",)


class Law(NamedTuple):
    """All that a ship is judged by, beside its own design."""

    ruleset: Ruleset[Any, Any]
    house: Block
    campaigns: Chain = ()
    # From `--budget`.
    budget: int | None = None


class Assessment(NamedTuple):
    vessel: AnyVessel
    findings: list[Finding]
    # The campaigns' waivers that had something to waive.
    waived: list[Ruling]


class _Ceiling(NamedTuple):
    points: int
    whose: str
    # The position of the innermost campaign that may waive it.
    depth: int = 0


def assess(name: str, place: Place, entries: Entries, law: Law) -> Assessment:
    ruleset, file = law.ruleset, place.source.path
    findings: list[Finding] = []
    design = ruleset.complete(build(ruleset.design, entries, name, place, findings))
    ledger = tuple(ruleset.ledger(design, law.house))
    stats = ruleset.work_out_stats(design, law.house, ledger)
    state = read_state(design.state, ruleset.states, findings)
    ceilings = sorted(_ceilings(design, file, law, findings))
    budget = ceilings[0].points if ceilings else None
    vessel = Vessel(ruleset.name, design, law.house, ledger, stats, state, budget)
    if not design.doubts:
        with reporting(findings):
            findings.extend(ruleset.check_state(vessel, state))
    findings.extend(check_image(vessel, law.campaigns))

    # Each finding, with the position of the innermost campaign that may waive it.
    raised = [(finding, 0) for finding in (*ruleset.check(vessel), *_check_claim(vessel))]
    raised += _check_budget(vessel, ceilings)
    for depth, campaign in enumerate(law.campaigns):
        raised += ((finding, depth) for finding in _check_requirements(vessel, campaign, file))
    sound = [(finding, depth) for finding, depth in raised if not _echoes(finding, design)]
    standing, waived = _judge(sound, design, file, law)
    if breaches := tuple(f for f in standing if f.severity is Severity.ERROR):
        vessel = replace(vessel, breaches=breaches)
    return Assessment(vessel, findings + standing, waived)


def _echoes(finding: Finding, design: Design) -> bool:
    """Whether the finding may only follow from a mistake that has been reported already."""
    if not design.doubts:
        return False
    if EVERYTHING in design.doubts or not finding.rests_on:
        return True
    return not design.doubts.isdisjoint(finding.rests_on)


def _ceilings(design: Design, file: Path, law: Law, findings: list[Finding]) -> Iterator[_Ceiling]:
    ruleset = law.ruleset
    if design.budget is not None:
        with reporting(findings):
            points = in_points(design.budget, design.where("budget"), ruleset, law.house)
            yield _Ceiling(points, "its")
    if (
        ruleset.granted_budget
        and (granted := ruleset.granted_budget(design, law.house)) is not None
    ):
        yield _Ceiling(granted, "its")
    for depth, campaign in enumerate(law.campaigns):
        if limit := campaign.limit_for(file):
            yield _Ceiling(limit.points, "the campaign's", depth)
    if law.budget is not None:
        yield _Ceiling(law.budget, "the given")


def _check_claim(vessel: AnyVessel) -> Iterator[Finding]:
    claim = vessel.design.cost
    if claim is not None and claim != vessel.points:
        message = f'"{vessel.name}" claims {plural(claim, "point")} but costs {vessel.points:,}'
        help = f"write `cost {vessel.points}`; `shipctl show` prints the ledger"
        yield codes.COST_MISMATCH.at(vessel.design.where("cost"), message, help)


def _check_budget(vessel: AnyVessel, ceilings: list[_Ceiling]) -> list[tuple[Finding, int]]:
    broken = [ceiling for ceiling in ceilings if vessel.points > ceiling.points]
    if not broken:
        return []
    ceiling = broken[0]
    largest = max(vessel.ledger, key=lambda cost: cost.points)
    finding = codes.OVER_BUDGET.at(
        vessel.design.where("budget") if ceiling.whose == "its" else vessel.design.place,
        f'"{vessel.name}" costs {plural(vessel.points, "point")}, '
        f"over {ceiling.whose} budget of {ceiling.points:,}",
        f"{plural(vessel.points - ceiling.points, 'point')} over; "
        f"{largest.item} is the largest line ({largest.points:,})",
        _NO_KEY,
    )
    return [(finding, min(ceiling.depth for ceiling in broken))]


def _check_requirements(vessel: AnyVessel, campaign: Campaign, file: Path) -> Iterator[Finding]:
    for formula, message, reach in campaign.requirements:
        if reach.covers(file) and not formula.holds(lambda reading: answer(vessel, reading)):
            facts = (f"{text} is {spell(answer(vessel, r))}" for _, r, text in formula.inputs)
            words = (text.rpartition(".")[2] for _, _, text in formula.inputs)
            written = [word for word in words if vessel.design.wrote(word)]
            yield codes.REQUIREMENT_FAILED.at(
                vessel.design.where(written[0]) if len(written) == 1 else vessel.design.place,
                f'"{vessel.name}" breaks `{formula.text}`' + (f": {message}" if message else ""),
                "; ".join([*facts, f"required at {formula.place}"]),
            )


def _judge(
    raised: Iterable[tuple[Finding, int]], design: Design, file: Path, law: Law
) -> tuple[list[Finding], list[Ruling]]:
    """Apply `deny` and `allow`: the findings that stand, and the campaign waivers used."""
    standing: list[Finding] = []
    waived: list[Ruling] = []
    own = {}
    for waiver in design.waivers:
        with reporting(standing):
            own[find_code(waiver.code, law.ruleset)] = waiver
    unused = dict(own)

    for finding, depth in raised:
        ruled = rule_on(finding, file, law.campaigns, waived, depth)
        if ruled is None or (ruled.code in own and ruled.severity is not Severity.ERROR):
            unused.pop(finding.code, None)
        else:
            standing.append(ruled)

    for code, waiver in unused.items() if not design.doubts else ():
        refused = any(finding.code is code for finding in standing)
        why = "only a campaign can waive an error" if refused else ""
        if code in ABOUT_FILES:
            why = f"only a campaign can waive `{code.name}`"
        standing.append(codes.UNUSED_WAIVER.at(waiver.place, "this waives nothing", why))
    return standing, waived
