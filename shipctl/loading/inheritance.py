"""`from` and `drop`: a ship's declaration and its ancestors' to one design."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from shipctl import codes, limits
from shipctl.findings import Finding, Mistake
from shipctl.language.expressions import look_up
from shipctl.language.schema import EVERYTHING, Entries, Entry
from shipctl.language.syntax import Statement
from shipctl.loading.document import DeclaredShip
from shipctl.loading.imports import Imports
from shipctl.model.design import Design, Drop
from shipctl.suggestions import suggest

STATE_SLOT = ("state", "")


@dataclass(slots=True, eq=False, kw_only=True)
class InheritedState(Statement):
    """A `state` block that came by `from`. Its amounts count from its owner's ratings."""

    owner: Entries


def claims_of(design: type[Design]) -> tuple[str, ...]:
    """The keys that state a figure which is worked out from other keys, as `cost` does.

    They are not kept when those keys change. A game lists its own in its design's `CLAIMS`.
    """
    return ("cost", *getattr(design, "CLAIMS", ()))


class _Merged(NamedTuple):
    entries: Entries
    ancestors: int


class Inheritance:
    def __init__(self, imports: Imports) -> None:
        self.imports = imports
        self.findings: list[Finding] = imports.findings
        self._merged: dict[DeclaredShip, _Merged] = {}

    def entries(self, declared_ship: DeclaredShip) -> Entries:
        """The ship's own keys over all that it inherits."""
        waiting: dict[DeclaredShip, None] = {}
        ancestor: DeclaredShip | None = declared_ship
        while ancestor is not None and ancestor not in self._merged and ancestor not in waiting:
            waiting[ancestor] = None
            ancestor = self.imports.ship(ancestor.parent) if ancestor.parent else None
        if ancestor in waiting:
            cycle = [*list(waiting)[list(waiting).index(ancestor) :], ancestor]
            chain = " → ".join(f'"{ship.name}"' for ship in cycle[: limits.DEPTH])
            message = f"these ships are from each other: {chain}"
            self.findings.append(codes.CYCLE.at(ancestor.place, message))
        for heir in reversed(waiting):
            self._merged[heir] = self._inherit(
                heir, self._merged.get(ancestor) if ancestor else None
            )
            ancestor = heir
        return self._merged[declared_ship].entries

    def generation(self, declared_ship: DeclaredShip) -> int:
        """How many ancestors a ship has."""
        self.entries(declared_ship)
        return self._merged[declared_ship].ancestors

    def with_ancestors(self, ships: Iterable[DeclaredShip]) -> list[DeclaredShip]:
        found: dict[DeclaredShip, None] = {}
        for ship in ships:
            ancestor: DeclaredShip | None = ship
            while ancestor is not None and ancestor not in found:
                found[ancestor] = None
                ancestor = self.imports.ship(ancestor.parent) if ancestor.parent else None
        return list(found)

    def _inherit(self, heir: DeclaredShip, parent: _Merged | None) -> _Merged:
        own = heir.entries
        if parent is None and heir.parent is not None:
            return _Merged(Entries(own.given, {EVERYTHING}), 0)
        if parent is None and not any(word == "drop" for word, _ in own.given):
            return _Merged(own, 0)
        inherited, depth = parent or (Entries({}, set()), -1)
        if depth >= limits.DEPTH:
            if depth == limits.DEPTH:
                message = f"the limit is {limits.DEPTH} levels of `from`"
                self.findings.append(codes.TOO_LARGE.at(heir.place, message))
            return _Merged(Entries(own.given, {EVERYTHING}), depth + 1)
        not_inherited = ("allow", "drop", *claims_of(heir.design))
        given = {
            (word, name): entry
            for (word, name), entry in inherited.given.items()
            if word not in not_inherited
        }
        if STATE_SLOT in given:
            given[STATE_SLOT] = _passed_on(given[STATE_SLOT], inherited)
        doubts = own.doubts | inherited.doubts
        for (word, _), entry in own.given.items():
            if word == "drop":
                try:
                    _drop(given, entry, heir)
                except Mistake as mistake:
                    if not inherited.doubts:
                        self.findings.append(mistake.finding)
                    doubts.add(EVERYTHING)
        return _Merged(Entries(given | own.given, doubts), depth + 1)


def _passed_on(state: Entry, parent: Entries) -> Entry:
    written = state.value
    if written is None or isinstance(written, InheritedState):
        return state
    return state._replace(
        value=InheritedState(
            written.source, written.tokens, block=written.block, end=written.end, owner=parent
        )
    )


def _drop(given: dict[tuple[str, str], Entry], entry: Entry, heir: DeclaredShip) -> None:
    drop: Drop = entry.value
    if heir.parent is None:
        message = "`drop` removes what a ship inherits, and this one has no `from`"
        raise codes.BAD_VALUE.mistake(entry.place, message, "remove the line")
    slots = list(given)
    if drop.word is not None:
        word = look_up(dict.fromkeys(word for word, _ in given), drop.word, "inherited key")
        slots = [(key, name) for key, name in slots if key == word]
    if drop.part is not None:
        parts: dict[tuple[str, str], Any] = {
            (key, name): given[key, name].value for key, name in slots if name
        }
        slots = [(key, name) for key, name in parts if name == drop.part.folded]
        if not slots:
            help = suggest(drop.part.name, (part.name for part in parts.values()), '"')
            message = f'"{heir.parent.name}" has no part "{drop.part.name}"'
            raise codes.UNKNOWN_NAME.mistake(drop.part.place, message, help)
        if len(slots) > 1:
            first_key, _ = slots[0]
            help = f'say which: drop {first_key} "{drop.part.name}"'
            raise codes.DUPLICATE.mistake(drop.part.place, "two parts have this name", help)
        drop.part.resolved_to(parts[slots[0]].name)
    for slot in slots:
        del given[slot]
