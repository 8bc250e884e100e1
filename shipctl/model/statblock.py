"""A ship's card and record sheet as data, so that one set of templates draws every game."""

from collections.abc import Iterable
from typing import NamedTuple

# More boxes than this are too many to tick by hand.
MOST_BOXES = 40


class Rating(NamedTuple):
    """A headline figure."""

    label: str
    value: str
    # Small print beside it, such as "4 effective".
    note: str = ""
    # Drawn as this many filled dots out of `scale`, where the game rates in dots.
    dots: int = 0
    scale: int = 0
    # Whether it changes in play, and so has a blank beside it to write its level in.
    blank: bool = False


class Fact(NamedTuple):
    """A lesser figure, or one rule of the quick reference."""

    label: str
    text: str


class CardTable(NamedTuple):
    title: str
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class Box(NamedTuple):
    # Printed small inside it: what is left before it is ticked, or its penalty.
    label: str = ""
    # "", or how it is ticked already: "/", "X" or "*".
    tick: str = ""
    # Whether a threshold has been reached once this box is.
    shaded: bool = False
    # Whether a threshold is reached at exactly this box.
    threshold: bool = False


class Track(NamedTuple):
    """Boxes to tick from left to right."""

    label: str
    boxes: tuple[Box, ...]
    # What a box is worth and what the shading means.
    note: str = ""
    # Whether a box is worth more than one, so that a blank is needed for the exact figure.
    blank: bool = False


class StatBlock(NamedTuple):
    """What a game says about one ship. The name, ledger and notes come from the vessel."""

    # What sort of ship it is, such as "Military voidhawk".
    summary: str
    ratings: tuple[Rating, ...]
    facts: tuple[Fact, ...]
    # Weapons and whatever else is needed in play: on the card and on the sheet.
    tables: tuple[CardTable, ...]
    tracks: tuple[Track, ...]
    # The rest is on the sheet only.
    power: CardTable
    crew: CardTable
    reference: tuple[Fact, ...]


def table(title: str, columns: Iterable[str], rows: Iterable[Iterable[object]]) -> CardTable:
    cells = (tuple(f"{c:,}" if type(c) is int else str(c) for c in row) for row in rows)
    return CardTable(title, tuple(columns), tuple(cells))


def countdown(
    label: str,
    full: int,
    left: int,
    thresholds: Iterable[int] = (),
    note: str = "",
    step: int = 1,
) -> Track:
    """A track for a stock that runs down. Each box shows what is left once it is ticked.

    A box is worth `step`, or a round multiple of it if there would be too many. A threshold that
    falls inside a box splits it, so that every threshold has a box of its own.
    """
    multiples = (base * 10**power for power in range(13) for base in (1, 2, 5))
    worth = next(step * m for m in multiples if step * m * MOST_BOXES >= full)
    marks = [threshold for threshold in thresholds if 0 <= threshold < full]
    stops = sorted({*range(full - worth, 0, -worth), *marks, 0} if full else (), reverse=True)
    boxes = tuple(
        Box(str(stop), "X" if left <= stop else "", stop <= max(marks, default=-1), stop in marks)
        for stop in stops
    )
    notes = [f"{left:,} of {full:,} left" if left < full else f"{full:,}", note]
    return Track(label, boxes, "; ".join(filter(None, notes)), blank=worth > 1)
