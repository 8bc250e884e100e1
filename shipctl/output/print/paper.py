"""The sizes of cards and paper, and where each card goes on the page. Lengths are millimetres."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple


class Layout(StrEnum):
    CARD = "card"
    SHEET = "sheet"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


class CardSize(StrEnum):
    POKER = "poker"
    TAROT = "tarot"
    INDEX = "index"


class Backs(StrEnum):
    NONE = "none"
    LONG_EDGE = "long-edge"
    SHORT_EDGE = "short-edge"
    FOLD = "fold"


DUPLEX = (Backs.LONG_EDGE, Backs.SHORT_EDGE)


class Theme(StrEnum):
    COLOR = "color"
    LOW_INK = "low-ink"


class Size(NamedTuple):
    width: float
    height: float


SIZES: dict[Paper | CardSize, Size] = {
    Paper.A4: Size(210, 297),
    Paper.LETTER: Size(215.9, 279.4),
    CardSize.POKER: Size(63.5, 88.9),
    CardSize.TAROT: Size(69.85, 120.65),
    CardSize.INDEX: Size(76.2, 127),
}
# Home printers cannot reach the edge of the paper.
MARGIN = 6


class Shift(NamedTuple):
    right: float = 0
    down: float = 0


NO_SHIFT = Shift()


class Face(NamedTuple):
    """One side of one card: a page of a PDF."""

    file: str
    page: int


class Card(NamedTuple):
    front: Face
    back: Face | None


class Placed(NamedTuple):
    face: Face
    x: float
    y: float
    upside_down: bool = False


class Page(NamedTuple):
    faces: list[Placed]
    # Where the lines to cut and to fold along cross the paper.
    cuts_x: Sequence[float] = ()
    cuts_y: Sequence[float] = ()
    folds_x: Sequence[float] = ()


class Grid(NamedTuple):
    """As many cells as the paper holds, edge to edge and centred so that both sides line up."""

    paper: Size
    cell: Size

    @property
    def xs(self) -> list[float]:
        return _edges(self.paper.width, self.cell.width)

    @property
    def ys(self) -> list[float]:
        return _edges(self.paper.height, self.cell.height)

    @property
    def corners(self) -> list[tuple[float, float]]:
        return [(x, y) for y in self.ys[:-1] for x in self.xs[:-1]]


def _edges(length: float, step: float) -> list[float]:
    count = max(1, int((length - 2 * MARGIN) / step))
    return [(length - count * step) / 2 + index * step for index in range(count + 1)]


def grid_for(paper: Size, card: Size, backs: Backs) -> Grid:
    if backs is not Backs.FOLD:
        return Grid(paper, card)
    opened = Size(2 * card.width, card.height)
    orientations = Grid(paper, opened), Grid(Size(paper.height, paper.width), opened)
    return max(orientations, key=lambda grid: len(grid.corners))


def impose(cards: Sequence[Card], grid: Grid, backs: Backs, shift: Shift) -> Iterator[Page]:
    """`shift` moves the backs on their own pages, for a printer whose two sides are out of line."""
    corners, width = grid.corners, grid.cell.width
    for start in range(0, len(cards), len(corners)):
        on_page = list(zip(cards[start : start + len(corners)], corners, strict=False))
        fronts = [Placed(card.front, x, y) for card, (x, y) in on_page]
        behind = [(card.back, x, y) for card, (x, y) in on_page if card.back]
        if grid.cell == grid.paper:
            yield Page(fronts)
        elif backs is Backs.FOLD:
            beside = [Placed(back, x + width / 2, y) for back, x, y in behind]
            yield Page(fronts + beside, grid.xs, grid.ys, [x + width / 2 for x in grid.xs[:-1]])
        else:
            yield Page(fronts, grid.xs, grid.ys)
        if backs in DUPLEX:
            yield Page([_overleaf(back, x, y, grid, backs, shift) for back, x, y in behind])


def _overleaf(back: Face, x: float, y: float, grid: Grid, edge: Backs, shift: Shift) -> Placed:
    """The back of the card whose front is at x, y."""
    if edge is Backs.LONG_EDGE:
        x = grid.paper.width - x - grid.cell.width
    else:
        y = grid.paper.height - y - grid.cell.height
    return Placed(back, x + shift.right, y + shift.down, upside_down=edge is Backs.SHORT_EDGE)
