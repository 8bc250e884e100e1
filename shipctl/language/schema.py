"""Keys, declared once as the fields of a dataclass, and blocks read by those declarations."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, Self, TypeVar, dataclass_transform

from shipctl import codes, limits
from shipctl.caching import cache
from shipctl.findings import NOWHERE, Code, Finding, Mistake, Place
from shipctl.language.cursor import Cursor, spellings
from shipctl.language.syntax import Statement
from shipctl.language.values import Kind, Sort
from shipctl.language.words import Reference, fold, quote, squash
from shipctl.suggestions import closest

T = TypeVar("T")
B = TypeVar("B", bound="Block")

# Among a block's doubts: anything at all may have been meant.
EVERYTHING = "*"
_MOST_DOUBTS = 20


class Key(NamedTuple):
    word: str
    field: str
    kind: Kind
    help: str
    default: Any
    required: bool
    # How many times it may be given. Above 1 the field is a tuple, whose values are told apart by
    # their `name` if they have one.
    most: int
    # Whether the other keys' meaning hangs on this one, as a voidhawk's ratings do on `kind`.
    decisive: bool
    # Another word for it, where a rule text has two.
    also: str
    # The Block class that it is a key of.
    owner: Any = None

    @property
    def form(self) -> str:
        return f"{self.word} {self.kind.form}".strip()

    def write(self, value: Any) -> str:
        """The statement that gives the key this value."""
        if value is True:
            return self.word
        if not isinstance(value, Block):
            return f"{self.word} {self.kind.write(value)}"
        keys = keys_of(type(value))
        inner = "; ".join(keys[w].write(getattr(value, keys[w].field)) for w in value.places)
        words = [
            self.word,
            quote(value.name) if value.name and not value.takes_parents_name else "",
            f"from {quote(value.parent.name)}" if value.parent else "",
            f"{{ {inner} }}" if inner else "",
        ]
        return " ".join(filter(None, words))

    def __reduce__(self) -> tuple[Any, ...]:
        # By reference, because its Kind holds functions that have no name to be pickled by.
        return _key_of, (self.owner, self.word)


def key(
    kind: Kind,
    help: str,
    *,
    default: Any,
    word: str = "",
    required: bool = False,
    most: int = 1,
    decisive: bool = False,
    also: str = "",
) -> Any:
    """Declare a field as a key. It is spelt as the field is, unless `word` says otherwise."""
    declared = Key(word, "", kind, help, default, required, most, decisive, also)
    return field(default=default, metadata={"key": declared})


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(key, field))
def block(cls: type[T]) -> type[T]:
    # Without eq and repr a class is made in half the time, which every command pays at start-up.
    return dataclass(frozen=True, kw_only=True, eq=False, repr=False)(cls)


@block
class Block:
    """What a pair of braces held."""

    name: str = ""
    place: Place = NOWHERE
    # Where each key that was written stands.
    places: Mapping[str, Place] = field(default_factory=dict)
    # The keys that were written but could not be read.
    doubts: frozenset[str] = frozenset()
    # The name after a part's `from`.
    parent: Reference | None = None

    @property
    def takes_parents_name(self) -> bool:
        """As in `wasps from "Lances"`."""
        return self.parent is not None and self.name is self.parent.name

    @property
    def key_values(self) -> tuple[Any, ...]:
        """The value of each of its keys, in declared order."""
        return tuple([getattr(self, declared.field) for declared in keys_of(type(self)).values()])

    @property
    def copies(self) -> int:
        """How many like parts it stands for."""
        return 1

    def wrote(self, word: str) -> bool:
        return word in self.places

    def where(self, word: str) -> Place:
        return self.places.get(word, self.place)

    def with_entry(self, entry: "Entry") -> Self:
        """A copy in which one key, of those that are given once, has been written."""
        places = {**self.places, entry.key.word: entry.place}
        return self._with({entry.key.field: entry.value, "places": places})

    def without_key(self, declared: Key) -> Self:
        """A copy in which one key has not been written."""
        places = {word: place for word, place in self.places.items() if word != declared.word}
        return self._with({declared.field: declared.default, "places": places})

    def with_doubts(self, doubts: Iterable[str]) -> Self:
        return self._with({"doubts": self.doubts.union(doubts)})

    def over(self, parent: Self) -> Self:
        """A copy with the keys that only `parent` has written, each placed at this block."""
        keys = keys_of(type(self))
        inherited = [keys[word] for word in parent.places if word not in self.places]
        return self._with(
            {declared.field: getattr(parent, declared.field) for declared in inherited}
            | {
                "name": parent.name if self.takes_parents_name else self.name,
                "places": dict.fromkeys(parent.places, self.place) | dict(self.places),
                "doubts": self.doubts | parent.doubts,
            }
        )

    def _with(self, values: Mapping[str, Any]) -> Self:
        # A search makes blocks by the million, and `dataclasses.replace` takes five times as long.
        copy = object.__new__(type(self))
        own, declared = vars(self), _field_names(type(self))
        if len(own) > len(declared):
            # The rest are cached properties, which the new values may outdate.
            own = {name: own[name] for name in declared}
        vars(copy).update(own)
        vars(copy).update(values)
        return copy

    def finding(self, code: Code, words: str, message: str, help: str = "") -> Finding:
        """A finding that rests on the keys in `words`, placed at the first that was written."""
        keys = tuple(words.split())
        place = next((self.places[word] for word in keys if word in self.places), self.place)
        return code.at(place, message, help, keys)


class Entry(NamedTuple):
    key: Key
    value: Any
    place: Place

    @property
    def slot(self) -> "Slot":
        if self.key.most == 1:
            return self.key.word, ""
        name = getattr(self.value, "name", None)
        return self.key.word, f"@{self.place.start}" if name is None else fold(name)


# A key's word and a folded name; the name is "" for a key that is given once.
Slot = tuple[str, str]


class Entries(NamedTuple):
    """A block as written, before defaults: the stage at which `from` and `drop` work."""

    given: dict[Slot, Entry]
    doubts: set[str]


@cache
def keys_of(cls: type[Block]) -> dict[str, Key]:
    """A block's keys by their words, in declared order."""
    declared = [(f.name, f.metadata["key"]) for f in fields(cls) if "key" in f.metadata]
    return {
        k.word or name: k._replace(word=k.word or name, field=name, owner=cls)
        for name, k in declared
    }


