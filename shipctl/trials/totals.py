"""What a batch found, as whole numbers, so that the order of adding them changes nothing."""

import operator
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from shipctl.model.state import State
from shipctl.trials.series import FRACTION, Series
from shipctl.trials.statistics import half_width, wilson


class ShipTotals(NamedTuple):
    # By Fate.
    fates: tuple[int, ...]
    damage_dealt: int
    damage_taken: int
    ammunition_spent: int
    # As `ShipTally.lines`.
    lines: tuple[int, ...]


class FinalTotals(NamedTuple):
    """Lot by lot."""

    known: tuple[int, ...]
    # In units of 1 / FRACTION.
    sums: tuple[int, ...]


class Best(NamedTuple):
    merit: int
    trial: int


class Totals(NamedTuple):
    wins: tuple[int, ...]
    draws: int
    timeouts: int
    # How many fights ended in each turn.
    lengths: tuple[int, ...]
    ships: tuple[ShipTotals, ...]
    # By ship number and state.
    finals: Mapping[tuple[int, State], FinalTotals]
    # By side.
    bests: tuple[Best, ...]
    # As `Series.noted`.
    noted: tuple[int, ...]

    @property
    def trials(self) -> int:
        return sum(self.endings)

    @property
    def endings(self) -> tuple[int, ...]:
        return (*self.wins, self.draws, self.timeouts)


def widest_margin(batches: Iterable[Totals]) -> float:
    """What `precision` limits: the half-width of the least certain rate of an outcome."""
    return max(half_width(wilson(n, each.trials)) for each in batches for n in each.endings)


def totals_of(series: Series) -> Totals:
    ships = tuple(
        ShipTotals(
            tuple(ship.tally.fates),
            ship.tally.damage_dealt,
            ship.tally.damage_taken,
            ship.tally.ammunition_spent,
            tuple(ship.tally.lines),
        )
        for ship in series.fight.ships
    )
    finals = {
        (final.ship.number, final.state): FinalTotals(
            tuple(final.known),
            tuple(w * FRACTION + f for w, f in zip(final.whole, final.fractions, strict=True)),
        )
        for final in series.finals
    }
    return Totals(
        tuple(side.wins for side in series.sides),
        series.draws,
        series.timeouts,
        tuple(series.lengths),
        ships,
        finals,
        tuple(Best(side.best_merit, side.best_trial) for side in series.sides),
        tuple(series.noted),
    )


def add(earlier: Any, later: Any) -> Any:
    """Two totals of the same shape as one. Of two equally good fights, the earlier is kept."""
    if isinstance(earlier, int):
        return earlier + later
    if isinstance(earlier, dict):
        return {key: add(earlier[key], later[key]) for key in earlier}
    if isinstance(earlier, Best):
        return earlier if earlier.merit >= later.merit else later
    if hasattr(earlier, "_make"):
        return earlier._make(map(add, earlier, later))
    counts = earlier and isinstance(earlier[0], int)
    return tuple(map(operator.add if counts else add, earlier, later))
