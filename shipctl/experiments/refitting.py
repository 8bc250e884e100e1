"""A vessel and changes to its design, to a new vessel that is costed and checked as a file's is."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from shipctl import rulesets
from shipctl.caching import cache
from shipctl.experiments.changes import (
    AddPart,
    DesignChange,
    DropKey,
    DropPart,
    SetKey,
    SetTactics,
)
from shipctl.experiments.entries import NoSuchKey, entry_for, find_key, read_entry
from shipctl.findings import Finding, Refusal, Severity, Unplayable
from shipctl.language.schema import Block, Entries, Entry, Key, Slot, keys_of
from shipctl.language.words import Reference, fold, quote, squash
from shipctl.loading.assessment import AnyVessel, Assessment, assess_origin
from shipctl.loading.images import check_image
from shipctl.loading.inheritance import claims_of
from shipctl.loading.named_tactics import find_tactics, means_stock
from shipctl.loading.planning import plan_lines
from shipctl.model.catalogue import CataloguePart
from shipctl.model.tactics import Tactics
from shipctl.suggestions import suggest

# The keys that have no name to tell one of their lines from another by.
_NOT_SETTABLE = ("allow", "drop")


def refit(vessel: AnyVessel, changes: Sequence[DesignChange]) -> AnyVessel:
    """Raises Unplayable for any error beyond a budget, a price or a campaign's limit."""
    refitted, findings, _ = reassess(vessel, changes)
    _check_tactics(refitted, vessel, findings)
    errors = [finding for finding in findings if finding.severity is Severity.ERROR]
    if any(error.blocks_play for error in errors):
        raise Unplayable(errors)
    return refitted


def reassess(
    vessel: AnyVessel, changes: Iterable[DesignChange], house: Block | None = None
) -> Assessment:
    """The changed design with all its findings, however wrong. Its tactics are not looked at."""
    keys = _ChangingEntries(vessel)
    for change in changes:
        keys.apply(change)
    entries = Entries(keys.given, vessel.origin.entries.doubts)
    parents = {slot: parent for slot, parent in keys.parents.items() if slot in keys.given}
    origin = vessel.origin._replace(entries=entries, parents=parents)
    design, ruleset = vessel.design, rulesets.ruleset(vessel.rules)
    assessment = assess_origin(design.name, design.place, origin, ruleset, house or vessel.house)
    if assessment.vessel.design.image is not design.image:
        assessment.findings.extend(check_image(assessment.vessel, origin.campaigns))
    return assessment


def own_tactics(vessel: AnyVessel, findings: list[Finding]) -> Tactics | None:
    ruleset = rulesets.ruleset(vessel.rules)
    return find_tactics(vessel.design.tactics, vessel.origin.named_tactics, ruleset, findings)


def _check_tactics(refitted: AnyVessel, vessel: AnyVessel, findings: list[Finding]) -> None:
    tactics = own_tactics(refitted, findings)
    if tactics is None or refitted.design.doubts:
        return
    # Planning is slow. Tactics that suited the old design still do, unless they name its parts.
    if refitted.design.tactics is not vessel.design.tactics or _names_a_part(tactics):
        plan_lines(refitted, tactics, rulesets.ruleset(vessel.rules), findings)


def _names_a_part(tactics: Tactics) -> bool:
    for line in tactics.instructions:
        if line.by or Reference in map(type, line.arguments.values()):
            return True
    return False


def parts_of(design: Block) -> Iterator[tuple[Key, Block]]:
    """Its parts and crew, each with the key that holds it."""
    for key in _block_keys(type(design)):
        held = getattr(design, key.field)
        yield from ((key, part) for part in (held if key.most > 1 else [held]) if part is not None)


@cache
def _block_keys(cls: type[Block]) -> list[Key]:
    """Those that hold named parts, and those that hold one block, as `nodes` does."""
    return [key for key in keys_of(cls).values() if key.kind.inner]


# The same change then gives the same part, and what the games have cached of it is used again.
@lru_cache(maxsize=4096)
def _with_entry(part: Block, entry: Entry) -> Block:
    return part.with_entry(entry)