@cache
def _field_names(cls: type[Block]) -> list[str]:
    return [declared.name for declared in fields(cls)]


def _key_of(cls: type[Block], word: str) -> Key:
    return keys_of(cls)[word]


@cache
def spellings_of(cls: type[Block]) -> dict[str, tuple[str, Key]]:
    keys = keys_of(cls)
    return spellings(keys) | {squash(k.also): (word, k) for word, k in keys.items() if k.also}


def read_entries(
    cls: type[Block], statements: Iterable[Statement], findings: list[Finding]
) -> Entries:
    entries = Entries({}, set())
    known = spellings_of(cls)
    repeats: dict[str, int] = {}
    for statement in statements:
        if statement.broken:
            entries.doubts.add(_doubt_over(cls, statement))
            continue
        cursor = Cursor(statement, findings)
        declared = None
        try:
            declared = cursor.guess(known, "key", key=True)
            if declared.most > 1:
                repeats[declared.word] = repeats.get(declared.word, 0) + 1
                if repeats[declared.word] > declared.most:
                    findings.append(_too_many(declared, statement.place))
                    return Entries(entries.given, {EVERYTHING})
            cursor.form = declared.form
            cursor.skip("ASSIGN")
            value = declared.kind.read(cursor)
            cursor.finish()
            _enter(entries, Entry(declared, value, statement.place))
            if isinstance(value, Block) and value.doubts:
                entries.doubts.add(declared.word)
        except Mistake as mistake:
            cursor.abandon(mistake)
            entries.doubts.add(_doubt_over_key(declared, cursor))
    return entries if len(entries.doubts) < _MOST_DOUBTS else Entries(entries.given, {EVERYTHING})


