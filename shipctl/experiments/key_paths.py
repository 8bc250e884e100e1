"""Every key of an engagement that can be varied, and the paths that name them: `Kestrel.armor`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from shipctl.caching import cache
from shipctl.experiments.changes import (
    EngagementChange,
    RefitLine,
    SetHouseKey,
    SetKey,
    SetPlacementKey,
    SetSceneKey,
    SetSideKey,
)
from shipctl.experiments.edits import EditableEngagement
from shipctl.experiments.entries import NoSuchKey
from shipctl.experiments.refitting import parts_of
from shipctl.findings import Refusal
from shipctl.language.schema import Block, Key, keys_of
from shipctl.language.words import QUOTES, fold, quote, squash
from shipctl.loading.inheritance import claims_of
from shipctl.model.design import Design
from shipctl.model.engagement import Placement
from shipctl.suggestions import suggest

_IGNORED_IN_A_PATH = re.compile(rf"[{QUOTES}]|\s(?=\.)|(?<=\.)\s")

# The names that lead to a block, such as ("Kestrel", "Lances").
Names = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Owner:
    """A block, and those of its keys that can be varied."""

    # The ways to name it, the plainest first.
    names: tuple[Names, ...]
    block: Block
    # By what all the spellings of each share.
    keys: dict[str, Key]
    # Makes the change that gives a key, by its word, a value.
    change: Callable[[str, object], EngagementChange]
    side: int | None = None
    line: int | None = None
    # Whether it is a design or a part of one.
    priced: bool = False

    @property
    def label(self) -> str:
        return ".".join(self.names[0])


@dataclass(frozen=True)
class VariableKey:
    owner: Owner
    key: Key

    @property
    def bought(self) -> bool:
        """Whether it is something that a side pays points for."""
        return self.owner.priced or self.key.word == "count"


class KeyPaths:
    def __init__(self, engagement: EditableEngagement) -> None:
        self._owners = list(_owners(engagement))
        self._by_path: dict[str, list[tuple[Names, Owner]]] = {}
        for owner in self._owners:
            for names in owner.names:
                self._by_path.setdefault(_bare(".".join(names)), []).append((names, owner))

    def knows(self, path: str) -> bool:
        return bool(self._matches(path))

    def find(self, path: str) -> tuple[str, tuple[VariableKey, ...]]:
        """The path in its clean spelling, and every key that it names."""
        found = self._matches(path)
        if not found:
            raise self._no_such_key(path)
        if len(_meanings(found)) > 1:
            typed, _, _ = path.rpartition(".")
            found = [(names, key) for names, key in found if _spells(typed, names)] or found
        if len(meanings := _meanings(found)) > 1:
            ways = " or ".join(".".join(map(quote, names)) for names in meanings)
            raise Refusal(f"this could mean {ways}: write each name in quotes")
        names, first = found[0]
        return ".".join([*names, first.key.word]), tuple(dict.fromkeys(key for _, key in found))

    def _matches(self, path: str) -> list[tuple[Names, VariableKey]]:
        typed, _, word = path.rpartition(".")
        squashed = squash("".join(word.split()))
        return [
            (names, VariableKey(owner, owner.keys[squashed]))
            for names, owner in self._by_path.get(_bare(typed), ())
            if squashed in owner.keys
        ]

    def _no_such_key(self, path: str) -> NoSuchKey:
        typed, _, word = path.rpartition(".")
        wanted = _bare(typed)
        if wanted not in self._by_path:
            help = suggest(typed, dict.fromkeys(filter(None, (o.label for o in self._owners))), '"')
            return NoSuchKey(f'there is no ship, part or side "{typed.strip(QUOTES)}": {help}')
        words = (key.word for _, owner in self._by_path[wanted] for key in owner.keys.values())
        help = suggest(word, dict.fromkeys(words))
        for owner in self._owners:
            key = owner.keys.get(squash(word.strip()))
            if key and _bare(owner.label).startswith(wanted):
                help = f"did you mean `{owner.label}.{key.word}`?"
                break
        return NoSuchKey(f"unknown key `{word.strip()}`: {help}")


def _bare(path: str) -> str:
    return _IGNORED_IN_A_PATH.sub("", fold(path))


def _meanings(found: list[tuple[Names, VariableKey]]) -> list[Names]:
    return list({tuple(map(fold, names)): names for names, _ in found}.values())


def _spells(typed: str, names: Names) -> bool:
    """Whether the text is exactly these names, each with or without quotes around it."""
    escaped = (re.escape(fold(name)) for name in names)
    each = (f"(?:{name}|[{QUOTES}]+{name}[{QUOTES}]+)" for name in escaped)
    return bool(re.fullmatch(r"\s?\.\s?".join(each), fold(typed)))


def _owners(engagement: EditableEngagement) -> Iterator[Owner]:
    scenario, house = engagement.scenario, engagement.house
    yield Owner(((),), scenario.scene, _single_keys(scenario.scene), SetSceneKey)
    yield Owner((("house",), ()), house, _single_keys(house), SetHouseKey)
    placed = {(line.alias or line.ship).folded for _, line in scenario.lines}
    numbers = iter(range(len(engagement.vessels)))
    for side, (block, ship_lines) in enumerate(scenario.written_sides):
        yield Owner(((block.name,),), block, _single_keys(block), partial(SetSideKey, side), side)
        for line in ship_lines:
            called = [(line.alias or line.ship).name]
            # A design's name reaches those placed under other names only if none goes by it.
            called += [] if line.ship.folded in placed else [line.ship.name]
            names = (*((name,) for name in called), *((block.name, name) for name in called))
            number = next(numbers)
            design = engagement.vessels[number].vessel.design
            yield from _ship_owners(names, line.placement, design, side, number)


def _ship_owners(
    names: tuple[Names, ...], placement: Placement, design: Design, side: int, line: int
) -> Iterator[Owner]:
    def refit(part: str, part_key: str, word: str, value: object) -> RefitLine:
        return RefitLine(line, (SetKey(word, value, part, part_key),))

    placed = _single_keys(placement)
    yield Owner(names, placement, placed, partial(SetPlacementKey, line), side, line)
    fixed = {*placed, *map(squash, claims_of(type(design)))}
    own = {squashed: key for squashed, key in _single_keys(design).items() if squashed not in fixed}
    yield Owner(names, design, own, partial(refit, "", ""), side, line, priced=True)
    for holder, part in parts_of(design):
        name = part.name or holder.word
        inner, change = tuple((*outer, name) for outer in names), partial(refit, name, holder.word)
        yield Owner(inner, part, _single_keys(part), change, side, line, priced=True)


def _single_keys(block: Block) -> dict[str, Key]:
    return _single_keys_of(type(block))


@cache
def _single_keys_of(cls: type[Block]) -> dict[str, Key]:
    return {squash(word): key for word, key in keys_of(cls).items() if key.most == 1}