class _ChangingEntries:
    """A design's entries, while they are being changed."""

    def __init__(self, vessel: AnyVessel) -> None:
        self.vessel = vessel
        self.design: Block = vessel.design
        self.file: Path = self.design.place.source.path
        self.given = dict(vessel.origin.entries.given)
        self.parents = dict(vessel.origin.parents)
        # What its author claims of it, such as its cost, is a claim about another ship.
        for word in claims_of(type(vessel.design)):
            self.given.pop((word, ""), None)

    def apply(self, change: DesignChange) -> None:
        if isinstance(change, SetKey):
            if change.part:
                self.set_in_part(change)
            else:
                self.set(change.key, change.value)
        elif isinstance(change, DropKey):
            if change.part:
                self.drop_from_part(change)
            else:
                self.drop(change.key)
        elif isinstance(change, AddPart):
            self.add_part(change)
        elif isinstance(change, DropPart):
            slot, _ = self.find_part(change.part, change.part_key)
            if self.given.pop(slot, None) is None:
                raise Refusal(f'"{change.part}" is given by the game, and cannot be dropped')
        elif isinstance(change, SetTactics):
            self.set("tactics", change.tactics)
        else:
            raise Refusal(f"{change!r} is not a change to a design, as SetKey('armor', 140) is")

    def set(self, word: str, value: object) -> None:
        key = find_key(type(self.design), word)
        if key.word in _NOT_SETTABLE:
            raise Refusal(f"`{key.word}` cannot be set by a change")
        entry = entry_for(key, value, self.file)
        if key.word == "tactics" and means_stock(entry.value, self.vessel.origin.named_tactics):
            self.drop(key.word)
        else:
            self.put(entry)

    def put(self, entry: Entry) -> None:
        self.given[entry.slot] = entry
        if isinstance(entry.value, Block) and entry.value.parent:
            self.parents[entry.slot] = self.catalogue_part(entry.key, entry.value.parent)
        elif self.parents:
            self.parents.pop(entry.slot, None)

    def catalogue_part(self, holder: Key, name: Reference) -> CataloguePart:
        if found := self.vessel.origin.catalogue.get((holder.word, name.folded)):
            return found
        names = (part.name for part in self.vessel.catalogue if part.key.word == holder.word)
        help = suggest(name.name, names, '"')
        raise NoSuchKey(f'the catalogue has no {holder.word} "{name.name}": {help}')

    def drop(self, word: str) -> None:
        key = find_key(type(self.design), word)
        if key.word == "drop":
            raise Refusal("`drop` cannot be dropped: set the key or add the part again")
        self.given = {slot: e for slot, e in self.given.items() if e.key.word != key.word}

    def set_in_part(self, change: SetKey) -> None:
        slot, (holder, part, place) = self.find_part(change.part, change.part_key)
        entry = entry_for(find_key(type(part), change.key), change.value, self.file)
        self.given[slot] = Entry(holder, _with_entry(part, entry), place)

    def drop_from_part(self, change: DropKey) -> None:
        slot, (holder, part, place) = self.find_part(change.part, change.part_key)
        key = find_key(type(part), change.key)
        if key.required and not part.parent:
            raise Refusal(f'{holder.word} "{part.name}" cannot do without `{key.word}`')
        if part.wrote(key.word):
            self.given[slot] = Entry(holder, part.without_key(key), place)

    def add_part(self, change: AddPart) -> None:
        holder = find_key(type(self.design), change.part_key)
        if not holder.kind.inner or holder.most == 1:
            raise Refusal(f"`{holder.word}` is no named part: set it as a key")
        keys = ((find_key(holder.kind.inner, word), value) for word, value in change.keys.items())
        entries = (entry_for(key, value, self.file) for key, value in keys)
        inner = "; ".join(entry.key.write(entry.value) for entry in entries)
        name = quote(change.part) if change.part or not change.parent else ""
        parent = f"from {quote(change.parent)}" if change.parent else ""
        entry = read_entry(holder, f"{holder.word} {name} {parent} {{ {inner} }}", self.file)
        if entry.slot in self.given:
            raise Refusal(f'"{self.design.name}" already has {holder.word} "{entry.value.name}"')
        self.put(entry)

    def find_part(self, name: str, part_key: str) -> tuple[Slot, Entry]:
        cls, folded = type(self.design), fold(name)
        holders = [find_key(cls, part_key)] if part_key else _block_keys(cls)
        slots = [
            (k.word, folded if k.most > 1 else "")
            for k in holders
            if k.most > 1 or squash(k.word) == squash(name)
        ]
        found = {s: e for s in slots if (e := self.given.get(s)) and isinstance(e.value, Block)}
        if not found:
            found = {entry.slot: entry for entry in self.given_by_the_game() if entry.slot in slots}
        if len(found) > 1:
            words = " or ".join(f'"{word}"' for word, _ in found)
            raise Refusal(f'two parts are called "{name}": give `part_key` as {words}')
        if not found:
            names = (part.name or key.word for key, part in parts_of(self.design))
            help = suggest(name, names, '"')
            raise NoSuchKey(f'"{self.design.name}" has no part "{name}": {help}')
        return found.popitem()

    def given_by_the_game(self) -> Iterator[Entry]:
        """The parts that are not in its file, such as the crew of a ship that lists none."""
        written = self.vessel.origin.entries.given
        for key, part in parts_of(self.design):
            entry = Entry(key, part, part.place)
            if entry.slot not in written or written[entry.slot].value is None:
                yield entry
