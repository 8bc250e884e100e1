"""What it costs to restore a ship."""

from collections.abc import Collection
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple

from shipctl.model.losses import as_losses, is_harm
from shipctl.model.state import Price
from shipctl.model.vessel import Vessel
from shipctl.rulesets import ruleset

_FREE = Price(Fraction(0), "")


class BillLine(NamedTuple):
    key: str
    part: str | None
    # Its line of `state`, such as `armor lost 10`.
    item: str
    # What was lost or spent, or else the state's value.
    amount: float
    points: Fraction
    # None in a game that has no rate for them.
    dollars: int | None
    working: str


class Bill(NamedTuple):
    lines: tuple[BillLine, ...] = ()
    dollars_per_point: int | None = None

    @property
    def points(self) -> Fraction:
        return sum((line.points for line in self.lines), Fraction(0))

    @property
    def dollars(self) -> int | None:
        if self.dollars_per_point is None:
            return None
        return sum(line.dollars or 0 for line in self.lines)


def bill_for(vessel: Vessel[Any, Any], only: Collection[tuple[str, str]] | None = None) -> Bill:
    """`only` holds the slots of the lines to restore, if not all."""
    rules = ruleset(vessel.rules)
    rate = rules.dollars_per_point(vessel.house) if rules.dollars_per_point else None
    if not vessel.state:
        # Asking for the game's states would load its combat rules.
        return Bill((), rate)
    losses, lines = as_losses(vessel, rules.states), []
    for state in rules.states:
        for slot, line in losses.items():
            wanted = line.word == state.word and (only is None or slot in only)
            if wanted and state.lasts and is_harm(line):
                points, working = state.lasts.price(vessel, line) if state.lasts.price else _FREE
                lines.append(
                    BillLine(
                        key=line.word,
                        part=line.part.name if line.part else None,
                        item=state.write(line),
                        amount=line.value if line.lost is None else line.lost,
                        points=points,
                        dollars=None if rate is None else ceil(points * rate),
                        working=working,
                    )
                )
    return Bill(tuple(lines), rate)
