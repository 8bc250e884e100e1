"""`show`: a ship's stat block, ledger and power budget."""

from collections.abc import Iterator, Sequence
from typing import Any

from shipctl.findings import plural
from shipctl.model.statblock import Table
from shipctl.model.vessel import Vessel
from shipctl.output.data import csv_document, json_document
from shipctl.output.text import Paint, columns
from shipctl.rulesets import ruleset

Ships = Sequence[Vessel[Any, Any]]


def as_text(ships: Ships, paint: Paint) -> str:
    return "\n".join("\n".join(_lines(ship, paint)) + "\n" for ship in ships)


def _lines(ship: Vessel[Any, Any], paint: Paint) -> Iterator[str]:
    rules = ruleset(ship.rules)
    block = rules.stat_block(ship)
    budget = "" if ship.budget is None else f" of {ship.budget:,}"
    yield paint(ship.name, "bold", "cyan") + paint(
        f"  {plural(ship.points, 'point')}{budget}", "bold"
    )
    yield paint(
        " · ".join(filter(None, [ship.design.ship_class, block.summary, rules.title])), "dim"
    )
    for breach in ship.breaches:
        yield paint(f"! {breach.message}", "red")
    yield ""
    yield from columns(((r.label, r.value, r.note) for r in block.ratings), "<><", paint)
    if block.facts:
        yield ""
        yield from columns(block.facts, "<<", paint)
    ledger = Table(
        "Ledger",
        ("Item", "Points", ""),
        (
            *((cost.item, f"{cost.points:,}", cost.working) for cost in ship.ledger),
            ("total", f"{ship.points:,}", ""),
        ),
    )
    state = tuple(
        (found.word + (f' "{found.part.name}"' if found.part else ""), f"{found.value:,}")
        for found in ship.state.values()
    )
    for table in (
        *block.tables,
        Table("State", ("", "Now"), state),
        block.crew,
        block.power,
        ledger,
    ):
        yield from _table(table, paint)
    if ship.design.notes:
        yield ""
        yield from (paint(f"  {line}".rstrip()) for line in ship.design.notes.split("\n"))


def _table(table: Table, paint: Paint) -> Iterator[str]:
    if table.rows:
        numeric = (
            all(cell.lstrip("+−-").replace(",", "").isdigit() for cell in column if cell)
            for column in zip(*table.rows, strict=True)
        )
        align = "".join(">" if figures else "<" for figures in numeric)
        yield ""
        yield paint(table.title, "bold")
        yield from columns([table.columns, *table.rows], align, paint, header=True)


def as_json(ships: Ships) -> str:
    return json_document(
        ships=[
            {
                "name": ship.name,
                "rules": ship.rules,
                "file": ship.file,
                "class": ship.design.ship_class,
                "notes": ship.design.notes,
                "points": ship.points,
                "budget": ship.budget,
                "ledger": ship.ledger,
                "stats": ship.stats,
                "state": [
                    {"name": s.word, "part": s.part.name if s.part else None, "value": s.value}
                    for s in ship.state.values()
                ],
            }
            for ship in ships
        ]
    )


def as_csv(ships: Ships) -> str:
    """A row for each ship, and a column for each stat and for the points spent on each key."""
    rows = []
    for ship in ships:
        row = {"name": ship.name, "rules": ship.rules, "points": ship.points, "budget": ship.budget}
        spent: dict[str, int] = {}
        for cost in ship.ledger:
            spent[f"points.{cost.key}"] = spent.get(f"points.{cost.key}", 0) + cost.points
        rows.append(row | dict(ship.stats) | spent)
    header = sorted({word: None for row in rows for word in row}, key=lambda word: "." in word)
    return csv_document(header, ([row.get(word) for word in header] for row in rows))
