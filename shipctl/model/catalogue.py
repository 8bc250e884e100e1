"""Parts that are declared outside any ship, and fitted with `from`."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from shipctl.findings import Place
from shipctl.language.advice import advised
from shipctl.language.cursor import Cursor
from shipctl.language.schema import Block, Key, Slot, block, build, key, read_entries
from shipctl.language.values import PRICE
from shipctl.language.words import fold


class DeclaredPart(NamedTuple):
    """A part at the top of a file or in a campaign, before its own `from` is resolved."""

    # The ship's key that fits it, such as `wasps`.
    key: Key
    part: Block
    # A campaign's `cost`, which is kept apart because not every kind of part has such a key.
    price: int | None = None

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def place(self) -> Place:
        return self.part.place

    @property
    def slot(self) -> Slot:
        return self.key.word, fold(self.name)


@dataclass(frozen=True, eq=False)
class Listing:
    """A part as a campaign lists it."""

    part: Block
    # None leaves the price to the game.
    price: int | None
    # The campaign's file, since only the outermost may go below the game's price.
    campaign: Path
    outermost: bool


@dataclass(frozen=True, eq=False)
class CataloguePart:
    """A part that a ship can fit, with all the keys that it has by `from`."""

    key: Key
    part: Block
    # Its own, or that of the campaign's part which it is from; None if it is only a file's.
    listing: Listing | None

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def listed(self) -> bool:
        """Whether a campaign declares it."""
        return self.listing is not None and self.listing.part is self.part

    @property
    def price(self) -> int | None:
        """The campaign's, if one lists it with a `cost`."""
        return self.listing.price if self.listing and self.listed else None


@block
class _Price(Block):
    cost: int | None = key(PRICE, "Its list price", default=None)


def read_declared_part(holder: Key, cursor: Cursor) -> DeclaredPart:
    if cursor.next_type != "STRING":
        raise cursor.expected("a name in quotes")
    if cursor.block is not None:
        cursor.block = advised(holder.kind.inner, cursor.block, cursor.findings)
    return DeclaredPart(holder, holder.kind.read(cursor))


def read_priced_part(holder: Key, cursor: Cursor) -> DeclaredPart:
    """In a campaign, where every kind of part takes `cost`."""
    statements, findings = cursor.take_block(), cursor.findings
    costs = [statement for statement in statements if statement.word == "cost"]
    cursor.block = [statement for statement in statements if statement not in costs]
    declared = read_declared_part(holder, cursor)
    price = build(_Price, read_entries(_Price, costs, findings), "", declared.place, findings)
    return DeclaredPart(holder, declared.part.with_doubts(price.doubts), price.cost)
