"""A repair bill, as `show` and `repair` print it."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from shipctl.output.text import Paint, columns
from shipctl.rulesets.bills import Bill


def as_lines(bill: Bill, paint: Paint) -> Iterator[str]:
    rows = [
        ["Item", "Working", "Points"],
        *([line.item, line.working or "free", _points(line.points)] for line in bill.lines),
        ["total", "", _points(bill.points)],
    ]
    if bill.dollars is not None:
        amounts = [*(line.dollars for line in bill.lines), bill.dollars]
        cells = ["Dollars", *(f"${dollars:,}" for dollars in amounts)]
        rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
    yield paint("Repair bill", "bold")
    yield from columns(rows, "<<>" if bill.dollars is None else "<<>>", paint, header=True)


def _points(points: Fraction) -> str:
    return f"{float(points):,.3f}".rstrip("0").removesuffix(".")


def as_data(bill: Bill) -> dict[str, Any]:
    return {
        "points": float(bill.points),
        "dollars": bill.dollars,
        "lines": [line._asdict() | {"points": float(line.points)} for line in bill.lines],
    }