def _too_many(declared: Key, place: Place) -> Finding:
    return codes.TOO_LARGE.at(place, f"the limit is {declared.most:,} of `{declared.word}`")


def _doubt_over_key(declared: Key | None, cursor: Cursor) -> str:
    if declared is None:
        return str(cursor.tokens[0])
    # Words left over may be further keys that lack their `;`.
    run_on = any(token.type == "WORD" for token in cursor.tokens[max(1, cursor.index) :])
    return EVERYTHING if declared.decisive or run_on else declared.word


def _doubt_over(cls: type[Block], broken: Statement) -> str:
    words = re.findall(r"[^\W\d]\w*", broken.tokens[0])
    if len(words) != 1 or squash(words[0]) not in spellings_of(cls):
        return EVERYTHING
    word, declared = spellings_of(cls)[squash(words[0])]
    return EVERYTHING if declared.decisive else word


def _enter(entries: Entries, entry: Entry) -> None:
    word, name = entry.slot
    if earlier := entries.given.get((word, name)):
        what = f'{word} "{entry.value.name}"' if name else f"`{word}`"
        help = f"it is also on line {earlier.place.line}; keep one"
        raise codes.DUPLICATE.mistake(entry.place, f"{what} is given twice", help)
    entries.given[word, name] = entry


def build(
    cls: type[B],
    entries: Entries,
    name: str,
    place: Place,
    findings: list[Finding],
    parent: Reference | None = None,
) -> B:
    """Fill in the defaults, and report keys that are missing or given too often."""
    values: dict[str, Any] = {}
    repeated: dict[str, list[Any]] = {}
    places: dict[str, Place] = {}
    doubts = set(entries.doubts)
    for declared, value, where in entries.given.values():
        places.setdefault(declared.word, where)
        if declared.most == 1:
            values[declared.field] = value
            continue
        repeated.setdefault(declared.field, []).append(value)
        if len(repeated[declared.field]) == declared.most + 1:
            findings.append(_too_many(declared, where))
            doubts.add(EVERYTHING)
    for declared in () if parent else _required(cls):
        if declared.word not in places:
            if not _may_have_meant(declared.word, doubts):
                message = f"{place.text} has no `{declared.word}`"
                findings.append(codes.MISSING_KEY.at(place, message, f"add: {declared.form}"))
            doubts.add(declared.word)
    values.update((word, tuple(items)) for word, items in repeated.items())
    values.update(name=name, place=place, places=places, doubts=frozenset(doubts), parent=parent)
    return _unwritten(cls)._with(values)


@cache
def _unwritten(cls: type[B]) -> B:
    return cls()


@cache
def _required(cls: type[Block]) -> list[Key]:
    return [declared for declared in keys_of(cls).values() if declared.required]


def _may_have_meant(word: str, doubts: set[str]) -> bool:
    return EVERYTHING in doubts or closest(word, doubts) is not None


def read_block(cls: type[B], cursor: Cursor, name: str = "", parent: Reference | None = None) -> B:
    """The cursor's block, as a `cls`."""
    entries = read_entries(cls, cursor.take_block(), cursor.findings)
    return build(cls, entries, name, cursor.statement.place, cursor.findings, parent)


def part(cls: type[Block]) -> Kind:
    """A named block inside another, such as a crew member."""

    def read(cursor: Cursor) -> Block:
        if cursor.next_type == "WORD" and cursor.word("from"):
            parent = cursor.name()
            return read_block(cls, cursor, parent.name, parent)
        name = cursor.name().name
        has_parent = cursor.next_type == "WORD" and cursor.word("from")
        return read_block(cls, cursor, name, cursor.name() if has_parent else None)

    return Kind('"Name" [from "Name"] { … }', read, inner=cls, sort=Sort.BLOCK)


@cache
def part_keys(cls: type[Block]) -> dict[str, Key]:
    """Those of its keys that hold named parts, by their words."""
    return {word: key for word, key in keys_of(cls).items() if key.kind.inner and key.most > 1}


# For keys that may be repeated and have no limit of their own.
MANY = limits.RATING
