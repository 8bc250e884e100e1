"""The keys that every game's ships take."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from shipctl.findings import Place
from shipctl.language.cursor import Cursor
from shipctl.language.schema import MANY, Block, block, key
from shipctl.language.syntax import Statement, place_of
from shipctl.language.values import BUDGET, NAME, PRICE, TEXT, Budget, Kind, Sort
from shipctl.language.words import Reference, quote


def read_words(cursor: Cursor, what: str) -> Reference:
    """A keyword that is looked up later, perhaps typed with spaces."""
    words = [cursor.take(what, "WORD")]
    while cursor.next_type == "WORD" and cursor.tokens[cursor.index].lower() != "for":
        words.append(cursor.take(what, "WORD"))
    return Reference("_".join(words), place_of(cursor.statement.source, words[0], words[-1]))


def read_path(cursor: Cursor) -> Reference | None:
    """`for "npc/"`, if it comes next."""
    return cursor.name("a path in quotes") if cursor.word("for") else None


def in_fixed_order(parts: Sequence[Block]) -> list[int]:
    """The parts' numbers, ordered by their keys alone.

    Wherever parts tie, they are taken in this order, so that the order in which they are declared
    never changes the odds.
    """
    if len(parts) < 2:
        return list(range(len(parts)))
    return sorted(range(len(parts)), key=lambda number: _keys_as_text(parts[number]))


@lru_cache(maxsize=4096)
def _keys_as_text(part: Block) -> str:
    return repr(list(part.key_values))


class Waiver(NamedTuple):
    code: Reference
    reason: str
    path: Reference | None
    place: Place


def read_waiver(cursor: Cursor, with_path: bool = False) -> Waiver:
    code = read_words(cursor, "a finding's code")
    path = read_path(cursor) if with_path else None
    reason = cursor.name("a reason in quotes").name
    if with_path and path is None:
        path = read_path(cursor)
    return Waiver(code, reason, path, cursor.statement.place)


def write_waiver(waiver: Waiver) -> str:
    path = f" for {quote(waiver.path.name)}" if waiver.path else ""
    return f"{waiver.code.name}{path} {quote(waiver.reason)}"


class Drop(NamedTuple):
    """`drop stealth`, `drop "Lances"` or `drop wasps "Lances"`."""

    word: Reference | None
    part: Reference | None


def _read_drop(cursor: Cursor) -> Drop:
    word = None if cursor.next_type == "STRING" else read_words(cursor, "a key or a name")
    return Drop(word, cursor.name() if cursor.next_type else None)


def _write_drop(drop: Drop) -> str:
    words = [drop.word.name if drop.word else "", quote(drop.part.name) if drop.part else ""]
    return " ".join(filter(None, words))


def _read_later(cursor: Cursor) -> Statement:
    if cursor.block is None:
        raise cursor.expected("`{`")
    cursor.take_block()
    return cursor.statement


def _read_tactics(cursor: Cursor) -> Reference | Statement:
    return cursor.name() if cursor.block is None else _read_later(cursor)


# A block whose meaning hangs on the rule system or on the ship, and so is read later.
LATER = Kind("{ … }", _read_later, sort=Sort.BLOCK)
TACTICS = Kind('"Name" | { … }', _read_tactics, sort=Sort.TEXT)


@block
class Design(Block):
    """A ship as its author wrote it. Each game adds its own keys."""

    ship_class: str = key(TEXT, "Its class, printed under its name", default="", word="class")
    notes: str = key(TEXT, "Free text for its card", default="")
    secret: str = key(TEXT, "The referee's text, printed only with `--secrets`", default="")
    image: Reference | None = key(
        NAME._replace(form='"file.png"'), "A picture, relative to this file", default=None
    )
    budget: Budget | None = key(BUDGET, "The most that it may cost", default=None)
    cost: int | None = key(PRICE, "The total that its author claims; not inherited", default=None)
    tactics: Reference | Statement | None = key(TACTICS, "Its usual tactics", default=None)
    state: Statement | None = key(
        LATER, "Damage and spent stores that fights start from", default=None
    )
    waivers: tuple[Waiver, ...] = key(
        Kind('CODE "reason"', read_waiver, write=write_waiver),
        "Waives a warning; not inherited",
        default=(),
        word="allow",
        most=MANY,
    )
    drops: tuple[Drop, ...] = key(
        Kind('KEY | "Name"', _read_drop, write=_write_drop),
        "Removes a key or a part that came by `from`",
        default=(),
        word="drop",
        most=MANY,
    )
