"""A repair bill, as `show` and `repair` print it."""

from collections.abc import Iterator
from typing import Any

from shipctl.output.figures import billed
from shipctl.output.text import Paint, columns
from shipctl.rulesets.bills import Bill


def as_lines(bill: Bill, paint: Paint) -> Iterator[str]:
    rows = [
        ["Item", "Working", "Points"],
        *([line.item, line.working or "free", billed(line.points)] for line in bill.lines),
        ["total", "", billed(bill.points)],
    ]
    if bill.dollars is not None:
        amounts = [*(line.dollars for line in bill.lines), bill.dollars]
        cells = ["Dollars", *(f"${dollars:,}" for dollars in amounts)]
        rows = [[*row, cell] for row, cell in zip(rows, cells, strict=True)]
    yield paint("Repair bill", "bold")
    yield from columns(rows, "<<>" if bill.dollars is None else "<<>>", paint, header=True)


def as_data(bill: Bill) -> dict[str, Any]:
    return {
        "points": float(bill.points),
        "dollars": bill.dollars,
        "lines": [line._asdict() | {"points": float(line.points)} for line in bill.lines],
    }
