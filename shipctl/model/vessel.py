"""A ship with its costs and derived figures worked out."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from shipctl import codes
from shipctl.findings import Code, Finding, Place
from shipctl.language.expressions import NUMBER, Type
from shipctl.language.schema import Block, Entries, Slot
from shipctl.language.syntax import Statement
from shipctl.language.words import Reference, fold
from shipctl.model.campaign import NestedCampaigns
from shipctl.model.catalogue import CataloguePart
from shipctl.model.design import Design
from shipctl.model.state import StartingState
from shipctl.model.tactics import Tactics
from shipctl.suggestions import suggest

D = TypeVar("D", bound=Design)
H = TypeVar("H", bound=Block)

StatValue = int | float | bool | Enum


class Stat(NamedTuple):
    """A figure that `show` prints and that `require` can test."""

    word: str
    help: str
    type: Type = NUMBER


class Cost(NamedTuple):
    """One line of a ledger."""

    # The key that bought it, as `points.KEY` names it.
    key: str
    item: str
    points: int
    # The arithmetic, such as "100 at 1 per 20".
    working: str = ""


class WaivedFinding(NamedTuple):
    """What would have been said of a ship, but for an `allow` of its own or of a campaign's."""

    code: Code
    message: str
    reason: str
    # Of the `allow`.
    place: Place


class Wear(NamedTuple):
    """A `state` block, as it was understood for the ship that it was written for."""

    statement: Statement
    # Each rating and store is here as a loss, part by part.
    lines: StartingState


class Origin(NamedTuple):
    """What a vessel was built from, beside its game and house numbers: enough to refit it."""

    # Its own keys over those that it inherits, before any default.
    entries: Entries
    campaigns: NestedCampaigns
    # From `--budget`.
    given_budget: int | None
    # Those that its file can name, by folded name.
    named_tactics: Mapping[str, Tactics]
    # The parts that its file can name, by key and folded name.
    catalogue: Mapping[Slot, CataloguePart]
    # What each of its parts that has a `from` is from; None if that could not be found.
    parents: Mapping[Slot, CataloguePart | None]
    # What makes its `state` the same loss on an heir or a refit.
    wear: Wear | None = None


@dataclass(frozen=True, eq=False)
class Vessel(Generic[D, H]):
    rules: str
    # With the game's defaults filled in.
    design: D
    # The house numbers that it was costed under, and that it fights under.
    house: H
    ledger: tuple[Cost, ...]
    stats: Mapping[str, StatValue]
    state: StartingState
    origin: Origin
    budget: int | None = None
    # The budget, price and campaign limits that it breaks. It still fights and prints.
    breaches: tuple[Finding, ...] = ()
    waivers: tuple[WaivedFinding, ...] = ()

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def file(self) -> str:
        return self.design.place.file

    @property
    def points(self) -> int:
        return sum([cost.points for cost in self.ledger])

    @property
    def catalogue(self) -> list[CataloguePart]:
        """The parts that it can fit with `from`: its campaigns', and then those of files."""
        return list(self.origin.catalogue.values())

    @property
    def image(self) -> Path | None:
        image = self.design.image
        return image.place.source.path.parent / image.as_path if image else None

    def stat(self, word: str) -> int:
        """A stat that is a whole number."""
        value = self.stats[word]
        assert isinstance(value, int)
        return value


def find_part(names: Iterable[str], wanted: Reference, what: str, ship: str) -> int:
    """The position of a named part among the ship's, or a Mistake."""
    declared = list(names)
    for index, name in enumerate(declared):
        if fold(name) == wanted.folded:
            wanted.resolved_to(name)
            return index
    message = f'"{ship}" has no {what} "{wanted.name}"'
    raise codes.UNKNOWN_NAME.mistake(wanted.place, message, suggest(wanted.name, declared, '"'))
