"""The engagements that a change touches, and what has changed in each."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from shipctl import rulesets
from shipctl.combat.lasting import starts_disabled
from shipctl.differences.changes import (
    Change,
    Status,
    Value,
    Values,
    changes_between,
    formula_value,
    paired,
    state_values,
    status_of,
    tactics_value,
    values_of,
)
from shipctl.differences.ships import plays_differently
from shipctl.differences.versions import Version
from shipctl.language.words import fold, quote
from shipctl.model.engagement import Engagement, Placed
from shipctl.trials.statistics import Interval


class SideOdds(NamedTuple):
    """Its win rates. None is for a version in which it cannot be fought."""

    name: str
    before: float | None
    after: float | None
    change_ci95: Interval | None = None


class EngagementDiff(NamedTuple):
    name: str
    status: Status
    file: str
    # To its own keys, sides and placed ships, and not to their designs.
    changes: tuple[Change, ...]
    sides: tuple[SideOdds, ...] = ()
    trials: int = 0
    # Why some odds are missing.
    note: str = ""


class Touched(NamedTuple):
    difference: EngagementDiff
    # Each is None if it is not there or cannot be fought.
    before: Engagement | None
    after: Engagement | None


def touched_engagements(before: Version, after: Version) -> Iterator[Touched]:
    files = {
        engagement: version.relative(engagement.place.source.path)
        for version in (before, after)
        for engagement in version.fleet.engagements
    }
    for old, new in paired(
        before.fleet.engagements,
        after.fleet.engagements,
        lambda e: (e.rules, fold(e.name), files[e]),
        lambda e: (e.rules, fold(e.name)),
    ):
        either = new or old
        assert either is not None
        changes: tuple[Change, ...] = ()
        if old and new:
            changes = tuple(changes_between(_values(old, before, new), _values(new, after, old)))
            if not changes and not _ships_differ(old, new):
                continue
        # One that is declared, and yet is not in the fleet, has errors.
        name = fold(either.name)
        was_there = bool(old) or name in before.faulty_engagements
        is_there = bool(new) or name in after.faulty_engagements or files[either] in after.damaged
        disabled = any(map(starts_disabled, [s for e in (old, new) if e for s in e.ships]))
        old, new = _if_sound(old, before), _if_sound(new, after)
        faulty = {"before": was_there and not old, "now": is_there and not new}
        when = " and ".join(word for word in faulty if faulty[word])
        cause = "a disabled ship keeps" if disabled else "errors keep"
        note = f"{cause} it from being fought {when}" if when else ""
        status = status_of(was_there, is_there)
        difference = EngagementDiff(either.name, status, either.place.file, changes, note=note)
        yield Touched(difference, old if is_there else None, new)


def _ships_differ(old: Engagement, new: Engagement) -> bool:
    houses = changes_between(values_of(old.house), values_of(new.house))
    earlier = {fold(ship.name): ship.vessel for ship in old.ships}
    pairs = {(earlier.get(fold(ship.name)), ship.vessel) for ship in new.ships}
    return any(houses) or any(was is None or plays_differently(was, now) for was, now in pairs)


def _if_sound(engagement: Engagement | None, version: Version) -> Engagement | None:
    """None if a disabled ship, or an error in a file that it rests on, would stop `batch`."""
    if engagement is None or any(map(starts_disabled, engagement.ships)):
        return None
    files: set[Path] = {engagement.place.source.path}
    for ship in engagement.ships:
        origin = ship.vessel.origin
        files.update(entry.place.source.path for entry in origin.entries.given.values())
        files.update(campaign.file for campaign in origin.campaigns)
        files.update(line.place.source.path for line in ship.tactics.instructions)
    blocked = any(e.blocks_play and e.place.source.path in files for e in version.errors)
    return None if blocked else engagement


def _values(engagement: Engagement, version: Version, other: Engagement) -> Values:
    """A side or a ship that `other` lacks is one value, and not one for each of its keys."""
    values = values_of(engagement.scene, without=("side", "expect"))
    if engagement.expectations:
        expected = [formula_value(each.formula) for each in engagement.expectations]
        shown = "; ".join(str(value.shown) for value in expected)
        values["expect"] = Value(shown, {value.meaning for value in expected})
    scenario, _ = version.fleet.scenarios[engagement]
    first: dict[object, Placed] = {ship.placement: ship for ship in reversed(engagement.ships)}
    for side, lines in scenario.written_sides:
        values[f"side {quote(side.name)}"] = Value(True, True)
        values |= values_of(side, f"{side.name}.", without=["ship"])
        for line in lines:
            ship = first[line.placement]
            name = line.alias.name if line.alias else ship.vessel.name
            placed = f"{quote(ship.vessel.name)} on {quote(side.name)}"
            values[f"ship {quote(name)}"] = Value(placed, fold(placed))
            own = _placement_values(ship, f"{name}.")
            shared = fold(name) in other.groups
            values |= {key: value for key, value in own.items() if shared or value.written}
    return values


def _placement_values(ship: Placed, prefix: str) -> Values:
    ruleset = rulesets.ruleset(ship.vessel.rules)
    values = values_of(ship.placement, prefix, without=("tactics", "state"))
    if ship.placement.state:
        own = {key: line for key, line in ship.state.items() if ship.vessel.state.get(key) != line}
        values |= state_values(own, ruleset.states, prefix)
    written = ship.placement.tactics is not None
    values[f"{prefix}tactics"] = tactics_value(ship.tactics, ruleset.rounds)._replace(
        written=written
    )
    return values
