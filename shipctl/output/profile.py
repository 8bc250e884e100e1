"""All that is printed about a ship, by `show` and by the templates of `render`."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from shipctl.model.statblock import CardTable, Fact, Rating, Track, table
from shipctl.model.vessel import Vessel
from shipctl.output.data.documents import plain
from shipctl.rulesets import ruleset


class Column(NamedTuple):
    title: str
    # Whether it holds only numbers.
    numeric: bool
    # The characters in its longest cell.
    length: int


class Listing(NamedTuple):
    """A table, with what is needed to lay it out."""

    title: str
    columns: tuple[Column, ...]
    rows: tuple[tuple[str, ...], ...]


class Waived(NamedTuple):
    """A waived finding. It has no place, so that what is printed names no file on this machine."""

    code: str
    message: str
    reason: str


class Profile(NamedTuple):
    name: str
    ship_class: str
    summary: str
    rules: str
    game: str
    points: int
    budget: int | None
    breaches: tuple[str, ...]
    waivers: tuple[Waived, ...]
    ratings: tuple[Rating, ...]
    facts: tuple[Fact, ...]
    tables: tuple[Listing, ...]
    tracks: tuple[Track, ...]
    crew: Listing
    power: Listing
    ledger: Listing
    reference: tuple[Fact, ...]
    notes: str
    stats: Mapping[str, Any]
    # Where a template finds its picture, if it has one.
    image: str = ""
    # Empty unless secrets were asked for.
    secret: str = ""


def _spelt_out(item: str) -> str:
    """A ledger's key in plain words, leaving the name after it as its author typed it."""
    key, quote, name = item.partition('"')
    return key.replace("_", " ") + quote + name


def profile_of(ship: Vessel[Any, Any]) -> Profile:
    rules = ruleset(ship.rules)
    block = rules.stat_block(ship)
    costs = [(_spelt_out(cost.item), cost.working, cost.points) for cost in ship.ledger]
    # Messages start with the ship's name, which is printed above them already.
    name = f'"{ship.name}" '
    return Profile(
        name=ship.name,
        ship_class=ship.design.ship_class,
        summary=block.summary,
        rules=ship.rules,
        game=rules.title,
        points=ship.points,
        budget=ship.budget,
        breaches=tuple(breach.message.removeprefix(name) for breach in ship.breaches),
        waivers=tuple(
            Waived(waiver.code.name, waiver.message.removeprefix(name), waiver.reason)
            for waiver in ship.waivers
        ),
        ratings=block.ratings,
        facts=block.facts,
        tables=tuple(listing(each) for each in block.tables if each.rows),
        tracks=tuple(track for track in block.tracks if track.boxes),
        crew=listing(block.crew),
        power=listing(block.power),
        ledger=listing(
            table("Ledger", ("Item", "Working", "Points"), [*costs, ("total", "", ship.points)])
        ),
        reference=block.reference,
        notes=ship.design.notes,
        stats=plain(ship.stats),
    )


def listing(source: CardTable) -> Listing:
    """Columns with nothing in them are left out."""
    by_column = zip(source.columns, *source.rows, strict=True)
    filled = [(title, cells) for title, *cells in by_column if any(cells)]
    columns = tuple(
        Column(title, all(map(_is_number_or_blank, cells)), max(map(len, cells)))
        for title, cells in filled
    )
    rows = tuple(zip(*(cells for _, cells in filled), strict=True))
    return Listing(source.title, columns, rows)


def _is_number_or_blank(cell: str) -> bool:
    return not cell.strip("—") or cell.strip("+−-—%<").replace(",", "").isnumeric()
