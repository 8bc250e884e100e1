"""The tables of a report, made once for both the terminal and the page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from shipctl.output.text import Paint, columns


class Table(NamedTuple):
    # Each heading starts with `<` or `>`, the way that its column is aligned.
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    @property
    def align(self) -> str:
        return "".join(heading[0] for heading in self.headings)

    def trimmed(self) -> "Table":
        """Without the columns that are empty."""
        kept = [n for n in range(len(self.headings)) if any(row[n] for row in self.rows)]
        headings, *rows = ([row[n] for n in kept] for row in (self.headings, *self.rows))
        return Table(headings, rows, self.notes)

    def lines(self, paint: Paint) -> Iterator[str]:
        """The table for a terminal, with a blank line before it."""
        if self.rows:
            yield ""
            headings = [heading[1:] for heading in self.headings]
            yield from columns([headings, *self.rows], self.align, paint, header=True)
            yield from (paint(f"  {note}", "dim") for note in self.notes)


def heading(title: str, subtitle: str, partial: bool, paint: Paint) -> str:
    mark = paint("  PARTIAL: stopped early", "bold", "yellow") if partial else ""
    return paint(title, "bold", "cyan") + paint(f"  {subtitle}", "dim") + mark


def spell(settings: dict[str, int | float | str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in settings.items())
