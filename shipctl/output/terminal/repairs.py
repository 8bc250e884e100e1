"""`repair`: the bill, and what was changed."""

from shipctl.experiments.repairing import Repair
from shipctl.output.data.documents import json_document
from shipctl.output.terminal import bills, file_changes
from shipctl.output.text import Paint


def as_text(repair: Repair, written: bool, paint: Paint) -> str:
    lines = [paint(repair.ship, "bold", "cyan")]
    if repair.bill.lines:
        lines += ("", *bills.as_lines(repair.bill, paint))
    if repair.changes:
        lines += ("", file_changes.as_text(repair.changes, paint))
        lines.append("Repaired." if written else "Nothing was written.")
    else:
        lines.append("Nothing to repair.")
    if repair.remaining.lines:
        items = "; ".join(line.item for line in repair.remaining.lines)
        lines.append(paint(f"Still to repair: {items}"))
    return "\n".join(lines) + "\n"


def as_json(repair: Repair, written: bool) -> str:
    return json_document(
        ship=repair.ship,
        bill=bills.as_data(repair.bill),
        remaining=bills.as_data(repair.remaining),
        diff="".join(f"{line}\n" for line in file_changes.diff_lines(repair.changes)),
        written=written and bool(repair.changes),
    )
