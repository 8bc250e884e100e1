"""What a batch found, as whole numbers, so that the order of adding them changes nothing."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple, TypeVar

from shipctl.trials.series import FRACTION, Series

T = TypeVar("T")


class ShipTotals(NamedTuple):
    # By Fate.
    fates: tuple[int, ...]
    damage_dealt: int
    damage_taken: int
    ammunition_spent: int
    # For each line of its tactics, the counts by Hindrance.
    lines: tuple[tuple[int, ...], ...]


class FinalTotals(NamedTuple):
    known: int
    # In units of 1 / FRACTION.
    total: int

    @property
    def mean(self) -> float:
        return float(Fraction(self.total, FRACTION * self.known)) if self.known else float("nan")


class Totals(NamedTuple):
    wins: tuple[int, ...]
    draws: int
    timeouts: int
    # How many fights ended in each turn.
    lengths: tuple[int, ...]
    ships: tuple[ShipTotals, ...]
    # By ship number and reading.
    finals: Mapping[tuple[int, int], FinalTotals]

    @property
    def trials(self) -> int:
        return sum(self.lengths)


def totals_of(series: Series) -> Totals:
    ships = tuple(
        ShipTotals(
            tuple(ship.tally.fates),
            ship.tally.damage_dealt,
            ship.tally.damage_taken,
            ship.tally.ammunition_spent,
            tuple(tuple(line.tally.counts) for line in ship.lines),
        )
        for ship in series.fight.ships
    )
    finals = {
        (final.ship.number, final.reading): FinalTotals(
            final.known, final.whole * FRACTION + final.fractions
        )
        for final in series.finals
    }
    wins, lengths = tuple(series.wins), tuple(series.lengths)
    return Totals(wins, series.draws, series.timeouts, lengths, ships, finals)


def add(left: T, right: T) -> T:
    """The sum, number by number, of two totals of the same shape."""
    if isinstance(left, dict) and isinstance(right, dict):
        return {key: add(left[key], right[key]) for key in left}  # type: ignore[return-value]
    if isinstance(left, tuple) and isinstance(right, tuple):
        return getattr(left, "_make", tuple)(map(add, left, right))  # type: ignore[return-value]
    return left + right  # type: ignore[operator, no-any-return]
