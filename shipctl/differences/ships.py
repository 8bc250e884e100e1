"""How a ship has changed, and what each change costs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from shipctl import rulesets
from shipctl.differences.changes import (
    Change,
    Status,
    Values,
    changes_between,
    paired,
    status_of,
    tactics_value,
    values_of,
    written_keys,
)
from shipctl.differences.states import state_changes
from shipctl.differences.versions import Version
from shipctl.experiments.refitting import own_tactics
from shipctl.findings import Finding, Place
from shipctl.language.schema import EVERYTHING, Block, Key, keys_of, part_keys
from shipctl.language.words import fold
from shipctl.loading.assessment import AnyVessel
from shipctl.loading.inheritance import claims_of
from shipctl.model.crew import CrewMember, pilot_of

# The keys that no fight depends on. `points.KEY` is a price that has changed by itself.
_OUTSIDE_PLAY = ("class", "notes", "secret", "image", "budget", "cost", "allow", "points")
HIDDEN = "(hidden)"


class ShipDiff(NamedTuple):
    name: str
    status: Status
    file: str
    # Before and after. None where there is no ship, or a mistake leaves its total unknown.
    points: tuple[int | None, int | None]
    legal: tuple[bool | None, bool | None]
    changes: tuple[Change, ...]
    # The messages of its errors now.
    problems: tuple[str, ...]


def changed_ships(before: Version, after: Version, secrets: bool) -> Iterator[ShipDiff]:
    """A ship is known by its name, so it can move from one file to another."""
    earlier, later = (v.fleet.all_ships for v in (before, after))
    files = {
        ship: version.relative(ship.design.place.source.path)
        for version, ships in ((before, earlier), (after, later))
        for ship in ships
    }
    named = {*before.fleet.ships, *after.fleet.ships}
    old_errors, new_errors = before.errors_by_ship, after.errors_by_ship
    for old, new in paired(
        earlier,
        later,
        lambda s: (s.rules, fold(s.name), files[s]),
        lambda s: (s.rules, fold(s.name)),
    ):
        ship = new or old
        assert ship is not None
        if not (old and new) and (ship not in named or (old and files[old] in after.damaged)):
            continue
        was_legal, is_legal = legal = _is_legal(old, old_errors), _is_legal(new, new_errors)
        changes = ship_changes(old, new, secrets) if old and new else []
        if changes or was_legal != is_legal:
            problems = tuple(error.message for error in _errors(new, new_errors)) if new else ()
            points, status = (_points(old), _points(new)), status_of(bool(old), bool(new))
            yield ShipDiff(ship.name, status, ship.file, points, legal, tuple(changes), problems)


def _errors(ship: AnyVessel, errors: Mapping[Place, list[Finding]]) -> list[Finding]:
    found = (*ship.breaches, *errors.get(ship.design.place, ()))
    return list({(error.code, error.message): error for error in found}.values())


def _is_legal(ship: AnyVessel | None, errors: Mapping[Place, list[Finding]]) -> bool | None:
    return not _errors(ship, errors) and not ship.design.doubts if ship else None


def _points(ship: AnyVessel | None) -> int | None:
    return None if ship is None or ship.design.doubts else ship.points


def ship_changes(old: AnyVessel, new: AnyVessel, secrets: bool = False) -> list[Change]:
    """Their points add up to the change in its total. A key that could not be read is left out."""
    doubts = old.design.doubts | new.design.doubts
    if EVERYTHING in doubts:
        return []
    # By the ledger's line, what has yet to be put down to a change.
    unexplained = Counter({cost.item: cost.points for cost in new.ledger})
    unexplained.subtract({cost.item: cost.points for cost in old.ledger})
    changes = []
    for change in changes_between(_own_values(old), _own_values(new)):
        word, _, _ = change.key.partition(".")
        if word == "secret" and not secrets:
            changes.append(
                Change(word, HIDDEN if change.before else None, HIDDEN if change.after else None)
            )
        elif word not in doubts:
            points = unexplained.pop(word, 0)
            in_play = word not in _outside_play(new)
            changes.append(change._replace(points=points, free=in_play and not points))
    if "state" not in doubts:
        changes += state_changes(old, new)
    for word, key in part_keys(type(new.design)).items():
        if word not in doubts:
            changes += _part_changes(key, old, new, unexplained)
    for item, points in unexplained.items() if not doubts else ():
        if points:
            was = sum(cost.points for cost in old.ledger if cost.item == item)
            changes.append(Change(f"points.{item}", was, was + points, points))
    return changes


def _outside_play(ship: AnyVessel) -> tuple[str, ...]:
    return (*_OUTSIDE_PLAY, *claims_of(type(ship.design)))


def plays_differently(old: AnyVessel, new: AnyVessel) -> bool:
    return any(
        change.key not in _outside_play(new)
        and not change.key.startswith("points.")
        and not change.key.endswith(".notes")
        for change in ship_changes(old, new)
    )


def _own_values(ship: AnyVessel) -> Values:
    design, ruleset = ship.design, rulesets.ruleset(ship.rules)
    values = values_of(design, without=("tactics", "state", "drop"))
    if tactics := own_tactics(ship, []):
        values["tactics"] = tactics_value(tactics, ruleset.rounds)
    return values


def _part_changes(
    key: Key, old: AnyVessel, new: AnyVessel, unexplained: Counter[str]
) -> Iterator[Change]:
    earlier, later = getattr(old.design, key.field), getattr(new.design, key.field)
    for before, after in paired(earlier, later, lambda part: fold(part.name), _apart_from_name):
        items = [f'{key.word} "{part.name}"' for part in (before, after) if part]
        item = items[-1]
        if not (before and after):
            points = unexplained.pop(item, 0)
            had, has = (written_keys(part, ["cost"]) if part else None for part in (before, after))
            yield Change(item, had, has, points, free=not points)
            continue
        unexplained[item] = sum(unexplained.pop(each, 0) for each in items)
        if before.name != after.name:
            yield Change(f"{before.name}.name", before.name, after.name)
        changes = list(changes_between(_part_values(before), _part_values(after)))
        if changes:
            yield from _priced(changes, key, before, after, new, unexplained.pop(item))
    if issubclass(key.kind.inner, CrewMember) and earlier and later:
        was, now = (crew[pilot_of(crew)] for crew in (earlier, later))
        # With no `station` the first is the pilot, so their order alone can change who flies.
        still_aboard = any(fold(member.name) == fold(was.name) for member in later)
        if still_aboard and fold(was.name) != fold(now.name) and not now.wrote("station"):
            yield Change("pilot", was.name, now.name, free=True)


def _part_values(part: Block) -> Values:
    """A part's `cost` shows in the ledger, if it makes any difference."""
    return values_of(part, without=["cost"])


def _apart_from_name(part: Block) -> str:
    return repr([value.meaning for value in _part_values(part).values()])


def _priced(
    changes: list[Change], key: Key, before: Block, after: Block, ship: AnyVessel, points: int
) -> Iterator[Change]:
    """Each change to one part, with what it adds to the part's price after those before it."""
    ruleset, keys, part = rulesets.ruleset(ship.rules), keys_of(type(before)), before

    def price(part: Block) -> int:
        ledger = ruleset.ledger(replace(ship.design, **{key.field: (part,)}), ship.house)
        return sum(cost.points for cost in ledger if cost.key == key.word)

    steps = []
    for change in changes:
        field = keys[change.key].field
        part, previous = replace(part, **{field: getattr(after, field)}), part
        steps.append(price(part) - price(previous))
    # A stated or a listed price does not follow the game's list, so no one key accounts for it.
    by_the_list = sum(steps) == points
    if not by_the_list:
        steps = [points] + [0] * (len(steps) - 1)
    for change, step in zip(changes, steps, strict=True):
        free = not (step if by_the_list else points) and change.key not in _OUTSIDE_PLAY
        yield change._replace(key=f"{after.name}.{change.key}", points=step, free=free)
