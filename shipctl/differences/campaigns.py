"""How a campaign's limits, house numbers and catalogue have changed."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shipctl.differences.changes import (
    Change,
    Status,
    Value,
    Values,
    changes_between,
    formula_value,
    status_of,
    values_of,
    written_keys,
)
from shipctl.differences.versions import Version
from shipctl.findings import NOWHERE
from shipctl.language.schema import Slot
from shipctl.language.words import quote
from shipctl.model.campaign import Campaign


class CampaignDiff(NamedTuple):
    name: str
    status: Status
    file: str
    changes: tuple[Change, ...]


def changed_campaigns(before: Version, after: Version) -> Iterator[CampaignDiff]:
    """A campaign is known by its folder."""
    earlier, later = ({v.relative(c.folder): c for c in v.campaigns} for v in (before, after))
    for folder, campaign in (earlier | later).items():
        old, new = earlier.get(folder), later.get(folder)
        if old and not new and before.relative(old.file) in after.damaged:
            continue
        changes = tuple(_changes(old, new, before, after))
        if changes or not (old and new):
            status = status_of(bool(old), bool(new))
            yield CampaignDiff(campaign.name, status, campaign.place.file, changes)


def _changes(
    old: Campaign | None, new: Campaign | None, before: Version, after: Version
) -> Iterator[Change]:
    if old and new and old.name != new.name:
        yield Change("name", old.name, new.name)
    # Where both list a part, its keys are compared one by one.
    shared = (
        old.parts.keys() & new.parts.keys() if old and new and old.rules == new.rules else set()
    )
    earlier = _values(old, before, shared) if old else {}
    yield from changes_between(earlier, _values(new, after, shared) if new else {})
    were, are = _requirements(old, before), _requirements(new, after)
    yield from (Change("require", text, None) for key, text in were.items() if key not in are)
    yield from (Change("require", None, text) for key, text in are.items() if key not in were)


def _for(path: Path | None, version: Version) -> str:
    return f" for {quote(version.relative(path))}" if path else ""


def _values(campaign: Campaign, version: Version, shared: set[Slot]) -> Values:
    values: Values = {}
    for limit in campaign.limits.values():
        values[f"budget{_for(limit.applies_to.path, version)}"] = Value(limit.points, limit.points)
    for rule in campaign.denials:
        values[f"deny {rule.code.name}{_for(rule.applies_to.path, version)}"] = Value(True, True)
    for rule in campaign.waivers:
        key = f"allow {rule.code.name}{_for(rule.applies_to.path, version)}"
        values[key] = Value(rule.reason, rule.reason)
    # An inner campaign only borrows the outermost one's.
    if campaign.house.place.source.path in (campaign.file, NOWHERE.source.path):
        values |= values_of(campaign.house, "house.")
    for slot, listed in campaign.parts.items():
        item = f"{listed.key.word} {quote(listed.name)}"
        if slot in shared:
            values |= values_of(listed.part, f"{item}.", without=["cost"])
        else:
            values[item] = Value(written_keys(listed.part), True)
        values[f"{item}.cost"] = Value(listed.price, listed.price)
    return values


def _requirements(campaign: Campaign | None, version: Version) -> dict[object, str]:
    """As they are written, by what they mean."""
    found: dict[object, str] = {}
    for formula, _, applies_to in campaign.requirements if campaign else ():
        value, path = formula_value(formula), _for(applies_to.path, version)
        found[value.meaning, path] = f"{value.shown}{path}"
    return found
