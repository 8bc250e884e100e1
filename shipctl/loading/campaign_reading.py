"""A `campaign` block to the campaign that it declares."""

import os
from pathlib import Path
from typing import Any

from shipctl import codes
from shipctl.findings import Code, Finding, Place, Severity, reporting
from shipctl.language.expressions import check, look_up
from shipctl.language.schema import EVERYTHING, Block, build, keys_of, part_keys, read_entries
from shipctl.language.syntax import Statement
from shipctl.language.values import Budget
from shipctl.language.words import Reference
from shipctl.loading.document import Declared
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


def read_campaign(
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
            dollars = budget.budget.amount if budget.budget.dollars else None
            limits[parts] = Limit(points, applies_to, budget.place, dollars)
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
